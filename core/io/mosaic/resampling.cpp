#include "core/io/mosaic/resampling.h"

#include "core/io/geo/crs.h"
#include "core/io/grid/grid_survey.h"
#include "core/io/mosaic/mosaic_tile.h"
#include "core/support/text.h"
#include "core/terrain/longitude.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace fellwalk {
namespace {

// Places are projected at every so many samples, and interpolated between. With 30 m cells that is true to 2 cm.
constexpr int projectedEvery = 32;

// For an overview, samples are read and thinned up to these numbers: those of a grid that is far coarser than the
// lattice, which nothing else can stand in for, and those of one that is not, which can be left out.
constexpr std::size_t mostCoarseSamples = std::size_t{1} << 26U;
constexpr std::size_t mostFineSamples = std::size_t{1} << 20U;

constexpr int outlinePointsPerSide = 16;

/// One of the grids, in metres.
struct ScaledPart {
    const GridFile* file = nullptr;
    ScaledGrid scaled;

    [[nodiscard]] double cell() const { return std::sqrt(glm::determinant(scaled.scale.layout.steps)); }
};

/// From one grid's columns and rows to another's. Threads may share it.
class LatticeMap {
public:
    LatticeMap(const GridLayout& from, const std::string& fromCrs, const GridFile& to)
        : m_from(from), m_to(to.onMap.value_or(GridLayout())), m_isDirect(fromCrs == to.crs)
    {
        const Crs target = horizontalPart(parseCrs(to.crs));
        if (!m_isDirect) {
            m_transform = CrsTransform(horizontalPart(parseCrs(fromCrs)), target);
            m_period = periodOf(target);
        }
        m_middle = m_to.toLocal(glm::dvec2(to.source->size()) / 2.0).x;
    }

    [[nodiscard]] bool exists() const { return m_isDirect || m_transform.exists(); }

    /// NaN for a place that the other's CRS does not cover.
    [[nodiscard]] glm::dvec2 operator()(const glm::dvec2& index) const
    {
        if (m_isDirect) {
            return m_to.toIndex(m_from.toLocal(index));
        }
        const std::scoped_lock lock(m_mutex);
        glm::dvec2 place = m_transform(m_from.toLocal(index)).value_or(glm::dvec2(std::nan("")));
        place.x = m_period ? wrapNear(place.x, m_middle, *m_period) : place.x;
        return m_to.toIndex(place);
    }

private:
    GridLayout m_from;
    GridLayout m_to;
    bool m_isDirect;
    CrsTransform m_transform;
    std::optional<double> m_period;
    double m_middle = 0.0;
    mutable std::mutex m_mutex;
};

/// A grid as the lattice sees it.
struct Stratum {
    std::shared_ptr<const SampleSource> heights;
    SampleWindow window;                                 ///< Of the lattice. The grid has nothing outside it.
    std::function<glm::dvec2(const glm::dvec2&)> toOwn;  ///< From the lattice's columns and rows.
    double coarseness = 1.0;                             ///< The lattice's cells along one of its own.
};

/// Where some of the lattice's samples lie in a stratum. The points that are projected are fixed in the lattice, so a
/// sample's place is the same in any window.
class ProjectedWindow {
public:
    ProjectedWindow(const Stratum& stratum, const glm::ivec2& first, const glm::ivec2& last, int level)
        : m_spacing(std::max(projectedEvery, 4 << level)),
          m_first(first / m_spacing),
          m_across(last.x / m_spacing - m_first.x + 2)
    {
        for (int y = m_first.y; y <= last.y / m_spacing + 1; ++y) {
            for (int x = m_first.x; x < m_first.x + m_across; ++x) {
                m_points.push_back(stratum.toOwn(glm::dvec2(x, y) * static_cast<double>(m_spacing)));
            }
        }
    }

