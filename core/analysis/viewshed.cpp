#include "core/analysis/viewshed.h"

#include "core/analysis/top_grid.h"
#include "core/support/parallel.h"

#include <algorithm>
#include <cmath>

// The grid is split into four wedges round the eye. Each is swept outward, a line of samples at a time, by a fan of
// rays that remember the steepest ground they have crossed. A sample is seen if it rises over that horizon, read
// between the two rays beside it.

namespace fellwalk {
namespace {

// Rays are at most a cell apart at the far edge. On a small grid there is time to put them closer.
constexpr int fewestRaysEachSide = 2048;

// Lines are fetched this many at a time, so that columns cost no more than rows do.
constexpr int linesAtOnce = 32;

// Finite, so that it can be blended.
constexpr float openHorizon = -1e30F;

/// A fan of rays that lean from 45 degrees on one side of a wedge's axis to 45 degrees on the other. "Depth" is in
/// cells along that axis, and "across" is the index of a sample in a line.
class Fan {
public:
    Fan(int raysEachSide, double eyeAcross, int lineLength)
        : m_eachSide(raysEachSide),
          m_eyeAcross(static_cast<float>(eyeAcross)),
          m_last(static_cast<float>(lineLength - 1)),
          m_horizon(2 * static_cast<std::size_t>(raysEachSide) + 2, openHorizon)
    {
    }

    /// The rise for each cell of depth that hides what is at a lean of -1 to 1.
    [[nodiscard]] float horizon(float lean) const
    {
        const float place = std::max(0.0F, (lean + 1.0F) * static_cast<float>(m_eachSide));
        const auto ray = static_cast<std::size_t>(place);
        return m_horizon[ray] + (place - static_cast<float>(ray)) * (m_horizon[ray + 1] - m_horizon[ray]);
    }

    /// Takes the rays over `line`, and over the grid lines that join it to the line `before`. A void changes nothing.
    void advance(float depth, std::span<const float> before, std::span<const float> line)
    {
        const float perRay = 1.0F / static_cast<float>(m_eachSide);
        const float perDepth = 1.0F / depth;
        const int firstRay = rayAt(-m_eyeAcross * perDepth) - 1;
        const int lastRay = rayAt((m_last - m_eyeAcross) * perDepth) + 1;

        for (int ray = std::max(firstRay, 0); ray <= std::min(lastRay, 2 * m_eachSide); ++ray) {
            const float lean = static_cast<float>(ray - m_eachSide) * perRay;
            const float across = std::clamp(m_eyeAcross + lean * depth, 0.0F, m_last);
            const int left = static_cast<int>(std::min(across, m_last - 1.0F));
            const float share = across - static_cast<float>(left);
            const auto index = static_cast<std::size_t>(left);

            float& horizon = m_horizon[static_cast<std::size_t>(ray)];
            horizon = std::max(horizon, (line[index] + share * (line[index + 1] - line[index])) * perDepth);

            const float past = lean > 0.0F ? share : 1.0F - share;
            if (past < std::abs(lean) * std::min(depth - 1e-3F, 1.0F)) {
                const float back = past / std::abs(lean);
                const std::size_t joint = lean > 0.0F ? index : index + 1;
                horizon = std::max(horizon, (line[joint] + back * (before[joint] - line[joint])) / (depth - back));
            }
        }
    }

private:
    [[nodiscard]] int rayAt(float lean) const
    {
        return static_cast<int>((std::clamp(lean, -1.0F, 1.0F) + 1.0F) * static_cast<float>(m_eachSide));
    }

    int m_eachSide;
    float m_eyeAcross;
    float m_last;
    std::vector<float> m_horizon;
};

class Wedge {
public:
    /// `axis` is 0 to sweep along the rows and 1 along the columns, and `sign` is the way to go: 1 or -1.
    Wedge(const HeightTiles& heights, Viewshed& viewshed, int axis, int sign)
        : m_heights(heights),
          m_viewshed(viewshed),
          m_axis(axis),
          m_sign(sign),
          m_size(heights.columns(), heights.rows()),
          m_eye(viewshed.layout.toIndex(plan(viewshed.request.eye))),
          m_length(m_size[1 - axis]),
          m_lines(linesAtOnce + 1, std::vector<float>(static_cast<std::size_t>(m_length), std::nanf("")))
    {
    }

