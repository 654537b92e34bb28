#include "core/simulation/debugging/difference.h"

#include "core/base/text.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {
namespace {

std::string_view statePathOf(const Actor& actor)
{
    return actor.machine
               ? std::string_view(actor.machine->program().statePaths[actor.machine->innermostState()])
               : "no state";
}

bool isRenamedState(const Actor& was, const Actor& is)
{
    return was.machine && is.machine && was.machine->innermostState() == is.machine->innermostState() &&
           was.machine->program().states.size() == is.machine->program().states.size() &&
           is.machine->program().findState(statePathOf(was)) < 0;
}

std::optional<std::string> contrast(const Simulation& before, EntityId old, const Simulation& now,
                                    EntityId id)
{
    if (old == nobody)
        return "is new";
    const Actor& was = before.state().actors[old];
    const Actor& is = now.state().actors[id];
    if (statePathOf(was) != statePathOf(is) && !isRenamedState(was, is))
        return fmt::format("is in {}; before, in {}", statePathOf(is), statePathOf(was));
    const double hadHealth = healthOf(before.world(), before.state(), old);
    if (const double health = healthOf(now.world(), now.state(), id);
        health < hadHealth || health > hadHealth)
        return fmt::format("has health {}; before, {}", formatRounded(health, 4),
                           formatRounded(hadHealth, 4));
    if (was.walker.position() != is.walker.position())
        return fmt::format("is at {}; before, at {}", describePoint(*now.world().level, is.walker.position()),
                           describePoint(*before.world().level, was.walker.position()));
    if (was.walker.facing() != is.walker.facing())
        return "turns another way";
    return std::nullopt;
}

} // namespace

std::optional<Difference> differenceBetween(const Simulation& before, const Simulation& now)
{
    const World& world = now.world();
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        const std::string& name = world.nameOf(id);
        // One that has only been renamed has too.
        const bool keptItsPlace =
            id < std::ssize(before.world().roles) &&
            (before.world().nameOf(id) == name ||
             (before.world().roles.size() == world.roles.size() &&
              world.idOf(before.world().nameOf(id)) == nobody && before.world().idOf(name) == nobody));
        if (const auto change = contrast(before, keptItsPlace ? id : before.world().idOf(name), now, id))
            return Difference{now.tick(), name, name + " " + *change};
    }
    if (before.world().roles.size() == world.roles.size())
        return std::nullopt;
    const auto gone = std::ranges::find_if(
        before.world().ids, [&](const auto& entry) { return world.idOf(entry.first) == nobody; });
    return Difference{now.tick(), gone->first, gone->first + " is gone"};
}

} // namespace waywright
