#pragma once

#include "core/lod/grid_errors.h"
#include "core/lod/view.h"

#include <compare>
#include <cstdint>
#include <vector>

namespace fellwalk {

/// A square of a grid that is shaded from one texture, with a texel at every `step`th sample.
struct GridTile {
    static constexpr int texelsAcross = (1 << GridErrors::smallestLevel) + 1;

    int column = 0;  ///< Of its south-west sample.
    int row = 0;
    int step = 1;

    auto operator<=>(const GridTile&) const = default;
};

/// The triangles of one tile.
struct GridBatch {
    GridTile tile;
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    Interval depths;  ///< How far ahead of the camera they lie.
};

/// One frame's triangles, anticlockwise from above and roughly nearest first.
struct GridSelection {
    std::vector<glm::vec3> vertices;  ///< In world space, relative to the camera.
    std::vector<std::uint32_t> indices;
    std::vector<GridBatch> batches;
};

/// Both are angles, as seen from the camera.
struct GridTolerance {
    double ground = 0.0;  ///< The most that the drawn ground may stray from the true one.
    double texel = 0.0;   ///< The largest that a tile's texel may be, unless it is a single cell.
};

/// Triangles of the hierarchy that cover the visible ground within the tolerance. They meet edge to edge,
/// and near the camera they are the grid's own.
[[nodiscard]] GridSelection selectTriangles(const Heightfield& grid, const GridErrors& errors, const View& view,
                                            const GridTolerance& tolerance);

}  // namespace fellwalk
