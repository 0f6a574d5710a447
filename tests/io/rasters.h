#pragma once

#include "tests/io/fixtures.h"

#include <array>
#include <functional>

// Small rasters, written as other programs write them.

namespace fellwalk::testing {

/// Rows count from the top of the file.
using Pixels = std::function<double(int column, int row)>;

/// Whole numbers from 0 to 255 on a raster of the usual size, which change under any flip or transposition.
[[nodiscard]] double slope(int column, int row);

/// Rolling ground from 0 to 1.
[[nodiscard]] double knolls(int column, int row);

inline constexpr MapPoint utmCorner{500'000.0, 5'200'000.0};

struct ControlPoint {
    glm::dvec2 pixel{};
    MapPoint place;
};

inline Pixels everywhere(double value)
{
    return [=](int /*column*/, int /*row*/) { return value; };
}

struct Raster {
    std::string driver = "GTiff";
    std::string type = "Float32";
    int columns = 12;
    int rows = 9;
    std::vector<Pixels> bands{slope};
    std::optional<std::array<double, 6>> transform{{utmCorner.x, 10.0, 0.0, utmCorner.y, 0.0, -10.0}};
    std::string crs = "EPSG:32632";
    std::optional<double> nodata;
    double scale = 1.0;
    double offset = 0.0;
    std::string unit;
    std::vector<std::string> options;
    std::vector<Rgba> palette;
    Pixels mask;
    std::string overviewFile;                 ///< Another file, that the metadata says holds its overviews.
    std::vector<ControlPoint> controlPoints;  ///< In `crs`.
    std::vector<std::string> colours;         ///< What the first bands are marked as, such as "Red".
    std::vector<std::string> bandNames;
    std::vector<std::string> metadata;  ///< The first band's, as KEY=VALUE.

    /// With no georeferencing.
    [[nodiscard]] static Raster picture(const std::string& driver, const std::string& type, std::vector<Pixels> bands);

    [[nodiscard]] MapPoint centreOf(int column, int row) const;

    /// Returns `path`.
    std::filesystem::path write(const std::filesystem::path& path) const;
};

/// Samples one after another, as `type` stores them.
[[nodiscard]] std::string packed(const RawShape& shape, const Pixels& pixels);

/// A float EXR whose data window does not start at zero.
std::filesystem::path writeExr(const std::filesystem::path& path, const PixelSize& size,
                               const std::vector<std::pair<std::string, Pixels>>& channels);

/// The largest difference between a grid and `pixels`, with the north row first. Infinite if their voids differ.
[[nodiscard]] double worstError(const LoadedTerrain& loaded, const Pixels& pixels);

/// The three bytes of `(metres + offset) * scale`, as Terrain-RGB and Terrarium hold heights.
[[nodiscard]] std::vector<Pixels> encodedBands(const Pixels& metres, double offset, double scale);

[[nodiscard]] ImportChoices withVoids(Voids voids);

/// As a .prj file holds it.
[[nodiscard]] std::string prjOf(const std::string& crs);

}  // namespace fellwalk::testing
