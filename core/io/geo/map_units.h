#pragma once

#include "core/geometry/box.h"
#include "core/io/base/import.h"

namespace fellwalk {

class Dataset;

inline constexpr double metresPerFoot = 0.3048;
inline constexpr double metresPerDegreeOfLatitude = 111'120.0;  ///< On average: sixty nautical miles.

/// What a file says, or shows, about its coordinates.
struct MapDescription {
    Box extent;                        ///< In the file's own units.
    double spacing = 0.0;              ///< The usual distance between samples, likewise.
    std::string crs;                   ///< WKT. May be empty.
    std::optional<MapUnit> mapUnit;    ///< Stated some other way than by a CRS.
    std::optional<double> heightUnit;  ///< Metres in one, if stated.
    bool isDepth = false;              ///< The values grow downward, by some other word than the CRS's.
};

/// True metres, for a file whose x and y are map coordinates.
struct MapUnits {
    Frame frame;              ///< With its origin still to be set.
    double heightUnit = 1.0;  ///< Metres up in one. Negative where the file measures depth.
    bool isHeightUnitStated = false;
};

/// Read as metres, degrees give samples a hair apart, or hills many times higher than the map is wide.
[[nodiscard]] bool looksLikeDegrees(const MapDescription& map);

/// The WKT of the CRS among the import choices, or nothing if there is none. Refuses one that is not known.
[[nodiscard]] std::string givenCrs(const Import& import);

/// Works out the scale at the centre of the map, and where on Earth that is. Reports what it guesses. A CRS among the
/// import choices takes the place of the map's.
[[nodiscard]] MapUnits resolveMapUnits(const MapDescription& map, Import& import);

/// Says which unit the heights were taken in, unless it was stated, and warns if it gives a `range` out of this world.
void reportHeightUnit(const MapUnits& units, const Interval& range, Import& import);

/// For ground that has no cell size to choose, so that the remarks on its scale have no control to point to.
void untieRemarksFromCellSize(LoadReport& report);

/// The WKT in the .prj file beside `path`, or nothing.
[[nodiscard]] std::string readPrjCompanion(const std::filesystem::path& path, Import& import);

/// The raster's own WKT, or else that in a .prj file beside it, which GDAL leaves unread beside a world file.
[[nodiscard]] std::string crsOf(const Dataset& raster, Import& import);

/// Metres in a unit of height that is named as files name them, such as "ft" or "US survey foot".
[[nodiscard]] std::optional<double> parseLengthUnit(std::string_view name);

}  // namespace fellwalk
