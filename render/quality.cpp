#include "render/quality.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// With two cores, llvmpipe draws about this much at thirty frames a second and still has time to compose the window.
constexpr double triangleBudget = 24'000.0;
constexpr double pixelBudget = 1280.0 * 720.0;

// These are bounds for the picture's corners. The usual error in its middle is about a fifth as large.
constexpr double finePixels = 2.0;
constexpr double mediumPixels = 5.0;
constexpr double coarsePixels = 12.0;
constexpr double coarsestPixels = 24.0;

/// Stretching a picture has a cost of its own, so it is not done for a small saving.
PixelSize within(const PixelSize& size, double pixels)
{
    const double scale = std::sqrt(pixels / (static_cast<double>(size.width) * size.height));
    if (scale > 0.8) {
        return size;
    }
    return {static_cast<int>(std::ceil(size.width * scale)), static_cast<int>(std::ceil(size.height * scale))};
}

}  // namespace

Effort Governor::effort(std::optional<Quality> quality, const RenderTarget& target) const
{
    const Quality preset = quality.value_or(Quality::High);
    if (target.isOnlyFrame) {
        return {finePixels, 2.5, preset == Quality::High ? 4 : 0, target.size};
    }
    if (preset == Quality::Low) {
        return {coarsePixels, 4.0, 0, within(target.size, pixelBudget / 4.0)};
    }
    if (preset == Quality::Medium) {
        return {mediumPixels, 4.0, 0, target.size};
    }
    if (quality || m_rasteriser == Rasteriser::Hardware) {
        return {finePixels, 2.5, 4, target.size};
    }

    // Texels stay the same size, so that stopping does not change the shading or call for new tiles.
    if (target.isMoving) {
        return {m_movingPixels, 4.0, 0, within(target.size, pixelBudget)};
    }
    return {finePixels, 4.0, within(target.size, 2.0 * pixelBudget) == target.size ? 4 : 0, target.size};
}

void Governor::record(std::size_t triangles)
{
    // Triangles go as the inverse square of the error. Half of that correction, and none near the budget, keeps the
    // detail from hunting.
    const double excess = static_cast<double>(triangles) / triangleBudget;
    if (excess > 1.1 || excess < 0.8) {
        const double correction = std::clamp(std::pow(excess, 0.25), 0.97, 1.5);
        m_movingPixels = std::clamp(m_movingPixels * correction, 2.0 * finePixels, coarsestPixels);
    }
}

}  // namespace fellwalk
