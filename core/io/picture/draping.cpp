#include "core/io/picture/draping.h"

#include "core/io/picture/picture.h"
#include "core/terrain/height_lattice.h"
#include "core/terrain/longitude.h"

#include <gdalwarper.h>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// An outline is carried between two CRSs by this many points a side, since its sides bend.
constexpr int outlineSteps = 32;

// Pixels. How far the warper may stray by interpolating between exactly projected points.
constexpr double warpTolerance = 0.125;

// Pixels. On maps with round bounds, a pixel's centre falls exactly on the seam between two patches, and so in neither.
constexpr double seamOffset = 1e-3;

using PointMap = FunctionRef<std::optional<glm::dvec2>(const glm::dvec2&)>;

/// The box around where the rectangle from `low` to `high` goes, in one piece even where it crosses the map's seam.
Box carry(const glm::dvec2& low, const glm::dvec2& high, PointMap map, const MapWrap& wrap = {})
{
    double middle = wrap.middle;
    if (const std::optional<glm::dvec2> centre = map((low + high) / 2.0); centre && wrap.period) {
        middle = wrapNear(centre->x, middle, *wrap.period);
    }

    Box box;
    for (int row = 0; row <= outlineSteps; ++row) {
        for (int column = 0; column <= outlineSteps; ++column) {
            const glm::dvec2 share = glm::dvec2(column, row) / double{outlineSteps};
            if (const std::optional<glm::dvec2> point = map(glm::mix(low, high, share))) {
                box.include({wrap.period ? wrapNear(point->x, middle, *wrap.period) : point->x, point->y, 0.0});
            }
        }
    }

    // What goes round the globe leaves a gap where no point of the outline happened to fall.
    if (wrap.period && box.size().x > *wrap.period * (1.0 - 2.0 / outlineSteps)) {
        box.low.x = wrap.middle - *wrap.period / 2.0;
        box.high.x = wrap.middle + *wrap.period / 2.0;
    }
    return box;
}

Dataset datasetOver(Image& image, GeoTransform transform, const std::string& crs)
{
    Dataset dataset = Dataset::over(image.pixels.data(), image.width, image.height, 4, GDT_Byte);
    GDALSetRasterColorInterpretation(dataset.band(4), GCI_AlphaBand);
    GDALSetGeoTransform(dataset.handle(), transform.data());
    GDALSetProjection(dataset.handle(), crs.c_str());
    return dataset;
}

/// Where the pixels of `image`, which was read from `patch`, lie in the picture's CRS.
GeoTransform transformOf(const DrapePatch& patch, const Image& image)
{
    const auto& [window, transform] = patch;
    const glm::dvec2 corner = applyTransform(transform, {window.column, window.row});
    const glm::dvec2 shrink = glm::dvec2(window.width, window.height) / glm::dvec2(image.width, image.height);
    return {corner.x, transform[1] * shrink.x, transform[2] * shrink.y,
            corner.y, transform[4] * shrink.x, transform[5] * shrink.y};
}

int CPL_STDCALL keepWarping(double share, const char* /*message*/, void* progress)
{
    try {
        static_cast<const Progress*>(progress)->report("Reprojecting the drape", share);
    } catch (const Cancelled&) {
        return FALSE;
    }
    return TRUE;
}

}  // namespace

Draping::Draping(const Dataset& picture, const Georeference& place, const Frame& frame, const Box& area,
                 const Progress& progress)
    : m_picture(picture), m_transform(place.transform), m_frame(frame), m_area(area), m_progress(progress)
{
    const Crs pictureCrs = horizontalPart(parseCrs(place.crs));
    const Crs terrainCrs = frame.crs.empty() && frame.isInDegrees ? wgs84() : parseCrs(frame.crs);
    m_terrainWrap = {periodOf(terrainCrs), frame.toMap(plan(area.centre())).x};
    m_picturePeriod = m_terrainWrap.period;
    if (pictureCrs && terrainCrs && OSRIsSame(pictureCrs.get(), terrainCrs.get()) == 0) {
        m_toPicture = CrsTransform(terrainCrs, pictureCrs);
        m_toTerrain = CrsTransform(pictureCrs, terrainCrs);
    }
    if (isReprojected()) {
        m_pictureWkt = toWkt(pictureCrs.get());
        m_terrainWkt = toWkt(terrainCrs.get());
        m_picturePeriod = periodOf(pictureCrs);
    }
    m_patches = findPatches();
}

