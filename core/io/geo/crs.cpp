#include "core/io/geo/crs.h"

#include "core/io/geo/dataset.h"

#include <cpl_conv.h>
#include <cpl_string.h>

#include <cmath>

namespace fellwalk {
namespace {

Crs eastFirst(OGRSpatialReferenceH handle)
{
    if (handle != nullptr) {
        OSRSetAxisMappingStrategy(handle, OAMS_TRADITIONAL_GIS_ORDER);
    }
    return Crs(handle);
}

}  // namespace

Crs parseCrs(const std::string& wkt)
{
    if (wkt.empty()) {
        return nullptr;
    }
    const GdalMessages messages;
    return eastFirst(OSRNewSpatialReference(wkt.c_str()));
}

std::string wktFromPrj(const std::string& text)
{
    const GdalMessages messages;
    const Crs crs(OSRNewSpatialReference(nullptr));
    CPLStringList lines(CSLTokenizeString2(text.c_str(), "\n", CSLT_STRIPLEADSPACES));
    if (!lines.empty() && OSRImportFromESRI(crs.get(), lines.List()) == OGRERR_NONE) {
        return toWkt(crs.get());
    }
    return toWkt(parseCrs(text).get());
}

std::string toWkt(OGRSpatialReferenceH crs)
{
    if (crs == nullptr) {
        return {};
    }

    const std::array<const char*, 2> options{"FORMAT=WKT2_2019", nullptr};
    char* text = nullptr;
    std::string wkt = OSRExportToWktEx(crs, &text, options.data()) == OGRERR_NONE ? text : "";
    CPLFree(text);
    return wkt;
}

Crs wgs84()
{
    return parseCrs(SRS_WKT_WGS84_LAT_LONG);
}

Crs geographicBase(const Crs& crs)
{
    const GdalMessages messages;
    return eastFirst(OSRCloneGeogCS(crs.get()));
}

bool isOnEarth(const Crs& crs)
{
    // Every ellipsoid and sphere ever used for the Earth is this close. Venus is 5% smaller.
    constexpr double tolerance = 0.01;

    const GdalMessages messages;
    return crs && (OSRIsGeographic(crs.get()) != 0 || OSRIsProjected(crs.get()) != 0) &&
           std::abs(OSRGetSemiMajor(crs.get(), nullptr) / SRS_WGS84_SEMIMAJOR - 1.0) < tolerance;
}

CrsTransform::CrsTransform(const Crs& from, const Crs& to)
{
    if (from && to) {
        const GdalMessages messages;
        m_handle.reset(OCTNewCoordinateTransformation(from.get(), to.get()));
    }
}

std::optional<glm::dvec2> CrsTransform::operator()(glm::dvec2 point) const
{
    if (!exists()) {
        return std::nullopt;
    }

    const GdalMessages messages;
    const bool isCarried = OCTTransform(m_handle.get(), 1, &point.x, &point.y, nullptr) != 0;
    return isCarried && std::isfinite(point.x + point.y) ? std::optional(point) : std::nullopt;
}

}  // namespace fellwalk
