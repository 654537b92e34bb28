#pragma once

#include <glm/vec3.hpp>

#include <bit>
#include <cmath>
#include <cstdint>
#include <string_view>

namespace waywright {

/// 64-bit FNV-1a. Its results are stored in files, so they are the same on every platform.
class Hasher {
public:
    Hasher& addBytes(std::string_view bytes)
    {
        for (const char byte : bytes)
            addByte(static_cast<std::uint8_t>(byte));
        return *this;
    }

    Hasher& addInteger(std::int64_t value)
    {
        for (int shift = 0; shift < 64; shift += 8)
            addByte(static_cast<std::uint8_t>(value >> shift));
        return *this;
    }

    /// Processors disagree on the bits of a NaN, so all count as one.
    Hasher& addNumber(double value)
    {
        return addInteger(std::isnan(value) ? -1 : std::bit_cast<std::int64_t>(value));
    }

    Hasher& addPoint(const glm::dvec3& point)
    {
        return addNumber(point.x).addNumber(point.y).addNumber(point.z);
    }

    [[nodiscard]] std::uint64_t value() const { return m_value; }

private:
    void addByte(std::uint8_t byte) { m_value = (m_value ^ byte) * 0x100000001b3ULL; }

    std::uint64_t m_value = 0xcbf29ce484222325ULL;
};

} // namespace waywright
