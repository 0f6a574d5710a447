#pragma once

#include "core/io/base/import.h"
#include "core/io/picture/picture_tiles.h"
#include "core/terrain/splat.h"
#include "core/terrain/terrain.h"

namespace fellwalk {

/// The splat map and textures that the choices name, stretched over the terrain, or joined from `tiles` if there are
/// any. Throws FileError.
[[nodiscard]] std::shared_ptr<const Splat> readSplat(const Terrain& terrain, Import& import,
                                                     std::span<const PictureTile> tiles = {});

}  // namespace fellwalk
