#include "core/io/missions/kml_text.h"

#include "core/io/base/import.h"
#include "core/io/text/words.h"

#include <cmath>

namespace fellwalk {
namespace {

/// From "longitude,latitude" or "longitude,latitude,height".
std::optional<Waypoint> parseKmlTuple(std::string_view tuple)
{
    const std::vector<std::string_view> parts = split(tuple, ',');
    if (parts.size() < 2 || parts.size() > 3) {
        return std::nullopt;
    }
    const std::optional<double> longitude = parseNumber(parts[0]);
    const std::optional<double> latitude = parseNumber(parts[1]);
    const std::optional<double> height = parts.size() == 3 ? parseNumber(parts[2]) : std::nullopt;
    if (!longitude || !latitude || std::abs(*longitude) > 360.0 || std::abs(*latitude) > 90.0 ||
        (parts.size() == 3 && !height)) {
        return std::nullopt;
    }
    return Waypoint{{*longitude, *latitude}, height};
}

}  // namespace

KmlReader::KmlReader(std::string_view text)
    : QXmlStreamReader(QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size())))
{
    setNamespaceProcessing(false);
}

QStringView KmlReader::localName() const
{
    return qualifiedName().mid(qualifiedName().indexOf(u':') + 1);
}

double KmlReader::takeNumber()
{
    const std::string digits = takeText().toStdString();
    const std::optional<double> number = parseNumber(digits);
    if (!number && !hasError()) {
        raiseError(QString::fromStdString(quote(digits) + " is not a number."));
    }
    return number.value_or(0.0);
}

Track KmlReader::takeCoordinates()
{
    // The standard allows no space beside a comma, but Google Earth does.
    const bool isOnePoint = localName() == u"coord";
    QString tidy = takeText().simplified().replace(", ", ",").replace(" ,", ",");
    const std::string tuples = (isOnePoint ? tidy.replace(' ', ',') : tidy).toStdString();

    Track track;
    for (std::string_view rest = tuples; !rest.empty() && !hasError();) {
        const std::string_view tuple = takeWord(rest);
        if (const std::optional<Waypoint> waypoint = parseKmlTuple(tuple)) {
            track.push_back(*waypoint);
        } else {
            raiseError(QString::fromStdString(quote(tuple) + " is not a longitude, a latitude and perhaps a height."));
        }
    }
    return track;
}

void KmlReader::check(const std::filesystem::path& path) const
{
    if (hasError()) {
        throw FileError(path, static_cast<std::size_t>(lineNumber()), errorString().toStdString());
    }
}

QString xmlText(const std::string& text)
{
    QString letters = QString::fromStdString(text);
    std::ranges::replace_if(letters, [](QChar letter) { return letter.unicode() < u' '; }, u' ');
    return letters;
}

}  // namespace fellwalk
