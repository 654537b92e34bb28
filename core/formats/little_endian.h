#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace waywright {

/// The four bytes from `offset`, which must exist.
inline std::uint32_t wordAt(std::string_view bytes, std::size_t offset)
{
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4; ++i)
        word |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
    return word;
}

template <typename Integer>
void appendWord(std::string& bytes, Integer word)
{
    for (int shift = 0; shift < 32; shift += 8)
        bytes.push_back(static_cast<char>(static_cast<std::uint32_t>(word) >> shift));
}

} // namespace waywright
