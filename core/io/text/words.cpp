#include "core/io/text/words.h"

#include <algorithm>
#include <array>

namespace fellwalk {
namespace {

constexpr std::size_t longestNumber = 400;  // The largest double, written out in full.

bool removePrefix(std::string_view& text, std::string_view prefix)
{
    const bool isThere = text.starts_with(prefix);
    if (isThere) {
        text.remove_prefix(prefix.size());
    }
    return isThere;
}

/// Whether `rest` starts with exactly three digits, as it must after a mark between thousands.
bool startsWithGroup(std::string_view rest)
{
    return rest.size() >= 3 && std::ranges::all_of(rest.substr(0, 3), isDigit) &&
           (rest.size() == 3 || !isDigit(rest[3]));
}

/// The place of the point or comma that starts the decimals, if any does.
std::size_t findDecimalMark(std::string_view digits, DecimalMark mark)
{
    const std::size_t last = digits.find_last_of(".,");
    if (last == std::string_view::npos || digits.find(digits[last]) != last) {
        return std::string_view::npos;
    }

    const bool isAlone = digits.find_first_of(".,") == last;
    const bool isTheOtherMark = mark == (digits[last] == ',' ? DecimalMark::Point : DecimalMark::Comma);
    const bool couldGroup = last >= 1 && last <= 3 && digits[0] != '0' && startsWithGroup(digits.substr(last + 1));
    return isAlone && isTheOtherMark && couldGroup ? std::string_view::npos : last;
}

bool removeGroupMark(std::string_view& digits)
{
    constexpr std::array<std::string_view, 8> marks{",", ".", "'", " ", "\u2019", "\u00A0", "\u202F", "\u2009"};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return removePrefix(digits, mark); });
}

}  // namespace

std::optional<double> parseWrittenNumber(std::string_view word, DecimalMark mark)
{
    const bool isNegative = removePrefix(word, "-") || removePrefix(word, "\u2212");
    if (!isNegative) {
        removePrefix(word, "+");
    }
    if (word.empty() || word.size() > longestNumber || word.front() == '-') {
        return std::nullopt;
    }

    const std::size_t decimals = std::min(findDecimalMark(word, mark), word.size());
    std::string plain;
    for (std::string_view whole = word.substr(0, decimals); !whole.empty();) {
        if (!removeGroupMark(whole)) {
            plain += whole.front();
            whole.remove_prefix(1);
        } else if (plain.empty() || !startsWithGroup(whole)) {
            return std::nullopt;
        }
    }
    if (decimals < word.size()) {
        plain += '.';
        plain += word.substr(decimals + 1);
    }
    std::ranges::replace(plain, 'D', 'E');  // Fortran's exponent.

    const auto [value, length] = leadingNumber(plain);
    if (length == 0 || length != plain.size()) {
        return std::nullopt;
    }
    return isNegative ? -value : value;
}

bool meansMissing(std::string_view word)
{
    constexpr std::array<std::string_view, 15> spellings{
        "", "-", "--", "*", "?", "na", "n/a", "#n/a", "nodata", "null", "none", "void", "nd", "-1.#ind", "1.#qnan"};
    return std::ranges::find(spellings, lowerCase(word)) != spellings.end();
}

bool startsWithErrorCode(std::string_view text)
{
    constexpr auto codes = std::to_array<std::string_view>(
        {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!"});
    return std::ranges::any_of(codes, [&](std::string_view code) { return text.starts_with(code); });
}

std::size_t findClosingQuote(std::string_view text, std::size_t from)
{
    std::size_t closing = text.find('"', from);
    while (closing != std::string_view::npos && text.substr(closing).starts_with("\"\"")) {
        closing = text.find('"', closing + 2);
    }
    return closing;
}

std::vector<std::string_view> splitIntoChunks(std::string_view text)
{
    constexpr std::size_t chunkBytes = std::size_t{1} << 20U;

    std::vector<std::string_view> chunks;
    while (!text.empty()) {
        const std::size_t lineEnd = text.find('\n', chunkBytes);
        chunks.push_back(text.substr(0, lineEnd == std::string_view::npos ? lineEnd : lineEnd + 1));
        text.remove_prefix(chunks.back().size());
    }
    return chunks;
}

std::size_t lineOf(std::string_view text, std::string_view part)
{
    return 1 + static_cast<std::size_t>(std::ranges::count(text.substr(0, offsetOf(text, part)), '\n'));
}

}  // namespace fellwalk
