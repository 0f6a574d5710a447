#pragma once

#include <QtEndian>

#include <string>

namespace fellwalk {

/// The bytes of a value as a `Number`, least significant first.
template <typename Number, typename Value>
[[nodiscard]] std::string littleEndian(Value value)
{
    std::string bytes(sizeof(Number), '\0');
    qToLittleEndian(static_cast<Number>(value), bytes.data());
    return bytes;
}

}  // namespace fellwalk
