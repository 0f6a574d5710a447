#include "core/analysis/wedge.h"

#include "core/analysis/ray_fan.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

// The grid is split into four wedges round the eye. Each is swept outward, a line of samples at a time, by a fan of
// rays that remember the steepest ground they have crossed. A sample is seen if it rises over that horizon, read
// between the two rays beside it.

namespace fellwalk {
namespace {

// Rays are at most a cell apart at the far edge. On a small grid there is time to put them closer.
constexpr int fewestRaysEachSide = 2048;
constexpr double mostRaysForSkippedLines = 65536.0;

// Lines are fetched this many at a time, so that columns cost no more than rows do.
constexpr int linesAtOnce = 32;

// Most ground is far below the horizon, so samples are first judged this many at a time.
constexpr int samplesAtOnce = 32;

class Wedge {
public:
    Wedge(const HeightTiles& heights, const SolidTops& tops, Viewshed& viewshed, int axis, int sign)
        : m_heights(heights),
          m_tops(tops),
          m_viewshed(viewshed),
          m_axis(axis),
          m_sign(sign),
          m_size(heights.columns(), heights.rows()),
          m_eye(viewshed.layout.toIndex(plan(viewshed.request.eye))),
          m_length(m_size[1 - axis]),
          m_lines(linesAtOnce + 1, std::vector<float>(static_cast<std::size_t>(m_length), std::nanf(""))),
          m_seenInRow(m_axis == 0 ? static_cast<std::size_t>(m_length) : 0)
    {
    }

    void sweep(const Progress& progress)
    {
        // The eye may be off the grid, as on a model that overhangs its edge.
        const double next = (m_sign > 0 ? std::floor(m_eye[m_axis]) : std::ceil(m_eye[m_axis])) + m_sign;
        const double lines = m_size[m_axis];
        const auto first =
            static_cast<int>(m_sign > 0 ? std::clamp(next, 0.0, lines) : std::clamp(next, -1.0, lines - 1.0));
        const int count = std::min(m_sign > 0 ? m_size[m_axis] - first : first + 1, linesInRange());
        if (count <= 0) {
            return;
        }
        const auto skipped = static_cast<int>(std::min(std::abs(next - first), mostRaysForSkippedLines));
        RayFan fan(std::max(skipped + count, fewestRaysEachSide), m_eye[1 - m_axis], m_length);

        for (int done = 0; done < count; done += linesAtOnce) {
            progress.report("Finding what is seen", static_cast<double>(done) / count);
            const int batch = std::min(linesAtOnce, count - done);
            m_westLine = first + m_sign * (m_sign > 0 ? done : done + batch - 1);
            fetch(first + m_sign * (done - 1), batch + 1);
            if (done == 0 && skipped > 0) {
                std::ranges::fill(m_lines.front(), std::nanf(""));
            }

            for (std::size_t slot = 1; slot <= static_cast<std::size_t>(batch); ++slot) {
                const int line = first + m_sign * (done + static_cast<int>(slot) - 1);
                const Strip strip{m_lines[slot - 1], m_lines[slot], static_cast<float>(depthOf(line))};
                judge(line, strip, fan);
                fan.advance(strip);
            }
            markSeen();
        }
    }

private:
    [[nodiscard]] double depthOf(int line) const { return std::max(std::abs(line - m_eye[m_axis]), 1e-9); }

    [[nodiscard]] glm::ivec2 sampleAt(int line, int across) const
    {
        return m_axis == 0 ? glm::ivec2(line, across) : glm::ivec2(across, line);
    }

    [[nodiscard]] double squaredDistance(const glm::ivec2& sample) const
    {
        const glm::dvec2 offset = m_viewshed.layout.steps * (glm::dvec2(sample) - m_eye);
        return glm::dot(offset, offset);
    }

    [[nodiscard]] int linesInRange() const
    {
        const double linesPerMetre = glm::length(glm::transpose(glm::inverse(m_viewshed.layout.steps))[m_axis]);
        return static_cast<int>(std::min(m_viewshed.request.range.value_or(infinity) * linesPerMetre + 1.0, 1e9));
    }

    /// The samples of a line that are within `reach` of the wedge's axis.
    [[nodiscard]] std::pair<int, int> within(double reach) const
    {
        const double eye = m_eye[1 - m_axis];
        return {static_cast<int>(std::clamp<double>(std::ceil(eye - reach), 0.0, m_length)),
                static_cast<int>(std::clamp(std::floor(eye + reach), -1.0, m_length - 1.0))};
    }

    /// A run of one row, as heights over the eye's, less the fall of the Earth's surface.
    void readRun(const glm::ivec2& first, std::span<float> run) const
    {
        m_heights.read(first.x, first.y, run);

        // Along a row, the level of the eye is a parabola.
        const ViewshedRequest& request = m_viewshed.request;
        const glm::dvec2 step = m_viewshed.layout.steps[0];
        const glm::dvec2 start = m_viewshed.layout.steps * (glm::dvec2(first) - m_eye);
        const double level = request.eye.z + request.drop * glm::dot(start, start);
        const double slope = 2.0 * request.drop * glm::dot(start, step);
        const double bend = request.drop * glm::dot(step, step);

        float* heights = run.data();
        const auto count = static_cast<int>(run.size());
#pragma omp simd
        for (int index = 0; index < count; ++index) {
            heights[index] = static_cast<float>(heights[index] - (level + index * (slope + index * bend)));
        }
    }

