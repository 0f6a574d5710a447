#include "core/io/documents/route_export.h"

#include "core/flight/flight_check.h"
#include "core/io/base/import.h"
#include "core/io/base/output_file.h"
#include "core/io/documents/geojson.h"
#include "core/io/documents/gpx.h"
#include "core/io/documents/json_file.h"
#include "core/io/geo/projection.h"
#include "core/io/missions/kml.h"
#include "core/io/missions/litchi.h"
#include "core/io/missions/plan_file.h"
#include "core/io/missions/waypoints_file.h"
#include "core/support/text.h"

#include <cmath>
#include <map>
#include <ranges>

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

// Metres by which sums of heights may be out, and which no rounding should make more of.
constexpr double heightNoise = 1e-6;

MapPoint degreesOf(const MapPoint& point, const Projection& projection, const fs::path& path)
{
    const std::optional<GeoPoint> place = projection.toGeo(point);
    if (!place) {
        throw FileError(path, "it needs latitude and longitude, which are not known on this terrain. Save it as CSV.");
    }
    return {place->longitude, place->latitude};
}

Route inDegrees(Route route, const Projection& projection, const fs::path& path)
{
    for (Waypoint& waypoint : route.tracks | std::views::join) {
        waypoint.point = degreesOf(waypoint.point, projection, path);
    }
    return route;
}

/// A cell that a spreadsheet will show as text, and never run as a formula.
std::string csvText(std::string_view text)
{
    std::string cell =
        !text.empty() && std::string_view("=+-@\t\r").find(text.front()) != std::string_view::npos ? "\"'" : "\"";
    for (const char letter : text) {
        cell += letter == '\n' || letter == '\r' ? ' ' : letter;
        cell += letter == '"' ? "\"" : "";
    }
    return cell + "\"";
}

std::string toCsv(const Route& route)
{
    const std::string name = csvText(route.name);
    std::string text = "x,y,z,track,name\n";
    for (std::size_t track = 0; track < route.tracks.size(); ++track) {
        for (const Waypoint& waypoint : route.tracks[track]) {
            text += formatNumber(waypoint.point.x) + "," + formatNumber(waypoint.point.y) + ",";
            text += (waypoint.z ? formatNumber(*waypoint.z) : "") + "," + std::to_string(track + 1) + "," + name + "\n";
        }
    }
    return text;
}

void writeLine(const Route& route, const Frame& frame, RouteFormat format, const fs::path& path)
{
    if (format == RouteFormat::Csv) {
        writeAtomically(path, toCsv(route));
        return;
    }

    const Projection projection(frame);
    if (format == RouteFormat::GeoJson) {
        writeJsonObject(toGeoJson(projection.isKnown() ? inDegrees(route, projection, path) : route), path);
    } else if (format == RouteFormat::Gpx) {
        writeAtomically(path, toGpx(inDegrees(route, projection, path)));
    } else if (format == RouteFormat::Kml) {
        writeAtomically(path, toKml(inDegrees(route, projection, path)));
    } else {
        throw FileError(path,
                        "a mission's heights are counted from take-off, so it cannot be written with no terrain.");
    }
}

/// It rounds down by no more than `allowance`.
double upToCentimetres(double metres, double allowance = heightNoise)
{
    return std::ceil(100.0 * (metres - allowance)) / 100.0;
}

/// Writes flights with their positions to 8 decimals of a degree, which is a millimetre, and heights to a centimetre.
class FlightWriter {
public:
    FlightWriter(const World& world, double floor, const fs::path& path, RouteReport& report)
        : m_world(world), m_projection(world.frame()), m_floor(floor), m_path(path), m_report(report)
    {
    }

    void writeKml(const Route& flight) { writeAtomically(m_path, toKml(rounded(flight, 0.0))); }

