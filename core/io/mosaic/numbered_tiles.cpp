#include "core/io/mosaic/numbered_tiles.h"

#include "core/io/base/archive.h"
#include "core/io/base/input_file.h"
#include "core/io/base/pattern.h"
#include "core/io/geo/crs.h"
#include "core/io/grid/open_files.h"
#include "core/io/mosaic/seams.h"
#include "core/io/mosaic/tile_set.h"
#include "core/support/text.h"

#include <algorithm>
#include <map>
#include <numbers>

namespace fellwalk {
namespace {

constexpr double webMercatorWidth = 2.0 * std::numbers::pi * 6'378'137.0;
constexpr int deepestWebZoom = 24;

// Some may be blank, and show no encoding.
constexpr std::size_t webTilesTried = 5;

// Web tiles are taken to be numbered from the south only if their edges fit this many times better that way.
constexpr double leadOfTms = 4.0;

struct NumberedFile {
    std::filesystem::path path;
    glm::ivec2 index{};
};

using NumberedFiles = std::vector<NumberedFile>;

/// By zoom, and then by name.
std::map<std::pair<int, std::string>, NumberedFiles> setsAmong(
    std::span<const std::filesystem::path> files, std::optional<TileNumber> (*numberOf)(const std::filesystem::path&))
{
    std::map<std::pair<int, std::string>, NumberedFiles> sets;
    for (const std::filesystem::path& file : files) {
        if (const std::optional<TileNumber> number = numberOf(file)) {
            sets[{number->zoom, number->set}].push_back({file, number->index});
        }
    }
    return sets;
}

Mosaic mosaicOfNumbered(GridFile grid, const NumberedFiles& files)
{
    Mosaic mosaic{std::move(grid), {}};
    std::ranges::transform(files, std::back_inserter(mosaic.files), &NumberedFile::path);
    return mosaic;
}

/// The first that shows an encoding, or else the last that was tried.
MosaicTile findEncodedTile(const NumberedFiles& files, const Import& import, const TileOpener& open)
{
    MosaicTile tile;
    for (std::size_t tried = 0; tried < webTilesTried && tile.grid.encoding == Encoding::Grey; ++tried) {
        const std::size_t index = (files.size() / 2 + tried * files.size() / webTilesTried) % files.size();
        tile = openTile(files[index].path, import.choices, import.progress, open);
    }
    return tile;
}

/// Each is taken to be like `model`, and is not opened until it is read.
std::vector<MosaicTile> tilesLike(const MosaicTile& model, const NumberedFiles& files, const Import& import,
                                  const TileOpener& open)
{
    auto choices = std::make_shared<ImportChoices>(import.choices);
    choices->encoding = model.grid.encoding;
    const auto kept = std::make_shared<OpenFiles>(import.choices);

    std::vector<MosaicTile> tiles(files.size(), model);
    forEachTile(files.size(), import.progress, [&](std::size_t index) {
        const std::filesystem::path& path = files[index].path;
        const auto read = [path, choices, open](const Progress& progress) {
            return openTile(path, *choices, progress, open).grid.source->readAll(progress);
        };
        tiles[index].path = path;
        tiles[index].report.files = {fileOnDisk(path)};
        tiles[index].grid.source = wholeFileSource(path, model.grid.source->size(), read, kept);
    });
    return tiles;
}

std::vector<LatticeTile> byIndex(std::span<const MosaicTile> tiles, const NumberedFiles& files)
{
    std::vector<LatticeTile> indexed;
    indexed.reserve(tiles.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        indexed.push_back({tiles[index].grid, files[index].index});
    }
    return indexed;
}

/// `tiles` come with their column and row in place of their first sample. Rows count northward.
GridFile placeWebTiles(std::vector<LatticeTile> tiles, int zoom, const Import& import)
{
    const int around = 1 << zoom;
    const auto isEastern = [&](const LatticeTile& tile) { return tile.first.x == around - 1; };
    const auto isInMiddle = [&](const LatticeTile& tile) { return tile.first.x == around / 2; };
    const bool crossesDateLine = std::ranges::any_of(tiles, isEastern) && std::ranges::none_of(tiles, isInMiddle);

    Box extent;
    for (LatticeTile& tile : tiles) {
        tile.first.x += crossesDateLine && tile.first.x < around / 2 ? around : 0;
        extent.include({tile.first, 0.0});
    }
    const glm::ivec2 low(plan(extent.low));
    const glm::ivec2 side = tiles.front().grid.source->size();
    const glm::dvec2 size = (plan(extent.size()) + 1.0) * glm::dvec2(side);
    checkStreamedSize(size, import);
    for (LatticeTile& tile : tiles) {
        tile.first = (tile.first - low) * side;
    }

    GridFile grid = joinTiles(tiles, glm::ivec2(size), import.choices);
    const glm::dvec2 cell = webMercatorWidth / around / glm::dvec2(side);
    grid.onMap = GridLayout::northUp(cell);
    grid.onMap->origin = (glm::dvec2(low) * glm::dvec2(side) + 0.5) * cell - webMercatorWidth / 2.0;
    grid.crs = wktFromUserText("EPSG:3857");
    return grid;
}

/// A set's middle tile, and how likely it is that the set holds heights.
struct EngineSet {
    const NumberedFiles* files = nullptr;
    MosaicTile middle;
    std::tuple<bool, bool, std::size_t> likelihood;
};

std::vector<MosaicTile> openEngineSet(const EngineSet& set, const Import& import, const TileOpener& open)
{
    std::vector<MosaicTile> tiles(set.files->size());
    forEachTile(tiles.size(), import.progress, [&](std::size_t index) {
        // A tile that is all sea would not show how it is to be read.
        const std::filesystem::path& path = (*set.files)[index].path;
        ImportChoices choices = import.choices;
        choices.encoding = set.middle.grid.encoding;
        if (sizeOfFile(path) == sizeOfFile(set.middle.path)) {
            choices.raw = set.middle.grid.rawShape;
        }
        tiles[index] = path == set.middle.path ? set.middle : openTile(path, choices, import.progress, open);
    });
    return tiles;
}

/// Turns each tile's number along one axis into its first sample, and returns the samples along that axis.
int layOutAlong(int axis, int sharedSamples, std::span<const MosaicTile> named, std::vector<LatticeTile>& tiles,
                const Import& import)
{
    std::map<int, int> lengths;
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        const int length = tiles[index].grid.source->size()[axis];
        if (const int expected = lengths.try_emplace(tiles[index].first[axis], length).first->second;
            length != expected) {
            throw FileError(named[index].path,
                            "it is " + std::to_string(length) + " samples " + (axis == 0 ? "wide" : "long") +
                                ", but the tiles in line with it are " + std::to_string(expected) + ".");
        }
    }

