#include "core/io/text/table_layout.h"

#include "core/io/text/column_choice.h"
#include "core/io/text/column_names.h"
#include "core/support/text.h"

#include <algorithm>
#include <map>
#include <span>

namespace fellwalk {
namespace {

// Enough to get past any title block, and few enough to cost nothing.
constexpr std::size_t sampledLines = 400;

bool isNumber(std::string_view field)
{
    return parseWrittenNumber(field).has_value();
}

Fields fieldsOf(std::string_view line, char separator)
{
    Fields fields;
    splitFields(line, separator, fields);
    return fields;
}

std::size_t countNumbers(const Fields& fields)
{
    return static_cast<std::size_t>(std::ranges::count_if(fields, isNumber));
}

/// The separator that makes a line a row of numbers, if any does. Commas come last, as they may be decimal ones.
std::optional<char> separatorOf(std::string_view line)
{
    std::optional<char> best;
    std::size_t most = 1;
    for (const char separator : {';', '|', '\t', ' ', ','}) {
        const Fields fields = fieldsOf(line, separator);
        const bool hasStrayComma = std::ranges::any_of(fields, [](auto field) { return field.ends_with(','); });
        const std::size_t numbers = hasStrayComma ? 0 : countNumbers(fields);
        if (numbers > most && (most < 3 && (separator != ',' || !best))) {
            best = separator;
            most = numbers;
        }
    }
    return best;
}

template <typename Key>
Key commonest(const std::map<Key, std::size_t>& votes)
{
    return std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; })->first;
}

/// The fields of a header. Between blanks, a unit in brackets belongs to the name before it.
Fields headingsOf(std::string_view line, char separator)
{
    line.remove_prefix(std::min(line.find_first_not_of("#/% "), line.size()));
    Fields headings;
    for (const std::string_view field : fieldsOf(line, separator)) {
        if (separator == ' ' && !headings.empty() && (field.starts_with('(') || field.starts_with('['))) {
            const std::string_view fromName = line.substr(offsetOf(line, headings.back()));
            headings.back() = fromName.substr(0, offsetOf(fromName, field) + field.size());
        } else {
            headings.push_back(field);
        }
    }
    return headings;
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view text, const std::filesystem::path& path) : m_text(text), m_path(path) {}

    TableLayout find(TablePurpose purpose, PointTable& table)
    {
        sample();
        findRows();
        findDecimalMark();

        const std::size_t firstRow = indexOfFirstRow();
        const std::optional<std::size_t> header = findHeader(firstRow);
        const std::size_t start = header ? firstRowAfter(*header, firstRow) : firstRow;
        m_layout.rows = m_text.substr(offsetOf(m_text, m_lines[start]));

        if (header) {
            readUnitsRow(*header + 1, start);
            chooseNamedColumns(m_rows, purpose, m_layout, table);
        } else {
            const Fields above = firstRow > 0 ? headingsOf(m_lines[firstRow - 1], m_layout.separator) : Fields();
            chooseUnnamedColumns(m_rows, above, m_path, m_layout, table);
        }
        for (const std::string_view title : std::span(m_lines).first(header.value_or(firstRow))) {
            readUnitsInTitle(title, table);
        }
        refuseDecimalCommasBetweenCommas(m_lines[firstRow]);

        table.hasHeader = header.has_value();
        table.hasHeights = m_layout.coordinateColumns.size() == 3;
        return m_layout;
    }

