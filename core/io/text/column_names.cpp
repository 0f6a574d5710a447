#include "core/io/text/column_names.h"

#include <QRegularExpression>
#include <QStringList>

#include <array>

namespace fellwalk {
namespace {

struct Spellings {
    ColumnRole role;
    QStringView words;  ///< In lower case, each between spaces.
};

constexpr std::array<Spellings, 6> spellings{{
    {ColumnRole::Longitude, u" lon long lng longitude longitud länge laenge längengrad "},
    {ColumnRole::Latitude, u" lat latitude latitud breite breitengrad "},
    {ColumnRole::X, u" x e east easting eastings xcoord xcoordinate utmx rechtswert rechts ost ostwert est este "},
    {ColumnRole::Y, u" y n north northing northings ycoord ycoordinate utmy hochwert hoch nord nordwert norte "},
    {ColumnRole::Z,
     u" z h zcoord zcoordinate height heights elevation elev ele el alt altitude altitud level rl höhe hoehe hohe "
     u"hoogte cota quota élévation elevación "},
    {ColumnRole::Track, u" track segment trk trkseg seg "},
}};

/// Words that make a column a measure of a coordinate, or something else altogether, and not the coordinate itself.
constexpr QStringView qualifiers =
    u" error err sigma sd std stdev rms accuracy precision normal delta diff offset residual speed antenna ";

bool isAmong(const QString& word, QStringView words)
{
    return words.contains(QString(u' ' + word + u' '));
}

ColumnRole roleOf(const QString& word)
{
    for (const Spellings& known : spellings) {
        if (isAmong(word, known.words)) {
            return known.role;
        }
    }
    return ColumnRole::Other;
}

}  // namespace

ColumnName parseColumnName(std::string_view heading)
{
    static const QRegularExpression betweenWords(QStringLiteral("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})"));
    const QString text = QString::fromUtf8(heading.data(), static_cast<qsizetype>(heading.size()));

    // What ArcGIS calls a raster's values, once they are points.
    ColumnName name;
    if (isAmong(text.toLower(), u" grid_code gridcode rastervalu ")) {
        name.role = ColumnRole::Z;
        return name;
    }

    for (const QString& written : text.split(betweenWords, Qt::SkipEmptyParts)) {
        const QString word = written.toLower();
        if (isAmong(word, qualifiers)) {
            return {};
        }
        if (isAmong(word, u" ft feet foot usft ftus ")) {
            name.isInFeet = true;
        } else if (isAmong(word, u" m metre metres meter meters ")) {
            name.isInFeet = false;
        } else if (name.role == ColumnRole::Other || (name.isOneLetter && roleOf(word) != ColumnRole::Other)) {
            name.role = roleOf(word);
            name.isOneLetter = isAmong(word, u" e n h ");
        }
    }
    return name;
}

}  // namespace fellwalk