    // A column or a row that is missing altogether is taken to be like the one before it.
    std::map<int, double> starts;
    double start = 0.0;
    for (auto line = lengths.begin(); line != lengths.end(); ++line) {
        const auto next = std::next(line);
        starts[line->first] = start;
        start += (line->second - sharedSamples) * (next != lengths.end() ? next->first - line->first : 1.0);
    }
    checkStreamedSize(glm::dvec2(start + sharedSamples), import);
    for (LatticeTile& tile : tiles) {
        tile.first[axis] = static_cast<int>(starts[tile.first[axis]]);
    }
    return static_cast<int>(start) + sharedSamples;
}

}  // namespace

std::optional<TileNumber> webTileNumber(const std::filesystem::path& path)
{
    const QRegularExpressionMatch match =
        compiledPattern(R"((?i)(?:^|/)(\d\d?)/(\d{1,8})/(\d{1,8})((@\dx)?\.(png|pngraw|webp))$)")
            .match(QString::fromStdU16String(std::filesystem::absolute(path).lexically_normal().generic_u16string()));
    const TileNumber number{match.captured(4).toStdString(),
                            {match.captured(2).toInt(), match.captured(3).toInt()},
                            match.captured(1).toInt()};
    const bool isOnMap = number.zoom <= deepestWebZoom && std::max(number.index.x, number.index.y) >> number.zoom == 0;
    return match.hasMatch() && isOnMap ? std::optional(number) : std::nullopt;
}

std::optional<TileNumber> engineTileNumber(const std::filesystem::path& path)
{
    const QRegularExpressionMatch match =
        compiledPattern(R"((?i)^(?<before>(.*[^a-z])?)x(?<x>-?\d{1,5})[_ -]?y(?<y>-?\d{1,5})(?<after>\D.*))"
                        R"(|^(?<before2>(.*[^a-z])?)y(?<y2>-?\d{1,5})[_ -]?x(?<x2>-?\d{1,5})(?<after2>\D.*))")
            .match(QString::fromStdString(toUtf8(path.filename())));
    const auto part = [&](const QString& name) { return match.captured(name) + match.captured(name + '2'); };
    if (!match.hasMatch()) {
        return std::nullopt;
    }
    return TileNumber{(part("before") + '/' + part("after")).toLower().toStdString(),
                      {part("x").toInt(), part("y").toInt()}};
}

