#include "core/analysis/sun.h"

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ctime>

namespace fellwalk {
namespace {

namespace chrono = std::chrono;

double sine(double degrees)
{
    return std::sin(glm::radians(degrees));
}

double cosine(double degrees)
{
    return std::cos(glm::radians(degrees));
}

/// Degrees.
struct SkyPosition {
    double rightAscension = 0.0;
    double declination = 0.0;
};

SkyPosition sunAmongStars(double centuries)
{
    const double meanLongitude = 280.46646 + centuries * (36000.76983 + centuries * 0.0003032);
    const double anomaly = 357.52911 + centuries * (35999.05029 - centuries * 0.0001537);
    const double centre = (1.914602 - 0.004817 * centuries) * sine(anomaly) +
                          (0.019993 - 0.000101 * centuries) * sine(2.0 * anomaly) + 0.000289 * sine(3.0 * anomaly);

    const double moonsNode = 125.04 - 1934.136 * centuries;
    const double longitude = meanLongitude + centre - 0.00569 - 0.00478 * sine(moonsNode);
    const double obliquity = 23.4392911 - 0.0130042 * centuries + 0.00256 * cosine(moonsNode);

    return {glm::degrees(std::atan2(cosine(obliquity) * sine(longitude), cosine(longitude))),
            glm::degrees(std::asin(sine(obliquity) * sine(longitude)))};
}

/// How much higher the air makes the sun appear, by Saemundsson's formula. It is held steady below the horizon.
double refraction(double elevation)
{
    const double degrees = std::max(elevation, -1.0);
    return std::max(0.0, 1.02 / 60.0 / std::tan(glm::radians(degrees + 10.3 / (degrees + 5.11))));
}

/// The moment at which this computer's clocks show `wallClock`. `daylightSaving` is as in std::tm.
Instant fromLocalTime(Instant wallClock, int daylightSaving)
{
    const chrono::sys_days day = chrono::floor<chrono::days>(wallClock);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss time(wallClock - day);

    std::tm fields{};
    fields.tm_year = static_cast<int>(date.year()) - 1900;
    fields.tm_mon = static_cast<int>(static_cast<unsigned>(date.month())) - 1;
    fields.tm_mday = static_cast<int>(static_cast<unsigned>(date.day()));
    fields.tm_hour = static_cast<int>(time.hours().count());
    fields.tm_min = static_cast<int>(time.minutes().count());
    fields.tm_sec = static_cast<int>(time.seconds().count());
    fields.tm_isdst = daylightSaving;
    return Instant(chrono::seconds(std::mktime(&fields)));
}

/// How many degrees before noon the midsummer sun is high enough to light the valleys, and still low enough to show
/// the relief. Near a pole, where it never climbs so high, it is 0.
double morningHourAngle(double latitude)
{
    constexpr double elevation = glm::radians(30.0);
    constexpr double declination = glm::radians(23.44);
    const double rise = std::sin(elevation) - std::sin(latitude) * std::sin(declination);
    return glm::degrees(std::acos(std::min(rise / (std::cos(latitude) * std::cos(declination)), 1.0)));
}

/// Takes the fields of an ISO 8601 time from the front of a text.
class TimeFields {
public:
    explicit TimeFields(std::string_view text) : m_rest(text) {}

    /// Whether every field that was asked for was there, and nothing follows them.
    [[nodiscard]] bool isWhole() const { return m_isValid && m_rest.empty(); }

    /// Passes the next character if it is one of these.
    bool skip(std::string_view marks)
    {
        const bool isNext = m_rest.find_first_of(marks) == 0;
        m_rest.remove_prefix(isNext ? 1 : 0);
        return isNext;
    }

    [[nodiscard]] std::size_t digitsAhead() const
    {
        return std::min(m_rest.find_first_not_of("0123456789"), m_rest.size());
    }

    /// A number of exactly so many digits, from one to nine.
    int take(std::size_t digits)
    {
        m_isValid = m_isValid && digits >= 1 && digits <= std::min<std::size_t>(digitsAhead(), 9);
        int number = 0;
        for (; m_isValid && digits > 0; --digits) {
            number = 10 * number + (m_rest.front() - '0');
            m_rest.remove_prefix(1);
        }
        return number;
    }

    /// One of the marks, and then two digits that are at most `largest`.
    int takeAfter(std::string_view marks, int largest)
    {
        m_isValid = m_isValid && skip(marks);
        return takeUpTo(largest);
    }

