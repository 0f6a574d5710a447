#include "core/cloud/cloud_ground.h"

#include "core/cloud/coverage.h"
#include "core/cloud/morphology.h"
#include "core/support/parallel.h"
#include "core/terrain/sample_windows.h"
#include "core/terrain/void_filling.h"

#include <glm/matrix.hpp>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numbers>

namespace fellwalk {
namespace {

// With fewer, many cells are empty by chance.
constexpr double pointsInGroundCell = 2.0;

// Metres. Finer cells would follow a scanner's noise and blades of grass, which trip the walker. A scan of something
// small still gets a few cells across.
constexpr double finestGroundCell = 0.1;
constexpr double fewestCellsAcross = 32.0;

// A sample takes about seven bytes by the time that it is drawn, so there may be one for every two points. Small clouds
// may have this many all the same.
constexpr double samplesAlwaysAllowed = 16e6;
constexpr double longestGroundSide = 500'000.0;

constexpr float noTop = -std::numeric_limits<float>::infinity();

/// The cell that gives a box `samples` samples at most.
double cellToFit(const Box& bounds, double samples)
{
    const glm::dvec3 size = bounds.size();
    return std::max(std::sqrt(size.x * size.y / samples), (size.x + size.y) / std::min(samples, longestGroundSide));
}

/// The area that each point has to itself, where there are any. Lakes, and roofs that are not counted, do not thin it.
double areaPerPoint(const PointCloud& cloud, const PointGroups& groups, double finest)
{
    constexpr double pointsInProbe = 8.0;
    constexpr int refinements = 2;
    const auto count = static_cast<double>(cloud.count(groups));

    std::vector<std::span<const CloudPoint>> runs;
    cloud.forEachRun(groups, cloud.bounds(), [&](std::span<const CloudPoint> points) { runs.push_back(points); });

    double area = std::pow(cellToFit(cloud.bounds(), count), 2.0);
    for (int refinement = 0; refinement < refinements; ++refinement) {
        const PlanGrid grid = PlanGrid::over(cloud.bounds(), std::max(std::sqrt(pointsInProbe * area), finest));
        PlanRaster<std::uint8_t> hasPoint(grid.size, 0);
        parallelFor(runs.size(), [&](std::size_t run) {
            for (const CloudPoint& point : runs[run]) {
                std::atomic_ref(hasPoint[grid.nearest(point.position)]).store(1, std::memory_order_relaxed);
            }
        });
        area = static_cast<double>(std::ranges::count(hasPoint.values(), 1)) * grid.cell * grid.cell / count;
    }
    return area;
}

double roundedUpToTwoFigures(double value)
{
    const double scale = std::pow(10.0, 1.0 - std::floor(std::log10(value)));
    return std::ceil(value * scale) / scale;
}

/// Calls `visit` with each point of some groups that is in a grid's cells, and the sample whose cell it is in.
void forEachPointIn(const PlanGrid& grid, const PointCloud& cloud, const PointGroups& groups, const auto& visit)
{
    cloud.forEachRun(groups, grid.column(), [&](std::span<const CloudPoint> points) {
        for (const CloudPoint& point : points) {
            if (const glm::ivec2 sample = grid.nearest(point.position); grid.holds(sample)) {
                visit(point, sample);
            }
        }
    });
}

/// The points in one cell.
struct CellPoints {
    glm::dvec3 mean{};  ///< In cells from the sample, and metres up.
    int count = 0;
    Interval heights;

