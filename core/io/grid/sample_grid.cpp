#include "core/io/grid/sample_grid.h"

#include "core/io/base/size_limits.h"
#include "core/io/grid/grid_scale.h"
#include "core/io/grid/memory_budget.h"
#include "core/io/grid/sample_rows.h"
#include "core/io/grid/sample_source.h"
#include "core/io/grid/void_regions.h"
#include "core/io/grid/voids.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

void warnOfBudget(const HeightTiles& samples, Import& import)
{
    const std::size_t count = samplesIn({samples.columns(), samples.rows()});
    if (!MemoryBudget(import.choices).holds(count)) {
        const double megabytes = MemoryBudget::bytesPerSample * static_cast<double>(count) / MemoryBudget::megabyte;
        import.warn("This kind of file can only be read whole, so it takes about " +
                        formatRounded(std::ceil(megabytes), 0) +
                        " MB, which is more than was allowed. A GeoTIFF would be read as it is needed.",
                    "memory");
    }
}

std::vector<SampleRun> treatVoids(HeightTiles& heights, std::uint64_t voids, Import& import)
{
    if (voids == 0) {
        return {};
    }
    import.offer({"voids"});
    if (import.choices.voids == Voids::Keep) {
        return {};
    }

    const bool fillsAll = import.choices.voids == Voids::All;
    std::vector<SampleRun> runs =
        fillsAll ? fillVoidsWithinOutline(heights, import.progress) : fillEnclosedVoids(heights, import.progress);
    const std::uint64_t filled = countSamples(runs);
    if (filled > 0) {
        import.assume(std::string(fillsAll ? "Voids within the ground's outline" : "Voids that ground surrounds") +
                          " are filled with made-up heights: " + counted(filled, "sample") + ".",
                      "voids");
    }

    if (const std::uint64_t open = fillsAll || filled == voids ? 0 : countDeepVoids(heights, summarise(heights).range);
        open > 0) {
        import.report.warnings.push_back(
            {"A large void cuts into the ground from the border, and is left open: " + counted(open, "sample") +
                 ". Set voids to all to fill it with made-up heights.",
             "voids", "all"});
    }
    return runs;
}

/// Whether any triangle has all three of its corners.
bool hasGround(const HeightTiles& heights)
{
    const auto isKnown = [&](const glm::ivec2& sample) { return !std::isnan(heights.at(sample.x, sample.y)); };
    for (int row = 0; row + 1 < heights.rows(); ++row) {
        for (int column = 0; column + 1 < heights.columns(); ++column) {
            if (std::ranges::all_of(GridFace{{column, row}, false}.corners(), isKnown) ||
                std::ranges::all_of(GridFace{{column, row}, true}.corners(), isKnown)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void checkGridSize(std::uint64_t columns, std::uint64_t rows, const Import& import)
{
    const std::string size = formatCount(columns) + " by " + formatCount(rows) + " samples";
    if (std::min(columns, rows) < (import.isTile ? 1U : 2U)) {
        import.refuse(size + " is too few to make ground of. It takes at least 2 by 2.");
    }
    if (columns > maxGridSide || rows > maxGridSide || columns * rows > maxSamples) {
        import.refuse(size + " is over the limit of " + formatCount(maxSamples) + " in all and " +
                      formatCount(maxGridSide) + " a side. Crop it or resample it first.");
    }
}

void checkStreamedSize(const glm::dvec2& size, const Import& import)
{
    if (!(std::max(size.x, size.y) <= static_cast<double>(maxStreamedSide))) {
        const glm::dvec2 shown = glm::min(glm::dvec2(maxCoordinate), size);
        import.refuse(formatCount(static_cast<std::uint64_t>(shown.x)) + " by " +
                      formatCount(static_cast<std::uint64_t>(shown.y)) + " samples is over the limit of " +
                      formatCount(maxStreamedSide) + " a side. Open a smaller area, or resample it first.");
    }
}

HeightTiles allocateSamples(std::uint64_t columns, std::uint64_t rows, const Import& import)
{
    checkGridSize(columns, rows, import);
    return {static_cast<int>(columns), static_cast<int>(rows)};
}

Terrain terrainFromGrid(SampleGrid grid, Import& import)
{
    import.offer({"nodata"});
    const SampleSummary summary = markVoids(grid, import);
    if (summary.range.isEmpty()) {
        import.refuse("every sample is a void, so there is no ground.");
    }
    import.report.missingSamples = summary.voids;

    const GridScale scale = chooseScale(grid, summary.range, import);
    if (scale.gain != 1.0 || scale.base != 0.0) {
        changeEachRow(grid.samples, [&](std::span<float> values) { applyScale(values, scale.gain, scale.base); });
    }
    warnOfBudget(grid.samples, import);

    Terrain terrain;
    terrain.frame = scale.frame;
    terrain.levelRange = scale.levelRange;
    terrain.filledVoids = treatVoids(grid.samples, summary.voids, import);
    if (!hasGround(grid.samples)) {
        import.refuse("its samples lie scattered among voids, with no three together to make ground of.");
    }

    import.progress.report("Building the ground", 0.0);
    terrain.surface = std::make_shared<Heightfield>(std::move(grid.samples), scale.layout);
    return terrain;
}

}  // namespace fellwalk
