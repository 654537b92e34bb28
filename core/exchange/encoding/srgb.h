#pragma once

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace waywright {

// Materials and OBJ files hold sRGB colours, and glTF linear ones.

inline glm::dvec3 channelsOf(std::uint32_t color)
{
    return glm::dvec3(color >> 16 & 0xff, color >> 8 & 0xff, color & 0xff) / 255.0;
}

inline std::uint32_t colorOfChannels(const glm::dvec3& channels)
{
    std::uint32_t color = 0;
    for (int i = 0; i < 3; ++i)
        color = color << 8 | static_cast<std::uint32_t>(
                                 channels[i] > 0 ? std::lround(std::min(channels[i], 1.0) * 255) : 0);
    return color;
}

} // namespace waywright
