#include "render/quality.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

// A GPU then keeps up with a 60 Hz screen. A software rasteriser takes as long again to compose the window, and so
// manages about thirty frames a second.
constexpr std::chrono::milliseconds timeBudget{12};

// With fewer pixels than this, a smooth picture is no longer worth its blur.
constexpr double fewestMovingPixels = 640.0 * 360.0;

// What a pixel of each preset costs, in the plainest ones.
constexpr double mediumCost = 2.5;
constexpr double highCost = 8.0;

// On llvmpipe a triangle costs about as much as fifteen pixels, so this gives the triangles a third of the time.
constexpr double pixelsPerTriangle = 30.0;

// These are bounds for the picture's corners. The usual error in its middle is about a fifth as large.
constexpr double finePixels = 2.0;
constexpr double restingPixels = 4.0;
constexpr double mediumPixels = 10.0;
constexpr double coarsestPixels = 16.0;

constexpr double fineTexel = 2.5;
constexpr double coarseTexel = 4.0;
constexpr int samplesInPixel = 4;

double areaOf(const PixelSize& size)
{
    return static_cast<double>(size.width) * size.height;
}

/// Stretching a picture has a cost of its own, so it is not done for a small saving.
PixelSize within(const PixelSize& size, double pixels)
{
    const double scale = std::sqrt(pixels / areaOf(size));
    if (scale > 0.8) {
        return size;
    }
    return {static_cast<int>(std::ceil(size.width * scale)), static_cast<int>(std::ceil(size.height * scale))};
}

/// Texels keep their size on the target, so that stopping does not change the shading or call for new tiles.
Effort plainest(const PixelSize& target, double pixels, double groundPixels)
{
    const PixelSize size = within(target, pixels);
    return {groundPixels, coarseTexel * size.height / target.height, 0, size, true, true};
}

}  // namespace

Governor::Governor(Rasteriser rasteriser)
    : m_rasteriser(rasteriser), m_allowance(rasteriser == Rasteriser::Software ? fewestMovingPixels : infinity)
{
}

Effort Governor::effort(std::optional<Quality> quality, const RenderTarget& target) const
{
    const Effort medium{mediumPixels, coarseTexel, 0, target.size, true};
    if (target.isOnlyFrame) {
        const bool isSupersampled = quality ? quality == Quality::High : m_rasteriser == Rasteriser::Hardware;
        return {.groundPixels = finePixels,
                .texelPixels = fineTexel,
                .samples = isSupersampled ? samplesInPixel : 0,
                .size = target.size,
                .isFull = quality.value_or(Quality::High) == Quality::High};
    }
    if (quality == Quality::High) {
        return m_rasteriser == Rasteriser::Hardware ? best(target.size)
                                                    : Effort{finePixels, coarseTexel, 0, target.size};
    }
    if (quality) {
        return quality == Quality::Medium ? medium : plainest(target.size, fewestMovingPixels, mediumPixels);
    }

    const double affordableCost = m_allowance / areaOf(target.size);
    if (!target.isMoving || affordableCost >= highCost) {
        return best(target.size);
    }
    return affordableCost >= mediumCost ? medium : plainest(target.size, m_allowance, m_groundPixels);
}

Effort Governor::best(const PixelSize& size) const
{
    if (m_rasteriser == Rasteriser::Hardware) {
        return {.groundPixels = finePixels,
                .texelPixels = fineTexel,
                .samples = samplesInPixel,
                .size = size,
                .isFull = true};
    }

    // Keys go unheard while it is drawn, so it must not take much over a tenth of a second.
    return {restingPixels, coarseTexel, 0, size};
}

void Governor::recordTriangles(std::size_t triangles)
{
    // Triangles go as the inverse square of the error. Half of that correction, and none near the budget, keeps the
    // detail from hunting.
    const double excess = static_cast<double>(triangles) * pixelsPerTriangle / m_allowance;
    if (excess > 1.1 || excess < 0.8) {
        const double correction = std::clamp(std::pow(excess, 0.25), 0.97, 1.5);
        m_groundPixels = std::clamp(m_groundPixels * correction, mediumPixels, coarsestPixels);
    }
}

void Governor::recordTime(std::chrono::duration<double> taken, const PixelSize& target)
{
    // One late frame is usually a shader being compiled. Quality comes back slowly, and only with room for the step.
    constexpr int lateFrames = 3;
    constexpr int earlyFrames = 8;
    constexpr double step = std::numbers::sqrt2;

    if (taken > timeBudget) {
        m_streak = std::min(m_streak, 0) - 1;
    } else {
        m_streak = taken < 0.6 * timeBudget ? std::max(m_streak, 0) + 1 : 0;
    }

    if (m_streak == -lateFrames) {
        m_allowance = std::max(std::min(m_allowance, highCost * areaOf(target)) / step, fewestMovingPixels);
        m_streak = 0;
    } else if (m_streak == earlyFrames) {
        m_allowance *= step;
        m_streak = 0;
    }
}

}  // namespace fellwalk
