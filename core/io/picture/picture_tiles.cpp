#include "core/io/picture/picture_tiles.h"

#include "core/io/picture/drape_files.h"
#include "core/io/picture/draping.h"
#include "core/io/picture/picture.h"
#include "core/terrain/height_lattice.h"

#include <algorithm>

namespace fellwalk {
namespace {

glm::ivec2 pixelsAcross(const Dataset& picture)
{
    return {picture.width(), picture.height()};
}

/// Stretches `tile` over the pixels of `whole` from `first` up to `end`, by the nearest pixel.
void pasteTile(const Image& tile, const glm::ivec2& first, const glm::ivec2& end, Image& whole)
{
    const glm::dvec2 step = glm::dvec2(tile.width, tile.height) / glm::dvec2(end - first);
    for (int row = first.y; row < end.y; ++row) {
        for (int column = first.x; column < end.x; ++column) {
            const glm::ivec2 from((glm::dvec2(glm::ivec2(column, row) - first) + 0.5) * step);
            const int source = from.y * tile.width + from.x;
            const int target = row * whole.width + column;
            whole.pixels[static_cast<std::size_t>(target)] = tile.pixels[static_cast<std::size_t>(source)];
        }
    }
}

}  // namespace

Drape joinPictureTiles(std::span<const PictureTile> tiles, const Terrain& terrain, int longestSide, PictureReader read,
                       Import& import)
{
    const HeightLattice& grid = *terrain.surface->lattice();
    const glm::dvec2 samples(grid.size());
    const glm::dvec2 ownPixelsPerSample =
        glm::dvec2(pixelsAcross(openDrapePicture(tiles.front().path, import.progress))) /
        glm::dvec2(tiles.front().under.size);
    const glm::ivec2 size(glm::clamp(glm::round(samples * ownPixelsPerSample), 1.0, 1.0 * longestSide));

    // Samples count from the south, and a picture's rows from the north.
    const auto pixelAt = [&](int column, int row) {
        return glm::ivec2(glm::round(glm::dvec2(column, samples.y - row) * glm::dvec2(size) / samples));
    };

    Image whole{size.x, size.y, {}};
    whole.pixels.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), Rgba(0));
    for (const auto& [path, under] : tiles) {
        import.watch(path);
        const Dataset picture = openDrapePicture(path, import.progress);
        checkPictureSize(picture, {0, 0, picture.width(), picture.height()});

        const glm::ivec2 first = pixelAt(under.first.x, under.first.y + under.size.y);
        const glm::ivec2 end = pixelAt(under.first.x + under.size.x, under.first.y);
        pasteTile(read(picture, std::max({end.x - first.x, end.y - first.y, 1})), first, end, whole);
    }

    const Box cover = stretchedCover(terrain, grid.size());
    return {std::move(whole), plan(cover.low), plan(cover.high)};
}

}  // namespace fellwalk
