#include "core/query/normals.h"

#include <algorithm>

namespace fellwalk {
namespace {

// The cosine of about 89 degrees. Rounding decides which side of anything steeper is the upper one.
constexpr double leastUpward = 0.017;

}  // namespace

glm::dvec3 vertexNormal(const Surface& surface, const glm::dvec3& vertex)
{
    glm::dvec3 sum(0.0);
    surface.forEachTriangle(Box::around(vertex, glm::dvec3(1e-6)), [&](FaceId, const Triangle& triangle) {
        const glm::dvec3 normal = upwardNormal(triangle);
        if (normal.z > leastUpward && std::ranges::count(triangle.corners, vertex) > 0) {
            sum += normal * glm::length(triangle.areaNormal());
        }
    });
    return sum.z > 0.0 ? glm::normalize(sum) : glm::dvec3(0.0, 0.0, 1.0);
}

glm::dvec3 blendedNormal(const Surface& surface, const SurfacePoint& point)
{
    const Triangle triangle = surface.triangle(point.face);
    glm::dvec3 blend(0.0);
    for (int corner = 0; corner < 3; ++corner) {
        blend += point.weights[corner] * vertexNormal(surface, triangle[corner]);
    }
    return glm::normalize(blend);
}

}  // namespace fellwalk
