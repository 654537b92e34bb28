#pragma once

#include "core/storage/files/text_file.h"

namespace waywright {

// For a file whose header can refuse it, or whose end is not needed.

/// Up to `count` bytes; none if the file cannot be read.
std::string readFileStart(const Path& path, std::size_t count);

/// The characters in up to `count` bytes, which is even. The last few may be left out.
Result<DecodedText> readTextStart(const Path& path, std::size_t count);

} // namespace waywright
