#pragma once

#include "core/motion/contact.h"
#include "core/query/search.h"
#include "core/query/sweep.h"
#include "core/query/trace.h"

#include <optional>
#include <span>

namespace fellwalk {

/// A walker's measurements, in metres and degrees.
struct Build {
    double eyeHeight = 1.7;
    double stepHeight = 0.4;
    double maxSlope = 75.0;
    double dropHeight = 0.0;  ///< It steps down by its step height in any case.

    bool operator==(const Build&) const = default;
};

/// What interrupts a walker's straight move.
struct Encounter {
    double distance = 0.0;  ///< On the map: how far it may go first.
    std::optional<Contact> contact;
    std::optional<Leg> stepUp;  ///< Other ground that has risen through this, if nothing stops it first.
};

/// What a walker collides with. It is an upright line from knee to crown, which nothing can pass, and a sphere for a
/// head, which keeps walls away from the eye. The head is too small to touch any slope or ledge that may be walked on.
class Body {
public:
    explicit Body(const Build& build);

    /// Anything up to this height over the feet is stepped on, or through.
    [[nodiscard]] double knee() const { return m_knee; }
    [[nodiscard]] double crown() const { return m_crown; }

    /// The highest ledge that it steps off. It may be under the knee.
    [[nodiscard]] double drop() const { return m_drop; }

    /// How far from a ledge it must be for its head to pass down the wall.
    [[nodiscard]] double berth() const;

    [[nodiscard]] bool canStandOn(const Triangle& triangle) const;

    /// The first thing that the body meets as its feet follow `leg`. `direction` is the leg's, as a unit vector, and
    /// `remaining` is the length of the whole walk from the leg's start.
    [[nodiscard]] std::optional<Encounter> along(const Surface& surface, const Leg& leg, const glm::dvec2& direction,
                                                 double remaining) const;

    /// How many of the first `legs` are sure to have nothing `along` them. They must follow on from each other, and
    /// there must be one. It takes one search for them all, which pays where faces are far narrower than the body.
    [[nodiscard]] std::size_t clearLegs(const Surface& surface, std::span<const Leg> legs,
                                        const glm::dvec2& direction) const;

    /// What stands in the way of a step up, down or across a crack.
    [[nodiscard]] std::optional<Contact> across(const Surface& surface, const Segment& feet,
                                                const glm::dvec2& direction) const;

private:
    struct Path;
    class Lookahead;

    [[nodiscard]] std::optional<double> meetFeet(const Triangle& triangle, const Section& cut, const Path& path) const;
    [[nodiscard]] std::optional<Encounter> meetLine(const Triangle& triangle, const Section& cut,
                                                    const Path& path) const;
    [[nodiscard]] std::optional<Encounter> meetHead(const Triangle& triangle, const Path& path) const;
    [[nodiscard]] std::optional<Encounter> meetSinkingKnee(const Triangle& triangle, const Path& path) const;
    [[nodiscard]] bool isHeadCaught(const Surface& surface, const glm::dvec3& feet) const;
    [[nodiscard]] Sphere headAt(const glm::dvec3& feet) const;
    [[nodiscard]] Corridor reachOf(const Path& path) const;

    double m_knee;
    double m_crown;
    double m_drop;
    double m_leastUpward;  ///< The z of the unit normal of the steepest ground allowed.
    double m_headRadius;
};

}  // namespace fellwalk
