#include "core/io/picture/picture.h"

#include "core/io/picture/pixel_format.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <span>

namespace fellwalk {
namespace {

constexpr int rowsPerRead = 256;
constexpr std::size_t pixelsPerTask = 1 << 17;

// Shrinking reads every pixel, and this many take about a minute.
constexpr std::uint64_t mostPixels = 4'000'000'000;

/// Appends the colours of `strip`, shrunk to `rows` rows of the image.
void readStrip(const Dataset& dataset, const PixelFormat& format, const PixelWindow& strip, int rows, Image& image)
{
    std::vector<float> values;
    const bool hasPalette = GDALGetRasterColorTable(dataset.band(1)) != nullptr;
    dataset.readBands(format.bands(), strip, image.width, rows, hasPalette ? GRIORA_NearestNeighbour : GRIORA_Average,
                      values);

    const std::size_t bands = format.bands().size();
    const std::size_t count = values.size() / bands;
    std::vector<float> opacity;
    if (GDALRasterBandH mask = maskOf(dataset); mask != nullptr && mask != alphaBandOf(dataset)) {
        dataset.read(mask, strip, image.width, rows, opacity);
    }

    image.pixels.resize(image.pixels.size() + count);
    const std::span<Rgba> pixels = std::span(image.pixels).last(count);
    parallelForRuns(count, pixelsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t pixel = begin; pixel < end; ++pixel) {
            const bool isMasked = !opacity.empty() && opacity[pixel] == 0.0F;
            pixels[pixel] = isMasked ? Rgba(0) : format.colourOf(&values[pixel * bands]);
        }
    });
}

}  // namespace

void checkPictureSize(const Dataset& dataset, const PixelWindow& window)
{
    const std::uint64_t pixels = static_cast<std::uint64_t>(window.width) * static_cast<std::uint64_t>(window.height);
    if (pixels > mostPixels && GDALGetOverviewCount(dataset.band(1)) == 0) {
        throw FileError(dataset.path(), formatCount(pixels) + " pixels is over the limit of " +
                                            formatCount(mostPixels) +
                                            " for a picture with no overviews. Add them with gdaladdo.");
    }
}

Image readPicture(const Dataset& dataset, const PixelWindow& window, const Progress& progress, int longestSide)
{
    checkPictureSize(dataset, window);
    return readPicture(dataset, PixelFormat(dataset, {&window, 1}), window, progress, longestSide);
}

Image readPicture(const Dataset& dataset, const PixelFormat& format, const PixelWindow& window,
                  const Progress& progress, int longestSide)
{
    Image image{std::min(window.width, longestSide), std::min(window.height, longestSide), {}};
    image.pixels.reserve(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height));
    const auto sourceRow = [&](int row) {
        return window.row + static_cast<int>(std::int64_t{row} * window.height / image.height);
    };

    for (int row = 0; row < image.height; row += rowsPerRead) {
        progress.report("Reading a picture", static_cast<double>(row) / image.height);
        const int rows = std::min(rowsPerRead, image.height - row);
        const PixelWindow strip{window.column, sourceRow(row), window.width, sourceRow(row + rows) - sourceRow(row)};
        readStrip(dataset, format, strip, rows, image);
    }
    return image;
}

Image readPicture(const Dataset& dataset, const Progress& progress, int longestSide)
{
    return readPicture(dataset, {0, 0, dataset.width(), dataset.height()}, progress, longestSide);
}

std::vector<Rgba> paletteOf(const Dataset& dataset)
{
    std::vector<Rgba> palette;
    if (GDALColorTableH table = GDALGetRasterColorTable(dataset.band(1))) {
        for (int index = 0; index < GDALGetColorEntryCount(table); ++index) {
            const GDALColorEntry* entry = GDALGetColorEntry(table, index);
            palette.emplace_back(entry->c1, entry->c2, entry->c3, entry->c4);
        }
    }
    return palette;
}

GDALRasterBandH alphaBandOf(const Dataset& dataset)
{
    for (int number = dataset.bandCount(); number >= 1 && dataset.bandCount() > 1; --number) {
        if (GDALGetRasterColorInterpretation(dataset.band(number)) == GCI_AlphaBand) {
            return dataset.band(number);
        }
    }
    return nullptr;
}

GDALRasterBandH maskOf(const Dataset& dataset)
{
    const GdalMessages messages;
    const int flags = GDALGetMaskFlags(dataset.band(1));
    const bool hasOwnMask = (flags & GMF_PER_DATASET) != 0 && (flags & GMF_ALPHA) == 0;
    return hasOwnMask ? GDALGetMaskBand(dataset.band(1)) : alphaBandOf(dataset);
}

int bitsOf(GDALRasterBandH band)
{
    const char* packed = GDALGetMetadataItem(band, "NBITS", "IMAGE_STRUCTURE");
    const int whole = GDALGetDataTypeSizeBits(GDALGetRasterDataType(band));
    return static_cast<int>(std::clamp<double>(parseNumber(packed != nullptr ? packed : "").value_or(whole), 1, whole));
}

std::optional<double> nodataOf(GDALRasterBandH band)
{
    int isDeclared = 0;
    const double value = GDALGetRasterNoDataValue(band, &isDeclared);
    return isDeclared != 0 ? std::optional(value) : std::nullopt;
}

}  // namespace fellwalk
