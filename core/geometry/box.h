#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <limits>

namespace fellwalk {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// A point seen from above.
[[nodiscard]] inline glm::dvec2 plan(const glm::dvec3& point)
{
    return {point.x, point.y};
}

/// A closed range of numbers. It starts empty.
struct Interval {
    double low = infinity;
    double high = -infinity;

    [[nodiscard]] bool isEmpty() const { return !(low <= high); }
    [[nodiscard]] bool contains(double value) const { return low <= value && value <= high; }
    [[nodiscard]] double length() const { return high - low; }

    void include(double value)
    {
        low = glm::min(low, value);
        high = glm::max(high, value);
    }

    bool operator==(const Interval&) const = default;
};

/// A closed, axis-aligned box. It starts empty.
struct Box {
    glm::dvec3 low{infinity};
    glm::dvec3 high{-infinity};

    [[nodiscard]] static Box around(const glm::dvec3& centre, const glm::dvec3& reach)
    {
        return {centre - reach, centre + reach};
    }

    [[nodiscard]] bool isEmpty() const { return !(low.x <= high.x); }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) / 2.0; }
    [[nodiscard]] glm::dvec3 size() const { return high - low; }

    [[nodiscard]] bool overlaps(const Box& other) const
    {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y &&
               low.z <= other.high.z && other.low.z <= high.z;
    }

    void include(const glm::dvec3& point)
    {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }

    void enclose(const Box& other)
    {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
};

struct Segment {
    glm::dvec3 from{};
    glm::dvec3 to{};

    [[nodiscard]] glm::dvec3 span() const { return to - from; }
    [[nodiscard]] glm::dvec3 at(double fraction) const { return from + fraction * span(); }
};

/// The space that a box passes through as its centre moves along a path.
struct SweptBox {
    Segment path;
    glm::dvec3 reach{};  ///< Half the box's size.
};

/// A moving box, made ready to be tested against many others. It errs towards touching, by a few roundings.
class SlabTest {
public:
    explicit SlabTest(const SweptBox& swept);

    /// The fractions of the path, from 0 to `limit`, at which the moving box touches `box`, which must not be empty.
    [[nodiscard, gnu::always_inline]] Interval overlap(const Box& box, double limit = 1.0) const
    {
        const glm::dvec3 atLow = (box.low - m_front) * m_perUnit;
        const glm::dvec3 atHigh = (box.high - m_back) * m_perUnit;
        const glm::dvec3 enter = glm::min(atLow, atHigh);
        const glm::dvec3 leave = glm::max(atLow, atHigh);
        return {glm::max(glm::max(enter.x, enter.y), glm::max(enter.z, 0.0)),
                glm::min(glm::min(leave.x, leave.y), glm::min(leave.z, limit))};
    }

    /// The part of `fractions` over which the moving box touches `extent` on one axis.
    [[nodiscard]] Interval overlapAlong(int axis, const Interval& extent, const Interval& fractions) const
    {
        const double atLow = (extent.low - m_front[axis]) * m_perUnit[axis];
        const double atHigh = (extent.high - m_back[axis]) * m_perUnit[axis];
        return {glm::max(fractions.low, glm::min(atLow, atHigh)), glm::min(fractions.high, glm::max(atLow, atHigh))};
    }

private:
    glm::dvec3 m_front{};
    glm::dvec3 m_back{};
    glm::dvec3 m_perUnit{};
};

/// The part of `fractions` over which `start + fraction * change` stays within `allowed`.
[[nodiscard]] Interval clip(Interval fractions, double start, double change, const Interval& allowed);

}  // namespace fellwalk
