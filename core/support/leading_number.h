#pragma once

#include <cstddef>
#include <string_view>

namespace fellwalk {

struct LeadingNumber {
    double value = 0.0;
    std::size_t length = 0;  ///< In characters. Zero if the text starts with no number that a double can hold.
};

/// Reads as std::from_chars does, which not every standard library has for doubles: in any locale, to the nearest
/// double, with no blank or plus before the number. "nan" and "inf" are numbers.
[[nodiscard]] LeadingNumber leadingNumber(std::string_view text);

}  // namespace fellwalk
