#include "core/io/cloud/survey.h"

#include "core/cloud/plan_grid.h"
#include "core/io/base/archive.h"
#include "core/io/base/size_limits.h"
#include "core/io/cloud/las_crs.h"
#include "core/io/cloud/las_records.h"
#include "core/io/cloud/laz_decoder.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <atomic>
#include <set>

namespace fellwalk {
namespace {

void checkPointCount(std::uint64_t count, const Import& import)
{
    if (count > maxCloudPoints) {
        import.refuse(counted(count, "point") + " is over the limit of " + formatCount(maxCloudPoints) +
                      ". Open fewer tiles, or thin the points first.");
    }
}

std::vector<LasFile> readHeaders(std::span<const std::filesystem::path> paths, Import& import)
{
    std::vector<LasFile> files;
    std::set<std::string> formatNames;
    std::uint64_t total = 0;
    for (const std::filesystem::path& path : paths) {
        import.progress.report("Reading headers",
                               static_cast<double>(files.size()) / static_cast<double>(paths.size()));
        import.watch(fileOnDisk(path));
        const LasFile& file = files.emplace_back(readLasHeader(path));
        formatNames.insert(file.formatName());
        total += std::min(file.pointCount, ~total);
    }
    checkPointCount(total, import);
    std::ranges::for_each(files, checkDecodable);

    import.report.fileCount = files.size();
    import.report.format.clear();
    for (const std::string& name : formatNames) {
        import.report.format += (import.report.format.empty() ? "" : ", ") + name;
    }
    return files;
}

void addRecords(std::span<const LasRecord> records, const LasFile& file, PointBlock& block)
{
    // Many files put 8-bit colours in the 16-bit fields. Taken as 16 bits, these would all be black.
    const bool isEightBit = std::ranges::all_of(
        records, [](const LasRecord& record) { return (record.colour.r | record.colour.g | record.colour.b) < 256; });
    const std::uint16_t shift = isEightBit ? 0 : 8;

    for (const LasRecord& record : records) {
        const std::uint8_t kind = record.classification;
        if (!record.isWithheld && kind != point_class::lowNoise && kind != point_class::highNoise) {
            block.add(file.offset + file.scale * glm::dvec3(record.position),
                      {{}, packColour(Rgba(record.colour >> shift, 255)), packIntensity(record.intensity), kind});
        }
    }
}

/// A run of a file, and where its points go.
struct ReadingTask {
    std::size_t file = 0;
    RecordRun run;
    std::size_t firstPoint = 0;
};

std::vector<ReadingTask> tasksFor(std::span<const LasFile> files, const Progress& progress)
{
    std::vector<ReadingTask> tasks;
    std::size_t firstPoint = 0;
    for (std::size_t file = 0; file < files.size(); ++file) {
        progress.report("Reading headers", 1.0);
        for (const RecordRun& run : runsOf(files[file])) {
            tasks.push_back({file, run, firstPoint});
            firstPoint += run.count;
        }
    }
    return tasks;
}

/// Closes the gaps that noise left between the blocks, and gives each to its file.
void gatherBlocks(std::span<const ReadingTask> tasks, std::span<PointBlock> blocks, Survey& survey)
{
    std::size_t kept = 0;
    for (std::size_t task = 0; task < tasks.size(); ++task) {
        PointBlock& block = blocks[task];
        if (block.points.empty()) {
            continue;
        }
        const std::span<CloudPoint> home = std::span(survey.points).subspan(kept, block.points.size());
        if (home.data() != block.points.data()) {
            std::ranges::copy(block.points, home.begin());
        }
        block.points = home;
        kept += home.size();

        SurveyFile& file = survey.files[tasks[task].file];
        file.extent.enclose(block.extent);
        file.blocks.push_back(block);
    }
    survey.points.resize(kept);
}

/// Tiles of one survey say the same, so that is worked out, and any warning given, once.
void findCrsOfEach(std::span<const LasFile> headers, Survey& survey, Import& import)
{
    std::vector<std::size_t> distinct;
    for (std::size_t index = 0; index < headers.size(); ++index) {
        SurveyFile& file = survey.files[index];
        if (file.blocks.empty()) {
            continue;
        }
        const auto alike =
            std::ranges::find_if(distinct, [&](std::size_t other) { return headers[other].crs == headers[index].crs; });
        if (alike != distinct.end()) {
            file.crs = survey.files[*alike].crs;
        } else {
            // What is wrong with a CRS that the user replaces is not worth saying.
            Import aside{import.path, {}, {}, {}};
            file.crs = crsOfCloud(headers[index], file.extent, import.choices.crs.empty() ? import : aside);
            distinct.push_back(index);
        }
    }
}

/// A smooth map of the plane, tabulated over a box. Asking PROJ of each point would take longer than decoding it.
class TabulatedMap {
public:
    TabulatedMap(const SurveyFile& file, ToLocal toLocal)
        : m_low(plan(file.extent.low)), m_step(glm::max(plan(file.extent.size()), smallestSide) / double{cells})
    {
        forEachSample(m_places.size(), [&](const glm::ivec2& node) {
            const std::optional<glm::dvec2> place = toLocal(m_low + m_step * glm::dvec2(node));
            if (!place) {
                throw FileError(file.path, "its points have no place on the terrain's map. Its CRS may be wrong.");
            }
            m_places[node] = *place;
        });
    }