std::pair<Box, double> Draping::coverAndPixelSize() const
{
    Box covered;
    double area = 0.0;
    double pixels = 0.0;
    for (const DrapePatch& patch : m_patches) {
        const Box cover = coverOf(patch);
        covered.enclose(cover);
        area += cover.size().x * cover.size().y;
        pixels += 1.0 * patch.window.width * patch.window.height;
    }
    if (!std::isnormal(area)) {
        throw FileError(m_picture.path(), "it cannot be reprojected to the terrain's CRS.");
    }
    return {covered, std::sqrt(area / pixels)};
}

Drape Draping::place(const PixelFormat& format, int longestSide) const
{
    const auto [cover, pixelSize] = coverAndPixelSize();
    const bool isNorthUp =
        m_transform[1] > 0.0 && m_transform[5] < 0.0 && m_transform[2] == 0.0 && m_transform[4] == 0.0;
    if (m_patches.size() == 1 && isNorthUp && !isReprojected()) {
        return {readPicture(m_picture, format, m_patches.front().window, m_progress, longestSide), plan(cover.low),
                plan(cover.high)};
    }

    Drape drape = blankDrape(cover, pixelSize, longestSide);
    paintOver(drape, format);
    return drape;
}

void Draping::paintOver(Drape& drape, const PixelFormat& format) const
{
    const glm::dvec2 pixel = (drape.high - drape.low) / glm::dvec2(drape.image.width, drape.image.height);
    for (const DrapePatch& patch : m_patches) {
        // A few more than it will cover, so that a patch that needs no shrinking gets none.
        const glm::dvec2 covered = plan(coverOf(patch).size()) / pixel;
        const int longestSide =
            static_cast<int>(std::min(1.5 * std::max(covered.x, covered.y) + 4.0, double{maxPictureSide}));
        warp(patch, readPicture(m_picture, format, patch.window, m_progress, longestSide), drape);
    }
}

std::vector<DrapePatch> Draping::findPatches() const
{
    const Box wanted = areaOnPicturesMap();
    const double period = m_picturePeriod.value_or(0.0);

    std::vector<DrapePatch> patches;
    for (const double turns : {0.0, -1.0, 1.0}) {
        GeoTransform moved = m_transform;
        moved[0] += turns * period;
        const std::optional<GeoTransform> toPixel = inverseOf(moved);
        if (!toPixel || wanted.isEmpty() || (turns != 0.0 && !m_picturePeriod)) {
            continue;
        }

        const Box pixels = carry(plan(wanted.low), plan(wanted.high),
                                 [&](const glm::dvec2& map) { return std::optional(applyTransform(*toPixel, map)); });
        if (const std::optional<PixelWindow> window = windowAround(pixels)) {
            const DrapePatch patch{*window, isReprojected() ? m_transform : moved};
            if (pixels.low.x >= 0.0 && pixels.high.x <= m_picture.width()) {
                return {patch};
            }
            patches.push_back(patch);
        }
    }
    return patches;
}

/// The box around the area, in the picture's CRS.
Box Draping::areaOnPicturesMap() const
{
    const glm::dvec2 centre = applyTransform(m_transform, glm::dvec2(m_picture.width(), m_picture.height()) / 2.0);
    const auto toPicture = [&](const glm::dvec2& local) -> std::optional<glm::dvec2> {
        const MapPoint map = m_frame.toMap(local);
        return isReprojected() ? m_toPicture({map.x, map.y}) : glm::dvec2(map.x, map.y);
    };
    return carry(plan(m_area.low), plan(m_area.high), toPicture,
                 isReprojected() ? MapWrap{m_picturePeriod, centre.x} : MapWrap{});
}