private:
    void sample()
    {
        std::map<char, std::size_t> votes;
        std::size_t filled = 0;
        for (std::string_view rest = m_text; !rest.empty() && filled < sampledLines;) {
            const std::string_view line = takeLine(rest);
            if (trimmed(line).empty()) {
                continue;
            }
            m_lines.push_back(line);
            if (isEmptyRow(line)) {
                continue;
            }
            ++filled;
            if (const std::optional<char> separator = separatorOf(line)) {
                votes[*separator] += countNumbers(fieldsOf(line, *separator)) + filled;
            }
        }
        if (votes.empty()) {
            throw FileError(m_path, "it holds no rows of coordinates, such as x,y,z.");
        }
        m_layout.separator = commonest(votes);
    }

    /// Keeps the rows of the usual width, which leaves out titles that happen to hold numbers.
    void findRows()
    {
        std::map<std::size_t, std::size_t> votes;
        for (const std::string_view line : m_lines) {
            Fields fields = fieldsOf(line, m_layout.separator);
            if (!isEmptyRow(line) && countNumbers(fields) >= 2) {
                votes[fields.size()] += countNumbers(fields);
                m_rows.push_back(std::move(fields));
            }
        }
        m_width = commonest(votes);
        std::erase_if(m_rows, [&](const Fields& row) { return row.size() != m_width; });
    }

    /// A number such as 12,5 shows what the comma means in 1,234.
    void findDecimalMark()
    {
        bool hasPoint = false;
        bool hasComma = false;
        for (const Fields& row : m_rows) {
            for (const std::string_view field : row) {
                const std::size_t last = field.find_last_of(".,");
                const auto value = parseWrittenNumber(field, DecimalMark::Point);
                if (last != std::string_view::npos && value && value == parseWrittenNumber(field, DecimalMark::Comma)) {
                    const bool isDecimal = field.find(field[last]) == last;
                    ((field[last] == '.') == isDecimal ? hasPoint : hasComma) = true;
                }
            }
        }
        if (hasPoint != hasComma) {
            m_layout.decimalMark = hasPoint ? DecimalMark::Point : DecimalMark::Comma;
        }
    }

    [[nodiscard]] std::size_t indexOfFirstRow() const
    {
        const auto isRow = [&](std::string_view line) {
            const Fields fields = fieldsOf(line, m_layout.separator);
            const std::size_t numbers = countNumbers(fields);
            return !isEmptyRow(line) && numbers >= 2 && (fields.size() == m_width || numbers >= 3);
        };
        return static_cast<std::size_t>(std::ranges::find_if(m_lines, isRow) - m_lines.begin());
    }

    /// Under a header, only a line of units or dashes, or a count of the rows, may be passed over.
    [[nodiscard]] std::size_t firstRowAfter(std::size_t header, std::size_t firstRow) const
    {
        const auto isNoRow = [&](std::string_view line) {
            return countNumbers(fieldsOf(line, m_layout.separator)) == 0 || std::ranges::all_of(trimmed(line), isDigit);
        };
        std::size_t line = header + 1;
        while (line < firstRow && isNoRow(m_lines[line])) {
            ++line;
        }
        return line;
    }

    /// The nearest line above the rows that names an x and a y.
    std::optional<std::size_t> findHeader(std::size_t firstRow)
    {
        for (std::size_t line = firstRow; line-- > 0;) {
            if (readHeader(m_lines[line])) {
                // A row of units such as "degrees_east,degrees_north,m" passes for one.
                const bool mayBeUnits = line > 0 && std::ranges::any_of(m_layout.headings, [](const auto& heading) {
                                            return parseColumnName(heading).isInDegrees;
                                        });
                return mayBeUnits && readHeader(m_lines[line - 1]) ? line - 1 : line;
            }
        }
        return std::nullopt;
    }

    bool readHeader(std::string_view line)
    {
        for (const char separator : {m_layout.separator, ',', ' '}) {
            const Fields headings = headingsOf(line, separator);
            const bool mayBeProse = separator == ' ' || separator != m_layout.separator || isEmptyRow(line);
            if ((!mayBeProse || headings.size() == m_width) && namesMapColumns(headings)) {
                m_layout.header = line;
                m_layout.headings.assign(headings.begin(), headings.end());
                return true;
            }
        }
        return false;
    }

    /// Adds to each heading the unit that stands under it, on one of the lines from `first` up to `end`.
    void readUnitsRow(std::size_t first, std::size_t end)
    {
        const auto isUnit = [](std::string_view cell) { return parseColumnName(cell).unit.has_value(); };
        for (const std::string_view line : std::span(m_lines).subspan(first, end - first)) {
            const std::size_t start = std::min(line.find_first_not_of("#/% "), line.size());
            const Fields units = fieldsOf(line.substr(start), m_layout.separator);
            const bool linesUp = m_layout.separator != ' ' ? units.size() > 1 : units.size() == m_width;
            if (linesUp && std::ranges::any_of(units, isUnit) && addToHeadings(units)) {
                m_layout.unitsRow = line;
                return;
            }
        }
    }

    /// False, and changes nothing, if they would then name no x and y. Such words are no units.
    bool addToHeadings(const Fields& units)
    {
        std::vector<std::string> headings = m_layout.headings;
        for (std::size_t column = 0; column < std::min(units.size(), headings.size()); ++column) {
            headings[column] += units[column].empty() ? "" : " " + std::string(units[column]);
        }
        if (!namesMapColumns(Fields(headings.begin(), headings.end()))) {
            return false;
        }
        m_layout.headings = std::move(headings);
        return true;
    }

    /// "12,5,7,25,3,0" could be three numbers or six.
    void refuseDecimalCommasBetweenCommas(std::string_view firstRow) const
    {
        if (m_layout.separator != ',' || m_width < 4) {
            return;
        }

        bool hasLeadingZero = false;
        for (const Fields& row : m_rows) {
            for (const std::string_view field : std::span(row).subspan(1)) {
                if (field.find_first_of(".,") != std::string_view::npos) {
                    return;
                }
                hasLeadingZero = hasLeadingZero || (field.size() > 1 && field[0] == '0' && isDigit(field[1]));
            }
        }
        if (m_layout.header.empty() ? hasLeadingZero : countNumbers(m_rows.front()) > m_layout.headings.size()) {
            throw FileError(m_path, lineOf(m_text, firstRow),
                            "commas seem to mark both columns and decimals. Put semicolons between the columns.");
        }
    }

    std::string_view m_text;
    const std::filesystem::path& m_path;

    TableLayout m_layout;
    std::vector<std::string_view> m_lines;  ///< The first ones that are not blank.
    std::vector<Fields> m_rows;
    std::size_t m_width = 0;
};

