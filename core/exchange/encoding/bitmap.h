#pragma once

#include "core/base/result.h"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <cstdint>
#include <vector>

namespace waywright {

struct Bitmap {
    using Pixel = glm::vec<4, std::uint8_t>;

    glm::ivec2 size{0};
    std::vector<Pixel> pixels; ///< sRGB and straight alpha, row after row from the top.

    [[nodiscard]] const Pixel& at(int x, int y) const
    {
        return pixels[static_cast<std::size_t>(y) * size.x + x];
    }

    /// Half as wide and high. Clear pixels lend it none of their colour.
    [[nodiscard]] Bitmap halved() const;
};

/// PNG, JPEG, BMP, TGA or GIF.
Result<Bitmap> decodeBitmap(std::string_view bytes);

std::string pngOf(const Bitmap& bitmap);

} // namespace waywright
