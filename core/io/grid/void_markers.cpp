#include "core/io/grid/voids.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

constexpr float noHeight = std::numeric_limits<float>::quiet_NaN();

// No unit makes a height of this. It takes in the extremes of 32-bit integers and floats, however they were rounded.
constexpr float absurd = 1e9F;

constexpr std::array customaryMarkers{-9999999.0, -999999.0, -99999.0, -32768.0, -32767.0, -32766.0, -9999.9, -9999.0,
                                      -9998.0,    -8888.0,   -999.9,   -999.0,   9999.0,   32767.0,  65535.0, 99999.0, 999999.0};

// A true height that happens to equal a marker has others nearer to it than this.
constexpr double leastGap = 500.0;

bool isCustomary(double value)
{
    return std::ranges::any_of(customaryMarkers, [&](double marker) { return std::abs(marker - value) < 1e-3; });
}

/// Returns the new summary.
template <typename Test>
SampleSummary voidWhere(HeightTiles& samples, Test isVoid)
{
    changeEachRow(samples, [&](std::span<float> values) {
        for (float& value : values) {
            value = isVoid(value) ? noHeight : value;
        }
    });
    return summarise(samples);
}

SampleSummary voidValue(HeightTiles& samples, const SampleSummary& summary, double marker)
{
    if (!(std::abs(marker) < absurd) || !summary.range.contains(static_cast<float>(marker))) {
        return summary;
    }
    return voidWhere(samples, [narrow = static_cast<float>(marker)](float value) { return value == narrow; });
}

/// The lowest or the highest sample, if it marks voids.
std::optional<double> findMarker(const HeightTiles& samples, const Interval& range)
{
    if (isCustomary(range.low) && isVoidMarker(range.low, summarise(samples, {range.low, infinity}).range.low)) {
        return range.low;
    }
    if (isCustomary(range.high) && isVoidMarker(range.high, summarise(samples, {-infinity, range.high}).range.high)) {
        return range.high;
    }
    return std::nullopt;
}

}  // namespace

bool isVoidMarker(double value, double next)
{
    return std::abs(value) >= absurd || (isCustomary(value) && std::abs(value - next) > leastGap);
}

SampleSummary markVoids(SampleGrid& grid, Import& import)
{
    SampleSummary summary = summarise(grid.samples);
    for (const std::optional<double>& marker : {grid.nodata, import.choices.nodata}) {
        if (marker) {
            summary = voidValue(grid.samples, summary, *marker);
        }
    }

    const auto report = [&](std::uint64_t voidsBefore, const std::string& value) {
        import.assume("The file does not say that " + value + " marks a void, but it is taken to, in " +
                          counted(summary.voids - voidsBefore, "sample") + ".",
                      "nodata");
    };

    if (summary.range.low <= -absurd || summary.range.high >= absurd) {
        const std::uint64_t before = summary.voids;
        summary = voidWhere(grid.samples, [](float value) { return std::abs(value) >= absurd; });
        if (std::abs(grid.nodata.value_or(0.0)) < absurd) {
            report(before, "a number beyond a billion");
        }
    }

    const bool isPicture = grid.format.isLevels && !grid.onMap;
    while (!import.choices.nodata && !isPicture) {
        const std::optional<double> marker = findMarker(grid.samples, summary.range);
        if (!marker) {
            break;
        }
        const std::uint64_t before = summary.voids;
        summary = voidValue(grid.samples, summary, *marker);
        report(before, formatRounded(*marker, 1));
    }
    return summary;
}

}  // namespace fellwalk
