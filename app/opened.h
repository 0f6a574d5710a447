#pragma once

#include "app/arguments.h"
#include "core/io/open/open_scene.h"
#include "ui/widgets/local_time.h"

namespace fellwalk {

/// The terrain or scene that a subcommand was given, with the flags laid over its settings.
/// Throws UsageError if there is no source, and FileError if it cannot be used.
[[nodiscard]] OpenedScene open(const Arguments& arguments);

/// The same, and it prints the warnings on standard error.
[[nodiscard]] OpenedScene openAndWarn(const Arguments& arguments);

}  // namespace fellwalk
