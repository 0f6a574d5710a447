#pragma once

#include "app/arguments.h"
#include "core/io/documents/scene_file.h"
#include "core/simulation/simulation.h"

namespace fellwalk {

/// What a subcommand works on: the terrain or scene that it was given, with the flags laid over its settings.
struct Opened {
    std::string name;  ///< For messages.
    Scene scene;
    std::shared_ptr<const Terrain> terrain;
    LoadReport report;
    std::vector<std::filesystem::path> inputs;  ///< Every file that was read.

    /// A viewer at the starting place. Throws FileError if there is no ground there.
    [[nodiscard]] Simulation start() const;
};

/// Throws UsageError if there is no source, and FileError if it cannot be used.
[[nodiscard]] Opened open(const Arguments& arguments);

/// The same, and it prints the warnings on standard error.
[[nodiscard]] Opened openAndWarn(const Arguments& arguments);

[[nodiscard]] Instant now();

}  // namespace fellwalk
