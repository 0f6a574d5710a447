#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fellwalk {

/// Asks for memory that has not been written yet to come in 2 MB pages. An array of many megabytes then takes a
/// five-hundredth of the faults to fill, and misses the processor's table of pages less. It is only a hint.
void preferLargePages(std::span<std::byte> memory);

/// `reserve`, in large pages.
template <typename Value, typename Allocator>
void reserveLarge(std::vector<Value, Allocator>& values, std::size_t count)
{
    values.reserve(count);
    preferLargePages({reinterpret_cast<std::byte*>(values.data()), values.capacity() * sizeof(Value)});
}

template <typename Value>
[[nodiscard]] std::vector<Value> largeVector(std::size_t count, const Value& value = {})
{
    std::vector<Value> values;
    reserveLarge(values, count);
    values.resize(count, value);
    return values;
}

}  // namespace fellwalk
