#pragma once

#include "core/analysis/route.h"
#include "core/simulation/settings.h"

namespace fellwalk {

class Simulation;

/// Carries a viewer along a route at its set speed. It skips what is off the terrain, turns smoothly, and leaves the
/// viewer free to look about. It reads no clock.
class RouteFollower {
public:
    /// The profile must have a run.
    RouteFollower(RouteProfile profile, bool isFlight);

    /// The mode that the simulation should be in.
    [[nodiscard]] Mode mode() const { return m_isFlight ? Mode::Fly : Mode::Walk; }

    /// Puts the viewer at the start, facing along the route. Its trail is kept, with a jump to there.
    void start(Simulation& simulation);
    void advance(Simulation& simulation, double seconds);

    [[nodiscard]] bool isFinished() const { return m_distance >= m_profile.runs.back().back().distance; }
    [[nodiscard]] double distance() const { return m_distance; }

    /// Whether the flight is under the ground here. The viewer then skims the ground above it.
    [[nodiscard]] bool isUnderground() const;

private:
    [[nodiscard]] ProfilePoint pointAt(double distance) const;
    [[nodiscard]] double courseOver(double reach) const;
    [[nodiscard]] Placement placement(const Frame& frame, double heading, double pitch) const;

    RouteProfile m_profile;
    bool m_isFlight;
    std::size_t m_run = 0;
    double m_distance = 0.0;
    double m_course = 0.0;
};

}  // namespace fellwalk
