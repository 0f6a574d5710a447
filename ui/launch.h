#pragma once

#include "core/io/load.h"
#include "core/simulation/script.h"
#include "core/world/layer_spec.h"

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace fellwalk {

/// The exit status when a file, or the display, cannot be used.
inline constexpr int unusableInput = 1;

/// What the command line asked of the window.
struct Launch {
    std::optional<Source> source;  ///< A terrain or a scene. With none, a random terrain.

    /// Settings by name, with values known to be valid. They override the preferences and a scene.
    std::vector<std::pair<std::string, std::string>> flags;

    std::optional<Script> script;
    bool quitAfterScript = false;
    std::optional<std::filesystem::path> trace;
    std::vector<LayerSpec> layers{};  ///< To add to those of the source.
    MoreFiles moreFiles{};
};

/// Makes the application object, shows the window, and returns the exit status once it closes.
[[nodiscard]] int runWindow(int& argc, char** argv, const Launch& launch);

}  // namespace fellwalk
