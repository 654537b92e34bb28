#pragma once

#include "tests/support/fixtures.h"
#include "tests/support/worlds.h"

namespace waywright {

/// A lawn with Ann (entity 0) at x = 10, the player (1) at x = 20, and Bob (2) at x = 2. Both NPCs are
/// guards.
inline Project squadOf(const std::string& ann, const std::string& bob,
                       const std::function<void(Level&)>& change = {})
{
    Project project = lawnWith(ann, [&](Level& level) {
        level.spawns[0].name = "Ann";
        level.spawns[0].team = "guards";
        level.spawns.push_back({.name = "Bob", .behavior = "other", .team = "guards", .at = {2.5, 1, 10.5}});
        if (change)
            change(level);
    });
    Behavior other = behaviorFrom(bob).value();
    other.name = "other";
    project.put(std::move(other));
    return project;
}

} // namespace waywright
