#include "core/io/picture/picture.h"

#include "core/geometry/box.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace fellwalk {
namespace {

constexpr int rowsPerRead = 256;
constexpr std::size_t pixelsPerTask = 1 << 17;

// Shrinking reads every pixel, and this many take about a minute.
constexpr std::uint64_t mostPixels = 4'000'000'000;

/// Turns the values of one pixel's bands into a colour.
class PixelFormat {
public:
    PixelFormat(const Dataset& dataset, const PixelWindow& window)
        : m_palette(paletteOf(dataset)),
          m_nodata(nodataOf(dataset.band(1))),
          m_colours(dataset.bandCount() >= 3 ? 3 : 1),
          m_hasAlpha(dataset.bandCount() > m_colours && alphaBandOf(dataset) == dataset.band(m_colours + 1))
    {
        if (GDALGetRasterDataType(dataset.band(1)) != GDT_Byte) {
            m_range = measureRange(dataset, window);
        } else if (const char* bits = GDALGetMetadataItem(dataset.band(1), "NBITS", "IMAGE_STRUCTURE")) {
            m_range.high = std::exp2(std::clamp(parseNumber(bits).value_or(8.0), 1.0, 8.0)) - 1.0;
        }
    }

    [[nodiscard]] int bands() const { return m_colours + (m_hasAlpha ? 1 : 0); }

    [[nodiscard]] Rgba colourOf(const float* values) const
    {
        if (isMissing(values)) {
            return Rgba(0);
        }
        if (!m_palette.empty()) {
            const bool isListed = values[0] >= 0.0F && values[0] < static_cast<float>(m_palette.size());
            return isListed ? m_palette[static_cast<std::size_t>(values[0])] : Rgba(0);
        }

        const int step = m_colours == 3 ? 1 : 0;
        const float alpha = m_hasAlpha ? values[m_colours] : 255.0F;
        return {toByte(values[0]), toByte(values[step]), toByte(values[step + step]),
                alpha > 0.0F ? std::min(alpha, 255.0F) : 0.0F};
    }

private:
    [[nodiscard]] bool isMissing(const float* values) const
    {
        const auto isNodata = [&](float value) { return std::isnan(value) || (m_nodata && value == *m_nodata); };
        return std::all_of(values, values + m_colours, isNodata);
    }

    [[nodiscard]] std::uint8_t toByte(float value) const
    {
        const double level = (value - m_range.low) * 255.0 / m_range.length();
        return static_cast<std::uint8_t>(level > 0.0 ? std::lround(std::min(level, 255.0)) : 0);
    }

    /// Sensors fill only part of a deep type's range, so it is stretched to what the picture uses.
    [[nodiscard]] Interval measureRange(const Dataset& dataset, const PixelWindow& window) const
    {
        std::vector<float> values;
        dataset.readShrunk(m_colours, window, std::min(window.width, 512), std::min(window.height, 512), values);

        Interval range{0.0, 0.0};
        for (std::size_t pixel = 0; pixel < values.size(); pixel += static_cast<std::size_t>(m_colours)) {
            for (int colour = 0; colour < m_colours && !isMissing(&values[pixel]); ++colour) {
                range.include(values[pixel + static_cast<std::size_t>(colour)]);
            }
        }
        const bool isFullSixteenBits = range.high > 32767.0 && range.high <= 65535.0;
        return {range.low, isFullSixteenBits ? 65535.0 : std::max(range.high, range.low + 1.0)};
    }

    std::vector<Rgba> m_palette;
    std::optional<double> m_nodata;
    int m_colours;
    bool m_hasAlpha;
    Interval m_range{0.0, 255.0};
};

/// Appends the colours of `strip`, shrunk to `rows` rows of the image.
void readStrip(const Dataset& dataset, const PixelFormat& format, const PixelWindow& strip, int rows, Image& image)
{
    std::vector<float> values;
    dataset.readShrunk(format.bands(), strip, image.width, rows, values);

    const auto bands = static_cast<std::size_t>(format.bands());
    const std::size_t count = values.size() / bands;
    std::vector<float> opacity;
    if (GDALRasterBandH mask = maskOf(dataset); mask != alphaBandOf(dataset)) {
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

Image readPicture(const Dataset& dataset, const PixelWindow& window, const Progress& progress, int longestSide)
{
    const std::uint64_t pixels = static_cast<std::uint64_t>(window.width) * static_cast<std::uint64_t>(window.height);
    if (pixels > mostPixels) {
        throw FileError(dataset.path(),
                        formatCount(pixels) + " pixels is over the limit of " + formatCount(mostPixels) + ".");
    }

    const PixelFormat format(dataset, window);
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
    GDALRasterBandH last = dataset.band(dataset.bandCount());
    return dataset.bandCount() > 1 && GDALGetRasterColorInterpretation(last) == GCI_AlphaBand ? last : nullptr;
}

GDALRasterBandH maskOf(const Dataset& dataset)
{
    const GdalMessages messages;
    const bool hasOwnMask = GDALGetMaskFlags(dataset.band(1)) == GMF_PER_DATASET;
    return hasOwnMask ? GDALGetMaskBand(dataset.band(1)) : alphaBandOf(dataset);
}

std::optional<double> nodataOf(GDALRasterBandH band)
{
    int isDeclared = 0;
    const double value = GDALGetRasterNoDataValue(band, &isDeclared);
    return isDeclared != 0 ? std::optional(value) : std::nullopt;
}

}  // namespace fellwalk
