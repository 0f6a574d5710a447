#include "core/terrain/height_lattice.h"

#include "core/terrain/sample_windows.h"

#include <algorithm>
#include <vector>

namespace fellwalk {

float HeightLattice::sample(const glm::ivec2& index) const
{
    float height = 0.0F;
    read(index.x, index.y, {&height, 1});
    return height;
}

HeightTiles HeightLattice::cut(const SampleWindow& window, const Progress& progress) const
{
    // Square by square, since a whole row of a grid that is read from disk may not fit in its cache.
    HeightTiles heights(window.count.x, window.count.y);
    forEachSquare(window.count, HeightTiles::tileSide, "Reading heights", progress, [&](const SampleWindow& square) {
        std::vector<float> run(static_cast<std::size_t>(square.count.x));
        for (int row = square.first.y; row < square.first.y + square.count.y; ++row) {
            read(window.first.x + square.first.x, window.first.y + row, run);
            heights.write(square.first.x, row, run);
        }
    });
    return heights;
}

SampleWindow HeightLattice::windowUnder(const Box& box) const
{
    glm::dvec2 low(infinity);
    glm::dvec2 high(-infinity);
    for (const double x : {box.low.x, box.high.x}) {
        for (const double y : {box.low.y, box.high.y}) {
            const glm::dvec2 index = layout().toIndex({x, y});
            low = glm::min(low, index);
            high = glm::max(high, index);
        }
    }

    const glm::dvec2 last(size() - 1);
    const glm::ivec2 first = glm::ivec2(glm::clamp(glm::floor(low), glm::dvec2(0.0), last - 1.0)) & ~1;
    const glm::ivec2 end = glm::ivec2(glm::clamp(glm::ceil(high), glm::dvec2(first + 1), last)) + 1;
    return {first, end - first};
}

}  // namespace fellwalk
