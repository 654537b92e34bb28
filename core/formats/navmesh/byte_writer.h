#pragma once

#include <glm/vec3.hpp>

#include <bit>
#include <cstdint>
#include <string>

namespace waywright {

/// Appends numbers in little-endian order, whatever the machine's. Signed ones keep their low bits.
struct ByteWriter {
    std::string bytes;

    template <typename... Integers>
    void put8(Integers... values)
    {
        (bytes.push_back(static_cast<char>(values)), ...);
    }

    template <typename... Integers>
    void put16(Integers... values)
    {
        (put8(values, static_cast<std::uint32_t>(values) >> 8), ...);
    }

    template <typename... Integers>
    void put32(Integers... values)
    {
        (put16(values, static_cast<std::uint32_t>(values) >> 16), ...);
    }

    template <typename... Numbers>
    void putFloats(Numbers... values)
    {
        (put32(std::bit_cast<std::uint32_t>(static_cast<float>(values))), ...);
    }

    void putPoint(const glm::dvec3& point) { putFloats(point.x, point.y, point.z); }
};

} // namespace waywright
