#pragma once

#include "core/io/grid/sample_grid.h"

// Each refuses what it cannot read in full, by throwing FileError.

namespace fellwalk {

/// Elevation models and heightmap images, through GDAL.
[[nodiscard]] SampleGrid readRaster(Import& import);

/// ESRI's and GRASS's grids in clean text. GDAL's reader takes a word for 0, and stops at a byte order mark.
[[nodiscard]] SampleGrid parseAsciiGrid(std::string_view text, Import& import);

/// The text form of PGM, which GDAL does not read.
[[nodiscard]] SampleGrid parsePlainPgm(std::string_view text, Import& import);

/// A heightmap with no header, whose shape is given or worked out.
[[nodiscard]] SampleGrid readRawGrid(Import& import);

/// An SRTM tile, placed by the part of its name that is like N44W072. GDAL's reader needs the name to be just that.
[[nodiscard]] SampleGrid readHgt(Import& import);

[[nodiscard]] SampleGrid readExr(Import& import);

}  // namespace fellwalk
