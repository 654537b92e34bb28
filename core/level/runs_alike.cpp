#include "core/level/runs_alike.h"

#include <algorithm>

namespace waywright {

bool runsAlike(const Project& a, const Project& b, const std::string& level)
{
    const auto isSameBehavior = [](const auto& first, const auto& second) {
        const auto stripped = [](Behavior behavior) {
            behavior.layout.clear();
            return behavior;
        };
        return first.second == second.second || stripped(*first.second) == stripped(*second.second);
    };
    const auto bareLevelOf = [&](const Project& project) {
        Level bare = *project.findLevel(level);
        bare.plans.clear();
        bare.arrangement = {};
        return bare;
    };
    return a.settings == b.settings && a.library.states == b.library.states && a.queries == b.queries &&
           std::ranges::equal(a.library.behaviors, b.library.behaviors, isSameBehavior) &&
           a.findLevel(level) && b.findLevel(level) && bareLevelOf(a) == bareLevelOf(b);
}

bool runsAlike(const Project& a, const Project& b)
{
    return a.levels.size() == b.levels.size() &&
           std::ranges::all_of(a.levels, [&](const auto& each) { return runsAlike(a, b, each.first); });
}

} // namespace waywright
