#include "core/io/picture/splat_file.h"

#include "core/io/picture/drape_files.h"
#include "core/io/picture/draping.h"
#include "core/io/picture/picture.h"

#include <algorithm>

namespace fellwalk {
namespace {

// Larger images are shrunk to these. Every graphics card takes the first, and the second is sharp underfoot.
constexpr int widestSplatMap = 4096;
constexpr int widestSplatTexture = 1024;

Dataset openWatched(const std::string& path, Import& import)
{
    import.watch(pathFromUtf8(path));
    Dataset picture = openDrapePicture(pathFromUtf8(path), import.progress);
    checkPictureSize(picture, {0, 0, picture.width(), picture.height()});
    return picture;
}

/// The value that stands for a weight of one.
float fullWeightOf(GDALRasterBandH band)
{
    const GDALDataType type = GDALGetRasterDataType(band);
    if (GDALDataTypeIsFloating(type) != 0) {
        return 1.0F;
    }
    return type == GDT_Byte ? 255.0F : 65535.0F;
}

/// The bands are read as they are. As a picture's colours they would be stretched, and lost where alpha is zero.
Image readWeights(const Dataset& picture, int longestSide, const Progress& progress)
{
    if (!paletteOf(picture).empty()) {
        return readPicture(picture, progress, longestSide);
    }

    Image image{std::min(picture.width(), longestSide), std::min(picture.height(), longestSide), {}};
    image.pixels.resize(static_cast<std::size_t>(image.width) * static_cast<std::size_t>(image.height), Rgba(0));
    std::vector<float> values;
    for (int channel = 0; channel < std::min(picture.bandCount(), 4); ++channel) {
        progress.report("Reading the splat map", channel / 4.0);
        GDALRasterBandH band = picture.band(channel + 1);
        picture.read(band, {0, 0, picture.width(), picture.height()}, image.width, image.height, values);
        const float scale = 255.0F / fullWeightOf(band);

        // A grey picture's alpha is its second band.
        const int slot = GDALGetRasterColorInterpretation(band) == GCI_AlphaBand ? 3 : channel;
        for (std::size_t pixel = 0; pixel < image.pixels.size(); ++pixel) {
            const float weight = values[pixel] > 0.0F ? std::min(values[pixel] * scale, 255.0F) : 0.0F;
            image.pixels[pixel][slot] = static_cast<std::uint8_t>(std::lround(weight));
        }
    }
    return image;
}

/// Image editors save an opaque alpha channel whether or not it was painted.
void fillFourthChannel(Image& weights, Import& import)
{
    const auto isEverywhere = [&](int value) {
        return std::ranges::all_of(weights.pixels, [&](const Rgba& pixel) { return pixel.a == value; });
    };
    if (!isEverywhere(0) && !isEverywhere(255)) {
        return;
    }
    import.assume("The splat map has no fourth channel, so that material takes what the others leave.", "splat");
    for (Rgba& pixel : weights.pixels) {
        pixel.a = static_cast<std::uint8_t>(std::max(255 - pixel.r - pixel.g - pixel.b, 0));
    }
}

Drape stretchedWeights(Image weights, const Terrain& terrain)
{
    const Box cover = stretchedCover(terrain, {weights.width, weights.height});
    return {std::move(weights), plan(cover.low), plan(cover.high)};
}

}  // namespace

std::shared_ptr<const Splat> readSplat(const Terrain& terrain, Import& import, std::span<const PictureTile> tiles)
{
    const SplatChoices& choices = import.choices.splat;
    const auto read = [&](const Dataset& picture, int side) { return readWeights(picture, side, import.progress); };
    Drape weights = tiles.empty() ? stretchedWeights(read(openWatched(choices.image, import), widestSplatMap), terrain)
                                  : joinPictureTiles(tiles, terrain, widestSplatMap, read, import);
    fillFourthChannel(weights.image, import);

    const auto channelOf = [&](GroundMaterial material, const std::string& texture) {
        Splat::Channel channel{material, {}};
        if (!texture.empty()) {
            channel.texture = readPicture(openWatched(texture, import), import.progress, widestSplatTexture);
        }
        return channel;
    };
    return std::make_shared<Splat>(Splat{
        std::move(weights),
        {channelOf(choices.red, choices.redTexture), channelOf(choices.green, choices.greenTexture),
         channelOf(choices.blue, choices.blueTexture), channelOf(choices.fourth, choices.fourthTexture)},
        choices.tileSize,
    });
}

}  // namespace fellwalk
