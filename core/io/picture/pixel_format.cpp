#include "core/io/picture/pixel_format.h"

#include "core/io/picture/picture.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Of a deep picture's values, left beyond each end of the stretch. Any less, and glints and clouds darken the rest.
constexpr double clippedShare = 0.02;

// Pixels a side of the sample that a picture is judged by.
constexpr int surveySide = 512;

// Each row that is looked at may unpack a row of tiles, and most pictures show in the first that they are opaque.
constexpr int surveyRows = 64;

/// The greatest value of the band's type, or 1 for floats.
double fullScaleOf(GDALRasterBandH band)
{
    const GDALDataType type = GDALGetRasterDataType(band);
    const int bits = std::min(bitsOf(band), GDALGetDataTypeSizeBits(type) - GDALDataTypeIsSigned(type));
    return GDALDataTypeIsFloating(type) != 0 ? 1.0 : std::exp2(bits) - 1.0;
}

double percentile(std::vector<float>& values, double share)
{
    const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
    std::ranges::nth_element(values, place);
    return *place;
}

std::uint8_t toByte(float value, const Interval& range)
{
    const double level = (value - range.low) * 255.0 / range.length();
    return static_cast<std::uint8_t>(level > 0.0 ? std::lround(std::min(level, 255.0)) : 0);
}

}  // namespace

PixelFormat::PixelFormat(const Dataset& dataset, std::span<const PixelWindow> windows)
    : m_colours(dataset), m_bands(m_colours.numbers()), m_palette(paletteOf(dataset))
{
    GDALRasterBandH first = dataset.band(m_bands.front());
    if (GDALGetRasterDataType(first) == GDT_Byte) {
        m_range.high = fullScaleOf(first);
    } else if (m_palette.empty()) {
        measureRange(dataset, windows);
    }

    GDALRasterBandH alpha = alphaBandOf(dataset);
    if (alpha != nullptr && std::ranges::count(m_bands, GDALGetBandNumber(alpha)) == 0) {
        m_bands.push_back(GDALGetBandNumber(alpha));
        measureAlpha(dataset, windows);
    }
}

Rgba PixelFormat::colourOf(const float* values) const
{
    if (m_colours.isMissing(values)) {
        return Rgba(0);
    }
    if (!m_palette.empty()) {
        const bool isListed = values[0] >= 0.0F && values[0] < static_cast<float>(m_palette.size());
        return isListed ? m_palette[static_cast<std::size_t>(values[0])] : Rgba(0);
    }

    const int step = m_colours.numbers().size() == 3 ? 1 : 0;
    return {toByte(values[0], m_range), toByte(values[step], m_range), toByte(values[step + step], m_range),
            alphaOf(values)};
}

std::uint8_t PixelFormat::alphaOf(const float* values) const
{
    const std::size_t colours = m_colours.numbers().size();
    if (m_bands.size() == colours) {
        return 255;
    }
    if (m_isAlphaData) {
        const bool isMargin = std::all_of(values, values + m_bands.size(), [](float value) { return value == 0.0F; });
        return isMargin ? 0 : 255;
    }
    return toByte(values[colours], {0.0, m_opaque});
}

/// Sensors fill only part of a deep type's range, so it is stretched to what most of the picture uses. All bands share
/// one stretch, which starts no higher than zero, so that hues are kept.
void PixelFormat::measureRange(const Dataset& dataset, std::span<const PixelWindow> windows)
{
    const std::size_t colours = m_colours.numbers().size();
    const auto isUnlit = [&](float value) { return colours == 3 ? value <= 0.0F : value == 0.0F; };

    std::vector<float> sample;
    std::vector<float> values;
    for (const PixelWindow& window : windows) {
        dataset.readBands(m_colours.numbers(), window, std::min(window.width, surveySide),
                          std::min(window.height, surveySide), GRIORA_NearestNeighbour, values);
        for (std::size_t first = 0; first < values.size(); first += colours) {
            const std::span<const float> pixel = std::span(values).subspan(first, colours);
            const bool isMargin = m_colours.isMissing(pixel.data()) || std::ranges::all_of(pixel, isUnlit);
            std::ranges::copy_if(pixel, std::back_inserter(sample),
                                 [&](float value) { return !isMargin && std::isfinite(value); });
        }
    }
    if (sample.empty()) {
        return;
    }

    const double low = std::min(percentile(sample, clippedShare), 0.0);
    const double high = percentile(sample, 1.0 - clippedShare);
    const bool isFullSixteenBits = high > 32767.0 && high <= 65535.0;
    m_range = {low, isFullSixteenBits ? 65535.0 : high};
    m_range.high = m_range.high > low ? m_range.high : low + 1.0;
}

/// GDAL marks any fourth band of bytes as alpha unless it is told not to, so infrared often comes marked that way.
void PixelFormat::measureAlpha(const Dataset& dataset, std::span<const PixelWindow> windows)
{
    GDALRasterBandH alpha = dataset.band(m_bands.back());
    const double fullScale = fullScaleOf(alpha);

    // The part that is shown may lie in a feathered edge, so the whole picture has the last word.
    std::vector<PixelWindow> parts(windows.begin(), windows.end());
    parts.push_back({0, 0, dataset.width(), dataset.height()});

    Interval seen;
    std::vector<float> values;
    for (const PixelWindow& part : parts) {
        for (int row = 0; row < part.height; row += 1 + part.height / surveyRows) {
            dataset.read(alpha, {part.column, part.row + row, part.width, 1}, values);
            std::erase_if(values, [](float value) { return !(value > 0.0F); });
            std::ranges::for_each(values, [&](float value) { seen.include(value); });

            // Some programs write 255 for opaque, whatever the type.
            if (seen.high == fullScale || seen.high == 255.0) {
                m_opaque = seen.high;
                return;
            }
        }
    }
    m_opaque = seen.high <= 255.0 && (fullScale > 255.0 || seen.high > fullScale) ? 255.0 : fullScale;
    m_isAlphaData = m_bands.size() == 4 && seen.low < seen.high;
}

}  // namespace fellwalk
