#include "core/io/export/ground_export.h"

#include "core/io/base/import.h"
#include "core/io/base/output_file.h"
#include "core/io/base/size_limits.h"
#include "core/io/export/export_grid.h"
#include "core/io/export/export_mesh.h"
#include "core/io/export/heightmap_files.h"
#include "core/io/export/mesh_files.h"
#include "core/support/text.h"
#include "core/world/layered_surface.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

std::string cornersText(const Box& box, const Frame& frame)
{
    const int decimals = frame.isInDegrees ? 6 : 2;
    const MapPoint low = frame.toMap(plan(box.low));
    const MapPoint high = frame.toMap(plan(box.high));
    return formatRounded(low.x, decimals) + "," + formatRounded(low.y, decimals) + "," +
           formatRounded(high.x, decimals) + "," + formatRounded(high.y, decimals);
}

const Surface& withoutSolids(const Surface& surface)
{
    const auto* layered = dynamic_cast<const LayeredSurface*>(&surface);
    return layered != nullptr ? layered->base() : surface;
}

/// One export, from the request to the file.
class GroundWriter {
public:
    GroundWriter(const World& world, const GroundExport& request, const std::filesystem::path& path,
                 const Progress& progress)
        : m_terrain(*world.terrain()),
          m_bare(withoutSolids(*world.surface())),
          m_ground(request.isBare ? m_bare : *world.surface()),
          m_request(request),
          m_path(path),
          m_progress(progress)
    {
        if (request.bounds) {
            m_area = request.bounds->inLocalMetres(m_terrain.frame);
        } else if (m_ground.isEndless()) {
            throw FileError(path, "the endless floor has no edges. Give the part to export, with --bounds.");
        }
    }

    ExportedGround writeHeightmap(GroundFormat format)
    {
        const ExportGrid grid = planGrid();
        const HeightTiles heights = sampleGround(m_ground, grid, m_progress);
        const HeightSummary summary = summaryOf(heights);
        if (summary.range.isEmpty()) {
            refuseEmptyArea();
        }

        const std::optional<Interval> levels = grid.own ? m_terrain.levelRange : std::nullopt;
        const bool isInMetres = format == GroundFormat::GeoTiff;
        const Interval range = isInMetres ? Interval{0.0, 1.0} : levelRangeFor(summary.range, levels);
        if (summary.voids > 0 && !isInMetres) {
            m_result.warnings.push_back("There is no ground at " + counted(summary.voids, "sample") +
                                        ". This format has no voids, so they are black.");
        }
        if (levels == range && !floatsHoldLevels(summary.range, range)) {
            m_result.warnings.emplace_back(
                "Its heights lie so far from zero for their range that some values may be one or two off. "
                "To keep them, open it with --height-range=0,65535.");
        }

        fellwalk::writeHeightmap({heights, grid.layout, m_terrain.frame, range}, format, m_path, m_progress);
        m_result.format = format;
        m_result.samples = grid.size;
        m_result.scale = {grid.layout.cellSize(), range};
        return m_result;
    }

    ExportedGround writeMesh(GroundFormat format, std::span<const std::filesystem::path> inputs)
    {
        TriangleMesh triangles = makeTriangles();
        if (triangles.faces.empty()) {
            refuseEmptyArea();
        }
        m_result.format = format;
        m_result.triangles = triangles.faces.size();

        const bool isSmooth = m_request.samples || (m_ground.lattice() != nullptr && !hasSolids());
        ExportMesh mesh = withNormals(triangles, isSmooth ? Creases::Smoothed : Creases::Kept, m_progress);
        triangles = {};
        if (format != GroundFormat::Stl && m_terrain.drape) {
            paintWithDrape(mesh, *m_terrain.drape, m_progress);
        }
        if (format != GroundFormat::Stl && m_terrain.appearance && !m_terrain.drape) {
            m_result.warnings.emplace_back(
                "The mesh's own colours and textures are left out. Only a drape is carried.");
        }
        place(mesh);

        if (format == GroundFormat::Glb) {
            writeGlb(mesh, m_path, m_progress);
        } else if (format == GroundFormat::Obj) {
            writeObj(mesh, m_path, inputs, m_progress);
        } else {
            writeStl(mesh, m_path, m_progress);
        }
        return m_result;
    }

private:
    [[nodiscard]] bool hasSolids() const { return &m_ground != &m_bare; }

