#include "tests/io/rasters.h"

#include "core/io/geo/crs.h"
#include "core/io/geo/dataset.h"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfOutputFile.h>
#include <cpl_conv.h>
#include <cpl_string.h>

#include <bit>
#include <cmath>

namespace fellwalk::testing {
namespace {

std::vector<double> valuesOf(const Pixels& pixels, int columns, int rows)
{
    std::vector<double> values;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            values.push_back(pixels(column, row));
        }
    }
    return values;
}

void require(bool succeeded)
{
    if (!succeeded) {
        throw std::runtime_error(std::string("a fixture cannot be written: ") + CPLGetLastErrorMsg());
    }
}

void fill(GDALRasterBandH band, const Pixels& pixels, const Raster& raster)
{
    std::vector<double> values = valuesOf(pixels, raster.columns, raster.rows);
    require(GDALRasterIO(band, GF_Write, 0, 0, raster.columns, raster.rows, values.data(), raster.columns, raster.rows,
                         GDT_Float64, 0, 0) == CE_None);
}

void describe(GDALRasterBandH band, const Raster& raster)
{
    if (raster.nodata) {
        GDALSetRasterNoDataValue(band, *raster.nodata);
    }
    if (raster.scale != 1.0 || raster.offset != 0.0) {
        GDALSetRasterScale(band, raster.scale);
        GDALSetRasterOffset(band, raster.offset);
    }
    GDALSetRasterUnitType(band, raster.unit.c_str());

    if (!raster.palette.empty()) {
        GDALColorTableH table = GDALCreateColorTable(GPI_RGB);
        int index = 0;
        for (const Rgba& colour : raster.palette) {
            const GDALColorEntry entry{colour.r, colour.g, colour.b, colour.a};
            GDALSetColorEntry(table, index++, &entry);
        }
        GDALSetRasterColorTable(band, table);
        GDALDestroyColorTable(table);
    }
}

Crs crsNamed(const std::string& name)
{
    Crs crs(OSRNewSpatialReference(nullptr));
    require(OSRSetFromUserInput(crs.get(), name.c_str()) == OGRERR_NONE);
    return crs;
}

void markBands(const Dataset& dataset, const Raster& raster)
{
    int number = 0;
    for (const std::string& colour : raster.colours) {
        GDALSetRasterColorInterpretation(dataset.band(++number), GDALGetColorInterpretationByName(colour.c_str()));
    }
    number = 0;
    for (const std::string& name : raster.bandNames) {
        GDALSetDescription(dataset.band(++number), name.c_str());
    }
    CPLStringList items;
    for (const std::string& item : raster.metadata) {
        items.AddString(item.c_str());
    }
    GDALSetMetadata(dataset.band(1), items.List(), nullptr);
}

void tie(const Dataset& dataset, const Raster& raster)
{
    std::string noName;
    std::vector<GDAL_GCP> points;
    points.reserve(raster.controlPoints.size());
    for (const auto& [pixel, place] : raster.controlPoints) {
        points.push_back({noName.data(), noName.data(), pixel.x, pixel.y, place.x, place.y, 0.0});
    }
    GDALSetGCPs(dataset.handle(), static_cast<int>(points.size()), points.data(),
                toWkt(crsNamed(raster.crs).get()).c_str());
}

}  // namespace

double slope(int column, int row)
{
    return 20 + 3 * column + 7 * row + column * row % 5;
}

double knolls(int column, int row)
{
    return 0.5 + 0.3 * std::sin(column / 9.0 + 1.0) * std::cos(row / 13.0) + 0.19 * std::sin((column + 2 * row) / 17.0);
}

Raster Raster::picture(const std::string& driver, const std::string& type, std::vector<Pixels> bands)
{
    Raster raster;
    raster.driver = driver;
    raster.type = type;
    raster.bands = std::move(bands);
    raster.transform.reset();
    raster.crs.clear();
    return raster;
}

MapPoint Raster::centreOf(int column, int row) const
{
    const auto [x, xAcross, xDown, y, yAcross, yDown] = *transform;
    return {x + (column + 0.5) * xAcross + (row + 0.5) * xDown, y + (column + 0.5) * yAcross + (row + 0.5) * yDown};
}

