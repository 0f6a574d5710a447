#pragma once

#include "core/io/mosaic/mosaic_tile.h"
#include "core/io/picture/picture_tiles.h"

// Pictures that only their names put together. Each function gives nothing if there is no such set among the files,
// and throws FileError for one that is damaged.

namespace fellwalk {

/// A tile's column and row, and what its name shares with the others of its set.
struct TileNumber {
    std::string set;
    glm::ivec2 index{};
    int zoom = 0;
};

/// For a name like "12/2065/1511.png".
[[nodiscard]] std::optional<TileNumber> webTileNumber(const std::filesystem::path& path);

/// For a name like "isle_x0_y1.r16".
[[nodiscard]] std::optional<TileNumber> engineTileNumber(const std::filesystem::path& path);

/// Terrain-RGB or Terrarium in Web Mercator, at the deepest zoom there is. Only a few of the tiles are opened now.
[[nodiscard]] std::optional<Mosaic> joinWebTiles(std::span<const std::filesystem::path> files, Import& import,
                                                 const TileOpener& open);

/// A game engine's heightmap. Of several sets, such as one of heights and some of weights, it takes the likeliest.
[[nodiscard]] std::optional<Mosaic> joinEngineTiles(std::span<const std::filesystem::path> files, Import& import,
                                                    const TileOpener& open);

/// If `picture` is numbered like the tiles that joinEngineTiles joined, those of its set that lie beside it. `setting`
/// is the one that named it.
[[nodiscard]] std::vector<PictureTile> pictureTilesLike(const std::filesystem::path& picture,
                                                        const std::string& setting, Import& import);

}  // namespace fellwalk
