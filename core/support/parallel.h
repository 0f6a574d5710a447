#pragma once

#include "core/support/function_ref.h"

#include <cstddef>

namespace fellwalk {

/// Calls `task` with each index below `count`, on every core, and returns when all are done.
/// If a task throws, those not yet begun are skipped and the first exception is thrown here.
void parallelFor(std::size_t count, FunctionRef<void(std::size_t)> task);

/// The same for cheap items: `task` gets runs `[begin, end)` of at most `grain` indices.
void parallelForRuns(std::size_t count, std::size_t grain, FunctionRef<void(std::size_t, std::size_t)> task);

}  // namespace fellwalk
