#pragma once

#include <glm/glm.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// Every binary format's numbers. Words are little-endian, whatever the machine's order, and signed ones keep
// their low bits. Counts take 7 bits a byte, the lowest first.

namespace waywright {

template <int Size = 4, typename Integer>
void appendWord(std::string& bytes, Integer word)
{
    for (int shift = 0; shift < 8 * Size; shift += 8)
        bytes.push_back(static_cast<char>(static_cast<std::uint64_t>(word) >> shift));
}

/// The bytes from `offset` must exist.
template <typename Word = std::uint32_t>
Word wordAt(std::string_view bytes, std::size_t offset)
{
    Word word = 0;
    for (std::size_t i = 0; i < sizeof(Word); ++i)
        word |= static_cast<Word>(Word{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i));
    return word;
}

struct ByteWriter {
    std::string bytes;

    template <typename... Integers>
    void put8(Integers... values)
    {
        (appendWord<1>(bytes, values), ...);
    }

    template <typename... Integers>
    void put16(Integers... values)
    {
        (appendWord<2>(bytes, values), ...);
    }

    template <typename... Integers>
    void put32(Integers... values)
    {
        (appendWord<4>(bytes, values), ...);
    }

    void put64(std::uint64_t word) { appendWord<8>(bytes, word); }

    template <typename... Numbers>
    void putFloats(Numbers... values)
    {
        (put32(std::bit_cast<std::uint32_t>(static_cast<float>(values))), ...);
    }

    void putPoint(const glm::dvec3& point) { putFloats(point.x, point.y, point.z); }
    void putNumber(double number) { put64(std::bit_cast<std::uint64_t>(number)); }

    void putCount(std::uint64_t count)
    {
        for (; count >= 0x80; count >>= 7)
            put8(count | 0x80);
        put8(count);
    }

    void putText(std::string_view text)
    {
        putCount(text.size());
        bytes.append(text);
    }
};

/// What a `ByteReader` throws.
struct MalformedBytes {
    std::string_view how;
};

/// Takes what a `ByteWriter` put, from the front of its bytes.
struct ByteReader {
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
        throw MalformedBytes{"a count is out of range"};
    }

    /// Of a list whose items take a byte or more each.
    std::size_t takeLength() { return takeCount(bytes.size()); }

    std::uint64_t take64() { return wordAt<std::uint64_t>(take(8), 0); }
    double takeNumber() { return std::bit_cast<double>(take64()); }
    std::string_view takeText() { return take(takeLength()); }

    std::string_view take(std::size_t size)
    {
        if (size > bytes.size())
            throw MalformedBytes{"it is cut short"};
        const std::string_view taken = bytes.substr(0, size);
        bytes.remove_prefix(size);
        return taken;
    }
};

} // namespace waywright
