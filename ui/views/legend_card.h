#pragma once

#include "render/palette.h"

#include <QPixmap>
#include <QWidget>

namespace fellwalk {

class Document;

/// Says what the colours mean, in the bottom right corner of the view that is its parent.
class LegendCard : public QWidget {
    Q_OBJECT

public:
    /// Only the map marks filled voids.
    enum class Of { PerspectiveView, Map };

    LegendCard(const Document& document, Of view, QWidget& parent);

    [[nodiscard]] QStringList labels() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refresh();
    void addOverlays(const Palette& palette);
    void place();

    const Document& m_document;
    Of m_view;
    Legend m_legend;
    std::size_t m_rampLength = 0;
};

}  // namespace fellwalk
