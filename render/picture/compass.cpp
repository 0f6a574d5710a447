#include "render/picture/compass.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

// In tenths of a degree, as is every bearing here.
constexpr int fullTurn = 3600;

struct TickSteps {
    int named;
    int minor;
};

// Each named step divides a right angle, so north, east, south and west are always among them.
constexpr std::array<TickSteps, 9> tickSteps{
    {{1, 1}, {5, 1}, {10, 2}, {20, 10}, {50, 10}, {150, 50}, {300, 100}, {450, 150}, {900, 300}}};

QString bearingText(int tenths)
{
    constexpr std::array points{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    constexpr int apart = fullTurn / points.size();
    return tenths % apart == 0 ? points[static_cast<std::size_t>(tenths / apart)]
                               : QString::number(tenths / 10.0) + "°";
}

}  // namespace

std::vector<CompassTick> compassTicks(const PictureProjection& projection, double spacing)
{
    const auto bearingAt = [&](double x) {
        const glm::dvec3 way = projection.directionAt({x, projection.size().y / 2.0});
        return 10.0 * glm::degrees(std::atan2(way.x, way.y));
    };
    const auto turnFrom = [&](double x) { return std::remainder(bearingAt(x + 1.0) - bearingAt(x), fullTurn); };

    const double needed = spacing * std::abs(turnFrom(projection.size().x / 2.0 - 0.5));
    const auto steps = std::find_if(tickSteps.begin(), tickSteps.end() - 1,
                                    [&](const TickSteps& candidate) { return candidate.named >= needed; });

    std::vector<CompassTick> ticks;
    double lastNamed = -infinity;
    for (int x = 0; x < static_cast<int>(projection.size().x); ++x) {
        const double from = bearingAt(x);
        const double turn = turnFrom(x);
        const double tick = steps->minor * std::ceil(std::min(from, from + turn) / steps->minor);
        if (tick >= std::max(from, from + turn)) {
            continue;
        }

        const double place = x + (tick - from) / turn;
        const int tenths = (static_cast<int>(tick) + 2 * fullTurn) % fullTurn;
        const bool isNamed = tenths % steps->named == 0 && place - lastNamed >= spacing - 1.0;
        lastNamed = isNamed ? place : lastNamed;
        ticks.push_back({place, tenths, isNamed ? bearingText(tenths) : QString()});
    }
    return ticks;
}

}  // namespace fellwalk
