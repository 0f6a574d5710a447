#include "render/picture/resampling.h"

#include "core/support/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace fellwalk {
namespace {

constexpr std::ptrdiff_t pixelBytes = 4;

/// A bilinear filter would blur a line or not by where it happened to fall.
std::array<float, 4> catmullRomWeights(float t)
{
    const float u = 1.0F - t;
    return {-0.5F * t * u * u, 1.0F + t * t * (1.5F * t - 2.5F), 1.0F + u * u * (1.5F * u - 2.5F), -0.5F * u * t * t};
}

/// `place` must be over a pixel and a half from the image's edges.
void sampleColour(const QImage& image, const glm::dvec2& place, uchar* into)
{
    const int left = static_cast<int>(place.x - 1.5);
    const int top = static_cast<int>(place.y - 1.5);
    const std::array<float, 4> across = catmullRomWeights(static_cast<float>(place.x - 1.5 - left));
    const std::array<float, 4> down = catmullRomWeights(static_cast<float>(place.y - 1.5 - top));

    float red = 0.0F;
    float green = 0.0F;
    float blue = 0.0F;
    const uchar* row = image.constScanLine(top) + pixelBytes * left;
    const qsizetype stride = image.bytesPerLine();
    for (const float rowWeight : down) {
        const uchar* pixel = row;
        for (const float columnWeight : across) {
            const float weight = rowWeight * columnWeight;
            red += weight * pixel[0];
            green += weight * pixel[1];
            blue += weight * pixel[2];
            pixel += pixelBytes;
        }
        row += stride;
    }

    for (const float channel : {red, green, blue, 255.0F}) {
        *into++ = static_cast<uchar>(std::clamp(channel + 0.5F, 0.0F, 255.0F));
    }
}

void resample(const Picture& drawn, const PlannedTile& tile, const PictureProjection& projection, Picture& band)
{
    // A direction is its column's level part and its row's slope, so the sines need finding only once.
    const glm::dmat3 toDrawn = tile.toDrawn();
    std::vector<glm::dvec3> columns;
    for (int x = tile.part.left(); x <= tile.part.right(); ++x) {
        columns.push_back(toDrawn * projection.directionAt({x + 0.5, projection.size().y / 2.0}));
    }

    uchar* colours = band.colour.bits();
    parallelFor(static_cast<std::size_t>(tile.part.height()), [&](std::size_t row) {
        const glm::dvec3 rise =
            toDrawn[2] * projection.directionAt({0.0, tile.part.top() + 0.5 + static_cast<double>(row)}).z;
        std::ptrdiff_t index = static_cast<std::ptrdiff_t>(row) * band.colour.width() + tile.part.left();
        for (const glm::dvec3& level : columns) {
            const double depth = level.z + rise.z;
            const glm::dvec2 place((level.x + rise.x) / depth, (level.y + rise.y) / depth);
            sampleColour(drawn.colour, place, colours + pixelBytes * index);
            if (!band.depth.empty()) {
                const auto nearest =
                    static_cast<std::ptrdiff_t>(place.y) * tile.drawn.width() + static_cast<std::ptrdiff_t>(place.x);
                band.depth.begin()[index] = drawn.depth.begin()[nearest];
            }
            ++index;
        }
    });
}

void crop(const Picture& drawn, const PlannedTile& tile, Picture& band)
{
    const QPoint margin = tile.part.topLeft() - tile.drawn.topLeft();
    for (std::ptrdiff_t row = 0; row < tile.part.height(); ++row) {
        const std::ptrdiff_t from = (row + margin.y()) * tile.drawn.width() + margin.x();
        const std::ptrdiff_t to = row * band.colour.width() + tile.part.left();
        std::copy_n(drawn.colour.constBits() + pixelBytes * from, pixelBytes * tile.part.width(),
                    band.colour.bits() + pixelBytes * to);
        if (!band.depth.empty()) {
            std::copy_n(drawn.depth.begin() + from, tile.part.width(), band.depth.begin() + to);
        }
    }
}

}  // namespace

void transferTile(const Picture& drawn, const PlannedTile& tile, const PictureProjection& projection, Picture& band)
{
    if (projection.panorama()) {
        resample(drawn, tile, projection, band);
    } else if (tile.drawn == tile.part && tile.part.size() == band.colour.size()) {
        band = drawn;
    } else {
        crop(drawn, tile, band);
    }
}

}  // namespace fellwalk