std::filesystem::path Raster::write(const std::filesystem::path& path) const
{
    const GdalMessages messages;
    const Dataset source(GDALCreate(GDALGetDriverByName("MEM"), "", columns, rows, static_cast<int>(bands.size()),
                                    GDALGetDataTypeByName(type.c_str()), nullptr),
                         path);
    for (int band = 1; band <= source.bandCount(); ++band) {
        fill(source.band(band), bands[static_cast<std::size_t>(band) - 1], *this);
        describe(source.band(band), *this);
    }
    if (mask) {
        GDALCreateDatasetMaskBand(source.handle(), GMF_PER_DATASET);
        fill(GDALGetMaskBand(source.band(1)), mask, *this);
    }
    markBands(source, *this);
    if (std::optional<GeoTransform> numbers = transform) {
        GDALSetGeoTransform(source.handle(), numbers->data());
    }
    if (!controlPoints.empty()) {
        tie(source, *this);
    } else if (!crs.empty()) {
        GDALSetProjection(source.handle(), toWkt(crsNamed(crs).get()).c_str());
    }

    CPLStringList list;
    for (const std::string& option : options) {
        list.AddString(option.c_str());
    }
    const Dataset copy(GDALCreateCopy(GDALGetDriverByName(driver.c_str()), toUtf8(path).c_str(), source.handle(), FALSE,
                                      list.List(), nullptr, nullptr),
                       path);
    require(copy.handle() != nullptr);
    if (!overviewFile.empty()) {
        GDALSetMetadataItem(copy.handle(), "OVERVIEW_FILE", overviewFile.c_str(), "OVERVIEWS");
    }
    return path;
}

std::string packed(const RawShape& shape, const Pixels& pixels)
{
    using enum SampleType;
    const bool isFloat = shape.type == F32Le || shape.type == F32Be;
    const bool isBigEndian = shape.type == I16Be || shape.type == U16Be || shape.type == F32Be;
    const int width = isFloat ? 4 : (shape.type == U8 ? 1 : 2);

    std::string bytes;
    for (const double value : valuesOf(pixels, shape.size.width, shape.size.height)) {
        const std::uint32_t bits = isFloat ? std::bit_cast<std::uint32_t>(static_cast<float>(value))
                                           : static_cast<std::uint32_t>(std::lround(value));
        for (int byte = 0; byte < width; ++byte) {
            bytes += static_cast<char>(bits >> 8 * (isBigEndian ? width - 1 - byte : byte));
        }
    }
    return bytes;
}

std::filesystem::path writeExr(const std::filesystem::path& path, const PixelSize& size,
                               const std::vector<std::pair<std::string, Pixels>>& channels)
{
    const Imath::Box2i window({-3, 5}, {size.width - 4, size.height + 4});
    Imf::Header header(window, window);
    Imf::FrameBuffer buffer;
    std::vector<std::vector<float>> planes;
    for (const auto& [name, pixels] : channels) {
        const std::vector<double> values = valuesOf(pixels, size.width, size.height);
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        buffer.insert(name,
                      Imf::Slice::Make(Imf::FLOAT, planes.emplace_back(values.begin(), values.end()).data(), window));
    }

    Imf::OutputFile file(toUtf8(path).c_str(), header);
    file.setFrameBuffer(buffer);
    file.writePixels(size.height);
    return path;
}

double worstError(const LoadedTerrain& loaded, const Pixels& pixels)
{
    const HeightTiles& heights = loaded.terrain->grid()->heights();
    double worst = 0.0;
    for (int row = 0; row < heights.rows(); ++row) {
        for (int column = 0; column < heights.columns(); ++column) {
            const double actual = heights.at(column, heights.rows() - 1 - row);
            const double expected = pixels(column, row);
            worst =
                std::isnan(actual) != std::isnan(expected) ? infinity : std::fmax(worst, std::abs(actual - expected));
        }
    }
    return worst;
}

std::vector<Pixels> encodedBands(const Pixels& metres, double offset, double scale)
{
    std::vector<Pixels> bands;
    for (const int shift : {16, 8, 0}) {
        bands.emplace_back(
            [=](int column, int row) { return std::lround((metres(column, row) + offset) * scale) >> shift & 255; });
    }
    return bands;
}

ImportChoices withVoids(Voids voids)
{
    ImportChoices choices;
    choices.voids = voids;
    return choices;
}

std::string prjOf(const std::string& crs)
{
    const std::array<const char*, 2> options{"FORMAT=WKT1_ESRI", nullptr};
    char* text = nullptr;
    require(OSRExportToWktEx(crsNamed(crs).get(), &text, options.data()) == OGRERR_NONE);
    std::string wkt = text;
    CPLFree(text);
    return wkt;
}

}  // namespace fellwalk::testing
