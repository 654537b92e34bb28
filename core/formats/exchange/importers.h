#pragma once

#include "core/base/progress.h"
#include "core/formats/files.h"
#include "core/level/level.h"

#include <span>

namespace waywright {

struct Importer {
    std::string_view description;
    std::string_view extension; ///< In lower case, with its dot.
    Result<Level> (*read)(const Path& path, Progress* progress);
};

std::span<const Importer> importers();

/// By extension; null if there is none.
const Importer* importerFor(const Path& path);

/// The level takes the file's name.
Result<Level> importLevel(const Path& path, Progress* progress = nullptr);

} // namespace waywright
