#pragma once

#include "core/io/grid/sample_grid.h"

namespace fellwalk {

/// What takes a grid's samples to true metres.
struct GridScale {
    Frame frame;
    GridLayout layout;
    double gain = 1.0;  ///< A height is `base + gain * sample`.
    double base = 0.0;
    std::optional<Interval> levelRange{};  ///< As in Terrain.
};

/// What the choice of a scale needs to know of a grid.
struct MeasuredGrid : GridDescription {
    glm::ivec2 size{};
    double meanStep = 0.0;
};

/// From the file and the user's choices, and failing those from what would look like a landscape.
/// `range` is that of the samples. Refuses a scale that is beyond reason.
[[nodiscard]] GridScale chooseScale(const SampleGrid& grid, const Interval& range, Import& import);
[[nodiscard]] GridScale chooseScale(const MeasuredGrid& grid, const Interval& range, Import& import);

}  // namespace fellwalk
