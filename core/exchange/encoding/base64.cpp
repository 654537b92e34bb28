#include "core/exchange/encoding/base64.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace waywright {

namespace {

constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

} // namespace

std::string base64Of(std::string_view bytes)
{
    std::string text;
    for (std::size_t first = 0; first < bytes.size(); first += 3) {
        const std::size_t count = std::min<std::size_t>(3, bytes.size() - first);
        std::uint32_t group = 0;
        for (std::size_t i = 0; i < 3; ++i)
            group = group << 8 | (i < count ? static_cast<std::uint8_t>(bytes[first + i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i)
            text.push_back(i <= count ? base64Digits[group >> (18 - 6 * i) & 63] : '=');
    }
    return text;
}

tl::expected<std::string, std::size_t> bytesOfBase64(std::string_view text)
{
    std::array<int, 256> values{};
    values.fill(-1);
    for (int value = 0; value < std::ssize(base64Digits); ++value)
        values[static_cast<std::uint8_t>(base64Digits[value])] = value;
    std::string bytes;
    std::size_t bits = 0;
    int bitCount = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const int value = values[static_cast<std::uint8_t>(text[i])];
        if (value < 0) {
            if (std::string_view("= \t\n\r").find(text[i]) == std::string_view::npos)
                return tl::unexpected(i);
            continue;
        }
        bits = bits << 6 | value;
        bitCount += 6;
        if (bitCount >= 8) {
            bitCount -= 8;
            bytes += static_cast<char>(bits >> bitCount);
        }
    }
    return bytes;
}

} // namespace waywright
