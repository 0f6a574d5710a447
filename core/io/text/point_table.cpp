#include "core/io/text/point_table.h"

#include "core/io/import.h"
#include "core/io/text/table_layout.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace fellwalk {
namespace {

constexpr double noHeight = std::numeric_limits<double>::quiet_NaN();

/// The rows of one chunk of the text. Lines count from the chunk's start.
struct Rows {
    PointTable table;
    std::uint32_t lineCount = 0;
    std::string fault;  ///< If it is not empty, reading stopped for it at the last line counted.
};

std::optional<double> parseField(std::string_view field, DecimalMark mark)
{
    const std::optional<double> plain = mark == DecimalMark::Comma ? std::nullopt : parseNumber(field);
    return plain ? plain : parseWrittenNumber(field, mark);
}

/// Returns what is wrong with the row, or nothing.
std::string readPoint(const Fields& fields, const TableLayout& layout, glm::dvec3& point)
{
    constexpr std::array<const char*, 3> axes{"x", "y", "z"};

    for (std::size_t axis = 0; axis < layout.coordinateColumns.size(); ++axis) {
        const std::size_t column = layout.coordinateColumns[axis];
        if (column >= fields.size()) {
            return std::string("the row ends before its ") + axes[axis] + ". The file may have been cut short.";
        }

        const std::optional<double> value = parseField(fields[column], layout.decimalMark);
        if (value && std::isfinite(*value)) {
            point[static_cast<int>(axis)] = *value;
        } else if (axis < 2 || !(value ? std::isnan(*value) : meansMissing(fields[column]))) {
            return std::string(axes[axis]) + " should be a number, but is " + quote(fields[column]) + ".";
        }
    }
    return {};
}

std::string trackOf(const Fields& fields, const TableLayout& layout)
{
    std::string track;
    for (const std::size_t column : layout.trackColumns) {
        track += column == layout.trackColumns.front() ? "" : " ";
        track += column < fields.size() ? fields[column] : "";
    }
    for (std::size_t at = track.find("\"\""); at != std::string::npos; at = track.find("\"\"", at + 1)) {
        track.erase(at, 1);
    }
    return track;
}

Rows readRows(std::string_view chunk, const TableLayout& layout)
{
    Rows rows;
    Fields fields;
    while (!chunk.empty() && rows.fault.empty()) {
        const std::string_view line = takeLine(chunk);
        ++rows.lineCount;
        if (isEmptyRow(line) || line == layout.header) {
            continue;
        }

        splitFields(line, layout.separator, fields);
        rows.fault = readPoint(fields, layout, rows.table.points.emplace_back(0.0, 0.0, noHeight));
        rows.table.lines.push_back(rows.lineCount);
        if (!layout.trackColumns.empty()) {
            rows.table.tracks.push_back(trackOf(fields, layout));
        }
    }
    return rows;
}

}  // namespace

PointTable parsePointTable(std::string_view text, const std::filesystem::path& path)
{
    PointTable table;
    const TableLayout layout = findTableLayout(text, path, table);

    const std::vector<std::string_view> chunks = splitIntoChunks(layout.rows);
    std::vector<Rows> parts(chunks.size());
    parallelFor(chunks.size(), [&](std::size_t chunk) { parts[chunk] = readRows(chunks[chunk], layout); });

    std::size_t total = 0;
    for (const Rows& part : parts) {
        total += part.table.points.size();
    }
    table.points.reserve(total);
    table.lines.reserve(total);

    auto linesBefore = static_cast<std::uint32_t>(lineOf(text, layout.rows) - 1);
    for (Rows& part : parts) {
        if (!part.fault.empty()) {
            throw FileError(path, linesBefore + part.lineCount, part.fault);
        }
        table.points.insert(table.points.end(), part.table.points.begin(), part.table.points.end());
        std::ranges::move(part.table.tracks, std::back_inserter(table.tracks));
        for (const std::uint32_t line : part.table.lines) {
            table.lines.push_back(linesBefore + line);
        }
        linesBefore += part.lineCount;
        part = {};
    }
    return table;
}

}  // namespace fellwalk
