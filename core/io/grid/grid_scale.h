#pragma once

#include "core/io/grid/sample_grid.h"

namespace fellwalk {

/// What takes a grid's samples to true metres.
struct GridScale {
    Frame frame;
    GridLayout layout;
    double gain = 1.0;  ///< A height is `base + gain * sample`.
    double base = 0.0;
};

/// From the file and the user's choices, and failing those from what would look like a landscape.
/// `range` is that of the samples.
[[nodiscard]] GridScale chooseScale(const SampleGrid& grid, const Interval& range, Import& import);

}  // namespace fellwalk
