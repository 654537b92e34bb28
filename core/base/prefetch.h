#pragma once

namespace waywright {

/// Starts to load memory that will soon be read. GCC drops the call unless it is inlined early.
[[gnu::always_inline]] inline void prefetch([[maybe_unused]] const void* address)
{
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

} // namespace waywright
