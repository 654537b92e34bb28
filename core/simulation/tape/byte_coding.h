#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace waywright {

/// Appends the parts of a tape. Counts take 7 bits a byte, the lowest first, and words are little-endian.
struct TapeWriter {
    std::string bytes;

    void putCount(std::uint64_t count)
    {
        for (; count >= 0x80; count >>= 7)
            bytes.push_back(static_cast<char>(count | 0x80));
        bytes.push_back(static_cast<char>(count));
    }

    void putWord(std::uint64_t word)
    {
        for (int shift = 0; shift < 64; shift += 8)
            bytes.push_back(static_cast<char>(word >> shift));
    }

    void putNumber(double number) { putWord(std::bit_cast<std::uint64_t>(number)); }

    void putText(std::string_view text)
    {
        putCount(text.size());
        bytes.append(text);
    }
};

/// What a `TapeReader` throws.
struct MalformedTape {
    std::string_view how;
};

/// Takes the same parts from the front of its bytes.
struct TapeReader {
    std::string_view bytes;

    std::uint64_t takeCount(std::uint64_t most)
    {
        std::uint64_t count = 0;
        for (int shift = 0; shift < 63; shift += 7) {
            const auto byte = static_cast<std::uint8_t>(take(1).front());
            count |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80 && count <= most)
                return count;
            if (byte < 0x80)
                break;
        }
        throw MalformedTape{"a count is out of range"};
    }

    /// Of a list whose items take a byte or more each.
    std::size_t takeLength() { return takeCount(bytes.size()); }

    std::uint64_t takeWord()
    {
        std::uint64_t word = 0;
        for (int shift = 0; const char byte : take(8)) {
            word |= std::uint64_t{static_cast<std::uint8_t>(byte)} << shift;
            shift += 8;
        }
        return word;
    }

    double takeNumber() { return std::bit_cast<double>(takeWord()); }
    std::string_view takeText() { return take(takeLength()); }

    std::string_view take(std::size_t size)
    {
        if (size > bytes.size())
            throw MalformedTape{"it is cut short"};
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(size);
        return taken;
    }
};

} // namespace waywright
