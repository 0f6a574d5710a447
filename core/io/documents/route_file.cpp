#include "core/io/documents/route_file.h"

#include "core/io/base/import.h"
#include "core/io/base/input_file.h"
#include "core/io/documents/geojson.h"
#include "core/io/documents/gpx.h"
#include "core/io/documents/json_file.h"
#include "core/io/documents/route_placement.h"
#include "core/io/documents/route_table.h"
#include "core/io/missions/igc.h"
#include "core/io/missions/kml.h"
#include "core/io/missions/plan_file.h"
#include "core/io/missions/waypoints_file.h"
#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <set>

namespace fellwalk {
namespace {

namespace fs = std::filesystem;

auto waypointsOf(auto& route)
{
    return route.tracks | std::views::join;
}

bool isZip(const fs::path& path)
{
    return readBytes(path, 0, 4) == "PK\x03\x04";
}

/// The content decides, since people rename these files freely.
WrittenRoute parseRoute(std::string_view text, const fs::path& path, std::optional<AltitudeDatum> heights)
{
    const std::string_view content = trimmed(text);
    if (content.empty()) {
        throw FileError(path, "the file is empty.");
    }
    if (content.starts_with('<')) {
        return isKml(content) ? parseKml(content, path, heights) : parseGpx(content, path);
    }
    if (content.starts_with('{')) {
        const QJsonObject object = parseJsonObject(text, path);
        return isPlanFile(object) ? parsePlanFile(object, path) : parseGeoJson(object, path);
    }

    // Read as a table, these two would give numbers that are no places.
    const std::string extension = extensionOf(path);
    if (isWaypointsFile(text) || extension == ".waypoints") {
        return parseWaypointsFile(text, path);
    }
    if (isIgc(text) || extension == ".igc") {
        return parseIgc(text, path);
    }

    try {
        return parseRouteTable(text, path);
    } catch (const FileError&) {
        constexpr std::array<std::string_view, 6> others{".gpx", ".geojson", ".json", ".kml", ".kmz", ".plan"};
        if (std::ranges::count(others, extension) > 0) {
            throw FileError(path, "its content is not what its name says. Save or download it again.");
        }
        throw;
    }
}

/// Counts the heights from `datum` unless the file has said otherwise.
void chooseDatum(WrittenRoute& written, AltitudeDatum datum)
{
    if (written.datums.empty()) {
        written.datums.assign(static_cast<std::size_t>(std::ranges::distance(waypointsOf(written.route))), datum);
    } else if (std::ranges::count(written.datums, datum) != std::ssize(written.datums)) {
        written.report.warnings.emplace_back(
            "The file says what its heights are counted from, so --heights is ignored.");
    }
}

/// Whether most points have a name of their own, and not only a number, as "WP1" and "WP2" have.
bool areNamedPlaces(std::vector<std::string> names)
{
    std::set<std::string> distinct;
    for (std::string& name : names) {
        std::erase_if(name, isDigit);
        distinct.insert(name);
    }
    distinct.erase("");
    return distinct.size() >= 2 && 2 * distinct.size() > names.size();
}

/// Whether the next point is usually about as far off as any other, as in a list that is sorted by name or by height.
bool isInNoOrder(const Track& track, const Frame& frame)
{
    // A round trip through fewer points, or a fair share of such lists, would pass for one.
    constexpr std::size_t fewestPoints = 8;

    // A leg of a round trip through 8 points is 0.38 of the way across. In a shuffled list, it is 1.
    constexpr double leastShare = 0.5;

    const auto apart = [&](std::size_t one, std::size_t other) {
        return glm::distance(frame.toLocal(track[one].point), frame.toLocal(track[other % track.size()].point));
    };
    double legs = 0.0;
    double across = 0.0;
    for (std::size_t index = 0; index + 1 < track.size(); ++index) {
        legs += apart(index, index + 1);
        across += apart(index, index + track.size() / 2);
    }
    return track.size() >= fewestPoints && legs > leastShare * across;
}

/// Points that no line joins may be a route's waypoints, or only places.
void judgeLoosePoints(WrittenRoute& written, const Frame& frame, const fs::path& path)
{
    const Track& track = written.route.tracks.front();
    const bool arePlaces = areNamedPlaces(std::move(written.placeNames));
    if (arePlaces && isInNoOrder(track, frame)) {
        throw FileError(path, "it holds " + counted(track.size(), "named place") +
                                  " in no order of travel, and no line through them. Save the route as a line or a "
                                  "track, or take the names off its points.");
    }

    if (arePlaces) {
        written.report.warnings.emplace_back(
            "The file holds named places, which may not be a route. They are joined in the file's order.");
    } else if (written.isLoosePoints) {
        written.report.assumptions.emplace_back("The file holds no line, so its points are joined in its order.");
    }
}

LoadedRoute readAndPlace(const fs::path& path, const Frame& frame, const Surface* ground,
                         std::optional<AltitudeDatum> heights)
{
    WrittenRoute written = parseRoute(isZip(path) ? readKmzDocument(path) : readTextFile(path), path, heights);
    if (heights) {
        chooseDatum(written, *heights);
    }
    const bool areHeightsAssumed = written.datums.empty();

    Route& route = written.route;
    if (!std::ranges::all_of(waypointsOf(route), isMeasurable)) {
        throw FileError(path, "a waypoint's coordinates are too large to be real.");
    }
    const bool hadPoints = !route.tracks.empty();
    if (hadPoints) {
        placeRoute(written, frame, ground, path);
    }
    if (std::ranges::none_of(route.tracks, [](const Track& track) { return track.size() >= 2; })) {
        throw FileError(path, hadPoints && route.tracks.empty()
                                  ? "every point is at 0, 0 or has no position: the receiver never had a fix."
                                  : "it holds no line of two or more points.");
    }
    judgeLoosePoints(written, frame, path);

    route.isFlight = route.isFlight && hasHeights(route);
    if (route.name.empty()) {
        route.name = toUtf8(path.stem());
    }
    if (written.home) {
        written.report.assumptions.emplace_back(
            "It is measured from its first waypoint to its last. The way from home and the landing are not checked.");
    }
    return {std::move(route), std::move(written.report), written.isMission, areHeightsAssumed};
}

}  // namespace

bool isMeasurable(const Waypoint& waypoint)
{
    constexpr double farthest = 1e17;
    const double height = waypoint.z.value_or(0.0);
    return std::max({std::abs(waypoint.point.x), std::abs(waypoint.point.y), std::abs(height)}) <= farthest;
}

LoadedRoute loadRoute(const fs::path& path, const Terrain& terrain, std::optional<AltitudeDatum> heights)
{
    return blamingFile(path, [&] { return readAndPlace(path, terrain.frame, terrain.surface.get(), heights); });
}

Route readRoute(const fs::path& path, const Frame& frame)
{
    return blamingFile(path, [&] { return readAndPlace(path, frame, nullptr, std::nullopt).route; });
}

}  // namespace fellwalk
