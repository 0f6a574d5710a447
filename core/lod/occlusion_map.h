#pragma once

#include "core/lod/view.h"

#include <span>
#include <vector>

namespace fellwalk {

/// Occlusion culling against what a picture already shows. It is one level of a hierarchical depth buffer: the
/// greatest distance in each small square of pixels.
class OcclusionMap {
public:
    static constexpr int squareSide = 8;  ///< Pixels.

    /// For a picture of `size` pixels. Rows that have not been added hide everything.
    OcclusionMap(const View& view, const glm::ivec2& size);

    /// `ranges` are the distances that a row of pixels shows, or zero for the sky. Rows count from the bottom.
    void addRow(int row, std::span<const float> ranges);

    /// Whether no pixel could show any of a sphere. `offset` is from the camera to its middle, before it is bent.
    [[nodiscard]] bool hides(const glm::dvec3& offset, double radius) const;

private:
    [[nodiscard]] std::size_t indexOf(const glm::ivec2& square) const;

    View m_view;
    glm::dmat3 m_toCameraAxes;
    glm::ivec2 m_squares;
    std::vector<float> m_farthest;
};

}  // namespace fellwalk