/// Those of the picture's pixels that are in a box, and one more all round.
std::optional<PixelWindow> Draping::windowAround(const Box& pixels) const
{
    const glm::dvec2 size(m_picture.width(), m_picture.height());
    if (!(pixels.low.x < size.x && pixels.low.y < size.y && pixels.high.x > 0.0 && pixels.high.y > 0.0)) {
        return std::nullopt;
    }
    const glm::ivec2 first(glm::max(glm::floor(plan(pixels.low)) - 1.0, 0.0));
    const glm::ivec2 end(glm::min(glm::ceil(plan(pixels.high)) + 1.0, size));
    return PixelWindow{first.x, first.y, end.x - first.x, end.y - first.y};
}

/// The box around a patch, in local metres.
Box Draping::coverOf(const DrapePatch& patch) const
{
    const auto toTerrain = [&](const glm::dvec2& pixel) -> std::optional<glm::dvec2> {
        const glm::dvec2 there = applyTransform(patch.transform, pixel);
        return isReprojected() ? m_toTerrain(there) : there;
    };
    const glm::dvec2 first(patch.window.column, patch.window.row);
    Box map = carry(first, first + glm::dvec2(patch.window.width, patch.window.height), toTerrain,
                    isReprojected() ? m_terrainWrap : MapWrap{});

    // What runs off one side of a map of the globe comes back at the other.
    const double halfTurn = m_terrainWrap.period.value_or(infinity) / 2.0;
    const Interval globe{m_terrainWrap.middle - halfTurn, m_terrainWrap.middle + halfTurn};
    if (isReprojected() && !map.isEmpty() && !(globe.contains(map.low.x) && globe.contains(map.high.x))) {
        map.low.x = globe.low;
        map.high.x = globe.high;
    }

    return {{m_frame.toLocal({map.low.x, map.low.y}), 0.0}, {m_frame.toLocal({map.high.x, map.high.y}), 0.0}};
}

/// Resamples a patch's image on to the drape, which is north up in the terrain's CRS.
void Draping::warp(const DrapePatch& patch, Image image, Drape& drape) const
{
    const MapPoint corner = m_frame.toMap({drape.low.x, drape.high.y});
    const glm::dvec2 step =
        (drape.high - drape.low) / m_frame.metresPerUnit / glm::dvec2(drape.image.width, drape.image.height);

    const GdalMessages messages;
    const Dataset from = datasetOver(image, transformOf(patch, image), m_pictureWkt);
    const Dataset to =
        datasetOver(drape.image, {corner.x + seamOffset * step.x, step.x, 0.0, corner.y, 0.0, -step.y}, m_terrainWkt);
    Progress progress = m_progress;
    const CPLErr result = GDALReprojectImage(from.handle(), nullptr, to.handle(), nullptr, GRA_Bilinear, 0.0,
                                             warpTolerance, keepWarping, &progress, nullptr);
    m_progress.report("Reprojecting the drape", 1.0);
    if (result != CE_None) {
        messages.checkMemory();
        throw FileError(m_picture.path(), "it cannot be reprojected to the terrain's CRS" + messages.detail() + ".");
    }
}

Box stretchedCover(const Terrain& terrain, const glm::ivec2& pixels)
{
    // With a pixel for each sample, it is the pixels' centres that belong on the samples.
    const HeightLattice* grid = terrain.surface->lattice();
    const bool isOnSamples = grid != nullptr && grid->size() == pixels;
    const glm::dvec3 margin(isOnSamples ? grid->layout().cellSize() / 2.0 : glm::dvec2(0.0), 0.0);
    const Box bounds = terrain.surface->bounds();
    return {bounds.low - margin, bounds.high + margin};
}

Drape blankDrape(const Box& cover, double pixelSize, int longestSide)
{
    const glm::ivec2 size(glm::clamp(glm::ceil(plan(cover.size()) / pixelSize), 2.0, 1.0 * longestSide));
    Drape drape{{size.x, size.y, {}}, plan(cover.low), plan(cover.high)};
    drape.image.pixels.resize(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), Rgba(0));
    return drape;
}

}  // namespace fellwalk
