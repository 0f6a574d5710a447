#pragma once

#include "core/io/base/import.h"
#include "core/io/picture/picture_tiles.h"
#include "core/terrain/terrain.h"

#include <span>

namespace fellwalk {

/// The picture that the choices name, placed on the terrain by its georeferencing, or else stretched over it.
/// Null, with a warning, if it lies wholly off the terrain. Throws FileError.
[[nodiscard]] std::shared_ptr<const Drape> readDrape(const Terrain& terrain, Import& import);

/// The same from several pictures, each of which must be georeferenced.
[[nodiscard]] std::shared_ptr<const Drape> readDrape(const Terrain& terrain,
                                                     std::span<const std::filesystem::path> paths, Import& import);

/// A colour map that is cut into tiles as its heightmap is. Throws FileError.
[[nodiscard]] std::shared_ptr<const Drape> readTiledDrape(const Terrain& terrain, std::span<const PictureTile> tiles,
                                                          Import& import);

}  // namespace fellwalk
