#include "core/io/grid/grid_survey.h"

#include "core/io/grid/sample_rows.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <mutex>

namespace fellwalk {
namespace {

// Each place that is sampled lies within one block of a file that is tiled as most are, from its north-west corner.
constexpr int sampledSide = 64;

// Three places each way take in the corners, where margins are. More are tried only if those show no relief.
constexpr std::array placesEachWay{3, 9, 33};

// Of the way from the ground that was sampled to a marker. There may be lower ground than any in the sample.
constexpr double believableShareOfGap = 0.25;

constexpr glm::ivec2 surveyBand(8192, 128);

/// A sample and its neighbours to the east and the north.
struct SampledStep {
    glm::ivec2 place{};
    std::array<float, 3> values{};
};

/// What some windows hold, once the declared markers are voids.
struct WindowTally {
    Extremes extremes;
    std::uint64_t voids = 0;
    std::uint64_t absurd = 0;
    std::vector<SampledStep> steps;

    void add(const WindowTally& other)
    {
        extremes.add(other.extremes);
        voids += other.voids;
        absurd += other.absurd;
        steps.insert(steps.end(), other.steps.begin(), other.steps.end());
    }
};

/// Steps are taken at every multiple of `stride`.
WindowTally tallyWindow(const SampleSource& source, const SampleWindow& window, const VoidMarkers& markers,
                        const glm::ivec2& stride, const SampleWindow& withNeighbours)
{
    WindowTally tally;
    SamplePatch patch{withNeighbours.count, source.read(withNeighbours)};
    const glm::ivec2 end = window.first + window.count;
    const glm::ivec2 firstStep = (window.first + stride - 1) / stride * stride - window.first;
    for (int row = firstStep.y; row + 1 < patch.count.y; row += stride.y) {
        for (int column = firstStep.x; column + 1 < patch.count.x; column += stride.x) {
            tally.steps.push_back({window.first + glm::ivec2(column, row),
                                   {patch.at(column, row), patch.at(column + 1, row), patch.at(column, row + 1)}});
        }
    }

    std::vector<float> values;
    for (int row = 0; row < window.count.y; ++row) {
        // A void at either end keeps the window's edge from passing for the grid's.
        values.assign(window.first.x > 0 ? 1 : 0, voidSample);
        for (const float value : patch.row(row).first(static_cast<std::size_t>(window.count.x))) {
            const bool isVoid = std::isnan(value) || markers.marks(value);
            tally.voids += isVoid ? 1U : 0U;
            tally.absurd += isVoid && std::abs(value) >= markers.absurd && !markers.lists(value) ? 1U : 0U;
            values.push_back(isVoid ? voidSample : value);
        }
        values.resize(values.size() + (end.x < source.size().x ? 1 : 0), voidSample);
        tally.extremes.addRow(values, window.first.y + row == 0 || window.first.y + row == source.size().y - 1);
    }
    return tally;
}

WindowTally tallyWindows(const SampleSource& source, const GridSurvey& survey, const Progress& progress)
{
    const glm::ivec2 stride = survey.isComplete ? stepStride(source.size()) : glm::ivec2(4);

    WindowTally whole;
    std::mutex mutex;
    parallelFor(survey.windows.size(), [&](std::size_t index) {
        progress.report("Surveying", static_cast<double>(index) / static_cast<double>(survey.windows.size()));
        const SampleWindow& window = survey.windows[index];
        const glm::ivec2 count = glm::min(window.count + (survey.isComplete ? 1 : 0), source.size() - window.first);
        const WindowTally tally = tallyWindow(source, window, survey.markers, stride, {window.first, count});

        const std::scoped_lock lock(mutex);
        whole.add(tally);
    });
    return whole;
}

/// Summed in the order that `meanStep` uses, so as to round alike.
double meanOfSteps(std::vector<SampledStep> steps, const VoidMarkers& markers)
{
    std::ranges::sort(steps, {}, [](const SampledStep& step) { return std::pair(step.place.y, step.place.x); });
    double sum = 0.0;
    double count = 0.0;
    for (const auto& [place, values] : steps) {
        const double step = std::hypot(double{values[1]} - values[0], double{values[2]} - values[0]);
        if (std::isfinite(step) && std::ranges::none_of(values, [&](float value) { return markers.marks(value); })) {
            sum += step;
            count += 1.0;
        }
    }
    return count > 0.0 ? sum / count : 0.0;
}

/// Spread evenly over one part, or else one in each of some of the parts.
std::vector<SampleWindow> sampledWindows(const std::vector<SampleWindow>& parts, int eachWay)
{
    const int places = eachWay * eachWay;
    std::vector<SampleWindow> windows;
    for (int place = 0; place < places; ++place) {
        const SampleWindow& part =
            parts[static_cast<std::size_t>(place) * (parts.size() - 1) / static_cast<std::size_t>(places - 1)];
        const glm::ivec2 blocks = (part.count + sampledSide - 1) / sampledSide;
        const glm::ivec2 fromNorthWest =
            glm::ivec2(place % eachWay, place / eachWay) * (blocks - 1) / (eachWay - 1) * sampledSide;

        const glm::ivec2 count = glm::min(glm::ivec2(sampledSide), part.count - fromNorthWest);
        const SampleWindow window{part.first + glm::ivec2(fromNorthWest.x, part.count.y - fromNorthWest.y - count.y),
                                  count};
        if (std::ranges::find(windows, window) == windows.end()) {
            windows.push_back(window);
        }
    }
    return windows;
}

GridSurvey surveyWindows(const GridFile& file, std::vector<SampleWindow> windows, bool isComplete, Import& import)
{
    GridSurvey survey{declaredMarkers(file, import.choices), {}, 0.0, std::move(windows), isComplete};
    WindowTally tally = tallyWindows(*file.source, survey, import.progress);
    const auto report = [&](double marker, std::uint64_t count) {
        reportUndeclaredVoids(marker, isComplete ? std::optional(count) : std::nullopt, import);
    };
    if (tally.absurd > 0 && std::abs(file.nodata.value_or(0.0)) < survey.markers.absurd) {
        report(absurdHeight, tally.absurd);
    }

    survey.summary.voids = tally.voids;
    for (const float marker : undeclaredMarkers(file, import.choices, [&] { return tally.extremes; })) {
        const std::uint64_t count = std::ranges::find(tally.extremes.values(), marker, &ValueTally::value)->count;
        survey.markers.values.push_back(marker);
        survey.summary.voids += count;
        report(marker, count);
    }
    for (const ValueTally& extreme : tally.extremes.values()) {
        if (!survey.markers.marks(extreme.value)) {
            survey.summary.range.include(extreme.value);
        }
    }
    survey.meanStep = meanOfSteps(std::move(tally.steps), survey.markers);
    return survey;
}

/// The first band of the grid that holds anything but voids, for ground that lies between all the places sampled.
std::vector<SampleWindow> searchForGround(const GridFile& file, const VoidMarkers& markers, const Progress& progress)
{
    for (const SampleWindow& part : file.source->parts()) {
        for (const SampleWindow& band : windowsOver(part, {part.count.x, surveyBand.y})) {
            progress.report("Looking for ground", static_cast<double>(band.first.y) / file.source->size().y);
            for (const SampleWindow& window : windowsOver(band, surveyBand)) {
                if (std::ranges::any_of(file.source->read(window),
                                        [&](float value) { return !std::isnan(value) && !markers.marks(value); })) {
                    return {window};
                }
            }
        }
    }
    return {};
}

std::optional<glm::ivec2> findSample(const SampleSource& source, std::span<const SampleWindow> windows,
                                     FunctionRef<bool(float)> isWanted)
{
    for (const SampleWindow& window : windows) {
        const std::vector<float> values = source.read(window);
        if (const auto found = std::ranges::find_if(values, isWanted); found != values.end()) {
            const auto index = static_cast<int>(found - values.begin());
            return window.first + glm::ivec2(index % window.count.x, index / window.count.x);
        }
    }
    return std::nullopt;
}

/// A sea looks like a marker to a sample that has missed the coast. This finds, by bisection, a window on the edge of
/// each marker that was guessed, where any ground between it and the rest would show.
std::vector<SampleWindow> edgesOfMarkers(const SampleSource& source, const GridSurvey& survey)
{
    std::vector<SampleWindow> edges;
    for (const float marker : std::span(survey.markers.values).subspan(survey.markers.declared)) {
        std::optional<glm::ivec2> inside =
            findSample(source, survey.windows, [&](float value) { return value == marker; });
        std::optional<glm::ivec2> outside = findSample(
            source, survey.windows, [&](float value) { return !std::isnan(value) && !survey.markers.marks(value); });
        if (!inside || !outside) {
            continue;
        }

        while (glm::length(glm::dvec2(*inside - *outside)) > sampledSide / 4.0) {
            const glm::ivec2 middle = (*inside + *outside) / 2;
            (source.read({middle, {1, 1}}).front() == marker ? inside : outside) = middle;
        }
        const glm::ivec2 first = glm::max(*inside - sampledSide / 2, 0);
        edges.push_back({first, glm::min(glm::ivec2(sampledSide), source.size() - first)});
    }
    return edges;
}

class ScaledSource final : public SampleSource {
public:
    ScaledSource(std::shared_ptr<const SampleSource> samples, const GridSurvey& survey, const GridScale& scale)
        : m_samples(std::move(samples)), m_markers(survey.markers), m_gain(scale.gain), m_base(scale.base)
    {
        const Interval& range = survey.summary.range;
        for (const double marker : std::span(m_markers.values).subspan(m_markers.declared)) {
            const double bound = std::lerp(std::clamp(marker, range.low, range.high), marker, believableShareOfGap);
            (marker < range.low ? m_believable.low : m_believable.high) = bound;
        }
    }

