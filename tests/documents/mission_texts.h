#pragma once

#include "core/io/documents/route_file.h"
#include "core/io/geo/projection.h"
#include "tests/documents/refusal.h"
#include "tests/io/rasters.h"

#include <QRegularExpression>

// A terrain, and missions over it, for the suites that read them and write them.

namespace fellwalk::testing {

/// A grid of 10 m cells in UTM, on the central meridian just north of the equator.
inline TerrainPtr placed(int columns, const Pixels& heights)
{
    const Folder folder;
    const Raster raster{
        .columns = columns, .rows = 21, .bands = {heights}, .transform = {{499'995.0, 10.0, 0.0, 1205.0, 0.0, -10.0}}};
    return load(raster.write(folder / "a.tif")).terrain;
}

/// It rises from 500 m by a metre in ten, eastward for 2 km.
inline const TerrainPtr& incline()
{
    static const TerrainPtr terrain = placed(201, [](int column, int) { return 500.0 + column; });
    return terrain;
}

inline MapPoint east(double metres)
{
    return {500'000.0 + metres, 1100.0};
}

/// With each LAT100 and LON100 replaced by the degrees of the place that is so many metres east.
inline std::string located(QString text)
{
    static const Projection projection(incline()->frame);
    static const QRegularExpression name("(LAT|LON)(-?\\d+)");
    for (auto match = name.match(text); match.hasMatch(); match = name.match(text)) {
        const GeoPoint place = projection.toGeo(east(match.captured(2).toDouble())).value();
        const double degrees = match.captured(1) == "LAT" ? place.latitude : place.longitude;
        text.replace(match.capturedStart(), match.capturedLength(), QString::number(degrees, 'f', 10));
    }
    return text.toStdString();
}

inline LoadedRoute loadText(const QString& text, std::optional<AltitudeDatum> heights = {})
{
    const Folder folder;
    return loadRoute(folder.write("a.txt", located(text)), *incline(), heights);
}

/// Such as "100:560 900:560", for metres east and over the sea.
inline QString outline(const Route& route)
{
    QStringList parts;
    for (const Track& track : route.tracks) {
        for (const Waypoint& waypoint : track) {
            parts << QString::number(std::round(waypoint.point.x - 500'000.0) + 0.0) + ":" +
                         (waypoint.z ? QString::number(std::round(*waypoint.z * 10.0) / 10.0) : "-");
        }
    }
    return parts.join(' ');
}

inline QString joined(const std::vector<std::string>& sentences)
{
    QStringList lines;
    std::ranges::transform(sentences, std::back_inserter(lines), QString::fromStdString);
    return lines.join('\n');
}

inline QString item(int command, const QString& place)
{
    return QString(R"({"type": "SimpleItem", "command": %1, "frame": 3, "params": [0, 0, 0, null, %2]})")
        .arg(command)
        .arg(place);
}

inline QString planOf(const QStringList& items)
{
    return R"({"fileType": "Plan", "mission": {"plannedHomePosition": [LAT300, LON300, 530], "items": [)" +
           items.join(',') + R"(]}, "geoFence": {"circles": [{}]}})";
}

inline QString survey()
{
    return R"({"type": "ComplexItem", "complexItemType": "survey", "TransectStyleComplexItem": {"Items": [)" +
           QStringList{item(16, "LAT100, LON100, 80"), item(206, "0, 0, 0"), item(16, "LAT900, LON900, 80")}.join(',') +
           "]}}";
}

inline QString litchi(const QString& curve = "0.2", const QString& action = "-1")
{
    return "latitude,longitude,altitude(m),curvesize(m),actiontype1,altitudemode\nLAT100,LON100,80,0.2,-1,0\n"
           "LAT900,LON900,80," +
           curve + "," + action + ",1\n";
}

}  // namespace fellwalk::testing

#define VERIFY_SAYS(sentences, words)                     \
    do {                                                  \
        const QString said = joined(sentences);           \
        QVERIFY2(said.contains(words), qPrintable(said)); \
    } while (false)
