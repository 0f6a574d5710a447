#include "core/io/base/archive.h"
#include "core/io/base/input_file.h"
#include "core/io/geo/header_text.h"
#include "core/io/geo/map_units.h"
#include "core/io/geo/vertical_axis.h"
#include "core/io/grid/colour_encoding.h"
#include "core/io/grid/containers.h"
#include "core/io/grid/grid_placement.h"
#include "core/io/grid/package_tiles.h"
#include "core/io/grid/pixel_type.h"
#include "core/io/grid/raster_source.h"
#include "core/io/grid/readers.h"
#include "core/io/picture/colour_bands.h"
#include "core/io/picture/picture.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

// Deflate, the densest coding in PNG, packs at most 1,032 bytes into one. JPEG packs fewer.
constexpr double densestPacking = 1100.0;

/// GDAL before 3.7 has no type for these, and hands them over as unsigned.
bool holdsSignedBytes(GDALRasterBandH band)
{
    const char* type = GDALGetMetadataItem(band, "PIXELTYPE", "IMAGE_STRUCTURE");
    return type != nullptr && std::string_view(type) == "SIGNEDBYTE";
}

SampleFormat formatOf(GDALRasterBandH band, GDALDataType type)
{
    if (GDALDataTypeIsFloating(type) != 0) {
        return {};
    }
    const bool isSigned = GDALDataTypeIsSigned(type) != 0 || holdsSignedBytes(band);
    const int bits = bitsOf(band);
    return {std::exp2(bits - (isSigned ? 1 : 0)) - 1.0, !isSigned && bits <= 16, false};
}

/// Refuses, before the samples are allocated, a header that claims more of them than the file holds.
void checkLastSample(const Dataset& dataset, const Import& import)
{
    const double bytes = bitsOf(dataset.band(1)) / 8.0 * dataset.width() * dataset.height();
    const auto size = static_cast<double>(sizeOfFile(import.path));

    // GDAL takes an ENVI file that ends early to be sparse, and pads it with zeros.
    if ((isSequential(dataset) && bytes > size * densestPacking) ||
        (dataset.driver() == "ENVI" && bytes * dataset.bandCount() > size)) {
        import.refuse("it is cut short: its header claims more samples than it holds.");
    }

    // A tile in an archive would have to be inflated all the way to its end.
    if (!isSequential(dataset) && !(import.isTile && archiveOf(import.path))) {
        std::vector<float> value;
        dataset.read(dataset.band(1), {dataset.width() - 1, dataset.height() - 1, 1, 1}, value);
    }
}

/// Turns pixels into samples: the first band as it is, or colours decoded.
class Decoder {
public:
    Decoder(const Dataset& dataset, bool isPlaced, Import& import)
        : m_type(pixelTypeOf(dataset, import)), m_format(formatOf(dataset.band(1), m_type)), m_colours(dataset)
    {
        // A palette on an elevation model only tints it for display.
        if (!isPlaced || m_format.fullScale <= 255.0) {
            m_palette = paletteOf(dataset);
        }
        m_isColour = !m_palette.empty() || m_colours.areMarked() ||
                     (m_colours.numbers().size() == 3 && m_format.fullScale == 255.0);
        if (m_isColour) {
            m_format = m_palette.empty() ? m_format : SampleFormat::levels(255.0);
            const std::vector<PixelPair> sample =
                import.choices.encoding ? std::vector<PixelPair>() : samplePixels(dataset);
            m_encoding = chooseEncoding(sample, m_format.fullScale, import);
        } else if (dataset.bandCount() > (alphaBandOf(dataset) != nullptr ? 2 : 1)) {
            import.assume("Of its " + std::to_string(dataset.bandCount()) +
                          " bands, the first is taken as the heights.");
        }
    }

    [[nodiscard]] Encoding encoding() const { return m_encoding; }
    [[nodiscard]] bool isEncoded() const { return m_encoding != Encoding::Grey; }
    [[nodiscard]] SampleFormat format() const { return isEncoded() ? SampleFormat::heights() : m_format; }

