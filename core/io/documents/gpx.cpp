#include "core/io/documents/gpx.h"

#include "core/support/text.h"

#include <QLocale>
#include <QXmlStreamReader>
#include <QXmlStreamWriter>

#include <algorithm>
#include <cmath>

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

Waypoint readPoint(QXmlStreamReader& xml)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const double latitude = numberIn(attributes.value("lat"), "latitude", 90.0, xml);
    const double longitude = numberIn(attributes.value("lon"), "longitude", 360.0, xml);

    Waypoint waypoint{{longitude, latitude}, std::nullopt};
    while (xml.readNextStartElement()) {
        const bool isHeight = xml.name() == u"ele";
        const QString text = xml.readElementText(QXmlStreamReader::SkipChildElements);
        if (isHeight && !text.trimmed().isEmpty()) {
            waypoint.z = numberIn(text, "elevation", 1e9, xml);
        }
    }
    return waypoint;
}

/// Reads a <trk>, a <trkseg> or an <rte>.
void readLine(QXmlStreamReader& xml, Route& route)
{
    const bool isSegment = xml.name() == u"trkseg";
    Track track;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"trkpt" || xml.name() == u"rtept") {
            track.push_back(readPoint(xml));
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

/// XML has no way to write most control characters.
QString printable(const std::string& name)
{
    QString text = QString::fromStdString(name);
    std::ranges::replace_if(text, [](QChar letter) { return letter.unicode() < u' '; }, u' ');
    return text;
}

/// GPX does not allow an exponent.
QString decimal(double value)
{
    return QString::number(value, 'f', QLocale::FloatingPointShortest);
}

}  // namespace

Route fromGpx(std::string_view text, const std::filesystem::path& path)
{
    QXmlStreamReader xml(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())));
    if (xml.readNextStartElement() && xml.name() != u"gpx") {
        throw FileError(path, "it is XML, but not GPX. A route can be GPX, GeoJSON or CSV.");
    }

    Route route;
    Track loosePoints;
    while (xml.readNextStartElement()) {
        if (xml.name() == u"trk" || xml.name() == u"rte") {
            readLine(xml, route);
        } else if (xml.name() == u"wpt") {
            loosePoints.push_back(readPoint(xml));
        } else {
            xml.skipCurrentElement();
        }
    }
    if (xml.hasError()) {
        throw FileError(path, static_cast<std::size_t>(xml.lineNumber()), xml.errorString().toStdString());
    }

    if (route.tracks.empty() && !loosePoints.empty()) {
        route.tracks.push_back(loosePoints);
    }
    return route;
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
    xml.writeTextElement("name", printable(route.name));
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
