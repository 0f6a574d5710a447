#pragma once

#include "core/analysis/sun.h"

#include <QString>

#include <cmath>

namespace fellwalk {

[[nodiscard]] inline Instant now()
{
    return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

/// Hours ahead of UTC. The window's clock goes by longitude alone, since it has no map of civil time zones.
[[nodiscard]] inline int zoneHoursAt(const GeoPoint& place)
{
    return static_cast<int>(std::lround(std::remainder(place.longitude, 360.0) / 15.0));
}

/// Such as "09:07", to the nearest minute.
[[nodiscard]] inline QString clockText(Instant instant, int zoneHours)
{
    const auto local = std::chrono::round<std::chrono::minutes>(instant) + std::chrono::hours(zoneHours);
    const auto minutes = static_cast<int>((local - std::chrono::floor<std::chrono::days>(local)).count());
    return QString::asprintf("%02d:%02d", minutes / 60, minutes % 60);
}

}  // namespace fellwalk
