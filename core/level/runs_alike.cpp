#include "core/level/runs_alike.h"

#include <algorithm>

namespace waywright {
namespace {

bool behaveAlike(const Project& a, const Project& b)
{
    const auto isSameBehavior = [](const auto& first, const auto& second) {
        const auto stripped = [](Behavior behavior) {
            behavior.layout.clear();
            return behavior;
        };
        return first.second == second.second || stripped(*first.second) == stripped(*second.second);
    };
    return a.settings == b.settings && a.library.states == b.library.states && a.queries == b.queries &&
           std::ranges::equal(a.library.behaviors, b.library.behaviors, isSameBehavior);
}

bool haveLevelAlike(const Project& a, const Project& b, const std::string& name)
{
    const auto stripped = [](Level level) {
        level.plans.clear();
        level.arrangement = {};
        return level;
    };
    const auto first = a.findLevel(name);
    const auto second = b.findLevel(name);
    return first && second && (first == second || stripped(*first) == stripped(*second));
}

} // namespace

bool runsAlike(const Project& a, const Project& b, const std::string& level)
{
    return behaveAlike(a, b) && haveLevelAlike(a, b, level);
}

bool runsAlike(const Project& a, const Project& b)
{
    return a.levels.size() == b.levels.size() && behaveAlike(a, b) &&
           std::ranges::all_of(a.levels, [&](const auto& each) { return haveLevelAlike(a, b, each.first); });
}

} // namespace waywright
