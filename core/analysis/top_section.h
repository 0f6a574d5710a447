#pragma once

#include "core/geometry/section.h"
#include "core/terrain/surface.h"

#include <vector>

namespace fellwalk {

/// The top surface's outline along the first `length` metres of a course, as straight pieces in order. Where one piece
/// does not start at the end of the last, there is no ground between. A free-standing wall is a piece of no length, at
/// its top.
[[nodiscard]] std::vector<Section> topSection(const Surface& surface, const Course& course, double length);

/// Pieces that are closer than this join, and shorter ones are only rounding.
inline constexpr double sectionTolerance = 1e-6;  // metres

}  // namespace fellwalk
