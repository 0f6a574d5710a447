#include "core/terrain/surface.h"

namespace fellwalk {

std::optional<RayHit> Surface::raycast(const Segment& segment) const
{
    std::optional<RayHit> first;
    forEachTriangleAlong({segment}, [&](FaceId face, const Triangle& candidate) {
        const std::optional<double> fraction = intersect(candidate, segment);
        if (fraction && (!first || *fraction < first->fraction)) {
            first = RayHit{face, *fraction};
        }
        return first ? first->fraction : 1.0;
    });
    return first;
}

}  // namespace fellwalk
