#pragma once

#include "tests/support/terrains.h"

// Brute force over every triangle, by other methods than the core's.

namespace fellwalk::testing::oracle {

/// Every surface on the vertical line, or within `slack` metres of it, lowest first.
std::vector<double> heights(const Soup& soup, glm::dvec2 point, double slack = 1e-9);

double distance(const Triangle& triangle, glm::dvec3 point);
double distance(const Soup& soup, glm::dvec3 point);

/// The first fraction at which the segment passes clean through a triangle.
std::optional<double> crossing(const Soup& soup, const Segment& segment);

/// The least distance from any point of the segment to any triangle.
double distance(const Soup& soup, const Segment& segment);

}  // namespace fellwalk::testing::oracle
