#include "core/io/grid/written_samples.h"

#include "core/io/text/words.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <numeric>

namespace fellwalk {
namespace {

std::uint64_t countWords(std::string_view text)
{
    std::uint64_t words = text.empty() || isBlank(text.front()) ? 0 : 1;
    for (std::size_t at = 1; at < text.size(); ++at) {
        words += static_cast<unsigned>(isBlank(text[at - 1])) & static_cast<unsigned>(!isBlank(text[at]));
    }
    return words;
}

/// Where the file has a line for each row, the fault is in the first line of another length.
[[noreturn]] void refuseCount(std::string_view text, std::string_view body, std::uint64_t columns,
                              std::uint64_t expected, std::uint64_t found, const Import& import)
{
    const std::string totals =
        "the header promises " + counted(expected, "sample") + ", but there are " + formatCount(found) + ".";
    body = trimmed(body);
    std::string_view line = takeLine(body);
    const bool hasLinePerRow = countWords(line) == columns;
    while (!body.empty()) {
        line = takeLine(body);
        const std::uint64_t words = countWords(line);
        if (hasLinePerRow && words != 0 && words != columns && !body.empty()) {
            import.refuse(lineOf(text, line), "this row has " + counted(words, "sample") + " and not " +
                                                  formatCount(columns) + ", so that " + totals);
        }
    }
    import.refuse(lineOf(text, line.empty() ? text.substr(text.size()) : line),
                  (found < expected ? "it is cut short: " : "") + totals);
}

/// `first` is the index of the chunk's first sample. Returns the word that it stopped at, or nothing.
std::string_view parseChunk(std::string_view chunk, std::uint64_t first, HeightTiles& samples)
{
    const auto columns = static_cast<std::uint64_t>(samples.columns());
    auto column = static_cast<int>(first % columns);
    int row = samples.rows() - 1 - static_cast<int>(first / columns);

    for (skipBlanks(chunk); !chunk.empty(); skipBlanks(chunk)) {
        if (const std::optional<double> value = takeNumber(chunk)) {
            samples.set(column, row, static_cast<float>(*value));
        } else if (const std::string_view word = takeWord(chunk); !meansMissing(word)) {
            return word;
        }
        if (++column == samples.columns()) {
            column = 0;
            --row;
        }
    }
    return {};
}

}  // namespace

void blankComments(std::string& text)
{
    for (const std::string_view mark : {"#", "//"}) {
        for (std::size_t at = text.find(mark); at != std::string::npos; at = text.find(mark, at + 1)) {
            // Windows writes a NaN as -1.#IND.
            if ((at == 0 || text[at - 1] != '.') && !startsWithErrorCode(std::string_view(text).substr(at))) {
                std::fill_n(&text[at], std::min(text.find('\n', at), text.size()) - at, ' ');
            }
        }
    }
}

HeightTiles parseSamples(std::string_view text, std::string_view body, std::uint64_t columns, std::uint64_t rows,
                         const Import& import)
{
    checkGridSize(columns, rows, import);

    const std::vector<std::string_view> chunks = splitIntoChunks(body);
    std::vector<std::uint64_t> firsts(chunks.size() + 1, 0);
    parallelFor(chunks.size(), [&](std::size_t chunk) { firsts[chunk + 1] = countWords(chunks[chunk]); });
    std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
    if (firsts.back() != columns * rows) {
        refuseCount(text, body, columns, columns * rows, firsts.back(), import);
    }

    HeightTiles samples = allocateSamples(columns, rows, import);
    std::vector<std::string_view> faults(chunks.size());
    parallelFor(chunks.size(), [&](std::size_t chunk) {
        import.progress.report("Reading", static_cast<double>(chunk) / static_cast<double>(chunks.size()));
        faults[chunk] = parseChunk(chunks[chunk], firsts[chunk], samples);
    });
    for (const std::string_view word : faults) {
        if (!word.empty()) {
            import.refuse(lineOf(text, word), quote(word) + " is not a number.");
        }
    }
    return samples;
}

}  // namespace fellwalk
