#pragma once

#include <QString>

class QMenuBar;
class QWidget;

namespace fellwalk {

/// A few lines of rich text that get a new user moving.
[[nodiscard]] QString firstHint();

/// Opens a sheet of both key presets, the mouse, and every shortcut that the menus have.
void showControlsSheet(QWidget& window, const QMenuBar& menus);

}  // namespace fellwalk
