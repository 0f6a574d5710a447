#include "core/io/missions/kml.h"

#include "core/io/base/import.h"
#include "core/io/missions/dji.h"
#include "core/io/missions/kml_text.h"
#include "core/io/missions/mission_items.h"

#include <QXmlStreamWriter>

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

/// In the order in which they are wanted as the route.
enum class KmlShape { Line, Outline, Point };

/// The shapes of one kind in a document.
struct KmlShapes {
    WrittenRoute written;
    bool hasIgnoredHeights = false;
};

class KmlParser {
public:
    KmlParser(std::string_view text, std::optional<AltitudeDatum> heights) : m_xml(text), m_heights(heights) {}

    [[nodiscard]] WrittenRoute parse(const std::filesystem::path& path)
    {
        while (!m_xml.atEnd()) {
            m_xml.readNext();
            readToken();
        }
        m_xml.check(path);

        const auto isFilled = [](const KmlShapes& shapes) { return !shapes.written.route.tracks.empty(); };
        const auto chosen = std::ranges::find_if(m_shapes, isFilled);
        if (chosen == m_shapes.end() && m_hasLinks) {
            throw FileError(path,
                            "it only links to other files, and links are not followed. Open the one with the line.");
        }
        if (chosen == m_shapes.end()) {
            return {};
        }
        if (chosen->hasIgnoredHeights) {
            chosen->written.report.assumptions.emplace_back(
                "KML lays a line on the ground unless its altitudeMode is absolute or relativeToGround, so its heights "
                "are not used.");
        }
        return std::move(chosen->written);
    }

private:
    void readToken()
    {
        if (m_xml.starts(u"Placemark") || m_xml.ends(u"Placemark")) {
            m_name.clear();
        } else if (m_xml.starts(u"name")) {
            m_name = m_xml.takeText().toStdString();
        } else if (m_xml.starts(u"MultiTrack") || m_xml.ends(u"MultiTrack")) {
            m_isInMultiTrack = m_xml.isStartElement();
            m_sharedMode.clear();
        } else if (m_isInMultiTrack && m_xml.starts(u"altitudeMode")) {
            m_sharedMode = m_xml.takeText();
        } else if (m_xml.starts(u"LineString") || m_xml.starts(u"Track")) {
            readShape(KmlShape::Line);
        } else if (m_xml.starts(u"Polygon") || m_xml.starts(u"LinearRing")) {
            readShape(KmlShape::Outline);
        } else if (m_xml.starts(u"Point")) {
            readShape(KmlShape::Point);
        } else if (m_xml.starts(u"NetworkLink")) {
            m_hasLinks = true;
        }
    }

    void readShape(KmlShape shape)
    {
        // A recorded track is as likely to have been walked.
        const bool isRecorded = m_xml.starts(u"Track");
        std::vector<Track> tracks(isRecorded ? 1 : 0);
        QString mode = m_sharedMode;
        double offset = 0.0;
        for (int depth = 1; depth > 0 && !m_xml.atEnd();) {
            m_xml.readNext();
            if (m_xml.starts(u"coordinates")) {
                tracks.push_back(m_xml.takeCoordinates());
            } else if (isRecorded && m_xml.starts(u"coord")) {
                std::ranges::copy(m_xml.takeCoordinates(), std::back_inserter(tracks.front()));
            } else if (m_xml.starts(u"altitudeMode")) {
                mode = m_xml.takeText();
            } else if (m_xml.starts(u"altitudeOffset")) {
                offset = m_xml.takeNumber();
            } else {
                depth += (m_xml.isStartElement() ? 1 : 0) - (m_xml.isEndElement() ? 1 : 0);
            }
        }

        const std::optional<AltitudeDatum> datum = datumOfMode(mode);
        for (Track& track : tracks) {
            addTrack(std::move(track), shape, datum, offset);
        }
        Route& route = m_shapes[static_cast<std::size_t>(shape)].written.route;
        route.isFlight = route.isFlight || (datum && !isRecorded);
    }

