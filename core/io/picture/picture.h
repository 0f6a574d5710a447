#pragma once

#include "core/io/base/size_limits.h"
#include "core/io/geo/dataset.h"
#include "core/support/progress.h"
#include "core/terrain/appearance.h"

namespace fellwalk {

class PixelFormat;

/// Part of any raster as 8-bit colour, shrunk to fit `longestSide`. No-data is transparent. Throws FileError.
[[nodiscard]] Image readPicture(const Dataset& dataset, const PixelWindow& window, const Progress& progress,
                                int longestSide = maxPictureSide);
[[nodiscard]] Image readPicture(const Dataset& dataset, const Progress& progress, int longestSide = maxPictureSide);

/// The same with a format that the caller has made, as for several windows of one picture.
[[nodiscard]] Image readPicture(const Dataset& dataset, const PixelFormat& format, const PixelWindow& window,
                                const Progress& progress, int longestSide = maxPictureSide);

/// Refuses a window that would take too long to shrink.
void checkPictureSize(const Dataset& dataset, const PixelWindow& window);

/// Empty if the raster has none.
[[nodiscard]] std::vector<Rgba> paletteOf(const Dataset& dataset);

/// Null if the raster has none.
[[nodiscard]] GDALRasterBandH alphaBandOf(const Dataset& dataset);

/// What is zero where a pixel is not there, or null: a mask, as an orthophoto packed as JPEG has, or a transparent
/// colour's, or the alpha band.
[[nodiscard]] GDALRasterBandH maskOf(const Dataset& dataset);

/// Of each value, which may be fewer than its type has.
[[nodiscard]] int bitsOf(GDALRasterBandH band);

[[nodiscard]] std::optional<double> nodataOf(GDALRasterBandH band);

}  // namespace fellwalk
