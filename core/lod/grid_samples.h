#pragma once

#include "core/terrain/height_tiles.h"

#include <glm/vec2.hpp>

#include <vector>

namespace fellwalk {

/// Every `step`th sample from `first`, `count` of them each way, row by row. Those outside the grid are voids.
[[nodiscard]] std::vector<float> readSamples(const HeightTiles& heights, const glm::ivec2& first,
                                             const glm::ivec2& count, int step);

}  // namespace fellwalk