    [[nodiscard]] glm::ivec2 size() const override { return m_samples->size(); }
    [[nodiscard]] std::vector<SampleWindow> parts() const override { return m_samples->parts(); }

    [[nodiscard]] std::vector<float> read(const SampleWindow& window) const override
    {
        return scaled(m_samples->read(window));
    }

    [[nodiscard]] std::optional<std::vector<float>> readOverview(const SampleWindow& window, int level) const override
    {
        std::optional<std::vector<float>> values = m_samples->readOverview(window, level);
        if (!values) {
            return std::nullopt;
        }
        std::ranges::replace_if(
            *values, [&](float value) { return value < m_believable.low || value > m_believable.high; }, voidSample);
        return scaled(std::move(*values));
    }

private:
    [[nodiscard]] std::vector<float> scaled(std::vector<float> values) const
    {
        std::ranges::replace_if(values, [&](float value) { return m_markers.marks(value); }, voidSample);
        applyScale(values, m_gain, m_base);
        return values;
    }

    std::shared_ptr<const SampleSource> m_samples;
    VoidMarkers m_markers;
    double m_gain;
    double m_base;

    /// An overview blends the markers that its maker was not told of with the ground. Outside this, it has done so.
    Interval m_believable{-infinity, infinity};
};

}  // namespace

GridSurvey surveyGrid(const GridFile& file, Import& import)
{
    import.offer({"nodata"});
    const glm::ivec2 size = file.source->size();
    if (samplesIn(size) <= mostSurveyedSamples) {
        return surveyWindows(file, windowsOver({{0, 0}, size}, surveyBand), true, import);
    }

    GridSurvey survey;
    const auto surveyWith = [&, remarks = import.report.assumptions.size()](std::vector<SampleWindow> windows) {
        import.report.assumptions.resize(remarks);
        survey = surveyWindows(file, std::move(windows), false, import);
    };
    const auto surveyWithMore = [&](std::vector<SampleWindow> windows) {
        if (!windows.empty()) {
            windows.insert(windows.end(), survey.windows.begin(), survey.windows.end());
            surveyWith(std::move(windows));
        }
    };

    for (const int eachWay : placesEachWay) {
        surveyWith(sampledWindows(file.source->parts(), eachWay));
        if (survey.summary.range.length() > 0.0) {
            break;
        }
    }
    if (survey.summary.range.isEmpty()) {
        surveyWithMore(searchForGround(file, survey.markers, import.progress));
    }
    surveyWithMore(edgesOfMarkers(*file.source, survey));
    return survey;
}

ScaledGrid scaleGrid(const GridFile& file, const GridSurvey& survey, Import& import)
{
    const Interval& range = survey.summary.range;
    ScaledGrid grid;
    grid.scale = chooseScale({file, file.source->size(), survey.meanStep}, range, import);
    grid.heights = std::make_shared<ScaledSource>(file.source, survey, grid.scale);

    std::array ends{static_cast<float>(range.low), static_cast<float>(range.high)};
    applyScale(ends, grid.scale.gain, grid.scale.base);
    grid.range = {std::ranges::min(ends), std::ranges::max(ends)};

    grid.reading = file.reading + ' ' + formatNumber(grid.scale.gain) + ' ' + formatNumber(grid.scale.base);
    for (const float marker : survey.markers.values) {
        grid.reading += ' ' + std::to_string(marker);
    }
    return grid;
}

}  // namespace fellwalk
