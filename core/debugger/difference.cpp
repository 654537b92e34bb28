#include "core/debugger/difference.h"

#include "core/base/text.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string statePathOf(const Actor& actor)
{
    return actor.machine ? actor.machine->describeState() : "no state";
}

bool isRenamedState(const Actor& was, const Actor& is)
{
    if (!was.machine || !is.machine || was.machine->leaves() != is.machine->leaves())
        return false;
    const Program& old = was.machine->program();
    const Program& edited = is.machine->program();
    return old.states.size() == edited.states.size() &&
           std::ranges::any_of(was.machine->leaves(),
                               [&](int leaf) { return edited.findState(old.statePaths[leaf]) < 0; });
}

std::optional<std::string> contrast(const World& before, EntityId old, const World& now, EntityId id)
{
    if (old == nobody)
        return "is new";
    const Actor& was = before.state().actors[old];
    const Actor& is = now.state().actors[id];
    if (statePathOf(was) != statePathOf(is) && !isRenamedState(was, is))
        return fmt::format("is in {}; before, in {}", statePathOf(is), statePathOf(was));
    const double hadHealth = healthOf(before.loaded(), before.state(), old);
    if (const double health = healthOf(now.loaded(), now.state(), id);
        health < hadHealth || health > hadHealth)
        return fmt::format("has health {}; before, {}", formatRounded(health, 4),
                           formatRounded(hadHealth, 4));
    if (was.walker.position() != is.walker.position())
        return fmt::format("is at {}; before, at {}",
                           describePoint(*now.loaded().level, is.walker.position()),
                           describePoint(*before.loaded().level, was.walker.position()));
    if (was.walker.facing() != is.walker.facing())
        return "turns another way";
    return std::nullopt;
}

} // namespace

std::optional<Difference> differenceBetween(const World& before, const World& now)
{
    const LoadedLevel& loaded = now.loaded();
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        const std::string& name = loaded.nameOf(id);
        // One that has only been renamed has too.
        const bool keptItsPlace =
            id < std::ssize(before.loaded().roles) &&
            (before.loaded().nameOf(id) == name ||
             (before.loaded().roles.size() == loaded.roles.size() &&
              loaded.idOf(before.loaded().nameOf(id)) == nobody && before.loaded().idOf(name) == nobody));
        if (const auto change = contrast(before, keptItsPlace ? id : before.loaded().idOf(name), now, id))
            return Difference{now.tick(), name, name + " " + *change};
    }
    if (before.loaded().roles.size() == loaded.roles.size())
        return std::nullopt;
    const auto gone = std::ranges::find_if(
        before.loaded().ids, [&](const auto& entry) { return loaded.idOf(entry.first) == nobody; });
    return Difference{now.tick(), gone->first, gone->first + " is gone"};
}

} // namespace waywright
