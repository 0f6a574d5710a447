#include "core/io/documents/route_placement.h"

#include "core/io/base/import.h"
#include "core/io/documents/route_heights.h"
#include "core/io/geo/crs.h"
#include "core/io/geo/dataset.h"
#include "core/io/geo/map_units.h"
#include "core/io/geo/projection.h"
#include "core/io/geo/vertical_axis.h"
#include "core/support/text.h"
#include "core/terrain/longitude.h"

#include <ogr_spatialref.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace fellwalk {
namespace {

// In the terrain's diagonals. A map's own 0, 0 that is farther off than this is not somewhere that a route goes.
constexpr double remoteOrigin = 10.0;

bool isAtZero(const Waypoint& waypoint)
{
    return waypoint.point == MapPoint{};
}

/// Only an identifier such as "EPSG:23032" or its URN is looked up: never an address, a file, or a definition that
/// could name one. Null if it is not known.
Crs crsByIdentifier(const std::string& name)
{
    const GdalMessages messages;
    OGRSpatialReference crs;
    const bool isKnown =
        name.find_first_of("=[{ ") == std::string::npos &&
        crs.SetFromUserInput(name.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) == OGRERR_NONE;
    return isKnown ? parseCrs(toWkt(OGRSpatialReference::ToHandle(&crs))) : nullptr;
}

/// Appends the leg to `to`. One that is shorter the other way round the globe leaves the map at one side, half a turn
/// from `middle`, and goes on from the other as a new track.
void appendLegOnGlobe(const Waypoint& to, double middle, std::vector<Track>& tracks)
{
    const Waypoint from = tracks.back().empty() ? to : tracks.back().back();
    const double east = to.point.x - from.point.x;
    if (std::abs(east) > 180.0 && std::abs(east) < 360.0) {
        const double halfTurn = std::copysign(180.0, -east);
        const double share = (middle + halfTurn - from.point.x) / (east + 2.0 * halfTurn);
        const double latitude = std::lerp(from.point.y, to.point.y, share);
        const auto z = from.z && to.z ? std::optional(std::lerp(*from.z, *to.z, share)) : std::nullopt;
        tracks.back().push_back({{middle + halfTurn, latitude}, z});
        tracks.push_back({{{middle - halfTurn, latitude}, z}});
    }
    tracks.back().push_back(to);
}

class RoutePlacement {
public:
    RoutePlacement(WrittenRoute& written, const Frame& frame, const Surface* ground, const std::filesystem::path& path)
        : m_written(written), m_frame(frame), m_ground(ground), m_path(path), m_projection(frame)
    {
    }

    void place()
    {
        const Crs crs = statedCrs();
        const bool isInDegrees = !crs && needsProjecting();
        if (crs || isInDegrees || m_frame.isInDegrees || isOriginRemote()) {
            dropLostFixes();
        }

        if (crs) {
            carryFrom(crs);
        } else if (isInDegrees) {
            project();
        } else {
            convertMapUnit();
        }

        // Lifting needs the waypoints on the terrain, and still one for each datum.
        const std::optional<double> middle = middleLongitude();
        if (middle) {
            wrapAround(*middle);
        }
        liftHeights(m_written, m_frame, m_ground);
        if (middle) {
            cutAtSeam(*middle);
        }
    }

private:
    [[nodiscard]] auto waypoints() const { return m_written.route.tracks | std::views::join; }
    [[nodiscard]] bool couldBeDegrees() const
    {
        return std::ranges::all_of(waypoints(), [](const Waypoint& waypoint) {
            return std::abs(waypoint.point.x) <= 360.0 && std::abs(waypoint.point.y) <= 90.0;
        });
    }

    /// Null if there is none, or it cannot be used, or it is what the format means anyway.
    Crs statedCrs()
    {
        if (m_written.crsName.empty()) {
            return nullptr;
        }

        const std::string stated = "The file's CRS, " + quote(m_written.crsName) + ", ";
        Crs crs = crsByIdentifier(m_written.crsName);
        if (!crs) {
            m_written.report.warn(
                stated +
                "is not a name that Fellwalk knows, and links are not followed. It is ignored, so the route "
                "may be out of place. Name it like EPSG:32632.");
        } else if (OSRIsGeographic(crs.get()) != 0 && !couldBeDegrees()) {
            m_written.report.warn(stated + "is in degrees, but the coordinates cannot be, so it is ignored.");
        } else if (!m_frame.isGeoreferenced()) {
            m_written.report.assume(
                stated + "cannot be used, as the terrain has none. The route is taken to be in its coordinates.");
        } else {
            return crs;
        }
        return nullptr;
    }

