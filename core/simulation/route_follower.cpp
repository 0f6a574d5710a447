#include "core/simulation/route_follower.h"

#include "core/simulation/simulation.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Shorter, and the view snaps round each corner and follows every wobble of a GPS track. Longer, and it lags.
constexpr double turnTime = 0.5;  // seconds

// Keeps a place on the very rim of the terrain from being rounded off it.
constexpr double rimInset = 1e-4;  // metres

}  // namespace

RouteFollower::RouteFollower(RouteProfile profile, bool isFlight) : m_profile(std::move(profile)), m_isFlight(isFlight)
{
}

void RouteFollower::start(Simulation& simulation)
{
    m_run = 0;
    m_distance = m_profile.runs.front().front().distance;
    m_course = courseOver(0.0);
    simulation.carry(placement(simulation.world()->frame(), m_course, 0.0), 0.0);
}

void RouteFollower::advance(Simulation& simulation, double seconds)
{
    const Readout readout = simulation.readout();
    const std::size_t runBefore = m_run;
    m_distance += readout.setSpeed * seconds;
    while (m_distance >= m_profile.runs[m_run].back().distance && m_run + 1 < m_profile.runs.size()) {
        m_distance = std::max(m_distance, m_profile.runs[++m_run].front().distance);
    }

    const double turn =
        std::remainder(courseOver(readout.setSpeed * turnTime) - m_course, 360.0) * -std::expm1(-seconds / turnTime);
    m_course += turn;
    const Frame& frame = simulation.world()->frame();
    const bool hasJumped = m_run != runBefore;
    simulation.carry(placement(frame, readout.attitude.heading + turn, readout.attitude.pitch),
                     hasJumped ? 0.0 : seconds);
}

bool RouteFollower::isUnderground() const
{
    const ProfilePoint point = pointAt(m_distance);
    return m_isFlight && point.flightZ < point.ground.z;
}

/// Within the present run.
ProfilePoint RouteFollower::pointAt(double distance) const
{
    const ProfileRun& run = m_profile.runs[m_run];
    const double within = std::max(std::min(distance, run.back().distance - rimInset), run.front().distance + rimInset);
    return profileAt(m_profile, within).value_or(run.back());
}

/// The heading of the place that is some metres further on.
double RouteFollower::courseOver(double reach) const
{
    constexpr double leastReach = 0.1;  // metres

    const glm::dvec2 way = plan(pointAt(m_distance + std::max(reach, leastReach)).ground - pointAt(m_distance).ground);
    return glm::length(way) < rimInset ? m_course : glm::degrees(std::atan2(way.x, way.y));
}

Placement RouteFollower::placement(const Frame& frame, double heading, double pitch) const
{
    const ProfilePoint point = pointAt(m_distance);
    const Spot spot{frame.toMap(plan(point.ground)), std::nullopt};
    const std::optional<double> above =
        m_isFlight ? std::optional(std::max(point.flightZ - point.ground.z, 0.0)) : std::nullopt;
    return {spot, above, wrapHeading(heading), pitch, 0.0};
}

}  // namespace fellwalk
