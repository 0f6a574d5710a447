#include "core/io/cloud/las_crs.h"

#include "core/io/cloud/geo_keys.h"
#include "core/io/geo/dataset.h"
#include "core/io/geo/map_units.h"
#include "core/io/geo/vertical_axis.h"
#include "core/support/text.h"
#include "core/terrain/longitude.h"

#include <cmath>

namespace fellwalk {
namespace {

/// One of a file's two ways to give its CRS.
struct CrsStatement {
    std::string source;  ///< For messages, such as "WKT".
    CloudCrs stated;
    Crs crs = parseCrs(stated.wkt);

    [[nodiscard]] std::string name() const
    {
        const char* own = OSRGetName(crs.get());
        return quote(own != nullptr ? own : "unnamed");
    }
};

/// Whether coordinates lie in the part of the world that a CRS is for, or near it: surveys run over a zone's edge.
bool liesInAreaOfUse(const Crs& crs, const glm::dvec2& point)
{
    constexpr double margin = 5.0;  // degrees
    const std::optional<glm::dvec2> place =
        OSRIsProjected(crs.get()) != 0 ? CrsTransform(crs, geographicBase(crs))(point) : point;
    if (!place || std::abs(place->x) > 360.0 || std::abs(place->y) > 90.0) {
        return false;
    }

    double west = 0.0;
    double south = 0.0;
    double east = 0.0;
    double north = 0.0;
    if (OSRGetAreaOfUse(crs.get(), &west, &south, &east, &north, nullptr) == 0 || west < -180.0) {
        return true;
    }
    const double halfWidth = (east - west + (east < west ? 360.0 : 0.0)) / 2.0;
    const double middle = west + halfWidth;
    return std::abs(wrapNear(place->x, middle, 360.0) - middle) <= halfWidth + margin && place->y >= south - margin &&
           place->y <= north + margin;
}

bool fitsCoordinates(const Crs& crs, const Box& extent)
{
    if (!crs || OSRIsGeocentric(crs.get()) != 0) {
        return false;
    }
    return OSRIsLocal(crs.get()) != 0 || liesInAreaOfUse(crs, plan(extent.centre()));
}

/// Two ways of writing one CRS seldom match word for word, so they are compared by where they put a point.
bool placeAlike(const Crs& first, const Crs& second, const glm::dvec2& point)
{
    // Versions of one datum differ by a metre or two.
    constexpr double tolerance = 3.0;
    const std::optional<glm::dvec2> moved = CrsTransform(horizontalPart(first), horizontalPart(second))(point);
    const double unit =
        OSRIsGeographic(second.get()) != 0 ? metresPerDegreeOfLatitude : OSRGetLinearUnits(second.get(), nullptr);
    return moved && glm::distance(*moved, point) * unit < tolerance;
}

void warnOfDisagreement(const CrsStatement& used, const CrsStatement& other, const Box& extent, Import& import)
{
    if (used.crs && other.crs && !placeAlike(used.crs, other.crs, plan(extent.centre()))) {
        import.warn("The file's WKT and its GeoTIFF keys disagree. The CRS is taken from its " + used.source + ", " +
                        used.name() + ", and not from its " + other.source + ", " + other.name() + ".",
                    "crs");
    }

    // The two kinds of foot differ by less, and that comes to a centimetre on the highest mountain.
    constexpr double tolerance = 1e-5;
    const std::optional<double> unit = used.stated.heightUnit;
    const std::optional<double> otherUnit = other.stated.heightUnit;
    if (unit && otherUnit && std::abs(*unit - *otherUnit) > tolerance) {
        import.warn("The file's WKT and its GeoTIFF keys disagree on the unit of height. It is taken from its " +
                        used.source + ", as " + formatRounded(*unit, 4) + " m.",
                    "height-unit");
    }
}

/// Drops a CRS that cannot be right, and warns of one that is unlikely to be.
void checkAgainstCoordinates(CrsStatement& used, const LasFile& file, const Box& extent, Import& import)
{
    if (OSRIsGeocentric(used.crs.get()) != 0) {
        // The ground is nowhere farther than this share from the equator's radius.
        constexpr double tolerance = 0.005;
        if (std::abs(glm::length(extent.centre()) / OSRGetSemiMajor(used.crs.get(), nullptr) - 1.0) < tolerance) {
            throw FileError(file.path,
                            "its coordinates are from the Earth's centre, so z is not up. Reproject it to "
                            "a map's CRS, such as its UTM zone.");
        }
        import.warn("The file's CRS is geocentric, but its coordinates cannot be, so it is ignored.", "crs");
        used.stated.wkt.clear();
    } else if (OSRIsProjected(used.crs.get()) != 0 && !fitsCoordinates(used.crs, extent)) {
        import.warn("The coordinates lie far from where the file's CRS, " + used.name() +
                        ", is used. It may be the wrong one, or they may be in another unit.",
                    "crs");
    }
}

}  // namespace

CloudCrs crsOfCloud(const LasFile& file, const Box& extent, Import& import)
{
    const GdalMessages messages;
    CrsStatement used;
    used.source = "WKT";
    used.crs = parseCrs(file.crs.wkt);
    used.stated = {toWkt(used.crs.get()), std::nullopt, verticalAxisOf(used.crs).unit};
    if (!used.crs && file.crs.wkt.find('[') != std::string::npos) {
        import.warn("The file's WKT cannot be read, so it is ignored.", "crs");
    }
    CrsStatement other{"GeoTIFF keys", crsOfGeoKeys(file)};

    const auto merit = [&](const CrsStatement& statement, bool isPreferred) {
        return std::tuple(fitsCoordinates(statement.crs, extent), statement.crs != nullptr, isPreferred);
    };
    if (merit(other, !file.crs.prefersWkt) > merit(used, file.crs.prefersWkt)) {
        std::swap(used, other);
    }
    warnOfDisagreement(used, other, extent, import);

    if (used.crs) {
        checkAgainstCoordinates(used, file, extent, import);
    } else {
        used.stated.wkt = readPrjCompanion(file.path, import);
    }
    return {used.stated.wkt, used.stated.mapUnit ? used.stated.mapUnit : other.stated.mapUnit,
            used.stated.heightUnit ? used.stated.heightUnit : other.stated.heightUnit};
}

}  // namespace fellwalk
