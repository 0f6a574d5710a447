#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace fellwalk {

/// Asks for memory that has not been written yet to come in 2 MB pages. An array of many megabytes then takes a
/// five-hundredth of the faults to fill, and misses the processor's table of pages less. It is only a hint.
void preferLargePages(std::span<std::byte> memory);

/// Gives the system back the pages of memory that is about to be freed. The heap would keep them for this thread alone.
void returnPages(std::span<std::byte> memory);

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

template <typename Value>
struct ScratchAllocator : std::allocator<Value> {
    [[nodiscard]] Value* allocate(std::size_t count)
    {
        Value* values = std::allocator<Value>::allocate(count);
        preferLargePages(std::as_writable_bytes(std::span(values, count)));
        return values;
    }

    void deallocate(Value* values, std::size_t count)
    {
        returnPages(std::as_writable_bytes(std::span(values, count)));
        std::allocator<Value>::deallocate(values, count);
    }
};

/// For a large array that is needed only while something is built.
template <typename Value>
using ScratchVector = std::vector<Value, ScratchAllocator<Value>>;

}  // namespace fellwalk
