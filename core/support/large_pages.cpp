#include "core/support/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace fellwalk {

#ifdef __linux__
namespace {

constexpr std::size_t largePage = std::size_t{2} << 20U;

/// Advises on the whole pages that lie within the memory.
void advise(std::span<std::byte> memory, std::size_t page, int advice)
{
    void* start = memory.data();
    std::size_t size = memory.size();
    if (std::align(page, page, start, size) != nullptr) {
        madvise(start, size - size % page, advice);
    }
}

}  // namespace

void preferLargePages(std::span<std::byte> memory)
{
    advise(memory, largePage, MADV_HUGEPAGE);
}

void returnPages(std::span<std::byte> memory)
{
    advise(memory, static_cast<std::size_t>(sysconf(_SC_PAGESIZE)), MADV_DONTNEED);
}
#else
void preferLargePages(std::span<std::byte> /*memory*/) {}
void returnPages(std::span<std::byte> /*memory*/) {}
#endif

}  // namespace fellwalk
