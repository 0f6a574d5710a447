#include "tests/ui/allocation_limit.h"

#include <algorithm>
#include <cstdlib>
#include <new>

// A sanitizer has its own of each form, so all those that this file's operator delete may free are replaced.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept
{
    return size <= fellwalk::largestAllocation ? std::malloc(std::max<std::size_t>(size, 1)) : nullptr;
}

void* operator new(std::size_t size)
{
    void* memory = operator new(size, std::nothrow);
    if (memory == nullptr) {
        throw std::bad_alloc();
    }
    return memory;
}

void operator delete(void* memory) noexcept
{
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept
{
    std::free(memory);
}
