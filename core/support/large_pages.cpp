#include "core/support/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace fellwalk {

#ifdef __linux__
namespace {

/// Advises on the whole large pages that lie within the memory.
void advise(std::span<std::byte> memory, int advice)
{
    constexpr std::size_t largePage = std::size_t{2} << 20U;
    void* start = memory.data();
    std::size_t size = memory.size();
    if (std::align(largePage, largePage, start, size) != nullptr) {
        madvise(start, size - size % largePage, advice);
    }
}

}  // namespace

void preferLargePages(std::span<std::byte> memory)
{
    advise(memory, MADV_HUGEPAGE);
}

void returnPages(std::span<std::byte> memory)
{
    advise(memory, MADV_DONTNEED);
}
#else
void preferLargePages(std::span<std::byte> /*memory*/) {}
void returnPages(std::span<std::byte> /*memory*/) {}
#endif

}  // namespace fellwalk
