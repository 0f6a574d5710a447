#pragma once

#include "render/picture/picture_request.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QSpinBox;

namespace fellwalk {

class OptionalNumber;

/// How an export is to look, where that differs from the view.
struct PictureChoices {
    PixelSize size;
    std::optional<double> lens;
    std::optional<Panorama> panorama;
    bool isWireline = false;
    bool showsAnalysis = false;  ///< The colours that a tool has laid on the ground.
    Lettering lettering;

    [[nodiscard]] Settings appliedTo(Settings settings) const;
};

/// The controls that pictures and films share.
class PictureForm : public QWidget {
    Q_OBJECT

public:
    /// A film cannot be a panorama, or larger than players show.
    enum class For { View, Viewpoints, Film };

    explicit PictureForm(For use);

    [[nodiscard]] PictureChoices choices() const;

    /// Shows the tick for an analysis's colours, which is of use only while there are some.
    void offerAnalysis(bool isOffered);

    /// For rows of the dialog's own, so that all the labels line up.
    [[nodiscard]] QFormLayout& rows() const { return *m_rows; }

private:
    [[nodiscard]] QWidget* makeSizeRow(For use);
    void refresh();

    QFormLayout* m_rows;
    QComboBox* m_projection;
    QDoubleSpinBox* m_span;
    QSpinBox* m_width;
    QSpinBox* m_height;
    QLabel* m_printSize;
    OptionalNumber* m_lens;
    QCheckBox* m_wireline;
    QCheckBox* m_labels;
    QCheckBox* m_compass;
    QCheckBox* m_caption;
    QCheckBox* m_analysis;
};

}  // namespace fellwalk
