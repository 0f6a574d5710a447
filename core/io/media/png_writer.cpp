#include "core/io/media/image_writer.h"
#include "core/io/media/staged_stream.h"
#include "core/support/parallel.h"

#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <vector>

namespace fellwalk {
namespace {

using PngBytes = std::vector<png_byte>;

/// Some rows of a picture as deflate blocks that end on a whole byte, so that any number of strips make one stream.
struct DeflatedStrip {
    PngBytes blocks;
    uLong checksum = 0;
    z_off_t plainSize = 0;
};

/// Drops each pixel's fourth byte. The filter is always Sub, since searching for the best saves only a tenth.
PngBytes filteredRows(std::span<const std::byte> rows, std::size_t width)
{
    const std::size_t height = rows.size() / (4 * width);
    PngBytes filtered(height * (1 + 3 * width));
    png_byte* to = filtered.data();
    const auto* from = reinterpret_cast<const png_byte*>(rows.data());
    for (std::size_t row = 0; row < height; ++row) {
        constexpr std::array<png_byte, 4> black{};
        const png_byte* left = black.data();
        *to++ = PNG_FILTER_VALUE_SUB;
        for (std::size_t column = 0; column < width; ++column, left = from, from += 4) {
            *to++ = static_cast<png_byte>(from[0] - left[0]);
            *to++ = static_cast<png_byte>(from[1] - left[1]);
            *to++ = static_cast<png_byte>(from[2] - left[2]);
        }
    }
    return filtered;
}

DeflatedStrip deflatedStrip(PngBytes plain)
{
    z_stream stream{};
    if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS, 8, Z_DEFAULT_STRATEGY) != Z_OK) {
        throw std::bad_alloc();
    }
    const std::unique_ptr<z_stream, int (*)(z_stream*)> ender(&stream, deflateEnd);

    constexpr std::size_t roomForFlush = 16;
    PngBytes blocks(deflateBound(&stream, plain.size()) + roomForFlush);
    stream.next_in = plain.data();
    stream.avail_in = static_cast<uInt>(plain.size());
    stream.next_out = blocks.data();
    stream.avail_out = static_cast<uInt>(blocks.size());
    deflate(&stream, Z_SYNC_FLUSH);
    blocks.resize(stream.total_out);
    return {std::move(blocks), adler32_z(1, plain.data(), plain.size()), static_cast<z_off_t>(plain.size())};
}

/// libpng would compress on one core, so it is given the pixels ready deflated.
class PngWriter final : public ImageWriter {
public:
    explicit PngWriter(const std::filesystem::path& path) : m_stream(path) {}
    ~PngWriter() override { png_destroy_write_struct(&m_png, &m_info); }

    void begin(ImageHeader header)
    {
        const auto fail = [](png_structp png, png_const_charp message) {
            static_cast<StagedStream*>(png_get_error_ptr(png))->fail(message);
        };
        m_png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &m_stream, fail, nullptr);
        m_info = png_create_info_struct(m_png);
        if (m_info == nullptr) {
            throw std::bad_alloc();
        }

        png_init_io(m_png, m_stream.get());
        png_set_IHDR(m_png, m_info, static_cast<png_uint_32>(header.width), static_cast<png_uint_32>(header.height), 8,
                     PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
        if (!header.xmp.empty()) {
            std::string keyword = "XML:com.adobe.xmp";
            png_text text{};
            text.compression = PNG_ITXT_COMPRESSION_NONE;
            text.key = keyword.data();
            text.text = header.xmp.data();
            png_set_text(m_png, m_info, &text, 1);
        }
        png_write_info(m_png, m_info);
        m_width = static_cast<std::size_t>(header.width);

        const PngBytes zlibHeader{0x78, 0x01};
        writeChunk("IDAT", zlibHeader);
    }

    void write(std::span<const std::byte> rows) override
    {
        constexpr std::size_t pixelsInStrip = 1U << 16U;
        const std::size_t stripSize = 4 * m_width * (1 + pixelsInStrip / m_width);
        std::vector<DeflatedStrip> strips((rows.size() + stripSize - 1) / stripSize);
        parallelFor(strips.size(), [&](std::size_t index) {
            const std::span<const std::byte> rest = rows.subspan(index * stripSize);
            strips[index] = deflatedStrip(filteredRows(rest.first(std::min(stripSize, rest.size())), m_width));
        });

        for (const DeflatedStrip& strip : strips) {
            writeChunk("IDAT", strip.blocks);
            m_checksum = adler32_combine(m_checksum, strip.checksum, strip.plainSize);
        }
    }

    void finish() override
    {
        // An empty last block, and room for the checksum.
        PngBytes ending{0x03, 0x00, 0, 0, 0, 0};
        png_save_uint_32(&ending[2], static_cast<png_uint_32>(m_checksum));
        writeChunk("IDAT", ending);
        writeChunk("IEND", {});
        m_stream.commit();
    }

private:
    void writeChunk(const char* name, const PngBytes& data)
    {
        png_write_chunk(m_png, reinterpret_cast<png_const_bytep>(name), data.data(), data.size());
    }

    StagedStream m_stream;
    png_structp m_png = nullptr;
    png_infop m_info = nullptr;
    std::size_t m_width = 0;
    uLong m_checksum = 1;  ///< Adler-32, of the filtered rows so far.
};

}  // namespace

std::unique_ptr<ImageWriter> startPng(const std::filesystem::path& path, const ImageHeader& header)
{
    auto writer = std::make_unique<PngWriter>(path);
    writer->begin(header);
    return writer;
}

}  // namespace fellwalk
