#pragma once

#include "core/base/result.h"

#include <string_view>

namespace waywright {

/// A kind of binary file: four letters, a version, and a Zstandard frame with a checksum.
struct PackedFormat {
    std::string_view magic;
    std::string_view noun; ///< What errors call such a file.
    std::size_t largestContent;

    [[nodiscard]] std::string pack(std::string_view content) const;
    /// `file` is for errors.
    [[nodiscard]] Result<std::string> unpack(std::string_view bytes, const std::string& file) const;
    [[nodiscard]] tl::unexpected<Error> damaged(const std::string& file, std::string_view how) const;
};

} // namespace waywright
