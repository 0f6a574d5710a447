#pragma once

#include "core/analysis/markup.h"

#include <QWidget>

class QMenu;

namespace fellwalk {

/// One tab of the tools dock: a tool's controls, its menu entries, and what it draws over the terrain.
class ToolPage : public QWidget {
    Q_OBJECT

public:
    virtual void fillMenu(QMenu& menu) = 0;
    virtual void addMarkup(Markup& markup) const = 0;

    /// The checkable action that gives this tool the mouse. Null if it needs none.
    [[nodiscard]] virtual QAction* handAction() const { return nullptr; }

    /// The dock was closed, so whatever is not part of the scene should go.
    virtual void putAway() {}

signals:
    void wanted();
    void markupChanged();

protected:
    /// Lays the page out as two columns: what the tool does and finds, and beside it the settings that it heeds.
    void layOut(const QList<QAction*>& actions, QWidget* findings, QWidget* settings);
};

namespace ink {
inline constexpr Rgba good{60, 220, 110, 255};
inline constexpr Rgba bad{240, 45, 45, 255};
inline constexpr Rgba handle{255, 255, 255, 255};
inline constexpr Rgba route{255, 176, 32, 255};
inline constexpr Rgba flight{40, 190, 255, 255};
inline constexpr Rgba faint{205, 205, 215, 255};
inline constexpr Rgba viewpoint{190, 120, 255, 255};
}  // namespace ink

}  // namespace fellwalk