    void writeMavlink(const Route& flight, RouteFormat format)
    {
        const Mission mission = missionOf(flight);
        if (mission.waypoints.size() + 2 > maxMissionItems) {
            m_report.warn("MAVLink takes " + counted(maxMissionItems, "item") + " in one mission, and this has " +
                          counted(mission.waypoints.size(), "waypoint") + ". All are written. Split the flight.");
        }
        m_report.assume("The mission takes off at home, and its heights are counted from the ground there, " +
                        formatRounded(*mission.home.z, 1) + " m high. It ends at the last waypoint, with no landing.");

        if (format == RouteFormat::Plan) {
            writeJsonObject(toPlanFile(mission), m_path);
        } else {
            writeAtomically(m_path, toWaypointsFile(mission));
        }
    }

    void writeLitchi(const Route& flight)
    {
        Route split = withLitchiLegs(flight, m_world.frame());
        split.home.reset();
        const Mission mission = missionOf(split);
        std::ranges::move(brokenLitchiLimits(split, m_world.frame(), mission), std::back_inserter(m_report.warnings));

        if (const std::size_t added = mission.waypoints.size() - flight.tracks.front().size(); added > 0) {
            m_report.assume("Litchi takes no leg over 2 km, so " + counted(added, "waypoint") +
                            " had to be added along them.");
        }
        m_report.assume("The heights are counted from the ground at the first waypoint, " +
                        formatRounded(*mission.home.z, 1) +
                        " m high, so take off there. In Litchi, set the path mode to straight lines.");

        // Less than this is within what a barometer drifts.
        constexpr double sameLevel = 0.5;
        const std::optional<double> home =
            flight.home ? groundHeightAt(*m_world.terrain(), *flight.home) : std::nullopt;
        if (const double rise = home.value_or(*mission.home.z) - *mission.home.z; std::abs(rise) > sameLevel) {
            m_report.warn(
                "Litchi's CSV has no home. If you take off from this flight's home and not from its first waypoint, "
                "all of it will be " +
                formatRounded(std::abs(rise), 1) + (rise < 0.0 ? " m too low." : " m too high."));
        }
        writeAtomically(m_path, toLitchi(mission));
    }

private:
    [[nodiscard]] MapPoint roundedDegrees(const MapPoint& point) const
    {
        const MapPoint degrees = degreesOf(point, m_projection, m_path);
        return {std::round(degrees.x * 1e8) / 1e8, std::round(degrees.y * 1e8) / 1e8};
    }

    /// Where a waypoint will be when the file is read.
    [[nodiscard]] MapPoint readBack(const MapPoint& degrees) const
    {
        return m_projection.toMap({degrees.y, degrees.x}).value_or(degrees);
    }

    [[nodiscard]] double leastClearance(const Route& flight) const
    {
        const std::optional<Clearance> clearance = measureRoute(m_world.merged(), flight, 0.0).clearance;
        return clearance ? clearance->least : infinity;
    }

    /// In degrees, with heights over `zero`.
    [[nodiscard]] Route rounded(const Route& flight, double zero)
    {
        // Rounding home's position moves `zero` a little, which should not turn a mission's 100 m into 100.01.
        constexpr double allowance = 1e-3;
        Route written = flight;
        for (Waypoint& waypoint : written.tracks | std::views::join) {
            waypoint = {roundedDegrees(waypoint.point), upToCentimetres(*waypoint.z - zero, allowance)};
        }
        Route read = written;
        for (Waypoint& waypoint : read.tracks | std::views::join) {
            waypoint = {readBack(waypoint.point), zero + *waypoint.z};
        }

        // On a slope, a millimetre to one side is a little nearer the ground. Beside a wall it may be far nearer.
        constexpr double greatestLift = 1.0;
        const double least = leastClearance(flight);
        const bool keepsFloor = least >= m_floor - heightNoise;
        const double lift = keepsFloor ? upToCentimetres(m_floor - leastClearance(read), 2.0 * heightNoise) : 0.0;
        if (lift > greatestLift) {
            throw FileError(m_path,
                            "the flight passes within a millimetre of a wall or a cliff, and rounding would "
                            "take it under its floor there. Move it clear.");
        }
        if (lift > 0.0) {
            for (Waypoint& waypoint : written.tracks | std::views::join) {
                waypoint.z = upToCentimetres(*waypoint.z + lift);
            }
            m_report.assume("The flight is raised by " + formatRounded(lift, 2) +
                            " m, so that rounding takes it no lower.");
        }
        if (!keepsFloor) {
            m_report.warn("The flight that is written goes under its floor of " + formatRounded(m_floor, 1) +
                          " m. Its least clearance is " + formatRounded(least, 1) + " m.");
        }
        return written;
    }

