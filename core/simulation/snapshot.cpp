#include "core/simulation/snapshot.h"

#include "core/analysis/sight_line.h"

namespace fellwalk {

std::vector<std::vector<glm::dvec3>> Snapshot::trailRuns() const
{
    std::vector<std::vector<glm::dvec3>> runs;
    auto start = trail->begin();
    for (const std::size_t jump : trailJumps) {
        const auto end = trail->begin() + static_cast<std::ptrdiff_t>(jump);
        runs.emplace_back(start, end);
        start = end;
    }

    std::vector<glm::dvec3>& last = runs.emplace_back(start, trail->end());
    if (last.empty() || last.back() != eye.position) {
        last.push_back(eye.position);
    }
    return runs;
}

EarthCurve Snapshot::curve() const
{
    if (settings.camera == CameraKind::Overview) {
        return {};
    }
    const double drop = dropPerSquareMetre(terrain->frame, settings.curvature);
    return {terrain->frame, plan(camera.position), drop * settings.exaggeration};
}

}  // namespace fellwalk
