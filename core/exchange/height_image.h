#pragma once

#include "core/exchange/settings/import_settings.h"

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace waywright {

struct HeightImage {
    static constexpr double white = 65535;

    int width = 0;
    int depth = 0;
    std::vector<std::uint16_t> samples; ///< Row after row, from the top.

    [[nodiscard]] std::uint16_t at(int x, int z) const
    {
        return samples[static_cast<std::size_t>(z) * width + x];
    }
};

/// Is given each row as it is read, and may say why there is no use in reading on.
using HeightRowCheck = std::function<std::optional<std::string>(std::span<const std::uint16_t>)>;

/// Any PNG. Samples are taken as they are stored, with no gamma; a colour gives the mean of its channels.
Result<HeightImage> readPngHeights(const Path& path, const HeightRowCheck& check);

/// 16-bit samples with no header. A `width` of 0 means that the image is square.
Result<HeightImage> readRawHeights(const Path& path, int width, ByteOrder order);

/// Whether it would be far smoother with the two bytes of each sample exchanged.
bool looksByteSwapped(const HeightImage& image);

} // namespace waywright