    [[nodiscard]] glm::dvec2 operator()(const glm::dvec2& point) const
    {
        const glm::dvec2 index = (point - m_low) / m_step;
        const glm::ivec2 node(glm::clamp(index, 0.0, cells - 1.0));
        const glm::dvec2 within = index - glm::dvec2(node);
        const auto alongRow = [&](const glm::ivec2& west) {
            return m_places[west] + within.x * (m_places[west + glm::ivec2(1, 0)] - m_places[west]);
        };
        const glm::dvec2 south = alongRow(node);
        return south + within.y * (alongRow(node + glm::ivec2(0, 1)) - south);
    }

private:
    // Over a tile of 10 km, this follows the Earth's curve to a few millimetres.
    static constexpr int cells = 32;
    static constexpr double smallestSide = 1e-6;

    glm::dvec2 m_low;
    glm::dvec2 m_step;
    PlanRaster<glm::dvec2> m_places{glm::ivec2(cells + 1), {}};
};

}  // namespace

Survey readLasSurvey(std::span<const std::filesystem::path> paths, Import& import)
{
    const std::vector<LasFile> headers = readHeaders(paths, import);
    const std::vector<ReadingTask> tasks = tasksFor(headers, import.progress);
    if (tasks.empty()) {
        import.refuse("it holds no points.");
    }
    const std::size_t total = tasks.back().firstPoint + tasks.back().run.count;

    Survey survey{std::vector<CloudPoint>(total), {}};
    std::vector<PointBlock> blocks(tasks.size());
    std::atomic<std::size_t> done = 0;
    parallelFor(tasks.size(), [&](std::size_t index) {
        const ReadingTask& task = tasks[index];
        PointBlock block{std::span(survey.points).subspan(task.firstPoint, 0), {}, {}};
        readRun(headers[task.file], task.run, [&](std::span<const LasRecord> records) {
            const auto share = static_cast<double>(done += records.size()) / static_cast<double>(total);
            import.progress.report("Reading points", share);
            addRecords(records, headers[task.file], block);
        });
        blocks[index] = block;
    });

    for (const LasFile& header : headers) {
        survey.files.push_back({header.path, {}, {}, {}});
    }
    gatherBlocks(tasks, blocks, survey);
    if (survey.points.empty()) {
        import.refuse("all of its points are marked as noise or as withheld.");
    }
    if (survey.points.size() < total) {
        import.assume("Noise and withheld points are left out: " + counted(total - survey.points.size(), "point") +
                      ".");
    }

    findCrsOfEach(headers, survey, import);
    std::erase_if(survey.files, [](const SurveyFile& file) { return file.blocks.empty(); });
    return survey;
}

Survey surveyOfPoints(std::span<const glm::dvec3> points, std::span<const Rgba> colours, const CloudCrs& crs,
                      const Import& import)
{
    checkPointCount(points.size(), import);
    if (points.empty()) {
        import.refuse("it holds no points.");
    }
    Survey survey{std::vector<CloudPoint>(points.size()), {}};
    PointBlock block{std::span(survey.points).first(0), {}, {}};
    for (std::size_t index = 0; index < points.size(); ++index) {
        block.add(points[index], {.colour = colours.empty() ? std::uint16_t{0} : packColour(colours[index])});
    }
    survey.files.push_back({import.path, crs, block.extent, {block}});
    return survey;
}

void placeFile(SurveyFile& file, ToLocal toLocal, double heightUnit, const Progress& progress)
{
    const TabulatedMap map(file, toLocal);
    parallelFor(file.blocks.size(), [&](std::size_t index) {
        progress.report("Placing points", 0.0);
        PointBlock& block = file.blocks[index];
        Box extent;
        for (CloudPoint& point : block.points) {
            const glm::dvec3 own = block.anchor + glm::dvec3(point.position);
            point.position = glm::vec3(map(plan(own)), own.z * heightUnit);
            extent.include(point.position);
        }
        block = {block.points, {}, extent};
    });

    file.extent = {};
    for (const PointBlock& block : file.blocks) {
        file.extent.enclose(block.extent);
    }
    if (!(glm::length(file.extent.low) + glm::length(file.extent.high) < maxCoordinate)) {
        throw FileError(file.path, "its coordinates are beyond all reason.");
    }
}

}  // namespace fellwalk
