#pragma once

#include "core/support/function_ref.h"
#include "core/support/progress.h"
#include "core/terrain/height_lattice.h"

#include <vector>

namespace fellwalk {

/// Cuts a window into smaller ones of `count` samples, or fewer at its ends, row by row from the south.
[[nodiscard]] std::vector<SampleWindow> windowsOver(const SampleWindow& whole, const glm::ivec2& count);

/// Calls `task` on every core with each square of a grid of `size` samples, and reports how many have been begun.
void forEachSquare(const glm::ivec2& size, int side, std::string_view stage, const Progress& progress,
                   FunctionRef<void(const SampleWindow&)> task);

}  // namespace fellwalk
