#include "core/io/picture/drape.h"

#include "core/io/base/input_file.h"
#include "core/io/picture/drape_files.h"
#include "core/io/picture/picture.h"
#include "core/support/text.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace fellwalk {
namespace {

/// The most pixels a side for the picture of the whole drape. Drapes get a third of the budget, and a pixel is held
/// once in memory and once, with its mipmaps, for drawing.
int longestSideWithin(int megabytes)
{
    constexpr double bytesPerPixel = 4.0 + 4.0 * 4.0 / 3.0;
    const double side = std::sqrt(megabytes * 1e6 / 3.0 / bytesPerPixel);
    return std::clamp(static_cast<int>(std::bit_floor(static_cast<unsigned>(side))), 1024, maxPictureSide);
}

/// Puts a picture's corners on the terrain's.
Georeference stretchedOver(const Terrain& terrain, const Dataset& picture)
{
    const glm::ivec2 size(picture.width(), picture.height());
    const Box cover = stretchedCover(terrain, size);
    const MapPoint corner = terrain.frame.toMap({cover.low.x, cover.high.y});
    const glm::dvec2 step = plan(cover.size()) / terrain.frame.metresPerUnit / glm::dvec2(size);
    return {{corner.x, step.x, 0.0, corner.y, 0.0, -step.y}, {}};
}

/// Finds where each picture lies and how to colour it, and says what it guessed.
class DrapeSurvey {
public:
    DrapeSurvey(const Terrain& terrain, Import& import) : m_terrain(terrain), m_import(import) {}

    [[nodiscard]] std::vector<DrapeFile> take() { return std::move(m_files); }

    /// One that is alone, and has no place on the terrain's map, is stretched over it.
    void add(const std::filesystem::path& path, bool isAlone)
    {
        const Dataset picture = openDrapePicture(path, m_import.progress);
        for (const std::filesystem::path& file : picture.files()) {
            m_import.watch(file);
        }

        const std::optional<Georeference> place =
            isExrFile(path) ? georeferenceBeside(path, m_import) : georeferenceOf(picture, m_import);
        if (place && addAt(path, picture, *place)) {
            if (place->crs.empty() == m_terrain.frame.isGeoreferenced()) {
                assumeOnce("Only one of the drape and the terrain has a CRS, so they are taken to share it.");
            }
        } else if (!place && !isAlone) {
            throw FileError(path, "it has no georeferencing, so it has no place among the drape's other pictures.");
        } else if (isAlone && !(place && m_terrain.frame.isGeoreferenced())) {
            assumeOnce(std::string(place ? "The terrain" : "The drape") +
                       " has no georeferencing, so the drape is stretched over the whole terrain.");
            addAt(path, picture, stretchedOver(m_terrain, picture));
        }
    }

private:
    bool addAt(const std::filesystem::path& path, const Dataset& picture, const Georeference& place)
    {
        const Draping draping(picture, place, m_terrain.frame, m_terrain.surface->bounds(), m_import.progress);
        if (draping.patches().empty()) {
            return false;
        }
        std::vector<PixelWindow> windows(draping.patches().size());
        std::ranges::transform(draping.patches(), windows.begin(), &DrapePatch::window);

        const auto [cover, pixelSize] = draping.coverAndPixelSize();
        m_files.push_back({path, place, formatOf(picture, windows), cover, pixelSize});
        return true;
    }

    /// Deep pictures of one kind share the first one's stretch, or each would have a brightness of its own.
    [[nodiscard]] std::shared_ptr<const PixelFormat> formatOf(const Dataset& picture,
                                                              std::span<const PixelWindow> windows)
    {
        for (const PixelWindow& window : windows) {
            checkPictureSize(picture, window);
        }
        const std::pair kind(GDALGetRasterDataType(picture.band(1)), picture.bandCount());
        if (kind.first != GDT_Byte && kind == m_deepKind) {
            return m_deepFormat;
        }

        auto format = std::make_shared<const PixelFormat>(picture, windows);
        if (format->isAlphaData()) {
            assumeOnce(
                "The drape's fourth band varies and is nowhere opaque, so it is taken as data, such as infrared, and "
                "not as transparency.");
        }
        if (picture.bandCount() > 3 && !ColourBands(picture).areMarked()) {
            assumeOnce("The drape does not mark its colours, so the first three of its " +
                       std::to_string(picture.bandCount()) + " bands are taken as red, green and blue.");
        }
        m_deepKind = kind;
        m_deepFormat = format;
        return format;
    }

    void assumeOnce(const std::string& sentence)
    {
        if (std::ranges::count(m_import.report.assumptions, sentence, &Remark::text) == 0) {
            m_import.assume(sentence, "drape");
        }
    }

    const Terrain& m_terrain;
    Import& m_import;
    std::vector<DrapeFile> m_files;
    std::pair<GDALDataType, int> m_deepKind{GDT_Unknown, 0};
    std::shared_ptr<const PixelFormat> m_deepFormat;
};

bool isShrunk(const Drape& drape, double pixelSize, int longestSide)
{
    const glm::dvec2 size = drape.high - drape.low;
    const double pixels = 1.0 * drape.image.width * drape.image.height;
    const bool isAtLimit = std::max(drape.image.width, drape.image.height) == longestSide;
    return isAtLimit && size.x * size.y / (pixelSize * pixelSize) > 1.001 * pixels;
}

}  // namespace

std::shared_ptr<const Drape> readDrape(const Terrain& terrain, Import& import)
{
    const std::vector<std::filesystem::path> paths{pathFromUtf8(import.choices.drape)};
    return readDrape(terrain, paths, import);
}

std::shared_ptr<const Drape> readDrape(const Terrain& terrain, std::span<const std::filesystem::path> paths,
                                       Import& import)
{
    DrapeSurvey survey(terrain, import);
    for (const std::filesystem::path& path : paths) {
        survey.add(path, paths.size() == 1);
    }
    std::vector<DrapeFile> files = survey.take();

    const int longestSide = longestSideWithin(import.choices.memory);
    const int closeUpSide = longestSide < maxPictureSide ? 1024 : 2048;
    const auto source =
        files.empty() ? nullptr : std::make_shared<DrapeFiles>(std::move(files), terrain.frame, closeUpSide);
    std::optional<Drape> drape =
        source ? source->read(terrain.surface->bounds(), longestSide, import.progress) : std::nullopt;
    if (!drape) {
        import.warn("The drape lies wholly off the terrain, so it is not shown.", "drape");
        return nullptr;
    }

    if (isShrunk(*drape, source->pixelSize(), longestSide)) {
        drape->source = source;
    }
    return std::make_shared<Drape>(std::move(*drape));
}

std::shared_ptr<const Drape> readTiledDrape(const Terrain& terrain, std::span<const PictureTile> tiles, Import& import)
{
    const auto read = [&](const Dataset& picture, int side) { return readPicture(picture, import.progress, side); };
    return std::make_shared<Drape>(
        joinPictureTiles(tiles, terrain, longestSideWithin(import.choices.memory), read, import));
}

}  // namespace fellwalk
