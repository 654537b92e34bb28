#pragma once

#include "app/cli/command.h"
#include "core/level/level.h"
#include "core/navigation/navigator.h"

namespace waywright {

/// What `info` and `path` do for one kind of level.
struct KindCommands {
    std::string_view key; ///< As in its ground's traits.
    Report (*describe)(const Level& level);
    /// `option` is for the error.
    Result<glm::dvec3> (*parsePoint)(std::string_view option, std::string_view text);
    Report (*search)(const Navigator& navigator, const PathQuery& query);
};

const KindCommands& commandsFor(const Level& level);

} // namespace waywright