    /// Whether the coordinates are WGS 84.
    bool needsProjecting()
    {
        switch (m_written.coordinates) {
        case WrittenRoute::Coordinates::Wgs84:
            return true;
        case WrittenRoute::Coordinates::LatLon:
            return !m_frame.isInDegrees;
        case WrittenRoute::Coordinates::Standard:
            // The standard says degrees, but a GIS will also save its project's own coordinates.
            return m_projection.isKnown() && couldBeDegrees();
        case WrittenRoute::Coordinates::Map:
            break;
        }

        if (m_frame.isInDegrees || m_written.mapUnit || !couldBeDegrees() || !isNearerAsDegrees()) {
            return false;
        }
        m_written.report.assume(
            "x and y are taken as longitude and latitude, which puts the route nearer the terrain.");
        return true;
    }

    [[nodiscard]] bool isNearerAsDegrees() const
    {
        const glm::dvec2 middle = m_ground != nullptr ? plan(m_ground->bounds().centre()) : glm::dvec2(0.0);
        const auto distanceTo = [&](const MapPoint& point) { return glm::distance(m_frame.toLocal(point), middle); };
        for (const Waypoint& waypoint : waypoints()) {
            if (!isAtZero(waypoint)) {
                const std::optional<MapPoint> onMap = m_projection.toMap({waypoint.point.y, waypoint.point.x});
                return onMap && distanceTo(*onMap) < distanceTo(waypoint.point) && !isOnGround(waypoint.point);
            }
        }
        return false;
    }

    [[nodiscard]] bool isOriginRemote() const
    {
        const Box bounds = m_ground != nullptr ? m_ground->bounds() : Box();
        return m_ground != nullptr && glm::distance(m_frame.toLocal({}), plan(bounds.centre())) >
                                          remoteOrigin * glm::length(plan(bounds.size()));
    }

    void dropLostFixes()
    {
        std::vector<AltitudeDatum>& datums = m_written.datums;
        if (!datums.empty()) {
            std::vector<AltitudeDatum> kept;
            auto datum = datums.begin();
            for (const Waypoint& waypoint : waypoints()) {
                kept.insert(kept.end(), isAtZero(waypoint) ? 0 : 1, *datum++);
            }
            datums = std::move(kept);
        }

        std::size_t lost = 0;
        for (Track& track : m_written.route.tracks) {
            lost += std::erase_if(track, isAtZero);
        }
        std::erase(m_written.route.tracks, Track());
        if (lost > 0) {
            m_written.report.warn(
                "Left out as lost fixes: " + counted(lost, "point") +
                " with no position or at exactly 0, 0. The route runs straight between the points on either side.");
        }
    }

    void project()
    {
        if (!m_projection.isKnown()) {
            throw FileError(m_path,
                            "it is in latitude and longitude, but the terrain has no known place on Earth. "
                            "Give the route as x,y in the terrain's own coordinates.");
        }
        for (Waypoint& waypoint : waypoints()) {
            waypoint.point = projected(waypoint.point);
        }
        if (m_written.home) {
            m_written.route.home = projected(m_written.home->point);
        }
    }

    [[nodiscard]] MapPoint projected(const MapPoint& degrees) const
    {
        const std::optional<MapPoint> point = m_projection.toMap({degrees.y, degrees.x});
        if (!point) {
            throw FileError(m_path, "latitude " + formatNumber(degrees.y) + ", longitude " + formatNumber(degrees.x) +
                                        " lies outside the terrain's projection.");
        }
        return *point;
    }

