#include "core/support/text.h"

#include "core/support/leading_number.h"

#include <array>
#include <charconv>
#include <cmath>

namespace fellwalk {

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string lowerCase(std::string_view text)
{
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z') {
            character = static_cast<char>(character - 'A' + 'a');
        }
    }
    return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator)
{
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(trimmed(text.substr(0, end)));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(trimmed(text));
    return pieces;
}

std::optional<double> parseNumber(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }

    const auto [value, length] = leadingNumber(text);
    if (length == 0 || length != text.size() || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::string formatNumber(double value)
{
    if (std::isnan(value)) {
        return "nan";
    }

    // Left to itself, to_chars writes an easting of 500000 as 5e+05.
    const double size = std::abs(value);
    const bool plain = size == 0.0 || (size >= 1e-5 && size < 1e17);
    const std::chars_format format = plain ? std::chars_format::fixed : std::chars_format::scientific;

    std::array<char, 40> buffer{};
    const double withoutNegativeZero = value + 0.0;
    return {buffer.data(),
            std::to_chars(buffer.data(), buffer.data() + buffer.size(), withoutNegativeZero, format).ptr};
}

std::string formatRounded(double value, int decimals)
{
    const double scale = std::pow(10.0, decimals);
    const double rounded = std::round(value * scale) / scale;
    return formatNumber(std::isfinite(rounded) ? rounded : value);
}

std::string formatCount(std::uint64_t count)
{
    std::string text = std::to_string(count);
    for (std::size_t end = text.size(); end > 3; end -= 3) {
        text.insert(end - 3, ",");
    }
    return text;
}

}  // namespace fellwalk
