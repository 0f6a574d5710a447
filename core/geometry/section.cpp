#include "core/geometry/section.h"

#include <utility>

namespace fellwalk {

std::optional<Section> section(const Triangle& triangle, const Course& course)
{
    glm::dvec3 offsets{};
    for (int corner = 0; corner < 3; ++corner) {
        offsets[corner] = cross(course.direction, plan(triangle[corner]) - course.origin);
    }
    const auto station = [&](int corner) { return Station{course.distanceTo(triangle[corner]), triangle[corner].z}; };

    std::array<Station, 3> stations;
    std::array<int, 3> sides{};
    std::size_t count = 0;
    for (int side = 0; side < 3; ++side) {
        const int next = (side + 1) % 3;
        if (offsets[side] == 0.0) {
            sides[count] = side;
            stations[count++] = station(side);
        } else if (offsets[next] != 0.0 && (offsets[side] < 0.0) != (offsets[next] < 0.0)) {
            // Always from right to left, so that the face across this side rounds the same way.
            const auto [right, left] = offsets[side] < 0.0 ? std::pair(side, next) : std::pair(next, side);
            const double share = offsets[right] / (offsets[right] - offsets[left]);
            const Station from = station(right);
            const Station to = station(left);
            sides[count] = side;
            stations[count++] = {from.distance + share * (to.distance - from.distance),
                                 from.height + share * (to.height - from.height)};
        }
    }

    if (count != 2) {
        return std::nullopt;
    }
    const std::size_t first = stations[0].distance <= stations[1].distance ? 0 : 1;
    return Section{stations[first], stations[1 - first], sides[first]};
}

}  // namespace fellwalk