    [[nodiscard]] glm::dvec2 at(int column, int row) const
    {
        const int index = (row / m_spacing - m_first.y) * m_across + column / m_spacing - m_first.x;
        const glm::dvec2* south = &m_points[static_cast<std::size_t>(index)];
        const glm::dvec2* north = south + m_across;
        const double eastward = static_cast<double>(column % m_spacing) / m_spacing;
        const double northward = static_cast<double>(row % m_spacing) / m_spacing;
        const auto blend = [&](double southWest, double southEast, double northWest, double northEast) {
            const double below = southWest + (southEast - southWest) * eastward;
            return below + (northWest + (northEast - northWest) * eastward - below) * northward;
        };
        return {blend(south[0].x, south[1].x, north[0].x, north[1].x),
                blend(south[0].y, south[1].y, north[0].y, north[1].y)};
    }

private:
    int m_spacing;
    glm::ivec2 m_first;
    int m_across;
    std::vector<glm::dvec2> m_points;
};

/// The samples of a window that are still voids, and that a stratum covers.
struct WantedSamples {
    std::vector<std::pair<std::size_t, glm::dvec2>> places;  ///< An index in the window, and a place in the stratum.
    Interval columns;
    Interval rows;
};

class ResampledSource final : public SampleSource {
public:
    /// The strata come in the order in which they win.
    ResampledSource(std::vector<Stratum> strata, const glm::ivec2& size) : m_strata(std::move(strata)), m_size(size) {}

    [[nodiscard]] glm::ivec2 size() const override { return m_size; }

    [[nodiscard]] std::vector<SampleWindow> parts() const override
    {
        std::vector<SampleWindow> windows(m_strata.size());
        std::ranges::transform(m_strata, windows.begin(), &Stratum::window);
        return windows;
    }

    [[nodiscard]] std::vector<float> read(const SampleWindow& window) const override
    {
        std::vector<float> heights(samplesIn(window.count), gapSample);
        for (const Stratum& stratum : m_strata) {
            std::ignore = fillFrom(stratum, window, 0, heights);
        }
        return heights;
    }

    /// A fine grid that would be slow to read is left out, if a coarse one shows the ground under it.
    [[nodiscard]] std::optional<std::vector<float>> readOverview(const SampleWindow& window, int level) const override
    {
        std::vector<float> heights(samplesIn(window.count), gapSample);
        bool isLastRead = true;
        for (const Stratum& stratum : m_strata) {
            const std::optional<bool> isRead = fillFrom(stratum, window, level, heights);
            isLastRead = isRead.value_or(isLastRead);
        }
        return isLastRead ? std::optional(std::move(heights)) : std::nullopt;
    }

private:
    [[nodiscard]] WantedSamples wantedFrom(const Stratum& stratum, const SampleWindow& window, int level,
                                           std::span<const float> heights) const
    {
        const glm::ivec2 last = glm::min(window.first + ((window.count - 1) << level), m_size - 1);
        const std::optional<SampleWindow> shared = overlapOf(stratum.window, {window.first, last - window.first + 1});
        if (!shared) {
            return {};
        }

        // A sample stands for the half cell round it, so that grids which abut leave no crack.
        const glm::ivec2 low = shared->first;
        const glm::ivec2 high = shared->first + shared->count - 1;
        const glm::dvec2 end = glm::dvec2(stratum.heights->size()) - 0.5;
        const ProjectedWindow projected(stratum, low, high, level);

        WantedSamples wanted;
        std::size_t index = 0;
        for (int row = 0; row < window.count.y; ++row) {
            const int y = std::min(window.first.y + (row << level), last.y);
            for (int column = 0; column < window.count.x; ++column, ++index) {
                const int x = std::min(window.first.x + (column << level), last.x);
                if (!std::isnan(heights[index]) || x < low.x || x > high.x || y < low.y || y > high.y) {
                    continue;
                }
                if (const glm::dvec2 place = projected.at(x, y);
                    place.x >= -0.5 && place.y >= -0.5 && place.x <= end.x && place.y <= end.y) {
                    wanted.places.emplace_back(index, place);
                    wanted.columns.include(place.x);
                    wanted.rows.include(place.y);
                }
            }
        }
        return wanted;
    }

