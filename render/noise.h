#pragma once

#include "core/terrain/appearance.h"

namespace fellwalk {

/// Every pattern on the ground repeats within this many metres: the noise, the checker and the metre grid.
inline constexpr double patternPeriod = 16000.0;

/// The one exception parts forests from open country. It shares no factor with the rest, so together they never repeat.
inline constexpr double countryPeriod = 33013.0;

inline constexpr int noiseTileSide = 256;

/// A square of fine detail that repeats without a seam, the same on every machine. Each channel centres on 128: red is
/// grain, green and blue are the slope of small bumps, and alpha is broad patches.
[[nodiscard]] Image noiseTile();

}  // namespace fellwalk
