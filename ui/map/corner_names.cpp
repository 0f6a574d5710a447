#include "ui/map/corner_names.h"

#include <algorithm>

namespace fellwalk {

void CornerNames::follow(const Snapshot& snapshot)
{
    const Surface& surface = *snapshot.world->surface(Access::Preview);
    const std::vector<EdgeId>& crossed = snapshot.log.crossed;
    for (auto edge = std::find(crossed.rbegin(), crossed.rend(), m_crossed).base(); edge != crossed.end(); ++edge) {
        enter(surface.triangle(edge->face));
        m_crossedNames = {of(edge->side), of(edge->side + 1)};
    }
    m_crossed = crossed.empty() ? std::nullopt : std::optional(crossed.back());
    enter(surface.triangle(snapshot.footing.point.face));
}

void CornerNames::enter(const Triangle& triangle)
{
    constexpr int unnamed = -1;
    std::array names{unnamed, unnamed, unnamed};
    const auto isFree = [&](int name) { return std::ranges::count(names, name) == 0; };

    for (int before = 0; m_triangle && before < 3; ++before) {
        const auto shared = std::ranges::find(triangle.corners, (*m_triangle)[before]);
        if (shared != triangle.corners.end()) {
            names[static_cast<std::size_t>(shared - triangle.corners.begin())] = of(before);
        }
    }
    for (int name = 0; name < 3; ++name) {
        if (isFree(name)) {
            *std::ranges::find(names, unnamed) = name;
        }
    }
    m_triangle = triangle;
    m_names = names;
}

}  // namespace fellwalk