    void fetch(int firstLine, int count)
    {
        const auto [first, last] = within(depthOf(firstLine) + count + 2.0);
        const auto lineAt = [&](int slot) { return std::clamp(firstLine + m_sign * slot, 0, m_size[m_axis] - 1); };
        if (m_axis == 1) {
            for (int slot = 0; slot < count && first <= last; ++slot) {
                float* line = m_lines[static_cast<std::size_t>(slot)].data();
                readRun({first, lineAt(slot)}, {line + first, line + last + 1});
            }
            return;
        }

        // Lines are columns. They are read as short runs of rows, the way that memory lies, and turned in blocks.
        const int west = std::min(lineAt(0), lineAt(count - 1));
        const auto width = static_cast<std::size_t>(std::abs(lineAt(count - 1) - lineAt(0))) + 1;
        std::array<std::array<float, linesAtOnce + 1>, samplesAtOnce> block{};
        for (int start = first; start <= last; start += samplesAtOnce) {
            const auto rows = static_cast<std::size_t>(std::min(samplesAtOnce, last + 1 - start));
            for (std::size_t row = 0; row < rows; ++row) {
                readRun({west, start + static_cast<int>(row)}, std::span(block[row]).first(width));
            }
            for (int slot = 0; slot < count; ++slot) {
                float* line = m_lines[static_cast<std::size_t>(slot)].data() + start;
                const auto column = static_cast<std::size_t>(lineAt(slot) - west);
                for (std::size_t row = 0; row < rows; ++row) {
                    line[row] = block[row][column];
                }
            }
        }
    }

    void judge(int line, const Strip& strip, const RayFan& fan)
    {
        // With a tenth of a millimetre more, rounding does not hide ground that the eye just grazes.
        const auto target = static_cast<float>(m_viewshed.request.targetHeight + 1e-4);
        const std::optional<double> range = m_viewshed.request.range;
        const auto judgeSample = [&](int across, float over) {
            // No diagonal ends at a sample whose own cell is cut the falling way. They run round it.
            const glm::ivec2 sample = sampleAt(line, across);
            if (fan.sees(strip, across, over, !hasRisingDiagonal(sample)) &&
                (!range || squaredDistance(sample) <= *range * *range)) {
                if (m_axis == 1) {
                    m_viewshed.at(sample) = Sight::Seen;
                } else {
                    m_seenInRow[static_cast<std::size_t>(across)] |= 1U << static_cast<unsigned>(line - m_westLine);
                }
            }
        };

        const auto [first, last] = ownSamples(line);
        for (int start = first; start <= last; start += samplesAtOnce) {
            const int end = std::min(start + samplesAtOnce, last + 1);
            if (!fan.hidesAll(strip, start, end, target)) {
                for (int across = start; across < end; ++across) {
                    judgeSample(across, target);
                }
            }
        }

        for (const SolidTops::Top& top : m_tops.along(m_axis, line)) {
            const glm::ivec2 sample = sampleAt(line, top.across);
            if (first <= top.across && top.across <= last) {
                judgeSample(top.across, target + std::max(top.z - m_heights.at(sample.x, sample.y), 0.0F));
            }
        }
    }

    /// Marking a column as it is judged would miss the cache at every sample, so a batch is marked row by row.
    void markSeen()
    {
        for (std::size_t row = 0; row < m_seenInRow.size(); ++row) {
            for (std::uint32_t& bits = m_seenInRow[row]; bits != 0; bits &= bits - 1) {
                m_viewshed.at({m_westLine + std::countr_zero(bits), static_cast<int>(row)}) = Sight::Seen;
            }
        }
    }

    /// The samples of a line that belong to this wedge and to no other.
    [[nodiscard]] std::pair<int, int> ownSamples(int line) const
    {
        const double depth = depthOf(line);
        const auto isOwn = [&](int across) {
            const double aside = std::abs(across - m_eye[1 - m_axis]);
            return m_axis == 0 ? aside < depth : aside <= depth;
        };

        auto [first, last] = within(depth + 1.0);
        while (first <= last && !isOwn(first)) {
            ++first;
        }
        while (first <= last && !isOwn(last)) {
            --last;
        }
        return {first, last};
    }

    const HeightTiles& m_heights;
    const SolidTops& m_tops;
    Viewshed& m_viewshed;
    int m_axis;
    int m_sign;
    glm::ivec2 m_size;
    glm::dvec2 m_eye;
    int m_length;
    std::vector<std::vector<float>> m_lines;  ///< The line before a batch, then the batch.
    std::vector<std::uint32_t> m_seenInRow;   ///< If lines are columns: a bit for each of the batch, from `m_westLine`.
    int m_westLine = 0;
};

}  // namespace

void sweepWedge(const HeightTiles& heights, const SolidTops& tops, int axis, int sign, Viewshed& viewshed,
                const Progress& progress)
{
    Wedge(heights, tops, viewshed, axis, sign).sweep(progress);
}

}  // namespace fellwalk
