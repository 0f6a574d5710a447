#pragma once

#include "core/io/base/import.h"
#include "core/io/geo/dataset.h"
#include "core/support/function_ref.h"
#include "core/terrain/terrain.h"

#include <span>

namespace fellwalk {

/// One tile of a mask or a colour map, and the heightmap's tile that it lies over.
struct PictureTile {
    std::filesystem::path path;
    NumberedTile under;
};

/// Reads a picture, shrunk to fit the given longest side.
using PictureReader = FunctionRef<Image(const Dataset&, int)>;

/// Joins tiles into one picture over the terrain's grid, at the first one's resolution unless that would pass
/// `longestSide`. It is zero where a tile is missing. Needs at least one tile. Throws FileError.
[[nodiscard]] Drape joinPictureTiles(std::span<const PictureTile> tiles, const Terrain& terrain, int longestSide,
                                     PictureReader read, Import& import);

}  // namespace fellwalk
