#include "core/io/grid/grid_scale.h"

#include "core/io/base/size_limits.h"
#include "core/io/geo/map_units.h"
#include "core/io/grid/sample_rows.h"
#include "core/support/text.h"
#include "core/world/engine_scale.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// A heightmap with no scale is made about as wide as a game's level, with cells that suit a walker.
constexpr double usualWidth = 4096.0;
constexpr Interval usualCells{1.0, 16.0};

// Rise over run in hill country, and the most that leaves a rugged map walkable.
constexpr double usualSlope = 0.22;
constexpr double steepestMeanSlope = 0.45;
constexpr double usualReliefPerWidth = 0.15;

// No landscape is this steep on average.
constexpr double needleSlope = 4.0;

// Whole numbers that go beyond this are not metres above any sea.
constexpr double highestGround = 12'000.0;

// Floats meant to run from 0 or -1 to 1 often overshoot a little.
constexpr double highestShare = 2.0;

// Metres. A grid finer than this has a damaged header, and its triangles would be lost in rounding.
constexpr double smallestCell = 1e-9;

double roundToTwoFigures(double value)
{
    const int decimals = 1 - static_cast<int>(std::floor(std::log10(value)));
    const double scale = std::pow(10.0, std::abs(decimals));
    return decimals > 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

glm::dvec2 cellCounts(const MeasuredGrid& grid)
{
    return grid.size - 1;
}

/// Whether the samples are shades from black to white, with no unit.
bool areShades(const MeasuredGrid& grid, const Interval& range)
{
    if (grid.format.isHeights || grid.onMap || grid.heightUnit || grid.isDepth || grid.scale != 1.0 ||
        grid.offset != 0.0) {
        return false;
    }
    const double largest = std::max(-range.low, range.high);
    return grid.format.isLevels || (grid.format.fullScale == 1.0 ? largest <= highestShare : largest > highestGround);
}

double guessCell(const MeasuredGrid& grid)
{
    const glm::dvec2 cells = cellCounts(grid);
    const double cell = std::exp2(std::round(std::log2(usualWidth / std::max(cells.x, cells.y))));
    return std::clamp(cell, usualCells.low, usualCells.high);
}

/// With true heights, the cell is whatever gives them the slopes of real hills.
double guessCellFromSlopes(const MeasuredGrid& grid, double metresPerSample)
{
    const double cell = grid.meanStep * std::abs(metresPerSample) / usualSlope;
    return cell > 0.0 ? roundToTwoFigures(std::clamp(cell, 0.5, 5000.0)) : guessCell(grid);
}

double assumeCell(const MeasuredGrid& grid, bool isShades, Import& import)
{
    const LikelyCell cell = grid.likelyCell.value_or(
        LikelyCell{isShades ? guessCell(grid) : guessCellFromSlopes(grid, grid.scale), "The file has no scale"});
    import.assume(cell.reason + ", so its samples are taken to be " + formatRounded(cell.metres, 2) + " m apart.",
                  "cell-size");
    return cell.metres;
}

/// The height of white.
double guessTop(const MeasuredGrid& grid, const Interval& range, const glm::dvec2& cell)
{
    const glm::dvec2 size = cellCounts(grid) * cell;
    const double span = range.length() > 0.0 ? range.length() : grid.format.fullScale;
    const double byRelief = usualReliefPerWidth * std::sqrt(size.x * size.y) / span;
    const double step = grid.meanStep;
    const double bySlope = step > 0.0 ? steepestMeanSlope * std::min(cell.x, cell.y) / step : infinity;
    return roundToTwoFigures(std::min(byRelief, bySlope) * grid.format.fullScale);
}

void useHeightRange(const MeasuredGrid& grid, const Interval& heights, GridScale& scale)
{
    scale.gain = heights.length() / grid.format.fullScale;
    scale.base = heights.low;
}

void useHeightUnit(const MeasuredGrid& grid, const Interval& range, const MapUnits& units, GridScale& scale,
                   Import& import)
{
    scale.gain = grid.scale * units.heightUnit;
    scale.base = grid.offset * units.heightUnit;
    reportHeightUnit(units, {scale.base + scale.gain * range.low, scale.base + scale.gain * range.high}, import);
}

bool hasChosenRange(const MeasuredGrid& grid, Import& import)
{
    if (grid.format.isHeights) {
        return false;
    }
    import.offer({"height-range"});
    return import.choices.heightRange.has_value();
}

GridScale scaleHeightmap(const MeasuredGrid& grid, const Interval& range, Import& import)
{
    const ImportChoices& choices = import.choices;
    const bool isShades = areShades(grid, range);
    const double chosenUnit = choices.heightUnit == HeightUnit::Feet ? metresPerFoot : 1.0;

    GridScale scale;
    const glm::dvec2 cell = choices.cellSize ? *choices.cellSize : glm::dvec2(assumeCell(grid, isShades, import));
    scale.layout = GridLayout::northUp(cell);

    if (hasChosenRange(grid, import)) {
        import.offer({"height-unit"});
        useHeightRange(grid, {choices.heightRange->low * chosenUnit, choices.heightRange->high * chosenUnit}, scale);
    } else if (isShades && !choices.heightUnit) {
        const double top = guessTop(grid, range, cell);
        useHeightRange(grid, {0.0, top}, scale);
        import.assume("The file gives no heights, so its values from 0 to " + formatNumber(grid.format.fullScale) +
                          " are taken as 0 to " + formatNumber(top) + " m.",
                      "height-range");
    } else {
        MapUnits units;
        units.heightUnit = choices.heightUnit ? chosenUnit : grid.heightUnit.value_or(1.0);
        units.heightUnit *= grid.isDepth ? -1.0 : 1.0;
        units.isHeightUnitStated = choices.heightUnit || grid.heightUnit;
        useHeightUnit(grid, range, units, scale, import);
    }
    return scale;
}

MapDescription describe(const MeasuredGrid& grid, const Interval& range)
{
    MapDescription map{{}, glm::length(grid.onMap->steps[0]), grid.crs, grid.mapUnit, grid.heightUnit, grid.isDepth};
    const glm::dvec2 last = cellCounts(grid);
    for (const glm::dvec2& corner : {glm::dvec2(0.0), glm::dvec2(last.x, 0.0), glm::dvec2(0.0, last.y), last}) {
        map.extent.include({grid.onMap->toLocal(corner), 0.0});
    }
    map.extent.high.z = range.length() * std::abs(grid.scale);
    return map;
}

/// The scale of the map at which its cells have the size wanted. A rotated grid can only be scaled evenly.
glm::dvec2 scaleForCell(const GridLayout& onMap, const glm::dvec2& wanted)
{
    const glm::dvec2 ratio = wanted / onMap.cellSize();
    const bool isRotated = onMap.steps[0].y != 0.0 || onMap.steps[1].x != 0.0;
    return isRotated ? glm::dvec2(ratio.x) : ratio;
}

void warnOfNeedles(const MeasuredGrid& grid, const GridScale& scale, Import& import)
{
    const glm::dvec2 cell = scale.layout.cellSize();
    if (grid.meanStep * std::abs(scale.gain) > needleSlope * std::max(cell.x, cell.y)) {
        import.warn(
            "At the file's own scale the ground is all cliffs, so its cell size or its heights may be in "
            "another unit.",
            "cell-size");
    }
}

GridScale scaleMap(const MeasuredGrid& grid, const Interval& range, Import& import)
{
    const ImportChoices& choices = import.choices;
    const MapUnits units = resolveMapUnits(describe(grid, range), import);

    GridScale scale;
    scale.frame = units.frame;
    scale.frame.origin = {grid.onMap->origin.x, grid.onMap->origin.y};
    if (choices.cellSize) {
        scale.frame.metresPerUnit = scaleForCell(*grid.onMap, *choices.cellSize);
        for (std::vector<Remark>* remarks : {&import.report.assumptions, &import.report.warnings}) {
            std::erase_if(*remarks, [](const Remark& remark) { return remark.setting == "cell-size"; });
        }
    }
    const glm::dvec2 metres = scale.frame.metresPerUnit;
    scale.layout.steps = {grid.onMap->steps[0] * metres, grid.onMap->steps[1] * metres};

    if (hasChosenRange(grid, import)) {
        useHeightRange(grid, *choices.heightRange, scale);
    } else {
        useHeightUnit(grid, range, units, scale, import);
        warnOfNeedles(grid, scale, import);
    }
    return scale;
}

void checkScale(const MeasuredGrid& grid, const GridScale& scale, const Interval& range, const Import& import)
{
    const glm::dvec2 cell = scale.layout.cellSize();
    const std::array reaches{cell.x * grid.size.x,
                             cell.y * grid.size.y,
                             scale.frame.origin.x,
                             scale.frame.origin.y,
                             scale.base + scale.gain * range.low,
                             scale.base + scale.gain * range.high};
    const bool isInReach = std::ranges::all_of(reaches, [](double reach) { return std::abs(reach) < maxCoordinate; });
    if (!isInReach || !(glm::determinant(scale.layout.steps) / std::max(cell.x, cell.y) >= smallestCell)) {
        import.refuse("its cell size, position or heights are beyond all reason.");
    }
}

/// Turns an engine's numbers into the cell size and the height range, where those were not chosen themselves.
void takeEngineScale(const MeasuredGrid& grid, Import& import)
{
    ImportChoices& choices = import.choices;
    if (!grid.onMap && !grid.format.isHeights) {
        import.offer({"engine-scale"});
    }
    if (!choices.engineScale) {
        return;
    }
    if (grid.onMap) {
        import.warn("It lies on a map, which gives its scale, so the engine's scale is not used.", "engine-scale");
        return;
    }

    const HeightmapScale scale = inMetres(*choices.engineScale, grid.size);
    if (choices.cellSize) {
        import.warn("Its cell size is set by --cell-size, and not by the engine's scale.", "engine-scale");
    } else {
        choices.cellSize = scale.cellSize;
    }
    if (choices.heightRange) {
        import.warn("Its heights are set by --height-range, and not by the engine's scale.", "engine-scale");
    } else {
        choices.heightRange = scale.heightRange;
        choices.heightUnit.reset();
    }
}

/// The heights that 16 bits must span to hold each sample exactly. A signed heightmap that goes below zero is lifted.
std::optional<Interval> levelRangeOf(const MeasuredGrid& grid, const GridScale& scale, const Interval& range)
{
    constexpr double signedTop = 32767.0;
    const bool isSigned = grid.format.fullScale == signedTop && !grid.format.isLevels && !grid.onMap;
    if (scale.gain <= 0.0 || !(grid.format.isLevels || isSigned)) {
        return std::nullopt;
    }
    const double black = scale.base - (range.low < 0.0 ? scale.gain * (signedTop + 1.0) : 0.0);
    return Interval{black, black + scale.gain * (isSigned ? 2.0 * signedTop + 1.0 : grid.format.fullScale)};
}

}  // namespace

GridScale chooseScale(const SampleGrid& grid, const Interval& range, Import& import)
{
    return chooseScale({grid, {grid.samples.columns(), grid.samples.rows()}, meanStep(grid.samples)}, range, import);
}

GridScale chooseScale(const MeasuredGrid& grid, const Interval& range, Import& import)
{
    import.offer({"cell-size"});
    takeEngineScale(grid, import);
    GridScale scale = grid.onMap ? scaleMap(grid, range, import) : scaleHeightmap(grid, range, import);
    if (grid.format.isLevels && grid.format.fullScale <= 255.0) {
        import.warn("With 8 bits or fewer a sample, the ground climbs in terraces " +
                        formatRounded(std::abs(scale.gain), 2) + " m high. A 16-bit export would be smooth.",
                    "height-range");
    }
    if (!grid.onMap && !import.choices.crs.empty()) {
        import.warn("It has no coordinates for a CRS to apply to. A world file beside it would give it some.", "crs");
    }
    checkScale(grid, scale, range, import);
    scale.levelRange = levelRangeOf(grid, scale, range);
    return scale;
}

}  // namespace fellwalk