    /// None for a shape that lies on the ground.
    std::optional<AltitudeDatum> datumOfMode(const QString& mode)
    {
        const QString lower = mode.toLower();
        if (lower == u"absolute") {
            return AltitudeDatum::Sea;
        }
        if (lower == u"relativetoground" || lower == u"relativetoseafloor") {
            return AltitudeDatum::Ground;
        }
        if (!lower.isEmpty() && !lower.startsWith(u"clamp") && !m_xml.hasError()) {
            m_xml.raiseError(QString::fromStdString(quote(mode.toStdString()) +
                                                    " is not an altitudeMode. Use absolute or relativeToGround."));
        }
        return lower.isEmpty() ? m_heights : std::nullopt;
    }

    void addTrack(Track track, KmlShape shape, std::optional<AltitudeDatum> datum, double offset)
    {
        if (track.empty()) {
            return;
        }

        KmlShapes& shapes = m_shapes[static_cast<std::size_t>(shape)];
        for (Waypoint& waypoint : track) {
            shapes.hasIgnoredHeights = shapes.hasIgnoredHeights || (!datum && waypoint.z.value_or(0.0) != 0.0);
            waypoint.z = datum && waypoint.z ? std::optional(*waypoint.z + offset) : std::nullopt;
        }

        WrittenRoute& written = shapes.written;
        written.datums.insert(written.datums.end(), track.size(), datum.value_or(AltitudeDatum::Sea));
        std::vector<Track>& tracks = written.route.tracks;
        if (shape == KmlShape::Point) {
            written.isLoosePoints = true;
            written.placeNames.push_back(m_name);
            tracks.resize(1);
            tracks.front().insert(tracks.front().end(), track.begin(), track.end());
        } else {
            written.route.name = tracks.empty() ? m_name : written.route.name;
            tracks.push_back(std::move(track));
        }
    }

    KmlReader m_xml;
    std::optional<AltitudeDatum> m_heights;
    std::array<KmlShapes, 3> m_shapes;
    std::string m_name;  ///< Of the placemark that is being read.
    QString m_sharedMode;
    bool m_isInMultiTrack = false;
    bool m_hasLinks = false;
};

QString kmlCoordinates(const Track& track, bool isFlight)
{
    std::string text = "\n";
    for (const Waypoint& waypoint : track) {
        text += plainDecimal(waypoint.point.x) + ',' + plainDecimal(waypoint.point.y);
        text += (isFlight ? ',' + plainDecimal(*waypoint.z) : std::string()) + '\n';
    }
    return QString::fromStdString(text);
}

}  // namespace

bool isKml(std::string_view text)
{
    // The root is near the start, and a recording may be long.
    KmlReader xml(text.substr(0, 100'000));
    return xml.readNextStartElement() && (xml.starts(u"kml") || xml.starts(u"Document") || xml.starts(u"Placemark"));
}

WrittenRoute parseKml(std::string_view text, const std::filesystem::path& path, std::optional<AltitudeDatum> heights)
{
    return isDjiMission(text) ? parseDjiMission(text, path) : KmlParser(text, heights).parse(path);
}

std::string toKml(const Route& route)
{
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("kml");
    xml.writeDefaultNamespace("http://www.opengis.net/kml/2.2");
    xml.writeStartElement("Document");
    for (const Track& track : route.tracks) {
        xml.writeStartElement("Placemark");
        xml.writeTextElement("name", xmlText(route.name));
        xml.writeStartElement("LineString");
        xml.writeTextElement("tessellate", route.isFlight ? "0" : "1");
        xml.writeTextElement("altitudeMode", route.isFlight ? "absolute" : "clampToGround");
        xml.writeTextElement("coordinates", kmlCoordinates(track, route.isFlight));
        xml.writeEndElement();
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes.toStdString();
}

}  // namespace fellwalk
