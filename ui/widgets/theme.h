#pragma once

#include <QString>
#include <QStringList>

// The colours of all that surrounds the views.

namespace fellwalk {

/// As the menu names them. The first is the default, and the last takes the desktop's own colours.
[[nodiscard]] QStringList themeNames();

[[nodiscard]] QString savedTheme();

/// Styles the whole application, and remembers the choice.
void useTheme(const QString& name);

}  // namespace fellwalk
