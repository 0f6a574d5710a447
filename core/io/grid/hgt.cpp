#include "core/io/base/input_file.h"
#include "core/io/geo/crs.h"
#include "core/io/geo/map_units.h"
#include "core/io/grid/open_files.h"
#include "core/io/grid/raw_samples.h"
#include "core/io/grid/readers.h"

#include <QRegularExpression>

#include <cmath>

namespace fellwalk {
namespace {

// Tiles at one arc-second have half the columns beyond 50° of latitude.
constexpr RawShape narrowTile{{1801, 3601}, SampleType::I16Be};

RawShape shapeOfTile(const Import& import)
{
    const std::uint64_t size = sizeOfFile(import.path);
    const auto side = static_cast<int>(std::lround(std::sqrt(static_cast<double>(size) / 2.0)));
    for (const RawShape& shape : {narrowTile, RawShape{{side, side}, SampleType::I16Be}}) {
        if (bytesOf(shape) == size) {
            return shape;
        }
    }
    import.refuse("it is cut short, or is no SRTM tile: " + counted(size, "byte") +
                  " is not a square of 16-bit samples, such as 1,201 or 3,601 a side.");
}

/// The longitude and latitude of the south-west sample.
std::optional<glm::dvec2> cornerInName(const std::filesystem::path& path)
{
    static const QRegularExpression pattern(QStringLiteral(R"(([NS])(\d\d)[ _-]?([EW])(\d\d\d))"));
    const QRegularExpressionMatch match = pattern.match(QString::fromStdString(toUtf8(path.filename())).toUpper());
    const glm::dvec2 corner(match.captured(4).toInt() * (match.captured(3) == u"W" ? -1 : 1),
                            match.captured(2).toInt() * (match.captured(1) == u"S" ? -1 : 1));
    const bool isOnGlobe = std::abs(corner.x) <= 180.0 && corner.y >= -90.0 && corner.y < 90.0;
    return match.hasMatch() && isOnGlobe ? std::optional(corner) : std::nullopt;
}

}  // namespace

SampleGrid readHgt(Import& import)
{
    return readWholeGrid(openHgt(import, std::make_shared<OpenFiles>(import.choices)), import);
}

GridFile openHgt(Import& import, const SharedFiles& files)
{
    const RawShape shape = shapeOfTile(import);
    GridFile grid = openRawSamples(shape, {}, import, files);
    grid.format = SampleFormat::heights();
    grid.nodata = -32768.0;
    grid.heightUnit = 1.0;

    const glm::dvec2 cell = 1.0 / glm::dvec2(shape.size.width - 1, shape.size.height - 1);
    if (const std::optional<glm::dvec2> corner = cornerInName(import.path)) {
        grid.onMap = GridLayout{*corner, GridLayout::northUp(cell).steps};
        static const std::string wkt = toWkt(wgs84().get());
        grid.crs = wkt;
    } else {
        grid.likelyCell = {cell.y * metresPerDegreeOfLatitude, "The tile is one degree from south to north"};
        import.warn(
            "Only its name can place an SRTM tile on Earth, or give its width. Put its corner, such as "
            "N44W072, back in the name.",
            "cell-size");
    }
    return grid;
}

}  // namespace fellwalk
