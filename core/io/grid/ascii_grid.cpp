#include "core/io/base/input_file.h"
#include "core/io/base/size_limits.h"
#include "core/io/geo/header_text.h"
#include "core/io/geo/map_units.h"
#include "core/io/geo/vertical_axis.h"
#include "core/io/grid/open_files.h"
#include "core/io/grid/readers.h"
#include "core/io/grid/written_samples.h"
#include "core/io/text/text_file.h"
#include "core/io/text/words.h"
#include "core/support/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace fellwalk {
namespace {

struct Keyword {
    std::string_view written;
    std::string_view meaning;
};

// ESRI's words, and then GRASS's.
constexpr auto keywords = std::to_array<Keyword>({
    {"ncols", "ncols"},
    {"nrows", "nrows"},
    {"xllcorner", "xllcorner"},
    {"yllcorner", "yllcorner"},
    {"xllcenter", "xllcenter"},
    {"yllcenter", "yllcenter"},
    {"xllcentre", "xllcenter"},
    {"yllcentre", "yllcenter"},
    {"cellsize", "cellsize"},
    {"dx", "dx"},
    {"dy", "dy"},
    {"nodata_value", "nodata"},
    {"nodata", "nodata"},
    {"cols", "ncols"},
    {"rows", "nrows"},
    {"west", "xllcorner"},
    {"south", "yllcorner"},
    {"east", "east"},
    {"north", "north"},
    {"null", "nodata"},
    {"multiplier", "multiplier"},
});

struct HeaderLine {
    std::string_view key;  ///< What its first word means. Empty if that is no keyword.
    std::string_view value;
    bool hasCommaAfterKey = false;
};

HeaderLine parseHeaderLine(std::string_view line)
{
    skipBlanks(line);
    const std::size_t end = std::min(line.find_first_of(" \t:=,"), line.size());
    const std::string word = lowerCase(line.substr(0, end));
    const auto keyword = std::ranges::find(keywords, word, &Keyword::written);

    line = trimmed(line.substr(end));
    const bool hasComma = line.starts_with(',');
    line.remove_prefix(std::min(line.find_first_not_of(" \t:=,"), line.size()));
    const std::string_view value = takeWord(line);
    return {keyword != keywords.end() ? keyword->meaning : "", value.substr(0, value.find_last_not_of(',') + 1),
            hasComma};
}

/// Whether the commas in a row of samples stand between them, and are not decimal marks.
bool hasCommasBetween(std::string_view row)
{
    for (std::string_view word = takeWord(row); !word.empty(); word = takeWord(row)) {
        if (word.ends_with(',') || (word.find(',') != std::string_view::npos && !parseWrittenNumber(word))) {
            return true;
        }
    }
    return false;
}

/// A longitude or a latitude as GRASS writes them, such as 46:30:15.5N or 8W.
std::optional<double> parseGrassAngle(std::string_view word)
{
    const std::size_t hemisphere =
        word.empty() ? std::string_view::npos : std::string_view("NnEeSsWw").find(word.back());
    const bool hasHemisphere = hemisphere != std::string_view::npos;
    const bool isNegative = hasHemisphere ? hemisphere >= 4 : word.starts_with('-');
    word.remove_suffix(hasHemisphere ? 1 : 0);
    word.remove_prefix(isNegative && !hasHemisphere ? 1 : 0);

    const std::vector<std::string_view> parts = split(word, ':');
    if (parts.size() > 3 || (parts.size() < 2 && !hasHemisphere)) {
        return std::nullopt;
    }
    double degrees = 0.0;
    double unit = 1.0;
    for (const std::string_view part : parts) {
        const std::optional<double> value = parseWrittenNumber(part);
        if (!value || !Interval{0.0, unit == 1.0 ? 360.0 : 60.0}.contains(*value)) {
            return std::nullopt;
        }
        degrees += *value * unit;
        unit /= 60.0;
    }
    return isNegative ? -degrees : degrees;
}

class AsciiHeader {
public:
    AsciiHeader(std::string_view text, const Import& import) : m_text(text), m_body(text), m_import(import)
    {
        for (std::string_view rest = text; !rest.empty(); m_body = rest) {
            const std::string_view line = takeLine(rest);
            const HeaderLine entry = parseHeaderLine(line);
            if (isEntry(entry, line)) {
                m_values[entry.key] = entry.value.empty() ? line.substr(0, 0) : entry.value;
                m_isBetweenCommas = m_isBetweenCommas || entry.hasCommaAfterKey;
            } else if ((has("ncols") || has("nrows")) && startsWithSample(line)) {
                m_isBetweenCommas = m_isBetweenCommas || hasCommasBetween(line);
                break;
            }
        }
    }

