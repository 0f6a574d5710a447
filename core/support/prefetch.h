#pragma once

namespace fellwalk {

/// Starts to bring a value into the cache, so that the wait for it overlaps with other work.
template <typename Value>
void prefetch([[maybe_unused]] const Value& value)
{
#if defined(__GNUC__)
    constexpr unsigned cacheLine = 64;
    for (unsigned offset = 0; offset < sizeof(Value); offset += cacheLine) {
        __builtin_prefetch(reinterpret_cast<const char*>(&value) + offset);
    }
#endif
}

}  // namespace fellwalk
