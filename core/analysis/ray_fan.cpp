#include "core/analysis/ray_fan.h"

namespace fellwalk {
namespace {

// Finite, so that it can be blended.
constexpr float openHorizon = -1e30F;

}  // namespace

RayFan::RayFan(int raysEachSide, double eyeAcross, int lineLength)
    : m_eachSide(raysEachSide),
      m_eyeAcross(static_cast<float>(eyeAcross)),
      m_last(static_cast<float>(lineLength - 1)),
      m_horizons(2 * static_cast<std::size_t>(raysEachSide) + 2, openHorizon)
{
}

void RayFan::advance(const Strip& strip)
{
    const float perRay = 1.0F / static_cast<float>(m_eachSide);
    const float perDepth = 1.0F / strip.depth;
    const float thickness = std::min(strip.depth - nearest, 1.0F);
    const int firstRay = std::max(rayAt(-m_eyeAcross * perDepth) - 1, 0);
    const int lastRay = std::min(rayAt((m_last - m_eyeAcross) * perDepth) + 1, 2 * m_eachSide);

    for (int ray = firstRay; ray <= lastRay; ++ray) {
        const float lean = static_cast<float>(ray - m_eachSide) * perRay;
        const float across = std::clamp(m_eyeAcross + lean * strip.depth, 0.0F, m_last);
        const auto left = static_cast<int>(std::min(across, m_last - 1.0F));
        const float share = across - static_cast<float>(left);
        const auto index = static_cast<std::size_t>(left);

        float& steepest = m_horizons[static_cast<std::size_t>(ray)];
        steepest = std::max(steepest, blend(strip.line[index], strip.line[index + 1], share) * perDepth);

        // A ray that leans may also cross one of the lines that run along the axis.
        const float past = lean > 0.0F ? share : 1.0F - share;
        if (past < std::abs(lean) * thickness) {
            const float back = past / std::abs(lean);
            const std::size_t joint = lean > 0.0F ? index : index + 1;
            steepest = std::max(steepest, blend(strip.line[joint], strip.before[joint], back) / (strip.depth - back));
        }
    }
}

int RayFan::rayAt(float lean) const
{
    return static_cast<int>((std::clamp(lean, -1.0F, 1.0F) + 1.0F) * static_cast<float>(m_eachSide));
}

}  // namespace fellwalk
