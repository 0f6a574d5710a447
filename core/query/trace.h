#pragma once

#include "core/geometry/section.h"
#include "core/terrain/surface.h"

#include <optional>
#include <vector>

namespace fellwalk {

/// The part of a walk that lies in one face.
struct Leg {
    FaceId face{};
    Triangle triangle;
    Weights from{};
    Weights to{};
    std::optional<int> exitSide;  ///< None if the walk ends in this face.

    [[nodiscard]] glm::dvec3 start() const { return triangle.at(from); }
    [[nodiscard]] glm::dvec3 end() const { return triangle.at(to); }
};

/// Straight walks across the map, from each face to its neighbour. Every choice of edge is an exact orientation test
/// against the walk's own line, so it passes through vertices and along edges with no nudge. The cost of a face does
/// not depend on the size of the surface.
class Tracer {
public:
    /// `start` must not be on a wall.
    Tracer(const Surface& surface, const SurfacePoint& start);

    [[nodiscard]] const Leg& leg() const { return m_leg; }

    /// Begins a walk from the leg's end to a point of the map. The new leg is the part of it in the same face.
    void headFor(const glm::dvec2& target);

    /// Goes on through the leg's exit side. False, with nothing changed, if it has no twin, or if the twin's face is a
    /// wall or folds back under this one.
    [[nodiscard]] bool cross();

    /// Heads for the target, and crosses every edge on the way. False if the last leg's exit side stopped it short.
    [[nodiscard]] bool walkTo(const glm::dvec2& target);

private:
    /// Positive on the face's own side of its side `side`.
    [[nodiscard]] double depthInside(int side, const glm::dvec2& point) const;

    void findEnd();
    void findExit(const glm::dvec3& targetDepths);

    const Surface& m_surface;
    Leg m_leg;
    double m_winding;  ///< 1 if the faces run anticlockwise on the map, else -1.
    glm::dvec2 m_origin{};
    glm::dvec2 m_target{};
    double m_fraction = 0.0;
};

/// A gap this narrow is no gap, whatever its shape.
inline constexpr double hairline = 5e-3;  // metres

/// Shorter than this, a stretch of a walk is only rounding.
inline constexpr double negligible = 1e-8;  // metres

/// The leg over the given distances of a course, which must lie within the face's section.
[[nodiscard]] Leg legAlong(FaceId face, const Triangle& triangle, const Course& course, const Interval& distances);

/// How to look for ground beyond an edge that a Tracer could not cross.
struct Probe {
    glm::dvec2 direction{};  ///< Of the walk: a unit vector.
    double remaining = 0.0;  ///< Metres of the walk that are left.
    double widestCrack = 0.0;
    Interval heights;  ///< At which other ground may begin.
};

/// Each way to go on from the end of `blocked`: over a T-junction, a ledge, or a crack between edges that face each
/// other. Cutting across a corner of the ground is not one. A leg starts on the far side even if the walk is shorter.
[[nodiscard]] std::vector<Leg> legsBeyond(const Surface& surface, const Leg& blocked, const Probe& probe);

/// The unit normal on the map of a triangle's side, turned against `direction`. The side must not be upright.
[[nodiscard]] glm::dvec2 sideNormal(const Triangle& triangle, int side, const glm::dvec2& direction);

}  // namespace fellwalk