/// Takes a field whose opening quote is at the front. A doubled quote within it is left doubled.
std::string_view takeQuoted(std::string_view& line)
{
    const std::size_t end = std::min(findClosingQuote(line, 1), line.size());
    const std::string_view field = line.substr(1, end - 1);
    line.remove_prefix(std::min(end + 1, line.size()));
    return field;
}

std::string_view withoutComment(std::string_view line)
{
    for (std::size_t mark = line.find('#'); mark != std::string_view::npos; mark = line.find('#', mark + 1)) {
        const bool standsAlone = mark > 0 && isBlank(line[mark - 1]) && !startsWithErrorCode(line.substr(mark));
        if (standsAlone && line.find_first_of("\",;|", mark) == std::string_view::npos) {
            return line.substr(0, mark);
        }
    }
    return line;
}

}  // namespace

void splitFields(std::string_view line, char separator, Fields& fields)
{
    fields.clear();
    line = withoutComment(line);
    if (separator == ' ') {
        for (skipBlanks(line); !line.empty(); skipBlanks(line)) {
            fields.push_back(line.starts_with('"') ? takeQuoted(line) : takeWord(line));
        }
        return;
    }

    for (bool isLast = false; !isLast;) {
        while (!line.empty() && line.front() != separator && isBlank(line.front())) {
            line.remove_prefix(1);
        }
        const bool isQuoted = line.starts_with('"');
        const std::string_view inQuotes = isQuoted ? takeQuoted(line) : std::string_view();
        const std::size_t end = line.find(separator);
        fields.push_back(trimmed(isQuoted ? inQuotes : line.substr(0, end)));
        isLast = end == std::string_view::npos;
        line.remove_prefix(isLast ? line.size() : end + 1);
    }
}

bool isEmptyRow(std::string_view line)
{
    skipBlanks(line);
    return (line.starts_with('#') && !startsWithErrorCode(line)) || line.starts_with("//") || line.starts_with('%') ||
           line.find_first_not_of(",;|\"` \t") == std::string_view::npos;
}

TableLayout findTableLayout(std::string_view text, const std::filesystem::path& path, PointTable& table,
                            TablePurpose purpose)
{
    return LayoutFinder(text, path).find(purpose, table);
}

}  // namespace fellwalk