    [[noreturn]] void refuseEmptyArea() const
    {
        throw FileError(m_path, "there is too little ground within those bounds. The terrain's are " +
                                    cornersText(m_bare.bounds(), m_terrain.frame) + ".");
    }

    void checkSize(const glm::dvec2& size) const
    {
        if (std::min(size.x, size.y) < 2.0) {
            refuseEmptyArea();
        }
        if (size.x * size.y > static_cast<double>(maxExportedSamples) || std::max(size.x, size.y) > maxGridSide) {
            throw FileError(m_path, formatNumber(size.x) + " by " + formatNumber(size.y) +
                                        " samples are too many, as the most is 16,385 by 16,385. Give smaller "
                                        "--bounds, or --samples such as 4097x4097.");
        }
    }

    [[nodiscard]] ExportGrid planGrid() const
    {
        if (m_area && !m_area->overlaps(m_bare.bounds())) {
            refuseEmptyArea();
        }
        const ExportGrid grid = planExportGrid(m_bare, m_area, m_request.samples);
        checkSize(grid.size);
        return grid;
    }

    /// What is left of the error once the file's floats have had their share.
    [[nodiscard]] std::optional<double> errorLeft(const Box& bounds) const
    {
        const double farthest = std::max(glm::length(bounds.size()), std::max(-bounds.low.z, bounds.high.z));
        const double rounding = farthest * std::numeric_limits<float>::epsilon();
        return m_request.maxError ? std::optional(std::max(*m_request.maxError - rounding, 0.0)) : std::nullopt;
    }

    TriangleMesh meshOf(const Surface& surface, const ExportGrid& grid) const
    {
        checkSize(grid.size);
        const HeightTiles heights = sampleGround(surface, grid, m_progress);
        const Interval range = summaryOf(heights).range;
        if (range.isEmpty()) {
            return {};
        }
        const Box bounds{{0.0, 0.0, range.low}, {grid.layout.cellSize() * glm::dvec2(grid.size), range.high}};
        return meshOfGrid(heights, grid.layout, errorLeft(bounds), maxTriangles, m_progress);
    }

    TriangleMesh makeTriangles()
    try {
        if (m_request.samples) {
            const ExportGrid grid = planGrid();
            if (m_request.maxError && !grid.own) {
                m_result.warnings.emplace_back("Its error is measured from the new samples, and not from the terrain.");
            }
            return meshOf(m_ground, grid);
        }

        TriangleMesh mesh;
        const Box area = m_area.value_or(m_ground.bounds());
        if (const HeightLattice* lattice = m_ground.lattice()) {
            const SampleWindow window = lattice->windowUnder(area);
            const GridLayout layout{lattice->layout().toLocal(window.first), lattice->layout().steps};
            mesh = meshOf(m_bare, {layout, window.count, window});
            if (m_area) {
                mesh = cropped(mesh, area, m_progress);
            }
        }
        if (m_ground.lattice() == nullptr || hasSolids()) {
            TriangleMesh rest = trianglesOffLattice(
                m_ground, area, maxTriangles - std::min(mesh.faces.size(), maxTriangles), m_progress);
            if (m_request.maxError && !rest.faces.empty()) {
                decimate(rest, errorLeft(boundsOf(rest.vertices)).value_or(0.0), m_progress);
            }
            append(mesh, rest);
        }
        return mesh;
    } catch (const std::length_error&) {
        throw FileError(m_path, "it would have more than " + formatCount(maxTriangles) +
                                    " triangles. Give a larger --max-error, smaller --bounds, or --samples.");
    }

