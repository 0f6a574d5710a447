#pragma once

#include "core/world/layer.h"

// What a file that is dropped on an open terrain is for.

class QWidget;

namespace fellwalk {

enum class DropUse { Replace, Add, Drape, Splat, Route, Unclear };

struct DroppedFile {
    DropUse use = DropUse::Replace;
    Layer layer;  ///< What was read to tell. It always names the file.
};

/// By its name alone.
[[nodiscard]] bool canBeTerrain(const std::filesystem::path& file);

/// Whether it can only be a layer or a route.
[[nodiscard]] bool needsGround(const std::filesystem::path& file);

/// Reads as much of the file as it takes to tell. Safe on any thread. Throws Cancelled, and FileError for a file that
/// can only be a layer. Any other that cannot be read is to replace the terrain, whose reader says best what is wrong.
[[nodiscard]] DroppedFile judgeDropped(const std::filesystem::path& file, const Terrain& terrain,
                                       const Progress& progress);

/// Whether a model was made about its own origin, and so has no place on a map until it is given one.
[[nodiscard]] bool needsPlace(const Layer& layer, const Frame& frame);

/// Returns Add or Replace, or Unclear if the user gives up.
[[nodiscard]] DropUse askAddOrReplace(QWidget& parent, const std::filesystem::path& file, const Terrain& terrain);

}  // namespace fellwalk
