#include "core/io/documents/geojson.h"

#include <algorithm>
#include <utility>

namespace fellwalk {
namespace {

class GeoJsonReader {
public:
    explicit GeoJsonReader(std::filesystem::path path) : m_path(std::move(path)) {}

    Route read(const QJsonObject& object)
    {
        addObject(object);
        if (m_route.tracks.empty() && !m_points.empty()) {
            m_route.tracks.push_back(m_points);
        }
        return m_route;
    }

private:
    void addObject(const QJsonValue& object)
    {
        const QString type = object["type"].toString();
        if (type == "FeatureCollection" || type == "GeometryCollection") {
            for (const auto& member : object[type == "FeatureCollection" ? "features" : "geometries"].toArray()) {
                addObject(member);
            }
        } else if (type == "Feature") {
            if (m_route.tracks.empty()) {
                m_route.name = object["properties"]["name"].toString().toStdString();
                m_route.isFlight = object["properties"]["flight"].toBool();
            }
            addObject(object["geometry"]);
        } else if (type == "Point") {
            m_points.push_back(waypoint(object["coordinates"]));
        } else if (type == "MultiPoint") {
            std::ranges::copy(track(object["coordinates"].toArray()), std::back_inserter(m_points));
        } else {
            addLines(object["coordinates"].toArray());
        }
    }

    /// Lines lie at any depth: one in a LineString, three down in a MultiPolygon.
    void addLines(const QJsonArray& coordinates)
    {
        if (coordinates.isEmpty()) {
            return;
        }
        if (!coordinates.first()[0].isArray() && coordinates.first() != QJsonArray()) {
            m_route.tracks.push_back(track(coordinates));
            return;
        }
        for (const auto& part : coordinates) {
            addLines(part.toArray());
        }
    }

    [[nodiscard]] Track track(const QJsonArray& positions) const
    {
        Track waypoints;
        for (const auto& position : positions) {
            waypoints.push_back(waypoint(position));
        }
        return waypoints;
    }

    [[nodiscard]] Waypoint waypoint(const QJsonValue& position) const
    {
        const std::optional<Waypoint> read = fromPosition(position);
        if (!read) {
            throw FileError(m_path, "a position is not a list of two or three numbers.");
        }
        return *read;
    }

    std::filesystem::path m_path;
    Route m_route;
    Track m_points;
};

}  // namespace

QJsonArray toPosition(const Waypoint& waypoint)
{
    QJsonArray position{waypoint.point.x, waypoint.point.y};
    if (waypoint.z) {
        position.append(*waypoint.z);
    }
    return position;
}

std::optional<Waypoint> fromPosition(const QJsonValue& position)
{
    if (!position[0].isDouble() || !position[1].isDouble() || position[2].isString()) {
        return std::nullopt;
    }
    const std::optional<double> z = position[2].isDouble() ? std::optional(position[2].toDouble()) : std::nullopt;
    return Waypoint{{position[0].toDouble(), position[1].toDouble()}, z};
}

Route fromGeoJson(const QJsonObject& object, const std::filesystem::path& path)
{
    return GeoJsonReader(path).read(object);
}

QJsonObject toGeoJson(const Route& route)
{
    QJsonArray lines;
    for (const Track& track : route.tracks) {
        QJsonArray line;
        for (const Waypoint& waypoint : track) {
            line.append(toPosition(waypoint));
        }
        lines.append(line);
    }

    const bool isOneLine = lines.size() == 1;
    const QJsonObject geometry{{"type", isOneLine ? "LineString" : "MultiLineString"},
                               {"coordinates", isOneLine ? lines.first().toArray() : lines}};
    const QJsonObject properties{{"name", QString::fromStdString(route.name)}, {"flight", route.isFlight}};
    const QJsonObject feature{{"type", "Feature"}, {"properties", properties}, {"geometry", geometry}};
    return {{"type", "FeatureCollection"}, {"features", QJsonArray{feature}}};
}

}  // namespace fellwalk
