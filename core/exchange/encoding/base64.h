#pragma once

#include <tl/expected.hpp>

#include <string>
#include <string_view>

namespace waywright {

std::string base64Of(std::string_view bytes);

/// Spaces and line ends are passed over. It fails with the place of any other stray character.
tl::expected<std::string, std::size_t> bytesOfBase64(std::string_view text);

} // namespace waywright