    void sweep(const Progress& progress)
    {
        const int first = static_cast<int>(m_sign > 0 ? std::floor(m_eye[m_axis]) : std::ceil(m_eye[m_axis])) + m_sign;
        const int count = std::min(m_sign > 0 ? m_size[m_axis] - first : first + 1, linesInRange());
        Fan fan(std::max(count, fewestRaysEachSide), m_eye[1 - m_axis], m_length);

        for (int done = 0; done < count; done += linesAtOnce) {
            progress.report("Finding what is seen", static_cast<double>(done) / count);
            const int batch = std::min(linesAtOnce, count - done);
            fetch(first + m_sign * (done - 1), batch + 1);

            for (std::size_t slot = 1; slot <= static_cast<std::size_t>(batch); ++slot) {
                const int line = first + m_sign * (done + static_cast<int>(slot) - 1);
                judge(line, m_lines[slot], fan);
                fan.advance(static_cast<float>(depthOf(line)), m_lines[slot - 1], m_lines[slot]);
            }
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
        return {static_cast<int>(std::max(std::ceil(eye - reach), 0.0)),
                static_cast<int>(std::min(std::floor(eye + reach), m_length - 1.0))};
    }

    /// Reads heights over the eye's, less the fall of the Earth's surface.
    void fetch(int firstLine, int count)
    {
        const ViewshedRequest& request = m_viewshed.request;
        const auto read = [&](int slot, int across) {
            const glm::ivec2 sample = sampleAt(std::clamp(firstLine + m_sign * slot, 0, m_size[m_axis] - 1), across);
            const double height =
                m_heights.at(sample.x, sample.y) - request.eye.z - request.drop * squaredDistance(sample);
            m_lines[static_cast<std::size_t>(slot)][static_cast<std::size_t>(across)] = static_cast<float>(height);
        };

        // The inner loop runs along a row, the way that memory does.
        const auto [first, last] = within(depthOf(firstLine) + count + 2.0);
        if (m_axis == 0) {
            for (int across = first; across <= last; ++across) {
                for (int slot = 0; slot < count; ++slot) {
                    read(slot, across);
                }
            }
        } else {
            for (int slot = 0; slot < count; ++slot) {
                for (int across = first; across <= last; ++across) {
                    read(slot, across);
                }
            }
        }
    }

    void judge(int line, std::span<const float> heights, const Fan& fan)
    {
        const double range = m_viewshed.request.range.value_or(infinity);
        const auto perDepth = static_cast<float>(1.0 / depthOf(line));
        const auto eyeAcross = m_eye[1 - m_axis];

        // A tenth of a millimetre, so that rounding does not hide ground that the eye just grazes.
        const auto target = static_cast<float>(m_viewshed.request.targetHeight + 1e-4);

        const auto [first, last] = within(depthOf(line) + 1.0);
        for (int across = first; across <= last; ++across) {
            const double aside = std::abs(across - eyeAcross);
            const bool isMine = m_axis == 0 ? aside < depthOf(line) : aside <= depthOf(line);
            const float lean = std::clamp(static_cast<float>(across - eyeAcross) * perDepth, -1.0F, 1.0F);
            const glm::ivec2 sample = sampleAt(line, across);

            if (isMine && (heights[static_cast<std::size_t>(across)] + target) * perDepth >= fan.horizon(lean) &&
                squaredDistance(sample) <= range * range) {
                m_viewshed.at(sample) = Sight::Seen;
            }
        }
    }

    const HeightTiles& m_heights;
    Viewshed& m_viewshed;
    int m_axis;
    int m_sign;
    glm::ivec2 m_size;
    glm::dvec2 m_eye;
    int m_length;
    std::vector<std::vector<float>> m_lines;  ///< The line before a batch, then the batch.
};

Viewshed sweepGrid(const HeightTiles& heights, const GridLayout& layout, const ViewshedRequest& request,
                   const Progress& progress)
{
    const auto columns = static_cast<std::size_t>(heights.columns());
    const auto rows = static_cast<std::size_t>(heights.rows());
    Viewshed viewshed{request, layout, heights.columns(), heights.rows(), std::vector<Sight>(columns * rows)};

    parallelFor(rows, [&](std::size_t row) {
        std::vector<float> line(columns);
        heights.read(0, static_cast<int>(row), line);
        std::ranges::transform(line, &viewshed.samples[row * columns],
                               [](float height) { return std::isnan(height) ? Sight::NoGround : Sight::Hidden; });
    });

    parallelFor(4, [&](std::size_t wedge) {
        Wedge(heights, viewshed, static_cast<int>(wedge / 2), wedge % 2 == 0 ? 1 : -1).sweep(progress);
    });

    // The sample right under the eye is in no wedge.
    const glm::dvec2 eye = layout.toIndex(plan(request.eye));
    const glm::ivec2 nearest =
        glm::clamp(glm::ivec2(glm::round(eye)), {0, 0}, {heights.columns() - 1, heights.rows() - 1});
    if (glm::distance(eye, glm::dvec2(nearest)) < 1e-3 && viewshed.at(nearest) == Sight::Hidden) {
        viewshed.at(nearest) = Sight::Seen;
    }
    return viewshed;
}

}  // namespace

Viewshed computeViewshed(const Terrain& terrain, const ViewshedRequest& request, const Progress& progress)
{
    if (const Heightfield* grid = terrain.grid()) {
        return sweepGrid(grid->heights(), grid->layout(), request, progress);
    }
    const Heightfield top = topSurfaceGrid(*terrain.mesh(), progress);
    return sweepGrid(top.heights(), top.layout(), request, progress);
}

}  // namespace fellwalk
