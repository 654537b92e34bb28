#pragma once

namespace waywright {

/// Starts to load memory that will soon be read. GCC drops the call unless it is inlined early.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// The same for all from one member of an object up to another.
[[gnu::always_inline]] inline void prefetchBetween(const void* first, const void* end)
{
    constexpr int cacheLine = 64;
    for (const auto* line = static_cast<const char*>(first); line < end; line += cacheLine)
        prefetch(line);
}

} // namespace waywright