    /// Returns whether the stratum was quick enough to read, or nothing if it has nothing to give.
    [[nodiscard]] std::optional<bool> fillFrom(const Stratum& stratum, const SampleWindow& window, int level,
                                               std::span<float> heights) const
    {
        const WantedSamples wanted = wantedFrom(stratum, window, level, heights);
        if (wanted.places.empty()) {
            return std::nullopt;
        }

        const int ownLevel = level == 0 ? 0 : std::max(static_cast<int>(level - std::log2(stratum.coarseness)), 0);
        const double step = std::exp2(ownLevel);
        const glm::dvec2 rim(stratum.heights->size() - 1);
        const glm::ivec2 first(glm::clamp({wanted.columns.low, wanted.rows.low}, glm::dvec2(0.0), rim) / step);
        const glm::ivec2 last(
            glm::ceil(glm::clamp({wanted.columns.high, wanted.rows.high}, glm::dvec2(0.0), rim) / step));
        std::optional<std::vector<float>> values =
            readQuickly(stratum, {first << ownLevel, last - first + 1}, ownLevel);
        if (!values) {
            return false;
        }

        const SamplePatch patch{last - first + 1, std::move(*values)};
        for (const auto& [index, place] : wanted.places) {
            const float height = patch.interpolate(place.x / step - first.x, place.y / step - first.y);
            heights[index] = isGap(height) ? heights[index] : height;
        }
        return true;
    }

    [[nodiscard]] static std::optional<std::vector<float>> readQuickly(const Stratum& stratum,
                                                                       const SampleWindow& window, int level)
    {
        if (level == 0) {
            return stratum.heights->read(window);
        }
        if (std::optional<std::vector<float>> values = stratum.heights->readOverview(window, level)) {
            return values;
        }
        const std::size_t samples = samplesIn(glm::min(window.count << level, stratum.heights->size()));
        const bool isQuick = samples <= (stratum.coarseness >= 4.0 ? mostCoarseSamples : mostFineSamples);
        return isQuick ? std::optional(readThinned(*stratum.heights, window, level)) : std::nullopt;
    }

