#include "core/motion/body.h"

#include "core/motion/body_path.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Wider, and the walker cannot reach a wall or pass a narrow door. Narrower, and a wall fills the view.
constexpr double widestHead = 0.25;  // metres

// Keeps a ceiling off the eye.
constexpr double overEye = 0.02;  // metres

// Lower, and the line's look ahead at a sharp crease meets the walker's own ground.
constexpr double lowestKnee = 0.01;  // metres

// Of the eye's height. What is under the knee can be walked through, and the eye must pass through nothing.
constexpr double highestKnee = 0.95;

void keepFirst(std::optional<Encounter>& first, const std::optional<Encounter>& other)
{
    if (other && (!first || other->distance < first->distance)) {
        first = other;
    }
}

}  // namespace

Body::Body(const Build& build)
    : m_knee(std::max(std::min(build.stepHeight + contactSkin, highestKnee * build.eyeHeight), lowestKnee)),
      m_crown(build.eyeHeight + overEye),
      m_drop(build.dropHeight > build.stepHeight ? build.dropHeight + contactSkin : 0.0),
      m_leastUpward(std::cos(glm::radians(build.maxSlope)))
{
    // A sphere whose centre is `h` over a slope is `h cos(slope)` from it, and here `h` is the crown less the radius.
    const double fitting = m_crown * m_leastUpward / (1.0 + m_leastUpward);
    const double overKnee = (m_crown - m_knee) / 2.0;
    m_headRadius = std::clamp(0.9 * std::min(fitting, overKnee) - contactSkin, 0.0, widestHead);
}

double Body::berth() const
{
    return m_headRadius + 2.0 * hairline;
}

bool Body::canStandOn(const Triangle& triangle) const
{
    constexpr double rounding = 1e-9;  // so that ground exactly at the limit is allowed
    return triangle.planArea() != 0.0 && upwardNormal(triangle).z >= m_leastUpward - rounding;
}

std::optional<Encounter> Body::along(const Surface& surface, const Leg& leg, const glm::dvec2& direction,
                                     double remaining) const
{
    const Path path = Path::of(leg, direction);
    const bool hasHeadroom = canStandOn(leg.triangle);  // put on too steep a slope, it must still be able to leave

    std::optional<Encounter> atHead;
    std::optional<Encounter> atLine;
    std::optional<Encounter> stepUp;
    forEachTriangleIn(surface, reachOf(path), [&](FaceId face, const Triangle& triangle) {
        if (face == leg.face) {
            return;
        }
        if (hasHeadroom) {
            keepFirst(atHead, meetHead(triangle, path));
        }
        const std::optional<Section> cut = section(triangle, path.course);
        if (!cut) {
            return;
        }
        keepFirst(atLine, meetLine(triangle, *cut, path));

        if (const std::optional<double> distance = meetFeet(triangle, *cut, path)) {
            const Interval onward{*distance, std::min(cut->exit.distance, remaining)};
            keepFirst(stepUp, Encounter{*distance, std::nullopt, legAlong(face, triangle, path.course, onward)});
        }
    });

    std::optional<Encounter> obstacle = atHead && !isHeadCaught(surface, path.feet.from) ? atHead : std::nullopt;
    keepFirst(obstacle, atLine);
    keepFirst(obstacle, stepUp);
    return obstacle;
}

std::optional<Contact> Body::across(const Surface& surface, const Segment& feet, const glm::dvec2& direction) const
{
    const Path path{feet, {plan(feet.from), direction}, glm::dvec2(0.0), std::max(feet.from.z, feet.to.z)};

    std::optional<Encounter> obstacle;
    forEachTriangleIn(surface, reachOf(path), [&](FaceId, const Triangle& triangle) {
        keepFirst(obstacle, meetHead(triangle, path));
        if (const std::optional<Section> cut = section(triangle, path.course)) {
            keepFirst(obstacle, meetLine(triangle, *cut, path));
        }
        keepFirst(obstacle, meetSinkingKnee(triangle, path));
    });
    return obstacle ? obstacle->contact : std::nullopt;
}

