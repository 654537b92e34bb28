#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace waywright {

/// Unpacks a block at a time until `take` gives false, so that what is too large never fills the memory.
/// Gives the damage that it met, if any.
std::optional<std::string> unpackZstdBlocks(std::string_view packed,
                                            const std::function<bool(std::string_view)>& take);

} // namespace waywright
