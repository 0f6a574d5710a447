#pragma once

#include "core/geometry/box.h"
#include "core/support/function_ref.h"
#include "core/terrain/height_tiles.h"

#include <cstdint>
#include <span>

// Whole passes over a grid, on every core.

namespace fellwalk {

void forEachRow(const HeightTiles& samples, FunctionRef<void(int row, std::span<const float>)> visit);
void changeEachRow(HeightTiles& samples, FunctionRef<void(std::span<float>)> change);

/// Each void stays as it is, to the bit.
void applyScale(std::span<float> values, double gain, double base);

struct SampleSummary {
    Interval range;  ///< Of the samples that are not voids.
    std::uint64_t voids = 0;
};

[[nodiscard]] SampleSummary summarise(const HeightTiles& samples);

/// Of the samples strictly within `within`. The rest count as voids.
[[nodiscard]] SampleSummary summarise(const HeightTiles& samples, const Interval& within);

/// How far apart the places are at which the steps of a grid of this size are sampled.
[[nodiscard]] glm::ivec2 stepStride(const glm::ivec2& size);

/// Of the change from one sample to the next, in the direction in which it is greatest, over a sample of the grid.
[[nodiscard]] double meanStep(const HeightTiles& samples);
[[nodiscard]] double medianStep(const HeightTiles& samples);

}  // namespace fellwalk
