#include "core/support/large_pages.h"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace fellwalk {

void preferLargePages([[maybe_unused]] std::span<std::byte> memory)
{
#ifdef __linux__
    constexpr std::size_t largePage = std::size_t{2} << 20U;
    void* start = memory.data();
    std::size_t size = memory.size();
    if (std::align(largePage, largePage, start, size) != nullptr) {
        madvise(start, size - size % largePage, MADV_HUGEPAGE);
    }
#endif
}

}  // namespace fellwalk
