#include "core/io/cloud/geo_keys.h"

#include "core/io/base/little_endian.h"
#include "core/io/geo/crs.h"
#include "core/io/geo/dataset.h"
#include "core/io/geo/map_units.h"

#include <map>

namespace fellwalk {
namespace {

enum class GeoKey : std::uint16_t { MapUnit = 3076, VerticalCrs = 4096, HeightUnit = 4099 };

// Each is four 16-bit numbers: the key, where its value is, how many there are, and the value or its place.
constexpr std::size_t geoKeyBytes = 8;

/// By their numbers. Writers pad the list with zeros, which GDAL would refuse.
std::map<GeoKey, std::string_view> keysIn(std::string_view directory)
{
    std::map<GeoKey, std::string_view> keys;
    for (std::size_t place = geoKeyBytes; place + geoKeyBytes <= directory.size(); place += geoKeyBytes) {
        if (const auto key = numberAt<std::uint16_t>(directory, place); key != 0) {
            keys.emplace(GeoKey{key}, directory.substr(place, geoKeyBytes));
        }
    }
    return keys;
}

std::string tiffCarrying(const std::map<GeoKey, std::string_view>& keys, const LasCrsRecords& records)
{
    const auto word = littleEndian<std::uint16_t, std::size_t>;
    const auto longWord = littleEndian<std::uint32_t, std::size_t>;
    std::string directory = word(1) + word(1) + word(0) + word(keys.size());
    for (const auto& [key, bytes] : keys) {
        directory += bytes;
    }

    struct Field {
        std::uint16_t tag;
        std::uint16_t type;
        std::size_t itemBytes;
        std::string value;
    };
    const auto shorts = [](std::uint16_t tag, std::string value) { return Field{tag, 3, 2, std::move(value)}; };
    const std::vector<Field> fields{shorts(256, word(1)),  // width
                                    shorts(257, word(1)),  // height
                                    shorts(258, word(8)),  // bits
                                    shorts(262, word(1)),  // grey
                                    shorts(273, word(8)),  // the pixel's place
                                    shorts(279, word(1)),  // and its length
                                    shorts(34735, directory),
                                    {34736, 12, sizeof(double), records.geoDoubles + std::string(sizeof(double), '\0')},
                                    {34737, 2, 1, records.geoText + '\0'}};

    constexpr std::size_t headBytes = 8;
    std::string values(2, '\0');
    std::string entries = word(fields.size());
    for (const auto& [tag, type, itemBytes, value] : fields) {
        entries += word(tag) + word(type) + longWord(value.size() / itemBytes);
        entries +=
            value.size() <= 4 ? value + std::string(4 - value.size(), '\0') : longWord(headBytes + values.size());
        values += value + std::string(value.size() % 2, '\0');
    }
    return "II" + word(42) + longWord(headBytes + values.size()) + values + entries + longWord(0);
}

/// Metres in one of the EPSG's units that surveys use.
std::optional<double> metresInUnit(int code)
{
    switch (code) {
    case 9001:
        return 1.0;
    case 9002:
        return metresPerFoot;
    case 9003:
        return parseLengthUnit("US survey foot");
    default:
        return std::nullopt;
    }
}

std::optional<double> unitOfVerticalCrs(int code)
{
    const Crs crs(OSRNewSpatialReference(nullptr));
    const bool isKnown = code > 0 && OSRImportFromEPSG(crs.get(), code) == OGRERR_NONE && OSRIsVertical(crs.get()) != 0;
    return isKnown ? std::optional(OSRGetTargetLinearUnits(crs.get(), "VERT_CS", nullptr)) : std::nullopt;
}

}  // namespace

CloudCrs crsOfGeoKeys(const LasFile& file)
{
    const std::map<GeoKey, std::string_view> keys = keysIn(file.crs.geoKeys);
    if (keys.empty()) {
        return {};
    }
    const auto valueOf = [&](GeoKey key) { return keys.contains(key) ? numberAt<std::uint16_t>(keys.at(key), 6) : 0; };

    startGdal();
    const GdalMessages messages;
    const MemoryFile tiff(".tif");
    tiff.write(tiffCarrying(keys, file.crs));
    const Crs crs = horizontalPart(parseCrs(tiff.open(file.path).crs()));

    CloudCrs stated;
    if (crs && OSRIsLocal(crs.get()) == 0) {
        stated.wkt = toWkt(crs.get());
    } else if (const std::optional<double> unit = metresInUnit(valueOf(GeoKey::MapUnit))) {
        stated.mapUnit = unit == 1.0 ? MapUnit::Metres : MapUnit::Feet;
    }
    stated.heightUnit = metresInUnit(valueOf(GeoKey::HeightUnit));
    if (!stated.heightUnit) {
        stated.heightUnit = unitOfVerticalCrs(valueOf(GeoKey::VerticalCrs));
    }
    return stated;
}

}  // namespace fellwalk
