#pragma once

#include "core/support/wide_vectors.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

namespace fellwalk {

/// The cells between two lines of a grid, as heights over the eye's. A void is NaN.
struct Strip {
    std::span<const float> before;
    std::span<const float> line;
    float depth = 0.0F;  ///< Of `line`, in cells from the eye.
};

/// Rays from an eye that lean up to 45 degrees to each side of one of a grid's axes. Each remembers its horizon: the
/// steepest rise, for each cell of depth, of the ground that it has crossed. A void hides nothing.
class RayFan {
public:
    /// `eyeAcross` is the eye's place along the lines, in samples.
    RayFan(int raysEachSide, double eyeAcross, int lineLength);

    /// Whether `target` metres over a sample of the strip's line is in sight. The fan must have reached the line
    /// before.
    [[nodiscard]] bool sees(const Strip& strip, int across, float target, bool isBehindDiagonal) const
    {
        const auto index = static_cast<std::size_t>(across);
        const float lean = std::clamp((static_cast<float>(across) - m_eyeAcross) / strip.depth, -1.0F, 1.0F);
        const float rise = (strip.line[index] + target) / strip.depth;
        if (!(rise >= horizon(lean))) {
            return false;
        }

        const float back = 1.0F / (1.0F + std::abs(lean));
        const std::size_t beside = lean > 0.0F ? index - 1 : index + 1;
        if (!isBehindDiagonal || back > strip.depth - nearest || beside >= strip.line.size()) {
            return true;
        }
        return !(blend(strip.line[beside], strip.before[index], back) > rise * (strip.depth - back));
    }

    /// Whether `sees` is sure to be false for every sample from `first` up to `end`. It is far quicker.
    [[nodiscard]] bool hidesAll(const Strip& strip, int first, int end, float target) const;

    /// Takes the rays across the strip, over each grid line in it.
    void advance(const Strip& strip);

private:
    /// Ground this near is under the eye, and its direction is only rounding.
    static constexpr float nearest = 1e-3F;  // cells

    [[nodiscard]] static float blend(float from, float to, float share) { return from + share * (to - from); }

    /// Read between the two rays beside a lean of -1 to 1.
    [[nodiscard]] float horizon(float lean) const
    {
        const float place = (lean + 1.0F) * static_cast<float>(m_eachSide);
        const auto ray = static_cast<int>(place);
        const auto index = static_cast<std::size_t>(ray);
        return blend(m_horizons[index], m_horizons[index + 1], place - static_cast<float>(ray));
    }

    [[nodiscard]] int rayAt(float lean) const;

    /// Whether the strip is sure to stay under the horizons of a bundle's rays, from `first` to `last`.
    [[nodiscard]] bool passesOver(const Strip& strip, int first, int last) const;

    FELLWALK_WIDE_VECTORS void advanceRays(const Strip& strip, int first, int last);

    int m_eachSide;
    float m_eyeAcross;
    float m_last;
    std::vector<float> m_horizons;
    std::vector<float> m_lowest;  ///< The lowest horizon in each bundle of neighbouring rays.
};

}  // namespace fellwalk
