#include "core/io/load.h"

#include "core/io/base/archive.h"
#include "core/io/cloud/cloud_terrain.h"
#include "core/io/file_choice.h"
#include "core/io/formats.h"
#include "core/io/grid/grid_terrain.h"
#include "core/io/grid/open_files.h"
#include "core/io/mesh/readers.h"
#include "core/io/mosaic/numbered_tiles.h"
#include "core/io/mosaic/source_files.h"
#include "core/io/picture/drape.h"
#include "core/io/picture/splat_file.h"
#include "core/support/text.h"
#include "core/terrain/diamond_square.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace fellwalk {
namespace {

// Metres. The same at every detail, so that more detail refines one landscape.
constexpr double randomWidth = 8192.0;

// Gives alpine slopes, nearly all of which a walker can climb.
constexpr double randomReliefPerWidth = 0.11;

Terrain make(const RandomSource& source, Import& import)
{
    const ImportChoices& choices = import.choices;
    const double cells = std::exp2(choices.detail);
    const glm::dvec2 cell = choices.cellSize.value_or(glm::dvec2(randomWidth / cells));
    const double relief = randomReliefPerWidth * cells * std::min(cell.x, cell.y);

    import.report.format = "Random terrain";
    import.offer({"cell-size", "detail", "roughness"});

    Terrain terrain;
    terrain.name = "Random terrain " + std::to_string(source.seed);
    terrain.surface = std::make_shared<Heightfield>(
        diamondSquare({source.seed, choices.detail, choices.roughness, relief}, import.progress),
        GridLayout::northUp(cell));
    return terrain;
}

Terrain make(const FloorSource& /*source*/, Import& import)
{
    import.report.format = "Endless floor";

    Terrain terrain;
    terrain.name = "Endless floor";
    terrain.surface = std::make_shared<Floor>();
    return terrain;
}

Terrain make(const std::filesystem::path& path, Import& import)
{
    import.path = path;
    import.watch(path);
    const Format& format = identify(import);
    import.report.format = format.name;
    import.report.fileCount = 1;

    // Other meshes are read by a child process, which sees only the disk.
    if (format.family == FormatFamily::Mesh && format.read != openObj && format.read != openPly && archiveOf(path)) {
        import.refuse("this kind of model cannot be read inside an archive. Unpack it.");
    }

    const FileStamp stamp(path);
    Terrain terrain = blamingFile(import.path, [&] { return format.read(import); });
    stamp.check();
    terrain.name = toUtf8(path.filename());
    return terrain;
}

/// Such as "tiles", or "NY10.asc and 8 more".
std::string nameOfAll(std::span<const std::filesystem::path> named)
{
    std::filesystem::path first = std::filesystem::absolute(named.front()).lexically_normal();
    first = first.has_filename() ? first : first.parent_path();
    return toUtf8(first.filename()) + (named.size() > 1 ? " and " + formatCount(named.size() - 1) + " more" : "");
}

/// The tiles of an MBTiles file count as one.
std::size_t countFiles(std::span<const std::filesystem::path> files)
{
    std::set<std::filesystem::path> distinct;
    for (const std::filesystem::path& file : files) {
        const std::optional<std::filesystem::path> archive = archiveOf(file);
        distinct.insert(archive && extensionOf(*archive) == ".mbtiles" ? *archive : file);
    }
    return distinct.size();
}

Terrain makeFromFiles(std::span<const std::filesystem::path> files, std::span<const std::filesystem::path> named,
                      Import& import)
{
    std::vector<std::filesystem::path> clouds;
    std::ranges::copy_if(files, std::back_inserter(clouds), isLasFile);
    if (!clouds.empty()) {
        const std::vector<FileStamp> stamps(clouds.begin(), clouds.end());
        Terrain terrain = openLasFiles(clouds, import);
        std::ranges::for_each(stamps, &FileStamp::check);
        terrain.name = nameOfAll(named);
        reportPassedOver(files, clouds, import);
        return terrain;
    }

    const Mosaic chosen = chooseFiles(files, named, import);
    Terrain terrain;
    if (chosen.grid.source) {
        import.report.fileCount = countFiles(chosen.files);
        terrain = terrainFromGridFile(chosen.grid, import);
        terrain.name = nameOfAll(named);
    } else {
        terrain = make(chosen.files.front(), import);
    }
    reportPassedOver(files, chosen.files, import);
    return terrain;
}

Terrain makeFromAny(const Source& source, const MoreFiles& moreFiles, Import& import)
{
    const auto* first = std::get_if<std::filesystem::path>(&source);
    if (first == nullptr || (moreFiles.empty() && !holdsFiles(*first))) {
        return std::visit([&](const auto& kind) { return make(kind, import); }, source);
    }

    std::vector<std::filesystem::path> named{*first};
    named.insert(named.end(), moreFiles.begin(), moreFiles.end());
    const std::vector<std::filesystem::path> files = listSourceFiles(named, import.progress);
    import.path = *first;
    return blamingFile(import.path, [&] { return makeFromFiles(files, named, import); });
}

/// The picture that a path names, or those in the folder or archive that it names.
std::vector<std::filesystem::path> drapePicturesAt(const std::filesystem::path& path, const Progress& progress)
{
    if (!holdsFiles(path)) {
        checkIsPicture(path);
        return {path};
    }

    const std::vector<std::string_view> kinds =
        split(".tif .tiff .png .jpg .jpeg .jp2 .webp .img .bmp .gif .tga .exr", ' ');
    std::vector<std::filesystem::path> files = listSourceFiles({&path, 1}, progress);
    std::erase_if(files,
                  [&](const std::filesystem::path& file) { return std::ranges::count(kinds, extensionOf(file)) == 0; });
    if (files.empty()) {
        throw FileError(path, "it holds no picture that Fellwalk can drape, such as a GeoTIFF, PNG or JPEG.");
    }
    return files;
}

void addDrape(Terrain& terrain, Import& import)
{
    import.offer({"drape"});
    if (import.choices.drape.empty()) {
        return;
    }
    const std::filesystem::path named = pathFromUtf8(import.choices.drape);
    terrain.drape = blamingFile(named, [&] {
        const std::vector<std::filesystem::path> pictures = drapePicturesAt(named, import.progress);
        const std::vector<PictureTile> tiles = pictureTilesLike(named, "drape", import);
        return tiles.empty() ? readDrape(terrain, pictures, import) : readTiledDrape(terrain, tiles, import);
    });
}

void addSplat(Terrain& terrain, Import& import)
{
    import.offer({"splat"});
    const SplatChoices& splat = import.choices.splat;
    if (splat.image.empty()) {
        return;
    }
    for (const std::string& path :
         {splat.image, splat.redTexture, splat.greenTexture, splat.blueTexture, splat.fourthTexture}) {
        if (!path.empty()) {
            checkIsPicture(pathFromUtf8(path));
        }
    }
    import.offer({"splat-red", "splat-green", "splat-blue", "splat-fourth", "splat-red-texture", "splat-green-texture",
                  "splat-blue-texture", "splat-fourth-texture", "splat-tile", "splat-show"});
    const std::filesystem::path named = pathFromUtf8(splat.image);
    terrain.splat =
        blamingFile(named, [&] { return readSplat(terrain, import, pictureTilesLike(named, "splat", import)); });
}

std::string titleOf(FormatFamily family)
{
    switch (family) {
    case FormatFamily::Elevation:
        return "Elevation models";
    case FormatFamily::Heightmap:
        return "Heightmaps";
    case FormatFamily::Mesh:
        return "Meshes";
    case FormatFamily::Points:
        break;
    }
    return "Point clouds and lists";
}

LoadedTerrain makeWithDrape(const Source& source, const MoreFiles& moreFiles, Import import)
{
    const ImportChoices choices = import.choices;
    Terrain terrain = makeFromAny(source, moreFiles, import);
    if (!terrain.surface->isEndless()) {
        import.choices = choices;
        addDrape(terrain, import);
        addSplat(terrain, import);
    }
    import.progress.report("Done", 1.0);
    return {std::make_shared<Terrain>(std::move(terrain)), std::move(import.report)};
}

}  // namespace

LoadedTerrain loadTerrain(const Source& source, const ImportChoices& choices, const Progress& progress,
                          const MoreFiles& moreFiles)
{
    return makeWithDrape(source, moreFiles, {{}, choices, progress, {}});
}

LoadedTerrain previewTerrain(const Source& source, const ImportChoices& choices, const Progress& progress,
                             const MoreFiles& moreFiles)
{
    Import import{{}, choices, progress, {}};
    import.mayPreview = true;
    return makeWithDrape(source, moreFiles, std::move(import));
}

std::vector<FileKind> terrainFileKinds()
{
    std::vector<FileKind> kinds;
    for (const Format& format : formats()) {
        if (kinds.empty() || kinds.back().title != titleOf(format.family)) {
            kinds.push_back({titleOf(format.family), {}});
        }
        for (const std::string_view extension : split(format.extensions, ' ')) {
            if (std::ranges::count(kinds.back().extensions, extension) == 0) {
                kinds.back().extensions.emplace_back(extension);
            }
        }
    }
    kinds.push_back({"Archives and web tiles", {"zip", "gz", "mbtiles"}});
    return kinds;
}

}  // namespace fellwalk
