#pragma once

#include "core/storage/files/files.h"

namespace waywright {

/// Checks the JSON of a glTF or GLB file. Assimp has no limits of its own: it would run out of stack or of
/// memory first.
Result<void> checkGltfJson(const Path& path, std::string_view text);

} // namespace waywright