    int takeUpTo(int largest)
    {
        const int number = take(2);
        m_isValid = m_isValid && number <= largest;
        return number;
    }

private:
    std::string_view m_rest;
    bool m_isValid = true;
};

/// Such as "T18:30" or " 18:30:05.25". A fraction of a second is dropped.
chrono::seconds takeTimeOfDay(TimeFields& fields)
{
    chrono::seconds time = chrono::hours(fields.takeAfter("T ", 23));
    time += chrono::minutes(fields.takeAfter(":", 59));
    if (fields.skip(":")) {
        time += chrono::seconds(fields.takeUpTo(60));
        if (fields.skip(".")) {
            fields.take(fields.digitsAhead());
        }
    }
    return time;
}

/// How far "Z", "+02", "-0700" or "+05:30" is ahead of UTC. None if no zone is given.
std::optional<chrono::minutes> takeZoneOffset(TimeFields& fields)
{
    if (fields.skip("Z")) {
        return chrono::minutes(0);
    }
    const bool isBehind = fields.skip("-");
    if (!isBehind && !fields.skip("+")) {
        return std::nullopt;
    }

    chrono::minutes offset = chrono::hours(fields.takeUpTo(23));
    if (fields.skip(":") || fields.digitsAhead() > 0) {
        offset += chrono::minutes(fields.takeUpTo(59));
    }
    return isBehind ? -offset : offset;
}

}  // namespace

Sun sunAt(Instant instant, const GeoPoint& place, double trueNorth)
{
    constexpr Instant epoch = chrono::sys_days(chrono::year(2000) / 1 / 1) + chrono::hours(12);
    const double days = chrono::duration<double, chrono::days::period>(instant - epoch).count();
    const SkyPosition sky = sunAmongStars(days / 36525.0);

    const double siderealTime = 280.46061837 + 360.98564736629 * days;
    const double hourAngle = siderealTime + place.longitude - sky.rightAscension;
    const double towardsMeridian = cosine(sky.declination) * cosine(hourAngle);
    const double east = -cosine(sky.declination) * sine(hourAngle);
    const double north = sine(sky.declination) * cosine(place.latitude) - towardsMeridian * sine(place.latitude);
    const double up = sine(sky.declination) * sine(place.latitude) + towardsMeridian * cosine(place.latitude);

    const double azimuth = std::fmod(glm::degrees(std::atan2(east, north)) + 360.0, 360.0);
    const double trueElevation = glm::degrees(std::atan2(up, std::hypot(east, north)));
    const double elevation = trueElevation + refraction(trueElevation);

    return {azimuth, elevation, sunDirection(azimuth, elevation, trueNorth), instant, place};
}

glm::dvec3 sunDirection(double azimuth, double elevation, double trueNorth)
{
    const double heading = azimuth + trueNorth;
    return {sine(heading) * cosine(elevation), cosine(heading) * cosine(elevation), sine(elevation)};
}

Instant resolve(const SunTime& time, const GeoPoint& place, Instant now)
{
    if (time.kind != SunTime::Kind::Daylight) {
        return time.kind == SunTime::Kind::Now ? now : time.instant;
    }

    const chrono::sys_days midsummer(chrono::year(2024) / (place.latitude >= 0.0 ? 6 : 12) / 21);
    const double degreesBeforeNoon = morningHourAngle(glm::radians(std::abs(place.latitude))) + place.longitude;
    return midsummer + chrono::hours(12) - chrono::minutes(std::lround(4.0 * degreesBeforeNoon));
}

GeoPoint placeFromTimeZone()
{
    constexpr Instant wallClock = chrono::sys_days(chrono::year(2024) / 1 / 15);
    const chrono::seconds ahead = wallClock - fromLocalTime(wallClock, 0);
    return {45.0, static_cast<double>(ahead.count()) / 240.0};
}

std::optional<Instant> parseInstant(std::string_view text)
{
    TimeFields fields(text);
    const int year = fields.take(4);
    const int month = fields.takeAfter("-", 12);
    const chrono::year_month_day date = chrono::year(year) / month / fields.takeAfter("-", 31);
    const chrono::seconds time = takeTimeOfDay(fields);
    const std::optional<chrono::minutes> ahead = takeZoneOffset(fields);
    if (!fields.isWhole() || !date.ok()) {
        return std::nullopt;
    }

    const Instant wallClock = chrono::sys_days(date) + time;
    return ahead ? wallClock - *ahead : fromLocalTime(wallClock, -1);
}

std::string formatInstant(Instant instant)
{
    const chrono::sys_days day = chrono::floor<chrono::days>(instant);
    const chrono::year_month_day date(day);
    const chrono::hh_mm_ss time(instant - day);

    std::array<char, 64> text{};
    std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ", static_cast<int>(date.year()),
                  static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                  static_cast<int>(time.hours().count()), static_cast<int>(time.minutes().count()),
                  static_cast<int>(time.seconds().count()));
    return text.data();
}

}  // namespace fellwalk
