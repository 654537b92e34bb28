#pragma once

#include "core/storage/files/files.h"

#include <functional>

namespace waywright {

/// A kind of file that Waywright writes where a user says, such as a recording.
struct OutputKind {
    std::string_view name; ///< Such as "a recording".
    std::function<bool(const Path&)> isEarlierOutput;
};

/// Fails unless writing `bytes` to `path` would destroy nothing but an earlier output of that kind.
Result<void> checkOutput(const Path& path, std::string_view bytes, const OutputKind& kind);

/// `replaceFile`, if `checkOutput` allows it.
Result<void> writeOutput(const Path& path, std::string_view bytes, const OutputKind& kind);

} // namespace waywright
