#include "core/io/documents/gpx.h"

#include "core/io/missions/kml_text.h"
#include "core/io/missions/mission_items.h"
#include "core/support/text.h"

#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>
#include <span>

namespace fellwalk {
namespace {

constexpr const char* flightType = "flight";

double numberIn(QStringView text, const QString& name, double limit, QXmlStreamReader& xml)
{
    const std::string digits = text.trimmed().toString().replace(',', '.').toStdString();
    const std::optional<double> number = parseNumber(digits);
    if (!xml.hasError() && (!number || std::abs(*number) > limit)) {
        xml.raiseError(QString("\"%1\" is not a valid %2.").arg(text, name));
    }
    return number.value_or(0.0);
}

struct GpxPoint {
    Waypoint waypoint;
    std::string name;
    Track shape;  ///< The way from here to the next point, as Garmin's planners work it out.
};

Waypoint placeOf(QXmlStreamReader& xml)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const double latitude = numberIn(attributes.value("lat"), "latitude", 90.0, xml);
    const double longitude = numberIn(attributes.value("lon"), "longitude", 360.0, xml);
    return {{longitude, latitude}, std::nullopt};
}

/// Reads an <extensions>, and returns each <rpt> within it.
Track readShape(QXmlStreamReader& xml)
{
    Track shape;
    for (int depth = 1; depth > 0 && !xml.hasError();) {
        depth += xml.readNextStartElement() ? 1 : -1;
        if (xml.isStartElement() && xml.name() == u"rpt") {
            shape.push_back(placeOf(xml));
        }
    }
    return shape;
}

GpxPoint readPoint(QXmlStreamReader& xml)
{
    GpxPoint point{placeOf(xml), {}, {}};
    while (xml.readNextStartElement()) {
        if (xml.name() == u"extensions") {
            point.shape = readShape(xml);
            continue;
        }

        const bool isHeight = xml.name() == u"ele";
        const bool isName = xml.name() == u"name";
        const QString text = xml.readElementText(QXmlStreamReader::SkipChildElements).trimmed();
        if (isHeight && !text.isEmpty()) {
            point.waypoint.z = numberIn(text, "elevation", 1e9, xml);
        } else if (isName) {
            point.name = text.toStdString();
        }
    }
    return point;
}

/// Shaping points have no heights, so they get those of a steady climb between the ends of their `leg`.
void interpolateHeights(std::span<Waypoint> leg)
{
    const std::optional<double> first = leg.front().z;
    const std::optional<double> last = leg.back().z;
    if (!first || !last) {
        return;
    }

    std::vector<double> along{0.0};
    for (std::size_t index = 1; index < leg.size(); ++index) {
        const MapPoint& from = leg[index - 1].point;
        const MapPoint& to = leg[index].point;
        const double east = std::remainder(to.x - from.x, 360.0) * std::cos(glm::radians(from.y));
        along.push_back(along.back() + std::hypot(east, to.y - from.y));
    }
    for (std::size_t index = 1; index + 1 < leg.size(); ++index) {
        leg[index].z = std::lerp(*first, *last, along.back() > 0.0 ? along[index] / along.back() : 0.0);
    }
}

/// `shaping` is how many shaping points the track ends with.
void extend(Track& track, std::size_t& shaping, const GpxPoint& point)
{
    track.push_back(point.waypoint);
    if (shaping > 0) {
        interpolateHeights(std::span(track).last(shaping + 2));
    }
    track.insert(track.end(), point.shape.begin(), point.shape.end());
    shaping = point.shape.size();
}

/// Reads a <trk>, a <trkseg> or an <rte>.
void readLine(QXmlStreamReader& xml, Route& route)
{
    const bool isSegment = xml.name() == u"trkseg";
    Track track;
    std::size_t shaping = 0;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"trkpt" || xml.name() == u"rtept") {
            extend(track, shaping, readPoint(xml));
        } else if (xml.name() == u"trkseg" && !isSegment) {
            readLine(xml, route);
        } else if (xml.name() == u"name" && route.name.empty()) {
            route.name = xml.readElementText(QXmlStreamReader::SkipChildElements).toStdString();
        } else if (xml.name() == u"type") {
            route.isFlight = xml.readElementText(QXmlStreamReader::SkipChildElements) == flightType;
        } else {
            xml.skipCurrentElement();
        }
    }
    if (!track.empty()) {
        route.tracks.push_back(track);
    }
}

/// GPX does not allow an exponent.
QString decimal(double value)
{
    return QString::fromStdString(plainDecimal(value));
}

}  // namespace

Route fromGpx(std::string_view text, const std::filesystem::path& path)
{
    return parseGpx(text, path).route;
}

WrittenRoute parseGpx(std::string_view text, const std::filesystem::path& path)
{
    QXmlStreamReader xml(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    if (xml.readNextStartElement() && xml.name() != u"gpx") {
        throw FileError(path, "it is XML, but not GPX or KML.");
    }

    WrittenRoute written;
    Track loosePoints;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"trk" || xml.name() == u"rte") {
            readLine(xml, written.route);
        } else if (xml.name() == u"wpt") {
            GpxPoint point = readPoint(xml);
            loosePoints.push_back(point.waypoint);
            written.placeNames.push_back(std::move(point.name));
        } else {
            xml.skipCurrentElement();
        }
    }
    if (xml.hasError()) {
        throw FileError(path, static_cast<std::size_t>(xml.lineNumber()), xml.errorString().toStdString());
    }

    written.isLoosePoints = written.route.tracks.empty() && !loosePoints.empty();
    if (written.isLoosePoints) {
        written.route.tracks.push_back(loosePoints);
    } else {
        written.placeNames.clear();
    }
    return written;
}

std::string toGpx(const Route& route)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("gpx");
    xml.writeDefaultNamespace("http://www.topografix.com/GPX/1/1");
    xml.writeAttribute("version", "1.1");
    xml.writeAttribute("creator", "Fellwalk");

    xml.writeStartElement("trk");
    xml.writeTextElement("name", xmlText(route.name));
    if (route.isFlight) {
        xml.writeTextElement("type", flightType);
    }
    for (const Track& track : route.tracks) {
        xml.writeStartElement("trkseg");
        for (const Waypoint& waypoint : track) {
            xml.writeStartElement("trkpt");
            xml.writeAttribute("lat", decimal(waypoint.point.y));
            xml.writeAttribute("lon", decimal(waypoint.point.x));
            if (waypoint.z) {
                xml.writeTextElement("ele", decimal(*waypoint.z));
            }
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

}  // namespace fellwalk
