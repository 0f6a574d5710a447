#pragma once

#include "core/terrain/grid_layout.h"
#include "core/terrain/height_pyramid.h"
#include "core/terrain/height_tiles.h"
#include "core/terrain/surface.h"

namespace fellwalk {

/// Ways to read a grid's height between its samples. Only the triangles are ground; the others are for comparison.
enum class Interpolation { Triangle, Bilinear, Nearest };

/// A regular grid of heights, two triangles to a cell. A triangle with a void corner does not exist.
class Heightfield final : public Surface {
public:
    /// Needs at least 2 by 2 samples.
    Heightfield(HeightTiles heights, const GridLayout& layout);

    [[nodiscard]] int columns() const { return m_heights.columns(); }
    [[nodiscard]] int rows() const { return m_heights.rows(); }
    [[nodiscard]] const HeightTiles& heights() const { return m_heights; }
    [[nodiscard]] const HeightPyramid& pyramid() const { return m_pyramid; }
    [[nodiscard]] const GridLayout& layout() const { return m_layout; }

    /// The height at a place on the ground. Bilinear falls back on the triangle in a cell with a void corner.
    [[nodiscard]] double height(const SurfacePoint& point, Interpolation interpolation) const;

    /// From the first sample to the last, void or not.
    [[nodiscard]] Box bounds() const override { return m_bounds; }
    [[nodiscard]] Triangle triangle(FaceId face) const override;
    [[nodiscard]] std::optional<EdgeId> across(EdgeId edge) const override;
    [[nodiscard]] std::optional<SurfacePoint> groundBelow(const glm::dvec3& point) const override;
    void forEachTriangleAlong(const SweptBox& swept, PathVisitor visit) const override;

private:
    [[nodiscard]] bool exists(const GridFace& face) const;

    HeightTiles m_heights;
    HeightPyramid m_pyramid;
    GridLayout m_layout;
    glm::dmat2 m_toIndex;
    Box m_bounds;
};

}  // namespace fellwalk