    [[nodiscard]] Mission missionOf(const Route& flight)
    {
        const MapPoint home = roundedDegrees(*launchPointOf(flight));
        const std::optional<double> ground = groundHeightAt(*m_world.terrain(), readBack(home));
        if (!ground) {
            throw FileError(m_path,
                            "a mission's heights are counted from take-off, and the terrain has no ground "
                            "there. Move the launch point on to it, or save the flight as KML.");
        }

        Mission mission{{home, std::round(100.0 * *ground) / 100.0}, 0.0, rounded(flight, *ground).tracks.front()};
        const Waypoint& first = mission.waypoints.front();
        mission.firstClimb = first.point == home ? *first.z : std::max(*first.z, m_floor);
        return mission;
    }

    const World& m_world;
    Projection m_projection;
    double m_floor;
    const fs::path& m_path;
    RouteReport& m_report;
};

void refuseUnlessMission(const Route& route, const fs::path& path)
{
    if (!route.isFlight) {
        throw FileError(path,
                        "only a flight can be saved as a mission. Plan one along the route, or fly its own heights.");
    }
    if (route.tracks.size() != 1 || route.tracks.front().size() < 2) {
        throw FileError(path, "a mission is one line of two waypoints or more, and this route is " +
                                  counted(route.tracks.size(), "track") +
                                  ". Nothing between tracks has been checked, so join them first, or save it as KML.");
    }
}

std::vector<std::string> lossesOf(const Route& route, RouteFormat format)
{
    std::vector<std::string> losses = route.omissions;
    if (route.home && format != RouteFormat::Plan && format != RouteFormat::Waypoints) {
        losses.emplace_back("its home position");
    }
    return losses;
}

}  // namespace

RouteFormat routeFormatOf(const fs::path& path)
{
    using enum RouteFormat;
    const std::map<std::string, RouteFormat> formats{
        {".csv", Csv}, {".geojson", GeoJson}, {".json", GeoJson},        {".gpx", Gpx},
        {".kml", Kml}, {".plan", Plan},       {".waypoints", Waypoints},
    };
    const auto found = formats.find(extensionOf(path));
    if (found == formats.end()) {
        throw FileError(path, "a route can be saved as .plan, .waypoints, .kml, .gpx, .geojson or .csv.");
    }
    return found->second;
}

void writeRoute(const Route& route, const Frame& frame, const fs::path& path)
{
    writeLine(route, frame, routeFormatOf(path), path);
}

RouteReport exportRoute(const Route& route, const World& world, double floor, RouteFormat format, const fs::path& path)
{
    RouteReport report;
    if (format == RouteFormat::Plan || format == RouteFormat::Waypoints) {
        refuseUnlessMission(route, path);
        FlightWriter(world, floor, path, report).writeMavlink(route, format);
    } else if (format == RouteFormat::Litchi) {
        refuseUnlessMission(route, path);
        FlightWriter(world, floor, path, report).writeLitchi(route);
    } else if (format == RouteFormat::Kml && route.isFlight) {
        FlightWriter(world, floor, path, report).writeKml(route);
    } else {
        writeLine(route, world.frame(), format, path);
    }

    std::string lost;
    for (const std::string& loss : lossesOf(route, format)) {
        lost += (lost.empty() ? "" : ", ") + loss;
    }
    if (!lost.empty()) {
        report.warnings.push_back("The new file has the waypoints, but loses the rest of the mission: " + lost + ".");
    }
    return report;
}

}  // namespace fellwalk
