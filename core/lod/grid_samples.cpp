#include "core/lod/grid_samples.h"

#include <glm/common.hpp>

#include <limits>

namespace fellwalk {

std::vector<float> readSamples(const HeightTiles& heights, const glm::ivec2& first, const glm::ivec2& count, int step)
{
    const auto across = static_cast<std::size_t>(count.x);
    std::vector<float> samples(across * static_cast<std::size_t>(count.y), std::numeric_limits<float>::quiet_NaN());

    const auto countBefore = [&](const glm::ivec2& limit) {
        return glm::min((glm::max(limit - first, 0) + step - 1) / step, count);
    };
    const glm::ivec2 begin = countBefore({0, 0});
    const glm::ivec2 end = countBefore({heights.columns(), heights.rows()});

    for (int y = begin.y; y < end.y && begin.x < end.x; ++y) {
        float* row = &samples[static_cast<std::size_t>(y) * across];
        if (step == 1) {
            heights.read(first.x + begin.x, first.y + y, {row + begin.x, row + end.x});
            continue;
        }
        for (int x = begin.x; x < end.x; ++x) {
            row[x] = heights.at(first.x + x * step, first.y + y * step);
        }
    }
    return samples;
}

}  // namespace fellwalk
