#include "core/io/cloud/survey_frame.h"

#include "core/io/geo/frame_transform.h"
#include "core/io/geo/map_units.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Metres. A float holds a point no better than a few centimetres over this, and only a stray point lies so far off.
constexpr double widestSurvey = 1e6;
constexpr double narrowestSurvey = 1e-3;

/// Files that are in the same coordinates.
struct FilesAlike {
    CloudCrs crs;
    std::vector<SurveyFile*> files;
    Box extent;
};

/// The first has a CRS, if any has. Files with none are taken to be in that one.
std::vector<FilesAlike> groupByCrs(Survey& survey, Import& import)
{
    const auto stated =
        std::ranges::find_if(survey.files, [](const SurveyFile& file) { return !file.crs.wkt.empty(); });
    std::vector<FilesAlike> groups{{(stated != survey.files.end() ? *stated : survey.files.front()).crs, {}, {}}};
    std::size_t unstated = 0;
    for (SurveyFile& file : survey.files) {
        if (file.crs.wkt.empty() && stated != survey.files.end()) {
            file.crs = stated->crs;
            ++unstated;
        }
        auto group = std::ranges::find(groups, file.crs, &FilesAlike::crs);
        if (group == groups.end()) {
            group = groups.insert(group, {file.crs, {}, {}});
        }
        group->files.push_back(&file);
        group->extent.enclose(file.extent);
    }

    if (!import.choices.crs.empty()) {
        const std::string chosen = givenCrs(import);
        for (FilesAlike& group : groups) {
            group.crs.wkt = chosen;
        }
    } else if (unstated > 0) {
        import.assume("Tiles with no CRS are taken to be in that of the others: " + counted(unstated, "tile") + ".",
                      "crs");
    }
    return groups;
}

MapUnits unitsOfGroup(const FilesAlike& group, Import& import)
{
    std::size_t count = 0;
    for (const SurveyFile* file : group.files) {
        for (const PointBlock& block : file->blocks) {
            count += block.points.size();
        }
    }
    const double spacing = glm::length(plan(group.extent.size())) / std::sqrt(2.0 * static_cast<double>(count));
    return resolveMapUnits({group.extent, spacing, group.crs.wkt, group.crs.mapUnit, group.crs.heightUnit}, import);
}

/// The same, with nothing said of it.
MapUnits quietUnitsOfGroup(const FilesAlike& group, const Import& import)
{
    Import aside{import.path, import.choices, {}, {}};
    return unitsOfGroup(group, aside);
}

void reportHeights(const MapUnits& units, const Box& extent, Import& import)
{
    reportHeightUnit(units, {extent.low.z * units.heightUnit, extent.high.z * units.heightUnit}, import);
}

Box boundsOfPlaced(const Survey& survey, const Import& import)
{
    Box bounds;
    for (const SurveyFile& file : survey.files) {
        bounds.enclose(file.extent);
    }
    if (glm::length(bounds.size()) > widestSurvey) {
        import.refuse(
            "its points lie over 1,000 km apart, which no one survey does. Leave out the stray points or "
            "tiles, or correct its CRS.");
    }
    return bounds;
}

}  // namespace

Frame placeInOwnFrame(Survey& survey, Import& import)
{
    const std::vector<FilesAlike> groups = groupByCrs(survey, import);
    const FilesAlike& chief = groups.front();
    const MapUnits units = unitsOfGroup(chief, import);
    reportHeights(units, chief.extent, import);
    untieRemarksFromCellSize(import.report);

    Frame frame = units.frame;
    frame.origin = {chief.extent.low.x, chief.extent.low.y};
    std::size_t reprojected = 0;
    for (const FilesAlike& group : groups) {
        const Crs from = horizontalPart(parseCrs(group.crs.wkt));
        const Crs to = horizontalPart(parseCrs(chief.crs.wkt));
        const bool isDirect = !from || !to || group.crs.wkt == chief.crs.wkt || OSRIsSame(from.get(), to.get()) != 0;
        const CrsTransform transform = isDirect ? CrsTransform() : CrsTransform(from, to);
        const auto toLocal = [&](const glm::dvec2& point) -> std::optional<glm::dvec2> {
            const std::optional<glm::dvec2> onMap = isDirect ? point : transform(point);
            return onMap ? std::optional(frame.toLocal({onMap->x, onMap->y})) : std::nullopt;
        };

        const double heightUnit = (&group == &chief ? units : quietUnitsOfGroup(group, import)).heightUnit;
        for (SurveyFile* file : group.files) {
            placeFile(*file, toLocal, heightUnit, import.progress);
        }
        reprojected += isDirect ? 0 : group.files.size();
    }
    if (reprojected > 0) {
        import.assume("Tiles in another CRS are reprojected, with their heights as they are: " +
                      counted(reprojected, "tile") + ".");
    }

    const glm::dvec3 size = boundsOfPlaced(survey, import).size();
    if (std::min(size.x, size.y) < narrowestSurvey) {
        import.refuse("its points lie on one line, so there is no ground.");
    }
    return frame;
}

void placeOnTerrain(Survey& survey, const Terrain& terrain, Import& import)
{
    std::string basis;
    for (FilesAlike& group : groupByCrs(survey, import)) {
        const FrameTransform transform(parseCrs(group.crs.wkt), terrain, import);
        basis = transform.basis();

        // With no CRS of its own it is in the terrain's, and its heights are likeliest in that one's unit too.
        group.crs.wkt = group.crs.wkt.empty() ? terrain.frame.crs : group.crs.wkt;
        const MapUnits units = quietUnitsOfGroup(group, import);
        reportHeights(units, group.extent, import);
        for (SurveyFile* file : group.files) {
            placeFile(*file, transform, units.heightUnit, import.progress);
        }
    }

    Box column = boundsOfPlaced(survey, import);
    column.low.z = -infinity;
    column.high.z = infinity;
    if (!column.overlaps(terrain.surface->bounds())) {
        import.warn(offTerrainSentence(basis));
    }
}

}  // namespace fellwalk