/// What was under the knee before a step down may be over it afterwards.
std::optional<Encounter> Body::meetSinkingKnee(const Triangle& triangle, const Path& path) const
{
    const glm::dvec3& landing = path.feet.to;
    const std::optional<Weights> weights =
        landing.z < path.floor ? weightsIfCovered(triangle, plan(landing)) : std::nullopt;
    if (!weights) {
        return std::nullopt;
    }

    const glm::dvec3 point = triangle.at(*weights);
    if (point.z <= landing.z + m_knee || point.z > path.floor + m_knee) {
        return std::nullopt;
    }
    return Encounter{path.length(), Contact{point, {-path.course.direction, 0.0}}, std::nullopt};
}

/// The distance at which other ground rises through the feet.
std::optional<double> Body::meetFeet(const Triangle& triangle, const Section& cut, const Path& path) const
{
    const Interval underfoot = path.within(cut, {leastRise, m_knee}, path.length());
    return underfoot.length() > negligible && canStandOn(triangle) ? std::optional(underfoot.low) : std::nullopt;
}

std::optional<Encounter> Body::meetLine(const Triangle& triangle, const Section& cut, const Path& path) const
{
    // It looks a skin past the path's end, so that no move ends with the line exactly in a wall.
    const double lookAhead = std::min(contactSkin, m_knee / (4.0 * std::abs(path.grade()) + 1.0));
    const Interval blocking = path.within(cut, {m_knee, m_crown}, path.length() + lookAhead);
    if (blocking.isEmpty() || blocking.high <= negligible) {
        return std::nullopt;
    }

    const bool isEdgeOn = cut.length() > negligible && blocking.low == cut.entry.distance &&
                          plan(triangle[cut.entrySide]) != plan(triangle[cut.entrySide + 1]);
    const glm::dvec3 normal = isEdgeOn ? glm::dvec3(sideNormal(triangle, cut.entrySide, path.course.direction), 0.0)
                                       : path.onMap(triangle.areaNormal());
    const glm::dvec3 point(path.course.at(blocking.low), path.floor + blocking.low * path.grade() + m_knee);
    return Encounter{std::max(0.0, blocking.low - lookAhead), Contact{point, normal}, std::nullopt};
}

std::optional<Encounter> Body::meetHead(const Triangle& triangle, const Path& path) const
{
    const Sphere head = headAt(path.feet.from);
    const std::optional<SphereHit> hit = sweepSphere(triangle, head, path.feet.span());

    // Only being put down there leaves the head deep in something. Then the line alone holds it.
    if (!hit || glm::distance(closestPoint(triangle, head.centre), head.centre) < m_headRadius - contactSkin) {
        return std::nullopt;
    }
    const double fraction = shortOf(hit->fraction, path.feet.span(), hit->normal, contactSkin);
    return Encounter{fraction * path.length(), Contact{hit->point, path.onMap(hit->normal)}, std::nullopt};
}

/// Whether the head is deep in something. What it has just come out of must not then bar the way back.
bool Body::isHeadCaught(const Surface& surface, const glm::dvec3& feet) const
{
    return m_headRadius > contactSkin && closestPoint(surface, {headAt(feet).centre, m_headRadius - contactSkin});
}

Sphere Body::headAt(const glm::dvec3& feet) const
{
    return {feet + glm::dvec3(0.0, 0.0, m_crown - m_headRadius), m_headRadius};
}

Corridor Body::reachOf(const Path& path) const
{
    const auto [lowest, highest] = std::minmax(path.feet.from.z, path.feet.to.z);
    return {plan(path.feet.from), plan(path.feet.to), m_headRadius + contactSkin, {lowest, highest + m_crown}};
}

}  // namespace fellwalk
