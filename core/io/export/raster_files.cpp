#include "core/io/export/raster_files.h"

#include "core/io/base/output_file.h"
#include "core/io/geo/crs.h"

namespace fellwalk {
namespace {

bool fillBand(const Dataset& dataset, TiffBand band, RowSource rowAt)
{
    if (band.transform) {
        GDALSetGeoTransform(dataset.handle(), band.transform->data());
        GDALSetProjection(dataset.handle(), band.crs.c_str());
        GDALSetRasterUnitType(dataset.band(1), band.unit);
    }
    if (band.nodata) {
        GDALSetRasterNoDataValue(dataset.band(1), *band.nodata);
    }

    for (int row = 0; row < band.height; ++row) {
        if (GDALRasterIO(dataset.band(1), GF_Write, 0, row, band.width, 1, const_cast<void*>(rowAt(row)), band.width, 1,
                         band.type, 0, 0) != CE_None) {
            return false;
        }

        // The next rows then reuse the memory that GDAL kept these in.
        constexpr int rowsHeld = 256;
        if ((row + 1) % rowsHeld == 0 && GDALFlushRasterCache(dataset.band(1)) != CE_None) {
            return false;
        }
    }
    return GDALFlushRasterCache(dataset.band(1)) == CE_None;
}

/// No exception may pass through GDAL.
int CPL_STDCALL reportCompression(double share, const char* /*message*/, void* progress)
{
    try {
        static_cast<const Progress*>(progress)->report("Compressing", share);
        return TRUE;
    } catch (...) {
        return FALSE;
    }
}

}  // namespace

void TiffBand::place(const GridLayout& layout, const Frame& frame)
{
    const MapPoint corner = frame.toMap(layout.toLocal({-0.5, height - 0.5}));
    const glm::dvec2 across = layout.steps[0] / frame.metresPerUnit;
    const glm::dvec2 down = (glm::dvec2(0.0) - layout.steps[1]) / frame.metresPerUnit;
    transform = {corner.x, across.x, down.x, corner.y, across.y, down.y};
    crs = frame.crs.empty() && frame.isInDegrees ? toWkt(wgs84().get()) : frame.crs;
}

void writeTiff(const TiffBand& band, RowSource rowAt, const std::filesystem::path& path)
{
    const GdalMessages messages;
    const MemoryFile file(".tif");
    const std::array<const char*, 2> options{band.type == GDT_Byte ? "COMPRESS=PACKBITS" : "COMPRESS=NONE", nullptr};
    GDALDatasetH handle = GDALCreate(GDALGetDriverByName("GTiff"), file.name().c_str(), band.width, band.height, 1,
                                     band.type, options.data());
    if (handle == nullptr || !fillBand(Dataset(handle, path), band, rowAt)) {
        throw FileError(path, "it cannot be written" + messages.detail() + ".");
    }
    writeAtomically(path, file.bytes());
}

std::string encodePng(const Dataset& pixels, const std::filesystem::path& path, const Progress& progress)
{
    const GdalMessages messages;
    const MemoryFile file(".png");
    GDALDatasetH copy = GDALCreateCopy(GDALGetDriverByName("PNG"), file.name().c_str(), pixels.handle(), TRUE, nullptr,
                                       reportCompression, const_cast<Progress*>(&progress));
    if (copy != nullptr) {
        GDALClose(copy);
    }
    progress.report("Compressing", 1.0);
    if (copy == nullptr) {
        throw FileError(path, "it cannot be written" + messages.detail() + ".");
    }
    return std::string(file.bytes());
}

}  // namespace fellwalk
