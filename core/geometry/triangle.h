#pragma once

#include "core/geometry/box.h"
#include "core/geometry/orientation.h"

#include <array>
#include <cstddef>
#include <optional>

namespace fellwalk {

/// Barycentric weights of a triangle's three corners. They sum to 1.
using Weights = glm::dvec3;

/// Three corners, wound either way. Side `i` runs from corner `i` to corner `i + 1`.
struct Triangle {
    std::array<glm::dvec3, 3> corners{};

    /// Corners count round, so corner 3 is corner 0.
    [[nodiscard]] const glm::dvec3& operator[](int corner) const
    {
        return corners[static_cast<std::size_t>(corner) % 3];
    }

    [[nodiscard]] glm::dvec3 at(const Weights& weights) const
    {
        return corners[0] + weights.y * (corners[1] - corners[0]) + weights.z * (corners[2] - corners[0]);
    }

    /// Twice the area seen from above: positive if wound anticlockwise, and exactly zero for a wall.
    [[nodiscard]] double planArea() const { return orientation(plan(corners[0]), plan(corners[1]), plan(corners[2])); }

    /// The normal that the winding gives, as long as twice the area.
    [[nodiscard]] glm::dvec3 areaNormal() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]); }

    [[nodiscard]] Box bounds() const
    {
        return {glm::min(corners[0], glm::min(corners[1], corners[2])),
                glm::max(corners[0], glm::max(corners[1], corners[2]))};
    }
};

/// The unit normal on the upper side. Straight up for a triangle with no area.
[[nodiscard]] glm::dvec3 upwardNormal(const Triangle& triangle);

/// Degrees from level, 0 to 90.
[[nodiscard]] double slopeDegrees(const Triangle& triangle);

/// The weights at a point of the map, if the triangle covers it. Exact: neighbours leave no gap. A wall covers nothing.
[[nodiscard]] inline std::optional<Weights> weightsIfCovered(const Triangle& triangle, const glm::dvec2& point)
{
    const glm::dvec3 areas(orientation(plan(triangle[1]), plan(triangle[2]), point),
                           orientation(plan(triangle[2]), plan(triangle[0]), point),
                           orientation(plan(triangle[0]), plan(triangle[1]), point));
    const bool isAnyLeft = glm::max(areas.x, glm::max(areas.y, areas.z)) > 0.0;
    const bool isAnyRight = glm::min(areas.x, glm::min(areas.y, areas.z)) < 0.0;
    if (isAnyLeft == isAnyRight) {
        return std::nullopt;
    }
    return areas / (areas.x + areas.y + areas.z);
}

/// The weights of the place on the triangle that is nearest to `point` on the map.
[[nodiscard]] Weights nearestOnMap(const Triangle& triangle, const glm::dvec2& point);

/// The weights of the place on the triangle that is nearest to `point` in space.
[[nodiscard]] Weights nearestWeights(const Triangle& triangle, const glm::dvec3& point);

[[nodiscard]] inline glm::dvec3 closestPoint(const Triangle& triangle, const glm::dvec3& point)
{
    return triangle.at(nearestWeights(triangle, point));
}

/// The fraction of `segment` at which it meets the triangle, from either side. No segment slips between neighbours.
[[nodiscard]] std::optional<double> intersect(const Triangle& triangle, const Segment& segment);

}  // namespace fellwalk
