#pragma once

#include "core/support/leading_number.h"
#include "core/support/text.h"

#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Scanning clean text (see text_file.h) without copying it. Each `take` removes what it returns from the front.

namespace fellwalk {

[[nodiscard]] inline bool isBlank(char character)
{
    return static_cast<unsigned char>(character) <= ' ';
}

[[nodiscard]] inline bool isDigit(char character)
{
    return character >= '0' && character <= '9';
}

inline void skipBlanks(std::string_view& text)
{
    while (!text.empty() && isBlank(text.front())) {
        text.remove_prefix(1);
    }
}

inline std::string_view takeLine(std::string_view& text)
{
    const std::size_t end = text.find('\n');
    const std::string_view line = text.substr(0, end);
    text.remove_prefix(end == std::string_view::npos ? text.size() : end + 1);
    return line;
}

/// Empty if only blanks are left.
inline std::string_view takeWord(std::string_view& text)
{
    skipBlanks(text);
    std::size_t length = 0;
    while (length < text.size() && !isBlank(text[length])) {
        ++length;
    }
    const std::string_view word = text.substr(0, length);
    text.remove_prefix(length);
    return word;
}

/// Which of point and comma marks the decimals, where a number such as 1,234 could be read either way.
enum class DecimalMark { Either, Point, Comma };

/// A number as people write it: with a decimal point or comma, grouped thousands, a plus or a typeset minus.
/// "nan" and "inf" count as numbers.
[[nodiscard]] std::optional<double> parseWrittenNumber(std::string_view word, DecimalMark mark = DecimalMark::Either);

/// Takes the next word if it is a number, and otherwise only the blanks before it.
inline std::optional<double> takeNumber(std::string_view& text)
{
    skipBlanks(text);
    const auto [plain, length] = leadingNumber(text);
    if (length > 0 && (length == text.size() || isBlank(text[length]))) {
        text.remove_prefix(length);
        return plain;
    }

    std::string_view rest = text;
    const std::optional<double> written = parseWrittenNumber(takeWord(rest));
    if (written) {
        text = rest;
    }
    return written;
}

/// Whether a word stands for a missing value, as "n/a" and "null" do.
[[nodiscard]] bool meansMissing(std::string_view word);

/// Whether text starts with what a spreadsheet shows for a failed formula, such as #DIV/0!, which is no comment.
[[nodiscard]] bool startsWithErrorCode(std::string_view text);

/// The first quote from `from` on that is not doubled, or npos.
[[nodiscard]] std::size_t findClosingQuote(std::string_view text, std::size_t from);

/// Cuts text after line ends, into pieces large enough to be worth a thread each.
[[nodiscard]] std::vector<std::string_view> splitIntoChunks(std::string_view text);

/// Where `part`, which is a view into `text`, starts.
[[nodiscard]] inline std::size_t offsetOf(std::string_view text, std::string_view part)
{
    return static_cast<std::size_t>(part.data() - text.data());
}

/// The number, from 1, of the line of `text` in which `part` starts. It counts from the top, so it is for messages.
[[nodiscard]] std::size_t lineOf(std::string_view text, std::string_view part);

}  // namespace fellwalk
