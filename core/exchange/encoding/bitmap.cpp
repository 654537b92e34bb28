#include "core/exchange/encoding/bitmap.h"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <png.h>
#include <stb/stb_image.h>

#include <memory>

namespace waywright {

Bitmap Bitmap::halved() const
{
    Bitmap half{glm::max(size / 2, 1)};
    half.pixels.reserve(static_cast<std::size_t>(half.size.x) * half.size.y);
    for (int y = 0; y < half.size.y; ++y) {
        for (int x = 0; x < half.size.x; ++x) {
            glm::ivec4 sum(0);
            for (int corner = 0; corner < 4; ++corner) {
                const glm::ivec4 pixel =
                    at(std::min(2 * x + corner % 2, size.x - 1), std::min(2 * y + corner / 2, size.y - 1));
                sum += glm::ivec4(pixel.r, pixel.g, pixel.b, 1) * (pixel.a + 1);
            }
            const glm::ivec4 mean = (sum + sum.a / 2) / sum.a;
            half.pixels.emplace_back(mean.r, mean.g, mean.b, sum.a / 4 - 1);
        }
    }
    return half;
}

Result<Bitmap> decodeBitmap(std::string_view bytes)
{
    constexpr std::int64_t mostPixels = 1 << 26;
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());
    Bitmap bitmap;
    int channels = 0;
    if (stbi_info_from_memory(data, length, &bitmap.size.x, &bitmap.size.y, &channels) == 0)
        return failure({}, "is not a PNG, JPEG, BMP, TGA or GIF image");
    if (std::abs(std::int64_t{bitmap.size.x} * bitmap.size.y) > mostPixels)
        return failure({}, fmt::format("has more than {} pixels, the limit", mostPixels));
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
        stbi_load_from_memory(data, length, &bitmap.size.x, &bitmap.size.y, &channels, 4), stbi_image_free);
    if (!decoded || bitmap.size.x <= 0 || bitmap.size.y <= 0)
        return failure({}, "is cut short or damaged");
    const auto* first = reinterpret_cast<const Bitmap::Pixel*>(decoded.get());
    bitmap.pixels.assign(first, first + static_cast<std::ptrdiff_t>(bitmap.size.x) * bitmap.size.y);
    return bitmap;
}

std::string pngOf(const Bitmap& bitmap)
{
    const glm::uvec2 size = bitmap.size;
    png_image image{
        .version = PNG_IMAGE_VERSION, .width = size.x, .height = size.y, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(length, '\0');
    png_image_write_to_memory(&image, bytes.data(), &length, 0, bitmap.pixels.data(), 0, nullptr);
    bytes.resize(length);
    return bytes;
}

} // namespace waywright
