#pragma once

#include "core/io/geo/crs.h"
#include "core/io/geo/georeference.h"
#include "core/io/picture/pixel_format.h"
#include "core/terrain/terrain.h"

namespace fellwalk {

/// How a map repeats along x, if it does, and which of its repeats is wanted.
struct MapWrap {
    std::optional<double> period;
    double middle = 0.0;
};

/// A part of a picture that lies over the terrain.
struct DrapePatch {
    PixelWindow window;
    GeoTransform transform{};  ///< The whole picture's, moved by any turn of the globe that brings it to the terrain.
};

/// Places one georeferenced picture on an area of one terrain. Its arguments must outlive it.
class Draping {
public:
    /// `area` is in local metres.
    Draping(const Dataset& picture, const Georeference& place, const Frame& frame, const Box& area,
            const Progress& progress);

    /// None if it lies off the area, and two where the area crosses the seam of a picture of the globe.
    [[nodiscard]] const std::vector<DrapePatch>& patches() const { return m_patches; }

    /// The box round the patches, in local metres, and the side of a square as large as a pixel. There must be a patch.
    [[nodiscard]] std::pair<Box, double> coverAndPixelSize() const;

    /// The patches as a drape of their own, with the picture's own pixels if they fit and run north. Throws FileError.
    [[nodiscard]] Drape place(const PixelFormat& format, int longestSide) const;

    /// Resamples the patches over what a drape holds. Throws FileError.
    void paintOver(Drape& drape, const PixelFormat& format) const;

private:
    [[nodiscard]] bool isReprojected() const { return m_toPicture.exists(); }
    [[nodiscard]] std::vector<DrapePatch> findPatches() const;
    [[nodiscard]] Box areaOnPicturesMap() const;
    [[nodiscard]] std::optional<PixelWindow> windowAround(const Box& pixels) const;
    [[nodiscard]] Box coverOf(const DrapePatch& patch) const;
    void warp(const DrapePatch& patch, Image image, Drape& drape) const;

    const Dataset& m_picture;
    GeoTransform m_transform;
    const Frame& m_frame;
    Box m_area;
    const Progress& m_progress;
    MapWrap m_terrainWrap;
    std::optional<double> m_picturePeriod;

    // All empty if the two share their map coordinates.
    CrsTransform m_toPicture;
    CrsTransform m_toTerrain;
    std::string m_pictureWkt;
    std::string m_terrainWkt;

    std::vector<DrapePatch> m_patches;
};

/// What a picture of so many pixels covers when it is stretched over a whole terrain.
[[nodiscard]] Box stretchedCover(const Terrain& terrain, const glm::ivec2& pixels);

/// A transparent drape over a box, with pixels of about `pixelSize` metres if they fit.
[[nodiscard]] Drape blankDrape(const Box& cover, double pixelSize, int longestSide);

}  // namespace fellwalk
