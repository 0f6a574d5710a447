#pragma once

#include <glm/vec2.hpp>

#include <cmath>

namespace fellwalk {

[[nodiscard]] inline double cross(const glm::dvec2& a, const glm::dvec2& b)
{
    return a.x * b.y - a.y * b.x;
}

/// `orientation` without its shortcut.
[[nodiscard]] double exactOrientation(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c);

/// Twice the signed area of the triangle: positive when `c` is left of the line from `a` to `b`, zero when on it.
/// The sign is exact. The error bound is Shewchuk's, from "Adaptive Precision Floating-Point Arithmetic and Fast
/// Robust Geometric Predicates" (1997).
[[nodiscard]] inline double orientation(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c)
{
    constexpr double relativeError = 3.3306690738754716e-16;

    const double left = (a.x - c.x) * (b.y - c.y);
    const double right = (a.y - c.y) * (b.x - c.x);
    const double estimate = left - right;
    if (std::abs(estimate) >= relativeError * (std::abs(left) + std::abs(right))) {
        return estimate;
    }
    return exactOrientation(a, b, c);
}

}  // namespace fellwalk
