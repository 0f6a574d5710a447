#include "core/query/picking.h"

#include <cmath>

namespace fellwalk {

glm::dvec3 viewRay(const Pose& camera, double fov, double aspect, const glm::dvec2& point)
{
    const double halfHeight = std::tan(glm::radians(fov / 2.0));
    return glm::normalize(camera.forward() + halfHeight * (point.x * aspect * camera.right() + point.y * camera.up()));
}

std::optional<SurfacePoint> pick(const Surface& surface, const glm::dvec3& origin, const glm::dvec3& direction)
{
    const Box bounds = surface.bounds();
    const double farthest = glm::distance(origin, bounds.centre()) + glm::length(bounds.size());
    const Segment ray{origin, origin + farthest * direction};
    const std::optional<RayHit> hit = surface.raycast(ray);
    if (!hit) {
        return std::nullopt;
    }
    return SurfacePoint{hit->face, nearestWeights(surface.triangle(hit->face), ray.at(hit->fraction))};
}

}  // namespace fellwalk
