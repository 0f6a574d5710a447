#include "core/film/film.h"
#include "core/film/free_camera.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Headings are averaged over this many points each way, which is about a second. Fewer, and each corner is a jolt.
constexpr std::ptrdiff_t headingReach = 5;

// A step that moves less than this on the map, as in a climb, has no direction of its own.
constexpr double leastStep = 1e-3;  // metres

/// One for each point. They are not wrapped, so they can be blended.
std::vector<double> headingsAlong(std::span<const glm::dvec3> points, std::span<const std::size_t> jumps,
                                  double withoutSteps)
{
    std::vector<double> ofSteps;
    for (std::size_t index = 1; index < points.size(); ++index) {
        const glm::dvec2 step = plan(points[index] - points[index - 1]);
        if (glm::length(step) >= leastStep && !std::ranges::binary_search(jumps, index)) {
            const double heading = glm::degrees(std::atan2(step.x, step.y));
            const double before = ofSteps.empty() ? heading : ofSteps.back();
            ofSteps.resize(index - 1, before);
            ofSteps.push_back(before + std::remainder(heading - before, 360.0));
        }
    }
    ofSteps.resize(points.size(), ofSteps.empty() ? withoutSteps : double{ofSteps.back()});

    const std::ptrdiff_t last = std::ssize(points) - 1;
    std::vector<double> smoothed;
    for (std::ptrdiff_t middle = 0; middle <= last; ++middle) {
        double sum = 0.0;
        for (std::ptrdiff_t offset = -headingReach; offset <= headingReach; ++offset) {
            const auto index = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(middle + offset, 0, last));
            sum += ofSteps[index] * static_cast<double>(headingReach + 1 - std::abs(offset));
        }
        smoothed.push_back(sum / static_cast<double>((headingReach + 1) * (headingReach + 1)));
    }
    return smoothed;
}

/// The viewer went round or over whatever stands between two points of its trail. The camera goes over a rise, and
/// skips past a corner or anything under a roof.
glm::dvec3 pointOfStep(const FreeCamera& camera, const Segment& step, double share)
{
    const glm::dvec3 straight = step.at(share);
    if (!camera.ground().raycast(step)) {
        return straight;
    }

    const double clearance = std::min({camera.heightOverTop(step.at(0.0)), camera.heightOverTop(step.at(1.0)), 1.0});
    const double lift = std::max(clearance - camera.heightOverTop(straight), 0.0);
    const bool isRise = clearance > 0.0 && lift <= glm::distance(step.at(0.0), step.at(1.0));
    return isRise ? straight + glm::dvec3(0.0, 0.0, lift) : step.at(std::round(share));
}

}  // namespace

Film filmOfTrail(const Snapshot& viewer)
{
    std::vector<glm::dvec3> trail = *viewer.trail;
    if (glm::distance(trail.back(), viewer.eye.position) >= leastStep) {
        trail.push_back(viewer.eye.position);
    }
    if (trail.size() < 2) {
        throw FilmError("There is no trail yet. Walk or fly some way first.");
    }

    const double seconds = Trail::secondsApart * static_cast<double>(trail.size() - 1);
    auto frameAt = [camera = FreeCamera(viewer),
                    headings = headingsAlong(trail, viewer.trailJumps, viewer.readout.attitude.heading),
                    pitch = viewer.readout.attitude.pitch, points = trail, jumps = viewer.trailJumps](double time) {
        const double place = std::min(time / Trail::secondsApart, static_cast<double>(points.size() - 1));
        const std::size_t index = std::min(static_cast<std::size_t>(place), points.size() - 2);
        const double share = place - static_cast<double>(index);
        const Segment step{points[index], points[index + 1]};
        const bool isCut = std::ranges::binary_search(jumps, index + 1);
        return camera.snapshotAt(isCut ? step.at(std::round(share)) : pointOfStep(camera, step, share),
                                 {wrapHeading(std::lerp(headings[index], headings[index + 1], share)), pitch, 0.0});
    };
    return {seconds, std::move(frameAt)};
}

}  // namespace fellwalk
