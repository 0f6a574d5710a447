#include "core/io/grid/voids.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

constexpr std::array customaryMarkers{-9999999.0, -999999.0, -99999.0, -32768.0, -32767.0, -32766.0,
                                      -9999.9,    -9999.0,   -9998.0,  -8888.0,  -999.9,   -999.0,
                                      9999.0,     32767.0,   65535.0,  99999.0,  999999.0};

// A true height that happens to equal a marker has others nearer to it than this.
constexpr double leastGap = 500.0;

// Even a coast of cliffs has some samples lower than this.
constexpr double leastGapAboveZero = 100.0;
constexpr double fewestStepsAboveZero = 10.0;

bool isCustomary(double value)
{
    return std::ranges::any_of(customaryMarkers,
                               [&](double marker) { return static_cast<float>(marker) == static_cast<float>(value); });
}

/// Returns the new summary.
template <typename Test>
SampleSummary voidWhere(HeightTiles& samples, Test isVoid)
{
    changeEachRow(samples, [&](std::span<float> values) {
        for (float& value : values) {
            value = isVoid(value) ? voidSample : value;
        }
    });
    return summarise(samples);
}

SampleSummary voidValue(HeightTiles& samples, const SampleSummary& summary, double marker)
{
    if (!summary.range.contains(static_cast<float>(marker))) {
        return summary;
    }
    return voidWhere(samples, [narrow = static_cast<float>(marker)](float value) { return value == narrow; });
}

/// A 32-bit integer may hold a fine fraction of a metre, so that only its very ends are absurd.
float absurdSample(const SampleFormat& format)
{
    return static_cast<float>(std::max(absurdHeight, 0.999999 * format.fullScale));
}

/// A map that was warped or clipped with no declared marker has a margin of zeros, far below rolling ground. Where
/// zero is a true height, other ground is near it, or the whole map is built of steep ramps or flat terraces.
bool hasMarginOfZeros(const SampleGrid& grid, const SampleSummary& summary)
{
    if (!grid.onMap || grid.scale != 1.0 || summary.range.low != 0.0 || summary.range.high < leastGapAboveZero) {
        return false;
    }
    const double gap = summarise(grid.samples, {0.0, infinity}).range.low;
    const double step = gap >= leastGapAboveZero ? medianStep(grid.samples) : 0.0;
    return step > 0.0 && gap > fewestStepsAboveZero * step;
}

}  // namespace

std::optional<double> findVoidMarker(const Interval& range, FunctionRef<Interval(const Interval&)> rangeWithin)
{
    if (isCustomary(range.low) && rangeWithin({range.low, infinity}).low - range.low > leastGap) {
        return range.low;
    }
    if (isCustomary(range.high) && range.high - rangeWithin({-infinity, range.high}).high > leastGap) {
        return range.high;
    }
    return std::nullopt;
}

void reportUndeclaredVoids(double marker, std::uint64_t count, Import& import)
{
    const std::string value = marker < absurdHeight ? formatRounded(marker, 1) : "a number beyond a billion";
    import.assume("The file does not say that " + value + " marks a void, but it is taken to, in " +
                      counted(count, "sample") + ".",
                  "nodata");
}

SampleSummary markVoids(SampleGrid& grid, Import& import)
{
    SampleSummary summary = summarise(grid.samples);
    for (const std::optional<double>& marker : {grid.nodata, import.choices.nodata}) {
        if (marker) {
            summary = voidValue(grid.samples, summary, *marker);
        }
    }

    const float absurd = absurdSample(grid.format);
    if (summary.range.low <= -absurd || summary.range.high >= absurd) {
        const std::uint64_t before = summary.voids;
        summary = voidWhere(grid.samples, [absurd](float value) { return std::abs(value) >= absurd; });
        if (std::abs(grid.nodata.value_or(0.0)) < absurd) {
            reportUndeclaredVoids(absurdHeight, summary.voids - before, import);
        }
    }

    const auto rangeWithin = [&](const Interval& bounds) { return summarise(grid.samples, bounds).range; };
    const bool isPicture = grid.format.isLevels && !grid.onMap;
    while (!import.choices.nodata && !isPicture) {
        const std::optional<double> marker =
            hasMarginOfZeros(grid, summary) ? 0.0 : findVoidMarker(summary.range, rangeWithin);
        if (!marker) {
            break;
        }
        const std::uint64_t before = summary.voids;
        summary = voidValue(grid.samples, summary, *marker);
        reportUndeclaredVoids(*marker, summary.voids - before, import);
    }
    return summary;
}

}  // namespace fellwalk
