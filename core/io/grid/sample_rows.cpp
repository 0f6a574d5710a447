#include "core/io/grid/sample_rows.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace fellwalk {
namespace {

constexpr std::size_t rowsPerTask = 64;
constexpr float endless = std::numeric_limits<float>::infinity();

void visitCopies(const HeightTiles& samples, FunctionRef<void(int, std::span<float>)> visit)
{
    parallelForRuns(static_cast<std::size_t>(samples.rows()), rowsPerTask, [&](std::size_t begin, std::size_t end) {
        std::vector<float> values(static_cast<std::size_t>(samples.columns()));
        for (auto row = static_cast<int>(begin); row < static_cast<int>(end); ++row) {
            samples.read(0, row, values);
            visit(row, values);
        }
    });
}

SampleSummary summariseRow(std::span<const float> values, float above, float below)
{
    float low = endless;
    float high = -endless;
    int voids = 0;
#pragma omp simd reduction(min : low) reduction(max : high) reduction(+ : voids)
    for (std::size_t column = 0; column < values.size(); ++column) {  // NOLINT(modernize-loop-convert): for the pragma
        const float value = values[column];
        const bool counts = (static_cast<int>(value >= above) & static_cast<int>(value <= below)) != 0;
        const float forLow = counts ? value : endless;
        const float forHigh = counts ? value : -endless;
        low = forLow < low ? forLow : low;
        high = forHigh > high ? forHigh : high;
        voids += counts ? 0 : 1;
    }
    return {{low, high}, static_cast<std::uint64_t>(voids)};
}

SampleSummary summariseBetween(const HeightTiles& samples, float above, float below)
{
    std::vector<SampleSummary> rows(static_cast<std::size_t>(samples.rows()));
    forEachRow(samples, [&](int row, std::span<const float> values) {
        rows[static_cast<std::size_t>(row)] = summariseRow(values, above, below);
    });

    SampleSummary whole;
    for (const SampleSummary& row : rows) {
        whole.range = {std::min(whole.range.low, row.range.low), std::max(whole.range.high, row.range.high)};
        whole.voids += row.voids;
    }
    return whole;
}

std::vector<double> sampleSteps(const HeightTiles& samples)
{
    const glm::ivec2 stride = stepStride({samples.columns(), samples.rows()});
    std::vector<double> steps;
    for (int row = 0; row + 1 < samples.rows(); row += stride.y) {
        for (int column = 0; column + 1 < samples.columns(); column += stride.x) {
            const double here = samples.at(column, row);
            const double step = std::hypot(samples.at(column + 1, row) - here, samples.at(column, row + 1) - here);
            if (std::isfinite(step)) {
                steps.push_back(step);
            }
        }
    }
    return steps;
}

}  // namespace

void forEachRow(const HeightTiles& samples, FunctionRef<void(int, std::span<const float>)> visit)
{
    visitCopies(samples, [&](int row, std::span<float> values) { visit(row, values); });
}

void changeEachRow(HeightTiles& samples, FunctionRef<void(std::span<float>)> change)
{
    visitCopies(samples, [&](int row, std::span<float> values) {
        change(values);
        samples.write(0, row, values);
    });
}

void applyScale(std::span<float> values, double gain, double base)
{
    if (gain == 1.0 && base == 0.0) {
        return;
    }
    for (float& value : values) {
        value = std::isnan(value) ? value : static_cast<float>(base + gain * value);
    }
}

SampleSummary summarise(const HeightTiles& samples)
{
    return summariseBetween(samples, -endless, endless);
}

SampleSummary summarise(const HeightTiles& samples, const Interval& within)
{
    return summariseBetween(samples, std::nextafter(static_cast<float>(within.low), endless),
                            std::nextafter(static_cast<float>(within.high), -endless));
}

glm::ivec2 stepStride(const glm::ivec2& size)
{
    constexpr int placesAcross = 256;
    return 1 + size / placesAcross;
}

double meanStep(const HeightTiles& samples)
{
    const std::vector<double> steps = sampleSteps(samples);
    return steps.empty() ? 0.0 : std::accumulate(steps.begin(), steps.end(), 0.0) / static_cast<double>(steps.size());
}

double medianStep(const HeightTiles& samples)
{
    std::vector<double> steps = sampleSteps(samples);
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    return steps.empty() ? 0.0 : *middle;
}

}  // namespace fellwalk