    /// The sample that marks a void. A colour or an index that marks one has been made a void already.
    [[nodiscard]] std::optional<double> nodata(const Dataset& dataset) const
    {
        const std::optional<double> declared = nodataOf(dataset.band(1));
        const bool isColourValue = m_isColour && declared && Interval{0.0, m_format.fullScale}.contains(*declared);
        return isColourValue ? std::nullopt : declared;
    }

    void read(const Dataset& dataset, const PixelWindow& window, std::vector<float>& samples) const
    {
        if (m_isColour) {
            const std::vector<glm::vec3> colours = readColours(dataset, window);
            samples.resize(colours.size());
            std::ranges::transform(colours, samples.begin(),
                                   [&](const auto& colour) { return decode(colour, m_encoding); });
        } else {
            dataset.readAs(m_type, dataset.band(1), window, samples);
            voidMasked(dataset, window, samples, voidSample);
        }
        if (holdsSignedBytes(dataset.band(1))) {
            std::ranges::for_each(samples, [](float& sample) { sample -= sample > 127.0F ? 256.0F : 0.0F; });
        }
    }

private:
    template <typename Value>
    static void voidMasked(const Dataset& dataset, const PixelWindow& window, std::vector<Value>& values, Value nothing)
    {
        if (GDALRasterBandH mask = maskOf(dataset)) {
            std::vector<float> opacity;
            dataset.read(mask, window, opacity);
            for (std::size_t index = 0; index < values.size(); ++index) {
                values[index] = opacity[index] > 0.0F ? values[index] : nothing;
            }
        }
    }

    /// NaN for a pixel that has no data, or is transparent.
    [[nodiscard]] glm::vec3 colourOf(const float* pixel) const
    {
        if (m_colours.isMissing(pixel)) {
            return glm::vec3(voidSample);
        }
        if (m_palette.empty()) {
            return {pixel[0], pixel[1], pixel[2]};
        }
        const bool isListed = pixel[0] >= 0.0F && pixel[0] < static_cast<float>(m_palette.size());
        const Rgba entry = isListed ? m_palette[static_cast<std::size_t>(pixel[0])] : Rgba(0);
        return entry.a > 0 ? glm::vec3(entry) : glm::vec3(voidSample);
    }

    [[nodiscard]] std::vector<glm::vec3> readColours(const Dataset& dataset, const PixelWindow& window) const
    {
        std::vector<float> values;
        const std::vector<int>& bands = m_colours.numbers();
        dataset.readBands(bands, window, window.width, window.height, GRIORA_NearestNeighbour, values);

        std::vector<glm::vec3> colours(values.size() / bands.size());
        for (std::size_t pixel = 0; pixel < colours.size(); ++pixel) {
            colours[pixel] = colourOf(&values[pixel * bands.size()]);
        }
        voidMasked(dataset, window, colours, glm::vec3(voidSample));
        return colours;
    }

    /// From rows spread over the picture. Voids are left out, and so are the black and white of a blank margin.
    [[nodiscard]] std::vector<PixelPair> samplePixels(const Dataset& dataset) const
    {
        const glm::vec3 white(static_cast<float>(m_format.fullScale));
        const auto isMargin = [&](const glm::vec3& colour) {
            return std::isnan(colour.r) || colour == glm::vec3(0.0F) || colour == white;
        };

        // Whole rows of a vast picture would take minutes, so of that only pieces along a diagonal are read.
        constexpr int widestRow = 32'768;
        const int width = dataset.width() > widestRow ? 256 : dataset.width();

        std::vector<PixelPair> pairs;
        for (int row = 0; row < dataset.height(); row += 1 + dataset.height() / 32) {
            const auto first = static_cast<int>(std::int64_t{dataset.width() - width} * row / dataset.height());
            const std::vector<glm::vec3> colours = readColours(dataset, {first, row, width, 1});
            for (std::size_t column = 0; column + 1 < colours.size(); column += 1 + colours.size() / 512) {
                if (!isMargin(colours[column]) && !isMargin(colours[column + 1])) {
                    pairs.push_back({colours[column], colours[column + 1]});
                }
            }
        }
        return pairs;
    }

