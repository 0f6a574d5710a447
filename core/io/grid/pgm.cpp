#include "core/io/base/input_file.h"
#include "core/io/grid/grid_placement.h"
#include "core/io/grid/raw_samples.h"
#include "core/io/grid/readers.h"
#include "core/io/grid/written_samples.h"
#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "core/support/text.h"

#include <cmath>

namespace fellwalk {
namespace {

constexpr std::size_t longestPgmHeader = 1 << 16;

struct PgmHeader {
    std::uint64_t columns = 0;
    std::uint64_t rows = 0;
    std::uint64_t white = 0;
    std::size_t length = 0;  ///< Up to the end of its last number.
};

PgmHeader parsePgmHeader(std::string_view text, const Import& import)
{
    std::string_view rest = text;
    const std::string_view magic = takeWord(rest);
    if (magic != "P2" && magic != "P5") {
        import.refuse("it does not start with P2 or P5, as a PGM image does.");
    }

    const auto takeCount = [&](const std::string& name, double most) {
        const std::string_view word = takeWord(rest);
        const double value = parseNumber(word).value_or(0.0);
        if (value < 1.0 || value > most || value != std::floor(value)) {
            import.refuse(lineOf(text, word), "the image's " + name + " cannot be " + quote(word) + ".");
        }
        return static_cast<std::uint64_t>(value);
    };

    PgmHeader header;
    header.columns = takeCount("width", 1e15);
    header.rows = takeCount("height", 1e15);
    header.white = takeCount("greatest value", 65535.0);
    header.length = text.size() - rest.size();
    checkGridSize(header.columns, header.rows, import);
    return header;
}

SampleGrid readBinary(std::string_view head, const PgmHeader& header, const Import& import)
{
    const RawShape shape{{static_cast<int>(header.columns), static_cast<int>(header.rows)},
                         header.white > 255 ? SampleType::U16Be : SampleType::U8};

    // One blank ends the header, but a program on Windows may write two.
    const bool endsInCrlf =
        head.substr(header.length).starts_with("\r\n") && sizeOfFile(import.path) >= header.length + 2 + bytesOf(shape);
    return readRawSamples(shape, header.length + (endsInCrlf ? 2 : 1), import);
}

}  // namespace

SampleGrid readPgm(Import& import)
{
    std::string text = readBytes(import.path, 0, longestPgmHeader);
    const bool isBinary = text.starts_with("P5");
    if (!isBinary) {
        text = readTextFile(import.path);
    }
    blankComments(text);

    const PgmHeader header = parsePgmHeader(text, import);
    const std::string_view body = std::string_view(text).substr(header.length);
    SampleGrid grid = isBinary ? readBinary(text, header, import)
                               : SampleGrid(parseSamples(text, body, header.columns, header.rows, import));
    grid.format = SampleFormat::levels(static_cast<double>(header.white));
    placeByCompanions(grid, import);
    return grid;
}

}  // namespace fellwalk
