#include "core/analysis/ray_fan.h"

#include <array>

namespace fellwalk {
namespace {

// Finite, so that it can be blended.
constexpr float openHorizon = -1e30F;

// Fewer, and testing a bundle costs as much as advancing it. More, and fewer bundles pass wholly over the ground.
constexpr int raysInBundle = 32;

// Each gives `second` if `first` is NaN, as one instruction does. std::min and std::max keep a loop from being
// vectorised.
float lowerOf(float first, float second)
{
    return first < second ? first : second;
}

float higherOf(float first, float second)
{
    return first > second ? first : second;
}

/// Passes over voids.
FELLWALK_WIDE_VECTORS float highestAmong(std::span<const float> heights)
{
    const float* values = heights.data();
    float highest = openHorizon;
#pragma omp simd reduction(max : highest)
    for (std::size_t index = 0; index < heights.size(); ++index) {
        highest = higherOf(values[index], highest);
    }
    return highest;
}

template <typename Value>
std::span<Value> runOf(std::span<Value> values, int first, int end)
{
    return values.subspan(static_cast<std::size_t>(first), static_cast<std::size_t>(end - first));
}

}  // namespace

RayFan::RayFan(int raysEachSide, double eyeAcross, int lineLength)
    : m_eachSide(raysEachSide),
      m_eyeAcross(static_cast<float>(eyeAcross)),
      m_last(static_cast<float>(lineLength - 1)),
      m_horizons(2 * static_cast<std::size_t>(raysEachSide) + 2, openHorizon),
      m_lowest(m_horizons.size() / raysInBundle + 1, openHorizon)
{
}

bool RayFan::hidesAll(const Strip& strip, int first, int end, float target) const
{
    const int firstRay = rayAt((static_cast<float>(first) - m_eyeAcross) / strip.depth);
    const int lastRay = rayAt((static_cast<float>(end - 1) - m_eyeAcross) / strip.depth) + 1;
    const float lowest =
        std::ranges::min(runOf(std::span(m_lowest), firstRay / raysInBundle, lastRay / raysInBundle + 1));
    return (highestAmong(runOf(strip.line, first, end)) + target) / strip.depth < lowest;
}

bool RayFan::passesOver(const Strip& strip, int first, int last) const
{
    const auto acrossAt = [&](int ray) {
        return m_eyeAcross + static_cast<float>(ray - m_eachSide) / static_cast<float>(m_eachSide) * strip.depth;
    };
    const auto left = static_cast<int>(std::clamp(acrossAt(first) - 1.0F, 0.0F, m_last - 1.0F));
    const int end = static_cast<int>(std::clamp(acrossAt(last) + 2.0F, 1.0F, m_last)) + 1;
    const float highest =
        std::max(highestAmong(runOf(strip.line, left, end)), highestAmong(runOf(strip.before, left, end)));
    const float steepest = highest / (highest > 0.0F ? strip.depth - 1.0F : strip.depth);
    return strip.depth > 2.0F && steepest <= m_lowest[static_cast<std::size_t>(first / raysInBundle)];
}

void RayFan::advance(const Strip& strip)
{
    const int firstRay = std::max(rayAt(-m_eyeAcross / strip.depth) - 1, 0);
    const int lastRay = std::min(rayAt((m_last - m_eyeAcross) / strip.depth) + 1, 2 * m_eachSide);

    for (int bundle = firstRay / raysInBundle; bundle <= lastRay / raysInBundle; ++bundle) {
        const int first = std::max(bundle * raysInBundle, firstRay);
        const int last = std::min((bundle + 1) * raysInBundle - 1, lastRay);
        if (!passesOver(strip, first, last)) {
            advanceRays(strip, first, last);
        }
    }
}

FELLWALK_WIDE_VECTORS void RayFan::advanceRays(const Strip& strip, int first, int last)
{
    const float perRay = 1.0F / static_cast<float>(m_eachSide);
    const float perDepth = 1.0F / strip.depth;
    const float thickness = std::min(strip.depth - nearest, 1.0F);

    const float* line = strip.line.data();
    const float* before = strip.before.data();
    float* horizons = m_horizons.data() + first;
    const int count = last - first + 1;

    // Three loops with no branch, so that all but the fetching is done for several rays at once. Clearing their arrays
    // first would take a fifth of the time.
    std::array<float, raysInBundle> leans;
    std::array<float, raysInBundle> shares;
    std::array<int, raysInBundle> lefts;
    const auto rays = static_cast<std::size_t>(count);
    const int firstFromMiddle = first - m_eachSide;
    const float eye = m_eyeAcross;
    const float end = m_last;
    const float depth = strip.depth;
#pragma omp simd
    for (int ray = 0; ray < count; ++ray) {
        const auto index = static_cast<std::size_t>(ray);
        leans[index] = static_cast<float>(firstFromMiddle + ray) * perRay;
        const float across = lowerOf(higherOf(eye + leans[index] * depth, 0.0F), end);
        lefts[index] = static_cast<int>(lowerOf(across, end - 1.0F));
        shares[index] = across - static_cast<float>(lefts[index]);
    }

    std::array<float, raysInBundle> onLeft;
    std::array<float, raysInBundle> onRight;
    std::array<float, raysInBundle> behind;
    for (std::size_t ray = 0; ray < rays; ++ray) {
        onLeft[ray] = line[lefts[ray]];
        onRight[ray] = line[lefts[ray] + 1];
        behind[ray] = before[lefts[ray] + static_cast<int>(leans[ray] <= 0.0F)];
    }

    // A ray that has left the grid is never read again, so it does not count towards the lowest.
    float lowest = -openHorizon;
#pragma omp simd reduction(min : lowest)
    for (std::size_t ray = 0; ray < rays; ++ray) {
        const float onLine = blend(onLeft[ray], onRight[ray], shares[ray]) * perDepth;

        // A ray that leans may also cross one of the lines that run along the axis. If not, `onSide` is far below.
        const auto leftward = static_cast<float>(leans[ray] <= 0.0F);
        const float past = std::abs(leftward - shares[ray]);
        const float back = lowerOf(past / std::abs(leans[ray]), thickness);
        const float joint = leans[ray] > 0.0F ? onLeft[ray] : onRight[ray];
        const float onSide = blend(joint, behind[ray], back) / (depth - back) + (back < thickness ? 0.0F : openHorizon);

        horizons[ray] = higherOf(onSide, higherOf(onLine, horizons[ray]));
        lowest = lowerOf(horizons[ray], lowest);
    }
    m_lowest[static_cast<std::size_t>(first / raysInBundle)] = lowest;
}

int RayFan::rayAt(float lean) const
{
    return static_cast<int>((std::clamp(lean, -1.0F, 1.0F) + 1.0F) * static_cast<float>(m_eachSide));
}

}  // namespace fellwalk
