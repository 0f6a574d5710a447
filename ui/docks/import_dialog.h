#pragma once

#include "core/simulation/settings.h"

#include <optional>

class QString;
class QWidget;

namespace fellwalk {

/// For a file that would not open, and so has no controls in the dock. None if the user gives up.
[[nodiscard]] std::optional<ImportChoices> askForImportChoices(QWidget& parent, const QString& problem,
                                                               const ImportChoices& choices);

}  // namespace fellwalk
