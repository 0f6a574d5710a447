#include "core/support/leading_number.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

namespace fellwalk {
namespace {

bool hasSignificantDigit(std::string_view number)
{
    const auto first =
        std::ranges::find_if(number, [](char letter) { return letter != '-' && letter != '0' && letter != '.'; });
    return first != number.end() && *first >= '1' && *first <= '9';
}

}  // namespace

LeadingNumber leadingNumber(std::string_view text)
{
    double value = 0.0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    const auto length = static_cast<std::size_t>(end - text.data());

    // fast_float 3 rounds what is out of range to zero or infinity, and does not say so.
    const bool isOutOfRange = (value == 0.0 || std::isinf(value)) && hasSignificantDigit(text.substr(0, length));
    return error == std::errc() && !isOutOfRange ? LeadingNumber{value, length} : LeadingNumber();
}

}  // namespace fellwalk
