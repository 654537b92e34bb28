#pragma once

#include "core/base/result.h"
#include <cstddef>
#include <string>
#include <string_view>

namespace waywright {

constexpr std::size_t largestYamlFile = 16 << 20;

/// Of a value with all that it holds.
struct TreeSize {
    std::size_t nodes = 1;
    std::size_t bytes = 0;
    std::size_t depth = 1;
};

/// Tests choose smaller ones, which short texts can reach.
struct YamlLimits {
    std::size_t nesting = 100;
    std::size_t copiedNodes = 200000; ///< Each anchor and each alias copies what it stands for.
    std::size_t copiedBytes = 2 * largestYamlFile;

    /// Adds `size` to what is `copied`, and says whether that is still allowed.
    [[nodiscard]] bool allowsAdding(const TreeSize& size, TreeSize& copied) const;

    [[nodiscard]] std::string tooDeep() const;
    [[nodiscard]] std::string tooManyCopies() const;
};

/// Counts depth and copies in libyaml's events. yaml-cpp reads a whole bracketed value before it gives the
/// first event of it, which takes seconds and gigabytes in a large file. Any other mistake is left to
/// `parseYaml`.
Result<void> checkYamlLimits(std::string_view text, const std::string& file, const YamlLimits& limits);

} // namespace waywright
