#include "core/formats/exchange/importers.h"

#include "core/base/text.h"
#include "core/formats/exchange/moving_ai.h"
#include "core/level/project.h"

#include <fmt/core.h>

namespace waywright {

std::span<const Importer> importers()
{
    static constexpr std::array all{Importer{"Moving AI map", ".map", importMovingAiMap}};
    return all;
}

const Importer* importerFor(const Path& path)
{
    const auto found =
        std::ranges::find(importers(), lowerCased(textOf(path.extension())), &Importer::extension);
    return found == importers().end() ? nullptr : &*found;
}

Result<Level> importLevel(const Path& path, Progress* progress)
{
    const Importer* importer = importerFor(path);
    if (importer == nullptr) {
        std::vector<std::string> known;
        for (const Importer& each : importers())
            known.push_back(fmt::format("{} ({})", each.description, each.extension));
        return failureIn(path,
                         "Waywright cannot import this kind of file; it imports: " + joined(known, ", "));
    }
    auto level = importer->read(path, progress);
    if (const std::string stem = textOf(path.stem()); level)
        level->name = faultInFileName(stem) ? "imported" : stem;
    return level;
}

} // namespace waywright
