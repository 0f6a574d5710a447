#include "core/io/text/table_layout.h"

#include "core/io/text/column_names.h"
#include "core/support/text.h"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace fellwalk {
namespace {

// Enough to get past any title block, and few enough to cost nothing.
constexpr std::size_t sampledLines = 400;

// With more numbers than this in a row, and no names, a table is a matrix of something and not a list of points.
constexpr std::size_t mostUnnamedColumns = 15;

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

std::optional<std::size_t> findColumn(const std::vector<ColumnName>& names, ColumnRole role)
{
    std::optional<std::size_t> found;
    for (std::size_t column = 0; column < names.size(); ++column) {
        if (names[column].role == role && (!found || (names[*found].isOneLetter && !names[column].isOneLetter))) {
            found = column;
        }
    }
    return found;
}

class LayoutFinder {
public:
    LayoutFinder(std::string_view text, const std::filesystem::path& path, PointTable& table)
        : m_text(text), m_path(path), m_table(table)
    {
    }

    TableLayout find()
    {
        sample();
        findRows();
        findDecimalMark();

        const std::size_t firstRow = indexOfFirstRow();
        std::size_t start = firstRow;
        for (std::size_t line = firstRow; line-- > 0 && m_layout.header.empty();) {
            if (readHeader(m_lines[line])) {
                start = firstRowAfter(line, firstRow);
            }
        }
        if (m_layout.header.empty()) {
            chooseUnnamedColumns();
        }
        refuseDecimalCommasBetweenCommas(m_lines[firstRow]);

        m_table.hasHeader = !m_layout.header.empty();
        m_table.hasHeights = m_layout.coordinateColumns.size() == 3;
        m_layout.rows = m_text.substr(offsetOf(m_text, m_lines[start]));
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

    bool readHeader(std::string_view line)
    {
        for (const char separator : {m_layout.separator, ',', ' '}) {
            const Fields headings = headingsOf(line, separator);
            const bool mayBeProse = separator == ' ' || separator != m_layout.separator || isEmptyRow(line);
            if ((!mayBeProse || headings.size() == m_width) && readHeadings(headings)) {
                m_layout.header = line;
                m_headings = headings.size();
                return true;
            }
        }
        return false;
    }

    bool readHeadings(const Fields& headings)
    {
        std::vector<ColumnName> names(headings.size());
        std::ranges::transform(headings, names.begin(), parseColumnName);

        std::optional<std::size_t> x = findColumn(names, ColumnRole::X);
        std::optional<std::size_t> y = findColumn(names, ColumnRole::Y);
        const bool isLatLon = !x || !y;
        if (isLatLon) {
            x = findColumn(names, ColumnRole::Longitude);
            y = findColumn(names, ColumnRole::Latitude);
        }
        if (!x || !y) {
            return false;
        }

        m_table.isLatLon = isLatLon;
        m_table.isMapInFeet = names[*x].isInFeet.value_or(false);
        m_layout.coordinateColumns = {*x, *y};
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (names[column].role == ColumnRole::Track) {
                m_layout.trackColumns.push_back(column);
            }
        }
        chooseHeightColumn(names);
        return true;
    }

    void chooseHeightColumn(const std::vector<ColumnName>& names)
    {
        if (const std::optional<std::size_t> z = findColumn(names, ColumnRole::Z)) {
            m_layout.coordinateColumns.push_back(*z);
            m_table.areHeightsInFeet = names[*z].isInFeet;
            return;
        }

        const std::size_t next = std::ranges::max(m_layout.coordinateColumns) + 1;
        if (next + 1 == names.size() && names[next].role == ColumnRole::Other && isNumeric(next)) {
            m_layout.coordinateColumns.push_back(next);
            m_table.guess = "No column is named as the height, so the last one is taken to be it.";
        }
    }

    [[nodiscard]] bool isNumeric(std::size_t column) const
    {
        const auto holds = [&](auto test) {
            return std::ranges::count_if(m_rows, [&](const Fields& row) { return test(row[column]); });
        };
        return column < m_width && holds(isNumber) > 0 &&
               2 * (holds(isNumber) + holds(meansMissing)) > std::ssize(m_rows);
    }

    /// Whether a column numbers the rows.
    [[nodiscard]] bool isCounter(std::size_t column) const
    {
        double previous = -1.0;
        return std::ranges::all_of(m_rows, [&](const Fields& row) {
            const double value = parseNumber(row[column]).value_or(-1.0);
            return std::ranges::all_of(row[column], isDigit) && value > std::exchange(previous, value);
        });
    }

    void chooseUnnamedColumns()
    {
        std::vector<std::size_t>& columns = m_layout.coordinateColumns;
        for (std::size_t column = 0; column < m_width; ++column) {
            if (isNumeric(column)) {
                columns.push_back(column);
            }
        }
        if (columns.size() < 2 || columns.size() > mostUnnamedColumns) {
            throw FileError(m_path, "its rows hold " + std::to_string(columns.size()) +
                                        " columns of numbers with no names. Put a header such as x,y,z above a list of "
                                        "points, or an ASCII grid's header above a matrix of heights.");
        }
        if (columns.size() <= 3) {
            return;
        }

        if (isCounter(columns.front())) {
            columns.erase(columns.begin());
        }
        columns.resize(3);
        m_table.guess = "The columns have no names, so columns " + std::to_string(columns[0] + 1) + ", " +
                        std::to_string(columns[1] + 1) + " and " + std::to_string(columns[2] + 1) +
                        " are taken as x, y and z. A header such as id,y,x,z would say otherwise.";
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
        if (m_layout.header.empty() ? hasLeadingZero : countNumbers(m_rows.front()) > m_headings) {
            throw FileError(m_path, lineOf(m_text, firstRow),
                            "commas seem to mark both columns and decimals. Put semicolons between the columns.");
        }
    }

    std::string_view m_text;
    const std::filesystem::path& m_path;
    PointTable& m_table;

    TableLayout m_layout;
    std::vector<std::string_view> m_lines;  ///< The first ones that are not blank.
    std::vector<Fields> m_rows;
    std::size_t m_width = 0;
    std::size_t m_headings = 0;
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

TableLayout findTableLayout(std::string_view text, const std::filesystem::path& path, PointTable& table)
{
    return LayoutFinder(text, path, table).find();
}

}  // namespace fellwalk
