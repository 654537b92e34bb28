#include "core/level/scenario.h"

#include "core/base/text.h"
#include "core/level/level.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::vector<const Spawn*> spawnsWhere(const Level& level, const std::function<bool(const Spawn&)>& holds)
{
    std::vector<const Spawn*> spawns;
    for (const Spawn& spawn : level.spawns) {
        if (holds(spawn))
            spawns.push_back(&spawn);
    }
    return spawns;
}

std::vector<const Spawn*> spawnsNamed(const std::string& name, const Level& level)
{
    return spawnsWhere(level, [&](const Spawn& spawn) { return spawn.name == name; });
}

std::vector<const Spawn*> membersOf(const std::string& team, const Level& level)
{
    auto members =
        spawnsWhere(level, [&](const Spawn& spawn) { return !team.empty() && spawn.team == team; });
    return members.empty() && team == everyNpc
               ? spawnsWhere(level, [](const Spawn& spawn) { return !spawn.behavior.empty(); })
               : members;
}

} // namespace

std::vector<const Spawn*> spawnsUnder(const Expectation& expectation, const Level& level)
{
    return (expectation.who == Expectation::Who::Npc ? spawnsNamed : membersOf)(expectation.npc, level);
}

std::vector<const Spawn*> watchersIn(const Expectation& expectation, const Level& level)
{
    auto members = membersOf(expectation.what.text, level);
    return members.empty() ? spawnsNamed(expectation.what.text, level) : members;
}

std::string describe(const Expectation& expectation)
{
    constexpr std::array verbs{"enters",           "never enters",    "reaches", "always has",
                               "is never seen by", "eventually has",  "leaves",  "is never stuck",
                               "never flickers",   "is never trapped"};
    constexpr std::array quantifiers{"", "one of the ", "each of the "};
    std::string what = expectation.namesNothing() ? "" : " " + expectation.what.text;
    if (expectation.hasPatience())
        what += fmt::format(expectation.namesState() ? fmt::runtime(" within {} s of entering it")
                                                     : fmt::runtime(" for {} s"),
                            formatNumber(expectation.patience));
    std::string stretch;
    if (expectation.after > 0 && expectation.within)
        stretch = fmt::format(" between {} s and {} s", formatNumber(expectation.after),
                              formatNumber(*expectation.within));
    else if (expectation.after > 0)
        stretch = fmt::format(" after {} s", formatNumber(expectation.after));
    else if (expectation.within)
        stretch = fmt::format(" {} {} s", expectation.isAwaited() ? "within" : "in the first",
                              formatNumber(*expectation.within));
    return fmt::format("{}{} {}{}{}", quantifiers[static_cast<std::size_t>(expectation.who)], expectation.npc,
                       verbs[static_cast<std::size_t>(expectation.kind)], what, stretch);
}

} // namespace waywright
