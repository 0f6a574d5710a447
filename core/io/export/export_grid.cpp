#include "core/io/export/export_grid.h"

#include "core/terrain/sample_windows.h"

#include <algorithm>

namespace fellwalk {
namespace {

// Of a cell. Bounds that were typed to a few decimals still fall on the samples that they were meant for.
constexpr double onSample = 1e-3;

constexpr double cellsAcrossMesh = 1024.0;

/// The samples within an area, if the grid's axes are the map's, and whether the outer ones lie on its sides.
std::optional<std::pair<SampleWindow, bool>> samplesWithin(const HeightLattice& lattice, const Box& area)
{
    const GridLayout& layout = lattice.layout();
    if (layout.steps[0].y != 0.0 || layout.steps[1].x != 0.0 || layout.steps[0].x < 0.0) {
        return std::nullopt;
    }
    const glm::dvec2 low = layout.toIndex(plan(area.low));
    const glm::dvec2 high = layout.toIndex(plan(area.high));
    const glm::dvec2 end(lattice.size() - 1);
    const glm::dvec2 first = glm::clamp(glm::ceil(low - onSample), glm::dvec2(0.0), end);
    const glm::dvec2 last = glm::clamp(glm::floor(high + onSample), glm::dvec2(0.0), end);
    const bool isFlush = std::max(glm::distance(first, low), glm::distance(last, high)) < 2.0 * onSample;
    return std::pair(SampleWindow{first, last - first + 1.0}, isFlush);
}

ExportGrid ownSamples(const HeightLattice& lattice, const SampleWindow& window)
{
    return {{lattice.layout().toLocal(window.first), lattice.layout().steps}, window.count, window};
}

}  // namespace

ExportGrid planExportGrid(const Surface& ground, const std::optional<Box>& area,
                          const std::optional<glm::ivec2>& samples)
{
    const HeightLattice* lattice = ground.lattice();
    if (lattice != nullptr && !area) {
        if (!samples || samples == lattice->size()) {
            return ownSamples(*lattice, {{0, 0}, lattice->size()});
        }
        const GridLayout& layout = lattice->layout();
        const glm::dvec2 stretch = glm::dvec2(lattice->size() - 1) / glm::dvec2(*samples - 1);
        return {{layout.origin, {layout.steps[0] * stretch.x, layout.steps[1] * stretch.y}}, *samples, std::nullopt};
    }

    const Box box = area.value_or(ground.bounds());
    if (const auto within = lattice != nullptr ? samplesWithin(*lattice, box) : std::nullopt) {
        if (const auto& [window, isFlush] = *within; !samples || (isFlush && samples == window.count)) {
            return ownSamples(*lattice, window);
        }
    }

    const glm::dvec2 size = plan(box.size());
    const glm::dvec2 cell =
        lattice != nullptr ? lattice->layout().cellSize() : glm::dvec2(std::max(size.x, size.y) / cellsAcrossMesh);
    const glm::dvec2 cells = glm::clamp(glm::round(size / cell), 1.0, 1e9);
    const glm::ivec2 count = samples.value_or(glm::ivec2(cells) + 1);
    return {{plan(box.low), GridLayout::northUp(size / glm::dvec2(count - 1)).steps}, count, std::nullopt};
}

HeightTiles sampleGround(const Surface& ground, const ExportGrid& grid, const Progress& progress)
{
    if (grid.own && !ground.mayOverhang()) {
        return ground.lattice()->cut(*grid.own, progress);
    }

    // Square by square, so that a terrain on disk reads each tile about once.
    constexpr int side = 64;
    const Box bounds = ground.bounds();
    const double slack = onSample * std::min(grid.layout.cellSize().x, grid.layout.cellSize().y);

    const Progress cancellation{{}, progress.isCancelled};
    HeightTiles heights(grid.size.x, grid.size.y);
    forEachSquare(grid.size, side, "Resampling", progress, [&](const SampleWindow& square) {
        const glm::ivec2 low = square.first;
        const glm::ivec2 high = low + square.count;
        for (glm::ivec2 sample = low; sample.y < high.y; ++sample.y) {
            cancellation.report({}, 0.0);
            for (sample.x = low.x; sample.x < high.x; ++sample.x) {
                const glm::dvec2 wanted = grid.layout.toLocal(sample);
                const glm::dvec2 inside = glm::clamp(wanted, plan(bounds.low), plan(bounds.high));
                if (const auto top = glm::distance(inside, wanted) <= slack ? ground.topAt(inside) : std::nullopt) {
                    heights.set(sample.x, sample.y, static_cast<float>(ground.position(*top).z));
                }
            }
        }
    });
    return heights;
}

}  // namespace fellwalk
