#pragma once

#include "core/geometry/triangle.h"

#include <optional>

namespace fellwalk {

/// A straight line across the map, and so the vertical plane through it.
struct Course {
    glm::dvec2 origin{};
    glm::dvec2 direction{0.0, 1.0};  ///< A unit vector.

    [[nodiscard]] glm::dvec2 at(double distance) const { return origin + distance * direction; }
    [[nodiscard]] double distanceTo(const glm::dvec3& point) const { return glm::dot(plan(point) - origin, direction); }
};

/// A point in a course's plane.
struct Station {
    double distance = 0.0;
    double height = 0.0;
};

/// Where a course's plane cuts a triangle. A wall's section is upright, and its two distances are the same.
struct Section {
    Station entry;
    Station exit;
    int entrySide = 0;

    [[nodiscard]] double length() const { return exit.distance - entry.distance; }

    /// Needs a length above zero.
    [[nodiscard]] double heightAt(double distance) const
    {
        return entry.height + (exit.height - entry.height) * ((distance - entry.distance) / length());
    }
};

/// None if the plane misses the triangle, touches only a corner, or holds all of it. Neighbours' sections meet exactly.
[[nodiscard]] std::optional<Section> section(const Triangle& triangle, const Course& course);

}  // namespace fellwalk