    [[nodiscard]] std::string_view body() const { return m_body; }
    [[nodiscard]] bool isBetweenCommas() const { return m_isBetweenCommas; }
    [[nodiscard]] bool has(std::string_view key) const { return m_values.contains(key); }

    [[nodiscard]] double number(std::string_view key) const
    {
        if (!has(key)) {
            m_import.refuse("its header has no " + std::string(key) + " line.");
        }
        const std::optional<double> value = parseWrittenNumber(m_values.at(key));
        if (!value || !std::isfinite(*value)) {
            refuse(key, "a number");
        }
        return *value;
    }

    [[nodiscard]] bool isAngle(std::string_view key) const { return has(key) && parseGrassAngle(m_values.at(key)); }

    /// One edge of the map.
    [[nodiscard]] double bound(std::string_view key) const
    {
        const std::optional<double> angle = has(key) ? parseGrassAngle(m_values.at(key)) : std::nullopt;
        return angle ? *angle : number(key);
    }

    [[nodiscard]] std::uint64_t count(std::string_view key) const
    {
        const double value = number(key);
        if (value != std::floor(value) || value < 0.0 || value > maxCoordinate) {
            refuse(key, "a count of samples");
        }
        return static_cast<std::uint64_t>(value);
    }

    [[nodiscard]] double length(std::string_view key) const
    {
        if (number(key) <= 0.0) {
            refuse(key, "above zero");
        }
        return number(key);
    }

    /// Nothing if it is a word such as "nan", since those are always voids.
    [[nodiscard]] std::optional<double> nodata() const
    {
        if (!has("nodata") || meansMissing(m_values.at("nodata"))) {
            return std::nullopt;
        }
        const std::optional<double> value = parseWrittenNumber(m_values.at("nodata"));
        return value && !std::isfinite(*value) ? std::nullopt : std::optional(number("nodata"));
    }

private:
    /// A row may start with the word "nodata" or "null" too, but goes on for longer.
    [[nodiscard]] bool isEntry(const HeaderLine& entry, std::string_view line) const
    {
        if (entry.key != "nodata") {
            return !entry.key.empty();
        }
        const std::string_view after = line.substr(line.find(entry.value) + entry.value.size());
        return !has("nodata") && std::ranges::none_of(after, isDigit);
    }

    [[nodiscard]] static bool startsWithSample(std::string_view line)
    {
        std::string_view word = takeWord(line);
        word = word.substr(0, word.find(','));
        return !word.empty() && (isDigit(word.front()) || parseWrittenNumber(word) || meansMissing(word));
    }

    [[noreturn]] void refuse(std::string_view key, const std::string& wanted) const
    {
        const std::string_view value = m_values.at(key);
        m_import.refuse(lineOf(m_text, value),
                        std::string(key) + " should be " + wanted + ", but is " + quote(value) + ".");
    }

