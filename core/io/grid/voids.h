#pragma once

#include "core/io/grid/sample_grid.h"
#include "core/io/grid/sample_rows.h"

namespace fellwalk {

/// Turns into NaN the file's no-data value, the user's, and those that are customary but undeclared, such as -9999.
SampleSummary markVoids(SampleGrid& grid, Import& import);

/// Whether `value`, the lowest or highest of some heights, marks voids, given the next one in from it.
[[nodiscard]] bool isVoidMarker(double value, double next);

/// Makes up smooth heights for the voids that do not reach the border. Returns them in order of rows.
std::vector<SampleRun> fillEnclosedVoids(HeightTiles& heights, const Progress& progress);

}  // namespace fellwalk
