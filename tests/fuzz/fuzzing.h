#pragma once

#include "core/io/import.h"

#include <cstdint>
#include <cstdlib>

// Build with the preset "fuzz", and run such as:
//   mkdir corpus && build-fuzz/tests/fuzz/obj_fuzzer -max_total_time=180 corpus tests/fuzz/seeds/obj

namespace fellwalk::testing {

inline std::string bytesOf(const std::uint8_t* data, std::size_t size)
{
    return {data, data + size};
}

/// Stops the fuzzer, which then keeps the input.
inline void require(bool condition)
{
    if (!condition) {
        std::abort();
    }
}

/// Calls `read` with an Import whose folder does not exist, so that no companion is found. A refusal is a fair result.
int readOrRefuse(const auto& read)
{
    Import import{"no such folder/fuzzed", {}, {}, {}};
    try {
        read(import);
    } catch (const FileError& error) {
        require(std::string_view(error.what()).starts_with("no such folder"));
    }
    return 0;
}

}  // namespace fellwalk::testing
