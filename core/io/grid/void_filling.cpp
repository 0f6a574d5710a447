#include "core/io/grid/voids.h"

#include <algorithm>
#include <cmath>
#include <numeric>

// Voids are handled as runs within rows, so memory follows the length of their outlines and not the grid's area.

namespace fellwalk {
namespace {

// Enough to take the creases out of the first guess. Very large voids get fewer, so as to keep within the budget.
constexpr std::uint64_t mostSweeps = 40;
constexpr std::uint64_t sweepBudget = 200'000'000;  // samples

std::vector<SampleRun> findVoidRuns(const HeightTiles& heights)
{
    std::vector<std::vector<SampleRun>> rows(static_cast<std::size_t>(heights.rows()));
    forEachRow(heights, [&](int row, std::span<const float> values) {
        const auto isVoid = [](float value) { return std::isnan(value); };
        for (auto first = std::ranges::find_if(values, isVoid); first != values.end();) {
            const auto last = std::find_if_not(first, values.end(), isVoid);
            rows[static_cast<std::size_t>(row)].push_back(
                {row, static_cast<int>(first - values.begin()), static_cast<int>(last - first)});
            first = std::find_if(last, values.end(), isVoid);
        }
    });

    std::vector<SampleRun> runs;
    runs.reserve(std::transform_reduce(rows.begin(), rows.end(), std::size_t{0}, std::plus(), std::ranges::size));
    for (const std::vector<SampleRun>& row : rows) {
        runs.insert(runs.end(), row.begin(), row.end());
    }
    return runs;
}

/// Disjoint sets, each named by its least member.
class Groups {
public:
    explicit Groups(std::size_t count) : m_parents(count) { std::iota(m_parents.begin(), m_parents.end(), 0U); }

    [[nodiscard]] std::uint32_t find(std::size_t member)
    {
        while (m_parents[member] != member) {
            m_parents[member] = m_parents[m_parents[member]];
            member = m_parents[member];
        }
        return m_parents[member];
    }

    void join(std::size_t first, std::size_t second)
    {
        const std::uint32_t one = find(first);
        const std::uint32_t other = find(second);
        m_parents[std::max(one, other)] = std::min(one, other);
    }

private:
    std::vector<std::uint32_t> m_parents;
};

/// Voids that touch at a corner are one void, since no triangle passes between them.
std::vector<SampleRun> enclosedRuns(const HeightTiles& heights)
{
    std::vector<SampleRun> runs = findVoidRuns(heights);
    const std::size_t outside = runs.size();
    Groups groups(runs.size() + 1);

    std::size_t below = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const auto [row, column, length] = runs[index];
        if (row == 0 || row == heights.rows() - 1 || column == 0 || column + length == heights.columns()) {
            groups.join(index, outside);
        }
        while (std::pair(runs[below].row, runs[below].column + runs[below].length) < std::pair(row - 1, column)) {
            ++below;
        }
        for (std::size_t other = below; runs[other].row < row && runs[other].column <= column + length; ++other) {
            groups.join(index, other);
        }
    }

    std::size_t enclosed = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        if (groups.find(index) != groups.find(outside)) {
            runs[enclosed++] = runs[index];
        }
    }
    runs.resize(enclosed);
    runs.shrink_to_fit();
    return runs;
}

/// The ground on either side of a void, along one row or column.
struct Banks {
    int first = 0;
    int last = 0;
    double firstHeight = 0.0;
    double lastHeight = 0.0;

    [[nodiscard]] double heightAt(int place) const
    {
        return std::lerp(firstHeight, lastHeight, static_cast<double>(place - first) / (last - first));
    }

    /// The error of a straight line across grows as the product of the distances to its ends.
    [[nodiscard]] double trustAt(int place) const
    {
        return 1.0 / (static_cast<double>(place - first) * (last - place));
    }
};

Banks banksOfColumn(const HeightTiles& heights, int column, int firstVoidRow)
{
    int last = firstVoidRow;
    while (std::isnan(heights.at(column, last))) {
        ++last;
    }
    return {firstVoidRow - 1, last, heights.at(column, firstVoidRow - 1), heights.at(column, last)};
}

/// Blends the straight lines across the void from west to east and from south to north.
void bridge(HeightTiles& heights, const std::vector<SampleRun>& runs)
{
    std::vector<Banks> columns(static_cast<std::size_t>(heights.columns()));
    for (const auto& [row, first, length] : runs) {
        const Banks across{first - 1, first + length, heights.at(first - 1, row), heights.at(first + length, row)};
        for (int column = first; column < first + length; ++column) {
            Banks& along = columns[static_cast<std::size_t>(column)];
            if (along.last <= row) {
                along = banksOfColumn(heights, column, row);
            }
            const double share = along.trustAt(row) / (along.trustAt(row) + across.trustAt(column));
            heights.set(column, row,
                        static_cast<float>(std::lerp(across.heightAt(column), along.heightAt(row), share)));
        }
    }
}

/// One Gauss-Seidel sweep toward the surface of a soap film.
void relax(HeightTiles& heights, const std::vector<SampleRun>& runs)
{
    for (const auto& [row, first, length] : runs) {
        for (int column = first; column < first + length; ++column) {
            const float westAndEast = heights.at(column - 1, row) + heights.at(column + 1, row);
            const float southAndNorth = heights.at(column, row - 1) + heights.at(column, row + 1);
            heights.set(column, row, (westAndEast + southAndNorth) / 4.0F);
        }
    }
}

}  // namespace

std::vector<SampleRun> fillEnclosedVoids(HeightTiles& heights, const Progress& progress)
{
    progress.report("Filling voids", 0.0);
    std::vector<SampleRun> runs = enclosedRuns(heights);
    bridge(heights, runs);

    std::uint64_t samples = 1;
    for (const SampleRun& run : runs) {
        samples += static_cast<std::uint64_t>(run.length);
    }
    const std::uint64_t sweeps = std::min(mostSweeps, sweepBudget / samples);
    for (std::uint64_t sweep = 0; sweep < sweeps; ++sweep) {
        progress.report("Filling voids", static_cast<double>(sweep) / static_cast<double>(sweeps));
        relax(heights, runs);
    }
    return runs;
}

}  // namespace fellwalk
