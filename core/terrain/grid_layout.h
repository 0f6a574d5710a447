#pragma once

#include "core/geometry/box.h"
#include "core/terrain/surface.h"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include <array>

// How any grid is cut into triangles, and how they join. It is all arithmetic on indices: nothing is stored.

namespace fellwalk {

/// Where a grid's samples lie in local metres.
struct GridLayout {
    glm::dvec2 origin{0.0};  ///< Sample (0, 0).
    glm::dmat2 steps{1.0};   ///< To the next column, and to the next row, which is anticlockwise from it.

    [[nodiscard]] static GridLayout northUp(const glm::dvec2& cellSize)
    {
        return {glm::dvec2(0.0), glm::dmat2(cellSize.x, 0.0, 0.0, cellSize.y)};
    }

    /// `index` is (column, row), and need not be whole.
    [[nodiscard]] glm::dvec2 toLocal(const glm::dvec2& index) const { return origin + steps * index; }
    [[nodiscard]] glm::dvec2 toIndex(const glm::dvec2& local) const { return glm::inverse(steps) * (local - origin); }
    [[nodiscard]] glm::dvec2 cellSize() const { return {glm::length(steps[0]), glm::length(steps[1])}; }
};

/// Whether a cell is cut from its south-west corner to its north-east, or the other way. The cuts alternate, as the
/// finest level of a right-triangulated hierarchy does, so levels of detail can converge on the true ground.
[[nodiscard]] inline bool hasRisingDiagonal(const glm::ivec2& cell)
{
    return ((cell.x ^ cell.y) & 1) == 0;
}

/// One of a cell's two triangles. A cell is named by its south-west sample, within 2^30 of zero.
struct GridFace {
    glm::ivec2 cell{};
    bool isNorthern = false;  ///< It holds the cell's north side, and not its south side.

    [[nodiscard]] static GridFace of(FaceId face)
    {
        const auto bits = static_cast<std::uint64_t>(face);
        const glm::ivec2 cell(static_cast<std::int32_t>(bits) >> 1, static_cast<std::int32_t>(bits >> 32));
        return {cell, (bits & 1U) != 0};
    }

    /// The face of `cell` that covers `index`.
    [[nodiscard]] static GridFace at(const glm::ivec2& cell, const glm::dvec2& index)
    {
        const glm::dvec2 within = index - glm::dvec2(cell);
        return {cell, hasRisingDiagonal(cell) ? within.y > within.x : within.x + within.y > 1.0};
    }

    [[nodiscard]] FaceId id() const
    {
        const std::uint64_t row = static_cast<std::uint32_t>(cell.y);
        const std::uint32_t columnAndHalf = static_cast<std::uint32_t>(cell.x) << 1U | (isNorthern ? 1U : 0U);
        return FaceId{row << 32U | columnAndHalf};
    }

    /// Its samples, anticlockwise. Side 0 is the diagonal.
    [[nodiscard]] std::array<glm::ivec2, 3> corners() const
    {
        const glm::ivec2 southWest = cell;
        const glm::ivec2 southEast = cell + glm::ivec2(1, 0);
        const glm::ivec2 northEast = cell + glm::ivec2(1, 1);
        const glm::ivec2 northWest = cell + glm::ivec2(0, 1);
        if (hasRisingDiagonal(cell)) {
            return isNorthern ? std::array{southWest, northEast, northWest}
                              : std::array{northEast, southWest, southEast};
        }
        return isNorthern ? std::array{northWest, southEast, northEast} : std::array{southEast, northWest, southWest};
    }
};

/// The twin of a half-edge on a grid without end.
[[nodiscard]] EdgeId gridTwin(EdgeId edge);

}  // namespace fellwalk