    std::string_view m_text;
    std::string_view m_body;
    const Import& m_import;
    std::map<std::string_view, std::string_view> m_values;
    bool m_isBetweenCommas = false;
};

glm::dvec2 cellSizeOf(const AsciiHeader& header)
{
    if (header.has("east") || header.has("north")) {
        const glm::dvec2 low(header.bound("xllcorner"), header.bound("yllcorner"));
        const glm::dvec2 high(header.bound("east"), header.bound("north"));
        glm::dvec2 extent = high - low;

        // From 179°E to 179°W is across the date line.
        const glm::dvec2 farthest = glm::max(glm::abs(low), glm::abs(high));
        if (extent.x <= 0.0 && farthest.x <= 360.0 && farthest.y <= 90.0) {
            extent.x += 360.0;
        }
        return glm::abs(extent) / glm::dvec2(header.count("ncols"), header.count("nrows"));
    }
    if (header.has("dx") || header.has("dy")) {
        return {header.length("dx"), header.length("dy")};
    }
    return glm::dvec2(header.length("cellsize"));
}

GridLayout layoutOf(const AsciiHeader& header)
{
    const glm::dvec2 cell = cellSizeOf(header);
    GridLayout layout = GridLayout::northUp(cell);
    layout.origin.x = header.has("xllcenter") ? header.number("xllcenter") : header.bound("xllcorner") + cell.x / 2.0;
    layout.origin.y = header.has("yllcenter") ? header.number("yllcenter") : header.bound("yllcorner") + cell.y / 2.0;
    return layout;
}

/// Blanks the comments, and what a trip through a spreadsheet leaves between and around the cells.
void blankAllButWords(std::string& text)
{
    blankComments(text);
    std::ranges::replace_if(text, [](char mark) { return mark == ';' || mark == '"' || mark == '|'; }, ' ');
}

GridDescription descriptionOf(const AsciiHeader& header, std::string_view text, Import& import)
{
    GridDescription grid;
    grid.onMap = layoutOf(header);
    grid.format = SampleFormat::heights();
    grid.nodata = header.nodata();
    grid.scale = header.has("multiplier") ? header.number("multiplier") : 1.0;
    grid.crs = readPrjCompanion(import.path, import);

    const std::string_view headerText = text.substr(0, text.size() - header.body().size());
    const VerticalAxis axis = verticalAxisInHeader(headerText);
    grid.heightUnit = axis.unit;
    grid.isDepth = axis.isDepth;
    grid.mapUnit = header.isAngle("north") || header.isAngle("east") ? MapUnit::Degrees : mapUnitInHeader(headerText);
    return grid;
}

}  // namespace

SampleGrid parseAsciiGrid(std::string text, Import& import)
{
    blankAllButWords(text);
    const AsciiHeader header(text, import);
    const std::uint64_t columns = header.count("ncols");
    const std::uint64_t rows = header.count("nrows");
    const GridDescription description = descriptionOf(header, text, import);
    if (header.isBetweenCommas()) {
        std::replace(text.end() - std::ssize(header.body()), text.end(), ',', ' ');
    }
    return {description, parseSamples(text, header.body(), columns, rows, import)};
}

SampleGrid readAsciiGrid(Import& import)
{
    return parseAsciiGrid(readTextFile(import.path), import);
}

GridFile openAsciiGrid(Import& import, const SharedFiles& files)
{
    constexpr std::size_t usualHeader = 2048;  // bytes, with room to spare
    std::string text = cleanText(readBytes(import.path, 0, usualHeader));
    blankAllButWords(text);

    // Where the header is longer, or the file too short for it, reading it all finds what there is or the fault.
    const AsciiHeader header(text, import);
    if (header.body().empty() || !header.has("ncols") || !header.has("nrows") ||
        header.number("ncols") * header.number("nrows") > static_cast<double>(sizeOfFile(import.path))) {
        return openByReading(readAsciiGrid, import, files);
    }

    checkGridSize(header.count("ncols"), header.count("nrows"), import);
    const glm::ivec2 size(header.count("ncols"), header.count("nrows"));
    return {descriptionOf(header, text, import), wholeFileSource(import, size, readAsciiGrid, files), {}};
}

}  // namespace fellwalk