    GDALDataType m_type;
    SampleFormat m_format;
    ColourBands m_colours;
    std::vector<Rgba> m_palette;
    bool m_isColour = false;
    Encoding m_encoding = Encoding::Grey;
};

std::optional<Georeference> placementOf(const Dataset& dataset, Import& import)
{
    if (dataset.driver() != "Terragen") {
        return georeferenceOf(dataset, import);
    }

    // GDAL hands over the north row first, but with a transform that would put it in the south.
    const std::optional<GeoTransform> transform = dataset.geoTransform();
    const glm::dvec2 cell = transform ? glm::abs(glm::dvec2((*transform)[1], (*transform)[5])) : glm::dvec2(1.0);
    return Georeference{{-cell.x / 2.0, cell.x, 0.0, (dataset.height() - 0.5) * cell.y, 0.0, -cell.y},
                        crsOf(dataset, import)};
}

GridFile openSubdataset(const std::string& subdataset, Import& import, const SharedFiles& files)
{
    const GdalMessages messages;
    Dataset dataset = Dataset::open(import.path, subdataset);
    for (const std::filesystem::path& file : dataset.files()) {
        import.watch(file);
    }

    GDALRasterBandH band = dataset.band(1);
    if (GDALDataTypeIsComplex(GDALGetRasterDataType(band)) != 0) {
        import.refuse("it holds complex numbers, as radar images do, and not heights.");
    }
    const glm::ivec2 size(dataset.width(), dataset.height());
    checkStreamedSize(size, import);
    checkLastSample(dataset, import);

    const std::optional<Georeference> place = placementOf(dataset, import);
    const Decoder decoder(dataset, place.has_value(), import);

    GridFile grid;
    grid.format = decoder.format();
    grid.nodata = decoder.nodata(dataset);
    grid.encoding = decoder.encoding();
    if (decoder.isEncoded()) {
        grid.heightUnit = 1.0;
    } else {
        const VerticalAxis axis = verticalAxisOf(dataset, import);
        grid.scale = GDALGetRasterScale(band, nullptr);
        grid.offset = GDALGetRasterOffset(band, nullptr);
        grid.heightUnit = axis.unit;
        grid.isDepth = axis.isDepth;
    }
    if (place) {
        placeGrid(grid, size, *place);
        grid.mapUnit = mapUnitInHeader(headerOf(dataset));
        heedAxisUnits(dataset, grid);
    } else if (decoder.isEncoded()) {
        grid.likelyCell = cellOfMapTile(import.path, dataset.width());
    }

    const auto tiles = std::make_shared<const PackageTiles>(dataset, subdataset);
    if (!tiles->areComplete()) {
        import.assume("Some of its tiles are missing, and are taken as voids. GDAL leaves out those that are all 0.");
    }
    const auto decodeWindow = [decoder, tiles](const Dataset& from, const PixelWindow& window,
                                               std::vector<float>& samples) {
        decoder.read(from, window, samples);
        tiles->voidMissing(from, window, samples);
    };
    grid.source = rasterSource(std::move(dataset),
                               {subdataset, grid.flips, decodeWindow, grid.nodata, !decoder.isEncoded()}, files);
    return grid;
}

}  // namespace

GridFile openRaster(Import& import, const SharedFiles& files)
{
    return openSubdataset({}, import, files);
}

GridFile openContainer(Import& import, const SharedFiles& files)
{
    return openSubdataset(chooseSubdataset(import), import, files);
}

SampleGrid readRaster(Import& import)
{
    return readWholeGrid(openRaster(import, std::make_shared<OpenFiles>(import.choices)), import);
}

SampleGrid readLabelledRaster(Import& import)
{
    return readWholeGrid(openLabelledRaster(import, std::make_shared<OpenFiles>(import.choices)), import);
}

GridFile openLabelledRaster(Import& import, const SharedFiles& files)
{
    if (!findCompanion(import.path, ".hdr")) {
        import.refuse("its header, " + quote(toUtf8(import.path.stem()) + ".hdr") +
                      ", is not beside it. Without that, give its shape, such as --raw 1201x1201:i16le.");
    }
    return openRaster(import, files);
}

}  // namespace fellwalk
