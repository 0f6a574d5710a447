#pragma once

#include "app/commands.h"

#include <string>

namespace fellwalk {

/// What --help prints: for the window, every command, and for the others their own use. Both list the settings.
[[nodiscard]] std::string helpFor(const Command& command);

}  // namespace fellwalk