    void add(const glm::dvec3& point)
    {
        mean += (point - mean) / static_cast<double>(++count);
        heights.include(point.z);
    }
};

/// Whether a sample has points in its own cell, or on two opposite sides.
bool isAmongPoints(const PlanRaster<CellPoints>& cells, const glm::ivec2& sample)
{
    const std::array<glm::ivec2, 5> steps{{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {1, -1}}};
    return std::ranges::any_of(steps, [&](const glm::ivec2& step) {
        return cells[sample + step].count > 0 && cells[sample - step].count > 0;
    });
}

/// The height at a sample of the plane that best fits the nine cells round it, the nearest most. A plain mean would be
/// rough on a slope, by as much as the points lie off centre.
double fittedHeight(const PlanRaster<CellPoints>& cells, const glm::ivec2& sample)
{
    // In cells, squared. The first keeps a point on the sample from outweighing all. The second levels the plane across
    // points that lie in a line.
    constexpr double nearEnough = 0.25;
    constexpr double levelling = 1e-4;

    double weights = 0.0;
    glm::dvec3 sum{};
    glm::dmat2 spread(0.0);
    glm::dvec2 rise{};
    Interval heights;
    forEachSample({3, 3}, [&](const glm::ivec2& corner) {
        const CellPoints& cell = cells[sample + corner - 1];
        if (cell.count == 0) {
            return;
        }
        const glm::dvec2 offset = plan(cell.mean) + glm::dvec2(corner - 1);
        const double remoteness = nearEnough + glm::dot(offset, offset);
        const double weight = 1.0 / (remoteness * remoteness);
        weights += weight;
        sum += weight * glm::dvec3(offset, cell.mean.z);
        spread += glm::outerProduct(weight * offset, offset);
        rise += weight * cell.mean.z * offset;
        heights.include(cell.heights.low);
        heights.include(cell.heights.high);
    });

    const glm::dvec3 mean = sum / weights;
    const glm::dvec2 centre = plan(mean);
    const glm::dmat2 covariance = spread / weights - glm::outerProduct(centre, centre) + glm::dmat2(levelling);
    const glm::dvec2 slope = glm::inverse(covariance) * (rise / weights - mean.z * centre);
    return std::clamp(mean.z - glm::dot(slope, centre), heights.low, heights.high);
}

void sampleBareEarth(const PointCloud& cloud, CloudGround& ground, const Progress& progress)
{
    const auto sampleSquare = [&](const SampleWindow& square) {
        const glm::ivec2 first = square.first;
        const PlanGrid padded = ground.grid.part(first - 1, square.count + 2);
        PlanRaster<CellPoints> cells(padded.size, {});
        forEachPointIn(padded, cloud, solidGroups(Solid::Ground),
                       [&](const CloudPoint& point, const glm::ivec2& sample) {
                           cells[sample].add({padded.indexOf(point.position) - glm::dvec2(sample), point.position.z});
                       });
        forEachSample(square.count, [&](const glm::ivec2& sample) {
            if (isAmongPoints(cells, sample + 1)) {
                const auto height = static_cast<float>(fittedHeight(cells, sample + 1));
                ground.heights.set(first.x + sample.x, first.y + sample.y, height);
            }
        });
    };
    forEachSquare(ground.grid.size, HeightTiles::tileSide, "Making the ground", progress, sampleSquare);
}

/// Lifts each sample to the highest point in its cell. A closing mends the gaps of a cell or two in roofs and crowns.
void raiseToTops(const PointCloud& cloud, const PointGroups& groups, CloudGround& ground, const Progress& progress)
{
    constexpr int margin = 2;
    const auto raiseSquare = [&](const SampleWindow& square) {
        const glm::ivec2 first = square.first;
        const PlanGrid padded = ground.grid.part(first - margin, square.count + 2 * margin);
        PlanRaster<float> tops(padded.size, noTop);
        forEachPointIn(padded, cloud, groups, [&](const CloudPoint& point, const glm::ivec2& sample) {
            tops[sample] = std::max(tops[sample], point.position.z);
        });
        tops = eroded(dilated(tops, Neighbourhood::Square), Neighbourhood::Square);
        forEachSample(square.count, [&](const glm::ivec2& sample) {
            const glm::ivec2 place = first + sample;
            if (const float top = tops[sample + margin]; top != noTop) {
                ground.heights.set(place.x, place.y, std::fmax(ground.heights.at(place.x, place.y), top));
            }
        });
    };
    forEachSquare(ground.grid.size, HeightTiles::tileSide, "Making points solid", progress, raiseSquare);
}

std::vector<float> heightsAlong(const std::vector<SampleRun>& runs, const HeightTiles& heights)
{
    std::vector<float> along;
    for (const SampleRun& run : runs) {
        for (int column = run.column; column < run.column + run.length; ++column) {
            along.push_back(heights.at(column, run.row));
        }
    }
    return along;
}

/// The parts of `runs` that are no higher than they were, as heightsAlong gave them.
std::vector<SampleRun> runsNotRaised(const std::vector<SampleRun>& runs, const std::vector<float>& before,
                                     const HeightTiles& heights)
{
    std::vector<SampleRun> kept;
    std::size_t sample = 0;
    for (const SampleRun& run : runs) {
        bool isWithin = false;
        for (int column = run.column; column < run.column + run.length; ++column) {
            const bool isKept = heights.at(column, run.row) <= before[sample++];
            if (isKept && isWithin) {
                ++kept.back().length;
            } else if (isKept) {
                kept.push_back({run.row, column, 1});
            }
            isWithin = isKept;
        }
    }
    return kept;
}

}  // namespace

PointGroups solidGroups(Solid solid)
{
    using enum PointGroup;
    switch (solid) {
    case Solid::Ground:
        return groupsOf({Ground, Water});
    case Solid::Buildings:
        return groupsOf({Ground, Water, Buildings});
    case Solid::All:
        break;
    }
    return allPointGroups;
}

CloudGround makeGround(const PointCloud& cloud, std::span<const Box> tiles, Solid solid, const Progress& progress)
{
    progress.report("Making the ground", 0.0);
    const Box& bounds = cloud.bounds();
    const double affordable =
        cellToFit(bounds, std::max(static_cast<double>(cloud.count()) / 2.0, samplesAlwaysAllowed));
    const double finest = std::min(finestGroundCell, glm::length(plan(bounds.size())) / fewestCellsAcross);
    const double own = std::sqrt(pointsInGroundCell * areaPerPoint(cloud, solidGroups(solid), affordable));
    const PlanGrid grid = PlanGrid::over(bounds, roundedUpToTwoFigures(std::max({own, finest, affordable})));

    CloudGround ground{grid, HeightTiles(grid.size.x, grid.size.y)};
    ground.isCoarsened = affordable > std::numbers::sqrt2 * std::max(own, finest);

    // The coverage is found on one core, while the others sample the earth.
    Coverage coverage(grid);
    parallelFor(2, [&](std::size_t task) {
        if (task == 1) {
            sampleBareEarth(cloud, ground, progress);
            return;
        }
        cloud.forEachRun(allPointGroups, bounds, [&](std::span<const CloudPoint> points) { coverage.add(points); });
        coverage.closeGaps();
        coverage.keepToTiles(tiles);
    });
    ground.madeUpRuns = coverage.fillVoidsIn(ground.heights, progress);
    ground.madeUpSamples = countSamples(ground.madeUpRuns);

    if (solid != Solid::Ground) {
        // A roof or a crown was measured, even if the earth under it was not.
        const std::vector<float> earth = heightsAlong(ground.madeUpRuns, ground.heights);
        raiseToTops(cloud, solidGroups(solid) & ~solidGroups(Solid::Ground), ground, progress);
        ground.madeUpRuns = runsNotRaised(ground.madeUpRuns, earth, ground.heights);
    }
    return ground;
}

}  // namespace fellwalk
