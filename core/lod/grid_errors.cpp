#include "core/lod/grid_errors.h"

#include "core/lod/grid_samples.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

/// The error of leaving a side whole, given its three samples and the largest error below it. The ground is within
/// `below` of the split triangles, and they are within the middle sample's offset of the whole ones.
float errorOf(float start, float middle, float end, float below, float width)
{
    const float offset = std::abs(middle - (start + end) / 2.0F);
    if (!std::isnan(offset)) {
        return below + offset;
    }
    const bool isAllVoid = std::isnan(start) && std::isnan(middle) && std::isnan(end);
    return isAllVoid ? below : std::max(below, width);
}

}  // namespace

GridErrors::GridErrors(const Heightfield& grid, const Progress& progress)
{
    const glm::ivec2 last(grid.columns() - 1, grid.rows() - 1);
    const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(last.x, last.y) - 1)));
    m_levels.resize(static_cast<std::size_t>(std::max(levels, smallestLevel)));

    for (int level = 0; level < rootLevel(); ++level) {
        // Errors spread into one more square past the grid's end, and the root's far sides need a square to hold them.
        Level& built = m_levels[static_cast<std::size_t>(level)];
        built.size = glm::min((last >> (level + 1)) + 2, (1 << (rootLevel() - level - 1)) + 1);
        built.squares.resize(static_cast<std::size_t>(built.size.x) * static_cast<std::size_t>(built.size.y));

        parallelForRuns(static_cast<std::size_t>(built.size.y), 32, [&](std::size_t begin, std::size_t end) {
            const double levelShare = static_cast<double>(begin) / built.size.y;
            progress.report("Building levels of detail", 1.0 - std::pow(0.25, level) * (1.0 - 0.75 * levelShare));
            for (std::size_t row = begin; row < end; ++row) {
                measureRow(grid, level, static_cast<int>(row));
            }
        });
    }
}

GridErrors::Code GridErrors::encode(float error)
{
    const std::uint32_t rounded = (std::bit_cast<std::uint32_t>(error) + (1U << droppedBits) - 1) >> droppedBits;
    return error == 0.0F ? 0 : static_cast<Code>(std::clamp(rounded, codeOffset + 1, codeOffset + 255) - codeOffset);
}

void GridErrors::measureRow(const Heightfield& grid, int level, int row)
{
    Level& built = m_levels[static_cast<std::size_t>(level)];
    const int step = 1 << level;
    const int rootSquares = 1 << (rootLevel() - level - 1);
    const glm::dvec2 cell = grid.layout().cellSize();
    const auto width = static_cast<float>(std::max(cell.x, cell.y) * step);

    const std::size_t stride = 2 * static_cast<std::size_t>(built.size.x) + 1;
    const std::vector<float> samples = readSamples(grid.heights(), {0, 2 * row * step}, {stride, 3}, step);

    // Below the middle of a side lie the centres of the four finer squares that meet there.
    const auto below = [&](int x, int y) {
        if (level == 0) {
            return 0.0F;
        }
        const Level& finer = m_levels[static_cast<std::size_t>(level - 1)];
        return decode(std::max({finer.at({x - 1, y - 1}).centre, finer.at({x, y - 1}).centre,
                                finer.at({x - 1, y}).centre, finer.at({x, y}).centre}));
    };

    float west = errorOf(samples[0], samples[stride], samples[2 * stride], below(0, 2 * row + 1), width);
    Square* square = &built.squares[static_cast<std::size_t>(row) * static_cast<std::size_t>(built.size.x)];
    for (int column = 0; column < built.size.x; ++column, ++square) {
        const float* low = &samples[2 * static_cast<std::size_t>(column)];
        const float* middle = low + stride;
        const float* high = middle + stride;

        const float south = errorOf(low[0], low[1], low[2], below(2 * column + 1, 2 * row), width);
        const float north = errorOf(high[0], high[1], high[2], below(2 * column + 1, 2 * row + 2), width);
        const float east = errorOf(low[2], middle[2], high[2], below(2 * column + 2, 2 * row + 1), width);

        const int turn = hasRisingDiagonal({column, row}) ? 0 : 2;
        const float sides = std::max(std::max(south, north), std::max(west, east));
        const float centre = errorOf(low[turn], middle[1], high[2 - turn], sides, width * std::numbers::sqrt2_v<float>);

        const bool isInRoot = column < rootSquares && row < rootSquares;
        *square = {encode(isInRoot ? centre : 0.0F), encode(south), encode(west)};
        west = east;
    }
}

}  // namespace fellwalk
