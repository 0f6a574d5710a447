#include "core/geometry/triangle.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

/// The fraction of the way from `from` to `to` that is nearest to `point`.
template <typename Vector>
double nearestFraction(const Vector& from, const Vector& to, const Vector& point)
{
    const Vector span = to - from;
    const double squaredLength = glm::dot(span, span);
    return squaredLength > 0.0 ? std::clamp(glm::dot(point - from, span) / squaredLength, 0.0, 1.0) : 0.0;
}

/// The weights of the place on the three sides that is nearest to `point`, in two dimensions or in three.
template <typename Vector>
Weights nearestOnSides(const Triangle& triangle, const Vector& point)
{
    Weights nearest{};
    double least = infinity;
    for (int side = 0; side < 3; ++side) {
        const Vector from(triangle[side]);
        const Vector to(triangle[side + 1]);
        const double fraction = nearestFraction(from, to, point);
        const Vector gap = from + fraction * (to - from) - point;

        if (glm::dot(gap, gap) < least) {
            least = glm::dot(gap, gap);
            nearest = Weights(0.0);
            nearest[side] = 1.0 - fraction;
            nearest[(side + 1) % 3] = fraction;
        }
    }
    return nearest;
}

}  // namespace

glm::dvec3 upwardNormal(const Triangle& triangle)
{
    const glm::dvec3 normal = triangle.areaNormal();
    const double length = glm::length(normal);
    if (length == 0.0) {
        return {0.0, 0.0, 1.0};
    }
    return normal / (normal.z < 0.0 ? -length : length);
}

double slopeDegrees(const Triangle& triangle)
{
    const glm::dvec3 normal = triangle.areaNormal();
    return glm::degrees(std::atan2(glm::length(plan(normal)), std::abs(normal.z)));
}

Weights nearestOnMap(const Triangle& triangle, const glm::dvec2& point)
{
    const std::optional<Weights> inside = weightsIfCovered(triangle, point);
    return inside ? *inside : nearestOnSides(triangle, point);
}

Weights nearestWeights(const Triangle& triangle, const glm::dvec3& point)
{
    const glm::dvec3 normal = triangle.areaNormal();
    const auto areaOpposite = [&](int corner) {
        return glm::dot(glm::cross(triangle[corner + 2] - triangle[corner + 1], point - triangle[corner + 1]), normal);
    };

    const glm::dvec3 areas(areaOpposite(0), areaOpposite(1), areaOpposite(2));
    if (areas.x > 0.0 && areas.y > 0.0 && areas.z > 0.0) {
        return areas / (areas.x + areas.y + areas.z);
    }
    return nearestOnSides(triangle, point);
}

std::optional<double> intersect(const Triangle& triangle, const Segment& segment)
{
    // Each corner is projected along the segment by itself, so neighbours agree about the edge they share
    // (Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection", 2013).
    const glm::dvec3 span = segment.span();
    const glm::dvec3 size = glm::abs(span);
    const int along = size.x > std::max(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
    if (size[along] == 0.0) {
        return std::nullopt;
    }

    const double perUnit = 1.0 / span[along];
    const int first = (along + 1) % 3;
    const int second = (along + 2) % 3;
    const auto project = [&](const glm::dvec3& corner) {
        const glm::dvec3 offset = corner - segment.from;
        const double fraction = offset[along] * perUnit;
        return glm::dvec3(offset[first] - fraction * span[first], offset[second] - fraction * span[second], fraction);
    };

    const Triangle projected{{project(triangle[0]), project(triangle[1]), project(triangle[2])}};
    const std::optional<Weights> weights = weightsIfCovered(projected, glm::dvec2(0.0));
    if (!weights) {
        return std::nullopt;
    }

    const double fraction = projected.at(*weights).z;
    return fraction >= 0.0 && fraction <= 1.0 ? std::optional(fraction) : std::nullopt;
}

}  // namespace fellwalk