    /// What turns a z in `crs` into metres upward.
    double heightFactorIn(const Crs& crs)
    {
        const VerticalAxis axis = verticalAxisOf(crs);
        if (!axis.unit && OSRIsProjected(crs.get()) != 0 && OSRGetLinearUnits(crs.get(), nullptr) != 1.0 &&
            hasHeights(m_written.route)) {
            m_written.report.warn(
                "The file's CRS is not in metres, and gives no unit for heights. They are taken as metres.");
        }
        return axis.unit.value_or(1.0) * (axis.isDepth ? -1.0 : 1.0);
    }

    void carryFrom(const Crs& crs)
    {
        const double heightFactor = heightFactorIn(crs);
        const CrsTransform transform(crs, m_frame.crs.empty() ? wgs84() : parseCrs(m_frame.crs));
        for (Waypoint& waypoint : waypoints()) {
            const std::optional<glm::dvec2> point = transform({waypoint.point.x, waypoint.point.y});
            if (!point) {
                throw FileError(m_path, formatNumber(waypoint.point.x) + ", " + formatNumber(waypoint.point.y) +
                                            " cannot be carried from " + quote(m_written.crsName) +
                                            " to the terrain's CRS. Check the file's \"crs\".");
            }
            waypoint.point = {point->x, point->y};
            if (waypoint.z) {
                *waypoint.z *= heightFactor;
            }
        }
    }

    void convertMapUnit()
    {
        if (!m_written.mapUnit || m_frame.isInDegrees) {
            return;
        }

        // Headers say "ft" for either foot, and two parts in a million are metres at a state plane's coordinates.
        const auto isSameUnit = [](double one, double other) { return std::abs(one / other - 1.0) < 1e-3; };
        const Crs crs = parseCrs(m_frame.crs);
        const double plainUnit = isSameUnit(m_frame.metresPerUnit.x, metresPerFoot) ? metresPerFoot : 1.0;
        const double terrainUnit = crs ? OSRGetLinearUnits(crs.get(), nullptr) : plainUnit;
        if (isSameUnit(*m_written.mapUnit, terrainUnit)) {
            return;
        }

        const double factor = *m_written.mapUnit / terrainUnit;
        for (Waypoint& waypoint : waypoints()) {
            waypoint.point = {waypoint.point.x * factor, waypoint.point.y * factor};
        }
    }

    /// Of a map in degrees, in its own convention.
    [[nodiscard]] std::optional<double> middleLongitude() const
    {
        if (!m_frame.isInDegrees || !couldBeWrapped()) {
            return std::nullopt;
        }
        if (m_ground != nullptr) {
            return m_frame.toMap(plan(m_ground->bounds().centre())).x;
        }
        const std::optional<MapPoint> centre = m_frame.centre ? m_projection.toMap(*m_frame.centre) : std::nullopt;
        return centre ? std::optional(centre->x) : std::nullopt;
    }

    /// Eastings that were meant for another terrain must stay off this one.
    [[nodiscard]] bool couldBeWrapped() const
    {
        return std::ranges::all_of(waypoints(), [](const Waypoint& each) { return std::abs(each.point.x) <= 540.0; });
    }

    void wrapAround(double middle)
    {
        for (Waypoint& waypoint : waypoints()) {
            waypoint.point.x = wrapNear(waypoint.point.x, middle);
        }
    }

    void cutAtSeam(double middle)
    {
        std::vector<Track> tracks;
        for (const Track& track : m_written.route.tracks) {
            tracks.emplace_back();
            for (const Waypoint& waypoint : track) {
                appendLegOnGlobe(waypoint, middle, tracks);
            }
        }
        if (tracks.size() > m_written.route.tracks.size()) {
            m_written.report.assume(
                "Each leg goes the shorter way round the globe, so the route leaves the map at one side and comes "
                "back at the other.");
        }
        m_written.route.tracks = std::move(tracks);
    }

    [[nodiscard]] bool isOnGround(const MapPoint& point) const
    {
        return m_ground != nullptr && m_ground->topAt(m_frame.toLocal(point));
    }

    WrittenRoute& m_written;
    const Frame& m_frame;
    const Surface* m_ground;
    const std::filesystem::path& m_path;
    Projection m_projection;
};

}  // namespace

void placeRoute(WrittenRoute& written, const Frame& frame, const Surface* ground, const std::filesystem::path& path)
{
    RoutePlacement(written, frame, ground, path).place();
}

}  // namespace fellwalk
