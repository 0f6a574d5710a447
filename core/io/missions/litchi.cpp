#include "core/io/missions/litchi.h"

#include "core/analysis/stretches.h"
#include "core/io/base/import.h"
#include "core/io/text/table_layout.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace fellwalk {
namespace {

// What DJI's aircraft take from Litchi as one mission. Lengths are metres.
constexpr std::size_t mostLitchiWaypoints = 99;
constexpr Interval litchiHeights{-200.0, 500.0};
constexpr Interval litchiLegs{0.6, 1999.0};
constexpr double longestLitchiMission = 30'000.0;

constexpr int litchiActions = 15;

/// Columns whose headings start so hold something for the aircraft to do wherever they are over `unused`.
struct LitchiColumn {
    std::string_view heading;
    double unused = 0.0;
    std::string_view noun;
};

// The least curve is 0.2 m, which Litchi gives to waypoints that have none.
constexpr std::string_view curvedCorner = "curved corner";
constexpr auto litchiColumns = std::to_array<LitchiColumn>({
    {"curvesize(ft)", 0.7, curvedCorner},
    {"curvesize", 0.21, curvedCorner},
    {"actiontype", -1.0, "camera or other action"},
    {"photo_", 0.0, "photo interval"},
    {"gimbalmode", 0.0, "gimbal setting"},
    {"heading", 0.0, "heading"},
    {"speed", 0.0, "speed"},
});

double lengthInSpace(const RouteLeg& leg)
{
    return std::hypot(leg.stretch.length(), leg.path.span().z);
}

}  // namespace

void noteLitchiColumns(std::string_view text, const std::filesystem::path& path, WrittenRoute& written)
{
    PointTable unused;
    const TableLayout layout = findTableLayout(text, path, unused, TablePurpose::Route);
    std::vector<const LitchiColumn*> kinds;
    for (const std::string& heading : layout.headings) {
        const auto isOfKind = [&](const LitchiColumn& kind) { return lowerCase(heading).starts_with(kind.heading); };
        const auto kind = std::ranges::find_if(litchiColumns, isOfKind);
        kinds.push_back(kind == litchiColumns.end() ? nullptr : &*kind);
    }
    if (std::ranges::none_of(kinds, [](const LitchiColumn* kind) { return kind && kind->noun == curvedCorner; })) {
        return;
    }

    std::map<std::string_view, std::size_t> counts;
    Fields fields;
    for (std::string_view rows = layout.rows; !rows.empty();) {
        splitFields(takeLine(rows), layout.separator, fields);
        for (std::size_t column = 0; column < std::min(fields.size(), kinds.size()); ++column) {
            const LitchiColumn* kind = kinds[column];
            if (kind != nullptr && parseWrittenNumber(fields[column], layout.decimalMark) > kind->unused) {
                ++counts[kind->noun];
            }
        }
    }

    written.isMission = true;
    written.route.isFlight = true;
    for (const auto& [noun, count] : counts) {
        written.route.omissions.push_back(counted(count, noun));
    }
    if (counts.contains(curvedCorner)) {
        written.report.warnings.push_back("Not modelled: " + counted(counts[curvedCorner], curvedCorner) +
                                          ". With curved turns set in Litchi, the aircraft cuts inside them.");
    }
}

Route withLitchiLegs(const Route& flight, const Frame& frame)
{
    // Leaves room for the difference between the map's metres and those that Litchi works out.
    constexpr double longestLeg = 0.99 * litchiLegs.high;

    Route split = flight;
    const Track& track = flight.tracks.front();
    Track& waypoints = split.tracks.front() = {track.front()};
    std::size_t end = 0;
    for (const RouteLeg& leg : legsOf(flight, frame)) {
        const double parts = std::ceil(std::min(lengthInSpace(leg), longestLitchiMission) / longestLeg);
        for (int part = 1; part < parts; ++part) {
            const glm::dvec3 point = leg.path.at(part / parts);
            waypoints.push_back({frame.toMap(plan(point)), point.z});
        }
        waypoints.push_back(track[++end]);
    }
    return split;
}

std::vector<std::string> brokenLitchiLimits(const Route& flight, const Frame& frame, const Mission& mission)
{
    std::vector<std::string> broken;
    if (mission.waypoints.size() > mostLitchiWaypoints) {
        broken.push_back("Litchi takes " + counted(mostLitchiWaypoints, "waypoint") + " in one mission, and this has " +
                         formatCount(mission.waypoints.size()) +
                         ". All are written. Split the flight, or plan it with more room between floor and ceiling.");
    }

    const auto isOutOfRange = [](const Waypoint& waypoint) { return !litchiHeights.contains(*waypoint.z); };
    if (const auto count = std::ranges::count_if(mission.waypoints, isOutOfRange); count > 0) {
        broken.push_back("Litchi takes heights from 200 m under take-off to 500 m over it. Outside that: " +
                         counted(static_cast<std::size_t>(count), "waypoint") +
                         ". Do not fly the mission if Litchi changes their heights.");
    }

    double length = 0.0;
    std::size_t shortLegs = 0;
    for (const RouteLeg& leg : legsOf(flight, frame)) {
        length += lengthInSpace(leg);
        shortLegs += lengthInSpace(leg) < litchiLegs.low ? 1U : 0U;
    }
    if (shortLegs > 0) {
        broken.push_back("Litchi takes no leg under 0.6 m, and this has " + formatCount(shortLegs) + ".");
    }
    if (length > longestLitchiMission) {
        broken.push_back("Litchi takes 30 km in one mission, and this is " + formatRounded(length / 1000.0, 1) +
                         " km. Split the flight.");
    }
    return broken;
}

std::string toLitchi(const Mission& mission)
{
    std::string text =
        "latitude,longitude,altitude(m),heading(deg),curvesize(m),rotationdir,gimbalmode,gimbalpitchangle";
    std::string rest = ",0,0,0,0,0";
    for (int action = 1; action <= litchiActions; ++action) {
        text += ",actiontype" + std::to_string(action) + ",actionparam" + std::to_string(action);
        rest += ",-1,0";
    }
    text +=
        ",altitudemode,speed(m/s),poi_latitude,poi_longitude,poi_altitude(m),poi_altitudemode,photo_timeinterval,"
        "photo_distinterval\r\n";
    rest += ",0,0,0,0,0,0,-1,-1\r\n";

    for (const Waypoint& waypoint : mission.waypoints) {
        text += plainDecimal(waypoint.point.y) + ',' + plainDecimal(waypoint.point.x) + ',' + plainDecimal(*waypoint.z);
        text += rest;
    }
    return text;
}

}  // namespace fellwalk