    /// A mesh is in metres, so only a map that is in metres can keep its coordinates.
    void place(ExportMesh& mesh)
    {
        const Frame& frame = m_terrain.frame;
        if (frame.metresPerUnit == glm::dvec2(1.0) && !m_request.isAtOrigin) {
            mesh.shift = {frame.origin.x, frame.origin.y, 0.0};
            return;
        }
        mesh.shift = m_request.isAtOrigin ? glm::dvec3(-plan(mesh.bounds.centre()), 0.0) : glm::dvec3(0.0);
        m_result.origin = frame.toMap(-plan(mesh.shift));
        if (!m_request.isAtOrigin) {
            m_result.warnings.push_back(
                "The terrain's coordinates are not true metres, so the mesh's are metres from " +
                formatRounded(frame.origin.x, 8) + "," + formatRounded(frame.origin.y, 8) + ".");
        }
    }

    const Terrain& m_terrain;
    const Surface& m_bare;
    const Surface& m_ground;
    const GroundExport& m_request;
    const std::filesystem::path& m_path;
    const Progress& m_progress;
    std::optional<Box> m_area;  ///< In local metres.
    ExportedGround m_result;
};

}  // namespace

std::optional<GroundFormat> groundFormatOf(const std::filesystem::path& path)
{
    using enum GroundFormat;
    using Row = std::pair<std::string_view, GroundFormat>;
    constexpr auto formats = std::to_array<Row>({{".tif", GeoTiff},
                                                 {".tiff", GeoTiff},
                                                 {".png", Png},
                                                 {".r16", R16},
                                                 {".raw", R16},
                                                 {".exr", Exr},
                                                 {".glb", Glb},
                                                 {".obj", Obj},
                                                 {".stl", Stl}});
    const auto row = std::ranges::find(formats, extensionOf(path), &Row::first);
    return row != formats.end() ? std::optional(row->second) : std::nullopt;
}

std::optional<MapBounds> parseMapBounds(std::string_view text)
{
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ',')) {
        numbers.push_back(parseNumber(piece).value_or(infinity));
    }
    const auto isSound = [](double number) { return std::abs(number) < maxCoordinate; };
    if (numbers.size() != 4 || !std::ranges::all_of(numbers, isSound) || numbers[0] == numbers[2] ||
        numbers[1] == numbers[3]) {
        return std::nullopt;
    }
    const auto [west, east] = std::minmax(numbers[0], numbers[2]);
    const auto [south, north] = std::minmax(numbers[1], numbers[3]);
    return MapBounds{{west, south}, {east, north}};
}

std::optional<glm::ivec2> parseSamples(std::string_view text)
{
    const std::string lower = lowerCase(text);
    const std::vector<std::string_view> sides = split(lower, 'x');
    const glm::dvec2 size(parseNumber(sides.front()).value_or(0.0), parseNumber(sides.back()).value_or(0.0));
    const bool isValid = sides.size() == 2 && size == glm::clamp(glm::floor(size), 2.0, 1e9);
    return isValid ? std::optional(glm::ivec2(size)) : std::nullopt;
}

ExportedGround exportGround(const World& world, const GroundExport& request, const std::filesystem::path& path,
                            std::span<const std::filesystem::path> inputs, const Progress& progress)
{
    const std::optional<GroundFormat> format = groundFormatOf(path);
    if (!format) {
        throw FileError(path, "the ground can be saved as .tif, .png, .r16, .exr, .glb, .obj or .stl.");
    }
    refuseToOverwrite(path, inputs);

    GroundWriter writer(world, request, path, progress);
    return isMesh(*format) ? writer.writeMesh(*format, inputs) : writer.writeHeightmap(*format);
}

}  // namespace fellwalk
