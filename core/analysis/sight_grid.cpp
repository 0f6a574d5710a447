#include "core/analysis/sight_grid.h"

#include "core/analysis/top_grid.h"
#include "core/analysis/wedge.h"
#include "core/support/large_pages.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

constexpr std::size_t rowsPerTask = 16;

// Metres. More than a float's rounding, so that a target on a roof is not under it.
constexpr double overRoof = 2e-3;

/// The part of a grid on disk that viewsheds cover.
SampleWindow windowInRange(const HeightLattice& lattice, const Box& eyes, std::optional<double> range)
{
    // Some 1.3 GB of heights and answers.
    constexpr double mostSamples = 16385.0 * 16385.0;

    if (!range) {
        throw TooLargeError("This terrain is larger than memory, so a map of it needs a range, such as --range 5000.");
    }
    const SampleWindow window = lattice.windowUnder({eyes.low - *range, eyes.high + *range});
    if (static_cast<double>(window.count.x) * window.count.y <= mostSamples) {
        return window;
    }

    const glm::dvec2 cell = lattice.layout().cellSize();
    const double spread = std::max(eyes.size().x, eyes.size().y);
    const double widest = std::floor(8190.0 * std::min(cell.x, cell.y) / std::numbers::sqrt2 - spread / 2.0);
    throw TooLargeError(widest > 0.0
                            ? "That range holds too many samples for one map. Try --range " + formatNumber(widest) + "."
                            : "The objects are too far apart for one map. Choose some of them with --layer.");
}

}  // namespace

SightGrid::SightGrid(const Terrain& merged, const Box& eyes, std::optional<double> range, const Progress& progress)
    : m_layered(dynamic_cast<const LayeredSurface*>(merged.surface.get()))
{
    const HeightLattice* lattice = merged.surface->lattice();
    if (lattice == nullptr) {
        const Heightfield top = topSurfaceGrid(m_layered != nullptr ? m_layered->base() : *merged.surface, progress);
        m_copy = top.heights();
        m_layout = top.layout();
    } else if (lattice->inMemory() != nullptr) {
        m_borrowed = &lattice->inMemory()->heights();
        m_layout = lattice->layout();
    } else {
        const SampleWindow window = windowInRange(*lattice, eyes, range);
        m_copy = lattice->cut(window, progress);
        m_layout = {lattice->layout().toLocal(window.first), lattice->layout().steps};
    }

    if (m_layered != nullptr) {
        m_tops = SolidTops(*m_layered, m_layout, {heights().columns(), heights().rows()});
    }
}

Viewshed SightGrid::unseen(const ViewshedRequest& request) const
{
    const auto columns = static_cast<std::size_t>(heights().columns());
    const auto rows = static_cast<std::size_t>(heights().rows());
    Viewshed viewshed{request, m_layout, heights().columns(), heights().rows(), largeVector<Sight>(columns * rows)};

    parallelForRuns(rows, rowsPerTask, [&](std::size_t begin, std::size_t end) {
        std::vector<float> line(columns);
        for (std::size_t row = begin; row < end; ++row) {
            heights().read(0, static_cast<int>(row), line);
            const float* from = line.data();
            Sight* to = &viewshed.samples[row * columns];
            const std::size_t count = columns;
#pragma omp simd
            for (std::size_t column = 0; column < count; ++column) {
                to[column] = std::isnan(from[column]) ? Sight::NoGround : Sight::Hidden;
            }
        }
    });
    return viewshed;
}

void SightGrid::sweep(Viewshed& viewshed, std::optional<SolidId> excepted, const Progress& progress) const
{
    parallelFor(4, [&](std::size_t wedge) {
        sweepWedge(heights(), m_tops, static_cast<int>(wedge / 2), wedge % 2 == 0 ? 1 : -1, viewshed, progress);
    });

    // The sample right under the eye is in no wedge.
    const ViewshedRequest& request = viewshed.request;
    const glm::dvec2 eye = m_layout.toIndex(plan(request.eye));
    const glm::ivec2 nearest =
        glm::clamp(glm::ivec2(glm::round(eye)), {0, 0}, {viewshed.columns - 1, viewshed.rows - 1});
    if (glm::distance(eye, glm::dvec2(nearest)) < 1e-3 && viewshed.at(nearest) == Sight::Hidden) {
        viewshed.at(nearest) = Sight::Seen;
    }

    if (m_layered != nullptr) {
        hideBehindSolids(viewshed, SolidSight(*m_layered, request.eye, request.drop, excepted), progress);
    }
}

void SightGrid::hideBehindSolids(Viewshed& viewshed, const SolidSight& solids, const Progress& progress) const
{
    const double target = viewshed.request.targetHeight + overRoof;
    parallelForRuns(static_cast<std::size_t>(viewshed.rows), rowsPerTask, [&](std::size_t begin, std::size_t end) {
        progress.report("Finding what solids hide", static_cast<double>(begin) / viewshed.rows);
        std::vector<float> line(static_cast<std::size_t>(viewshed.columns));
        std::optional<Triangle> blocker;
        for (auto row = static_cast<int>(begin); row < static_cast<int>(end); ++row) {
            heights().read(0, row, line);
            for (const SolidTops::Top& top : m_tops.along(1, row)) {
                float& height = line[static_cast<std::size_t>(top.across)];
                height = std::max(height, top.z);
            }
            for (int column = 0; column < viewshed.columns; ++column) {
                Sight& sight = viewshed.at({column, row});
                if (sight == Sight::Seen &&
                    solids.hides({m_layout.toLocal({column, row}), line[static_cast<std::size_t>(column)] + target},
                                 blocker)) {
                    sight = Sight::Hidden;
                }
            }
        }
    });
}

}  // namespace fellwalk
