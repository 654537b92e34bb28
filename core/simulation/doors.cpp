#include "core/simulation/doors.h"

#include "core/simulation/level_rules.h"

namespace waywright {

void announceToDoors(WorldState& state, Symbol event)
{
    const Scenery& scenery = *state.scenery;
    for (std::size_t i = 0; i < scenery.doors.size() && event != Symbol::Empty; ++i) {
        const Door& door = *scenery.doors[i].door;
        const bool opens = symbolOf(door.opensOn) == event;
        const bool closes = symbolOf(door.closesOn) == event;
        if (opens || closes)
            state.isDoorWantedOpen[i] = opens && closes ? !scenery.isOpen[i] : opens;
    }
}

void addDoor(const LoadedLevel& loaded, WorldState& state, Prop prop)
{
    Scenery draft = *state.scenery;
    prop.door = Door();
    draft.doors.push_back(std::move(prop));
    draft.isOpen.push_back(true);
    state.isDoorWantedOpen.push_back(true);
    state.scenery = loaded.rules->rebuilt(loaded, std::move(draft));
}

} // namespace waywright
