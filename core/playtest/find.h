#pragma once

#include "core/playtest/quest.h"

namespace waywright {

/// A run that a playtest came upon, as an ordinary scenario.
struct Find {
    static constexpr std::string_view noteOpening = "Found by a playtest";

    Scenario scenario;
    Inputs added;          ///< Those of its inputs that the playtest gave.
    std::int64_t tick = 0; ///< The one that matters,
    std::string npc;       ///< and whom it is about.
    std::string summary;
    std::vector<glm::dvec3> route; ///< The player's, in points of the world.
};

/// Replays `scenario` with the inputs added, on one seed, to say what came of them.
Find findOf(Scenario scenario, const Inputs& added, const std::shared_ptr<const LoadedLevel>& loaded);

} // namespace waywright