    std::vector<Stratum> m_strata;
    glm::ivec2 m_size;
};

/// In the order in which they win. Those that are all void are left out.
std::vector<ScaledPart> scaleParts(std::span<const GridFile> grids, Import& import)
{
    std::vector<ScaledPart> parts;
    for (const GridFile& grid : grids) {
        Import own{import.path, import.choices, import.progress, {}};
        own.choices.cellSize.reset();
        if (const GridSurvey survey = surveyGrid(grid, own); !survey.summary.range.isEmpty()) {
            parts.push_back({&grid, scaleGrid(grid, survey, own)});
        }

        // What is said of the map is said again of the whole.
        for (std::vector<Remark>* remarks : {&own.report.assumptions, &own.report.warnings}) {
            std::erase_if(*remarks, [](const Remark& remark) {
                return remark.setting != "nodata" && !remark.setting.starts_with("height");
            });
        }
        addRemarks(own.report, import.report);
    }
    if (parts.empty()) {
        import.refuse("every sample is a void, so there is no ground.");
    }

    // Cells within a hundredth or so of each other are the same size.
    std::ranges::reverse(parts);
    std::ranges::stable_sort(parts, {},
                             [](const ScaledPart& part) { return std::round(64.0 * std::log2(part.cell())); });
    return parts;
}

/// Round a grid's samples, and `margin` cells beyond them, in the columns and rows of the finest.
Box extentOn(const GridFile& finest, const GridFile& grid, double margin, const Import& import)
{
    const LatticeMap toFinest(grid.onMap.value_or(GridLayout()), grid.crs, finest);
    const glm::dvec2 cells = glm::dvec2(grid.source->size() - 1) + 2.0 * margin;

    Box extent;
    for (int point = 0; toFinest.exists() && point <= outlinePointsPerSide; ++point) {
        const double along = static_cast<double>(point) / outlinePointsPerSide;
        for (const glm::dvec2& share : {glm::dvec2(along, 0.0), {along, 1.0}, {0.0, along}, {1.0, along}}) {
            if (const glm::dvec2 place = toFinest(share * cells - margin); std::isfinite(place.x + place.y)) {
                extent.include({place, 0.0});
            }
        }
    }
    if (extent.isEmpty()) {
        import.refuse(
            "the CRS of some of its files cannot be converted to that of the finest. If one is wrong, "
            "mend it with gdal_edit, or open the files apart.");
    }
    return extent;
}

/// In the finest grid's columns and rows. Its first sample keeps that grid's diagonals as they are.
SampleWindow latticeOver(std::span<const ScaledPart> parts, const Import& import)
{
    constexpr double rounding = 1e-3;  // cells

    Box extent;
    for (const ScaledPart& part : parts) {
        const Box own = extentOn(*parts.front().file, *part.file, 0.0, import);
        extent.enclose(own);
    }
    const glm::dvec2 low = glm::floor(plan(extent.low) + rounding);
    const glm::dvec2 high = glm::ceil(plan(extent.high) - rounding);
    checkStreamedSize(high - low + 2.0, import);

    glm::ivec2 first(low);
    first.x -= hasRisingDiagonal(first) ? 0 : 1;
    return {first, glm::ivec2(high) - first + 1};
}

Stratum stratumOf(const ScaledPart& part, const ScaledPart& finest, const SampleWindow& lattice, const Import& import)
{
    const glm::dvec2 shift(lattice.first);
    if (&part == &finest) {
        return {part.scaled.heights, {-lattice.first, part.file->source->size()}, [shift](const glm::dvec2& index) {
                    return index + shift;
                }};
    }

    const Box extent = extentOn(*finest.file, *part.file, 1.0, import);
    const glm::dvec2 rim(lattice.count - 1);
    const glm::ivec2 first(glm::clamp(plan(extent.low) - shift, glm::dvec2(0.0), rim));
    const glm::ivec2 last(glm::clamp(glm::ceil(plan(extent.high)) - shift, glm::dvec2(0.0), rim));
    const auto map =
        std::make_shared<LatticeMap>(finest.file->onMap.value_or(GridLayout()), finest.file->crs, *part.file);
    return {part.scaled.heights,
            {first, last - first + 1},
            [map, shift](const glm::dvec2& index) { return (*map)(index + shift); },
            std::max(part.cell() / finest.cell(), 1.0)};
}

void reportResampling(std::span<const ScaledPart> parts, Import& import)
{
    const ScaledPart& finest = parts.front();
    const bool isReprojected =
        std::ranges::any_of(parts, [&](const ScaledPart& part) { return part.file->crs != finest.file->crs; });
    import.assume("Its files lie on " + std::to_string(parts.size()) +
                  " different lattices. The finest, with cells of " + formatRounded(finest.cell(), 2) +
                  " m, keeps its samples. The rest, with cells of up to " + formatRounded(parts.back().cell(), 2) +
                  " m, is " + (isReprojected ? "reprojected and " : "") + "resampled bilinearly to that lattice.");
}

}  // namespace

GridFile resampleTogether(std::span<const GridFile> grids, Import& import)
{
    const std::vector<ScaledPart> parts = scaleParts(grids, import);
    const ScaledPart& finest = parts.front();
    const SampleWindow lattice = latticeOver(parts, import);

    GridFile whole;
    std::vector<Stratum> strata;
    for (const ScaledPart& part : parts) {
        strata.push_back(stratumOf(part, finest, lattice, import));
        whole.reading += part.scaled.reading + part.file->crs + '\n';
    }
    whole.source = std::make_shared<ResampledSource>(std::move(strata), lattice.count);
    whole.format = SampleFormat::heights();
    whole.heightUnit = 1.0;
    whole.mapUnit = finest.file->mapUnit;
    whole.crs = toWkt(horizontalPart(parseCrs(finest.file->crs)).get());
    whole.onMap = finest.file->onMap.value_or(GridLayout());
    whole.onMap->origin = whole.onMap->toLocal(lattice.first);

    import.choices.heightUnit.reset();
    import.choices.heightRange.reset();
    import.choices.nodata = absurdHeight;  // No height is that, and naming a marker turns off the search for others.
    if (parts.size() > 1) {
        reportResampling(parts, import);
    }
    return whole;
}

}  // namespace fellwalk
