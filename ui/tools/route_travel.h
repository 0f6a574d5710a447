#pragma once

#include "core/analysis/route.h"
#include "core/simulation/settings.h"

namespace fellwalk {

class Document;

/// An autopilot that walks or flies a route at the set speed. It skips what is off the terrain, turns smoothly, and
/// leaves the user free to look about.
class RouteTravel {
public:
    /// Puts the viewer at the start. The profile must have a run.
    RouteTravel(Document& document, RouteProfile profile, bool isFlight);

    /// Returns whether there is further to go.
    bool advance(double seconds);

    [[nodiscard]] double distance() const { return m_distance; }
    [[nodiscard]] bool isUnderground() const;

private:
    [[nodiscard]] ProfilePoint pointAt(double distance) const;
    [[nodiscard]] double courseOver(double reach) const;
    [[nodiscard]] Placement placement(double heading, double pitch) const;

    Document& m_document;
    RouteProfile m_profile;
    bool m_isFlight;
    std::size_t m_run = 0;
    double m_distance;
    double m_course = 0.0;
};

}  // namespace fellwalk