std::optional<Mosaic> joinWebTiles(std::span<const std::filesystem::path> files, Import& import, const TileOpener& open)
{
    const auto sets = setsAmong(files, webTileNumber);
    if (sets.empty()) {
        return std::nullopt;
    }
    const int zoom = sets.rbegin()->first.first;
    const NumberedFiles& deepest = sets.rbegin()->second;

    const MosaicTile model = findEncodedTile(deepest, import, open);
    if (model.grid.encoding == Encoding::Grey && !import.choices.encoding) {
        return std::nullopt;
    }
    const std::vector<MosaicTile> tiles = tilesLike(model, deepest, import, open);
    reportTiles(tiles, import);

    std::vector<LatticeTile> indexed = byIndex(tiles, deepest);
    const Seams seams = measureSeams(indexed, import.progress);
    if (leadOfTms * seams.ifNorthward < seams.ifSouthward) {
        import.assume("The tiles' edges show that y counts from the south, as in TMS.");
    } else {
        for (LatticeTile& tile : indexed) {
            tile.first.y = (1 << zoom) - 1 - tile.first.y;
        }
    }
    import.report.format = "Web tiles";
    import.assume("They are named like a web map's tiles, so those of zoom " + std::to_string(zoom) +
                  " are placed in Web Mercator.");
    return mosaicOfNumbered(placeWebTiles(std::move(indexed), zoom, import), deepest);
}

std::optional<Mosaic> joinEngineTiles(std::span<const std::filesystem::path> files, Import& import,
                                      const TileOpener& open)
{
    const auto sets = setsAmong(files, engineTileNumber);
    EngineSet best;
    for (const auto& [name, members] : sets) {
        if (members.size() < 2) {
            continue;
        }
        EngineSet set{&members, openTile(members[members.size() / 2].path, import.choices, import.progress, open), {}};
        if (set.middle.grid.onMap) {
            return std::nullopt;
        }
        set.likelihood = {name.second.find("height") != std::string::npos,
                          set.middle.grid.format != SampleFormat::levels(255.0), members.size()};
        if (!set.middle.report.looksLikePhoto && set.likelihood > best.likelihood) {
            best = std::move(set);
        }
    }
    if (best.files == nullptr) {
        return std::nullopt;
    }

    const std::vector<MosaicTile> tiles = openEngineSet(best, import, open);
    reportTiles(tiles, import);
    std::vector<LatticeTile> indexed = byIndex(tiles, *best.files);
    const Seams seams = measureSeams(indexed, import.progress);
    const bool runsNorth = seams.ifNorthward < seams.ifSouthward;
    for (LatticeTile& tile : indexed) {
        tile.first.y *= runsNorth ? 1 : -1;
    }

    // With no relief to go by, a side of 2^n + 1 is the sign of a shared edge.
    const int shared = seams.areShared().value_or(best.middle.grid.source->size().x % 2 == 1) ? 1 : 0;
    const glm::ivec2 size(layOutAlong(0, shared, tiles, indexed, import),
                          layOutAlong(1, shared, tiles, indexed, import));
    for (std::size_t index = 0; index < indexed.size(); ++index) {
        import.numberedTiles.push_back(
            {(*best.files)[index].index, indexed[index].first, indexed[index].grid.source->size()});
    }
    import.report.format = best.middle.report.format + " tiles";
    import.assume(std::string("The tiles are joined by their names. Going by their edges, y runs ") +
                  (runsNorth ? "north" : "south") + " and neighbours share " + (shared == 1 ? "a row." : "no row."));
    return mosaicOfNumbered(joinTiles(indexed, size, import.choices), *best.files);
}

std::vector<PictureTile> pictureTilesLike(const std::filesystem::path& picture, const std::string& setting,
                                          Import& import)
{
    const std::optional<TileNumber> named = engineTileNumber(picture);
    if (!named || import.numberedTiles.empty()) {
        return {};
    }

    std::map<std::pair<int, int>, std::filesystem::path> beside;
    std::error_code unreadable;
    for (const auto& entry :
         std::filesystem::directory_iterator(std::filesystem::absolute(picture).parent_path(), unreadable)) {
        if (const std::optional<TileNumber> number = engineTileNumber(entry); number && number->set == named->set) {
            beside[{number->index.x, number->index.y}] = entry;
        }
    }

    std::vector<PictureTile> tiles;
    for (const NumberedTile& under : import.numberedTiles) {
        if (const auto found = beside.find({under.number.x, under.number.y}); found != beside.end()) {
            tiles.push_back({found->second, under});
        }
    }
    if (tiles.size() == import.numberedTiles.size()) {
        import.assume("The picture is one of " + counted(tiles.size(), "tile") + ", which are joined.", setting);
    } else if (!tiles.empty()) {
        import.warn("The picture's tiles cover only " + std::to_string(tiles.size()) + " of the heightmap's " +
                        std::to_string(import.numberedTiles.size()) + ".",
                    setting);
    }
    return tiles;
}

}  // namespace fellwalk
