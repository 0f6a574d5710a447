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

void Surface::forEachTriangle(const Box& box, TriangleVisitor visit) const
{
    const Box whole = bounds();
    if (!box.overlaps(whole)) {
        return;
    }

    const Box finite{glm::max(box.low, whole.low), glm::min(box.high, whole.high)};
    forEachTriangleAlong({{finite.centre(), finite.centre()}, finite.size() / 2.0},
                         [&](FaceId face, const Triangle& found) {
                             visit(face, found);
                             return 1.0;
                         });
}

}  // namespace fellwalk
