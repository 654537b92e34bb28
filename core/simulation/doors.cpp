#include "core/simulation/doors.h"

#include "core/base/named.h"
#include "core/navigation/grid/footing.h"
#include "core/simulation/turn.h"

namespace waywright {
namespace {

bool isAnyoneInTheWayOf(const Prop& door, const World& world, const SimulationState& state)
{
    const Obb box = door.box();
    for (EntityId id = 0; door.blocksMovement && id < std::ssize(world.roles); ++id) {
        const Role& role = world.roles[id];
        const Walker& walker = state.actors[id].walker;
        const GridBody body(role.agent);
        const glm::dvec3 left = walker.position() - walker.nextFooting();
        const Aabb cell = body.spaceIn(cellAt(walker.nextFooting()));
        const glm::dvec3 aside =
            world.usesNavmesh ? walker.nextFooting() - footOf(cellAt(walker.nextFooting())) : glm::dvec3(0);
        const Aabb ahead = cell.united({cell.min + aside, cell.max + aside});
        const Aabb held = ahead.united({ahead.min + left, ahead.max + left});
        if (held.overlaps(box.bounds()) && !role.isAdmittedBy(door) && healthOf(world, state, id) > 0 &&
            separatingMove(box, held))
            return true;
    }
    return false;
}

} // namespace

void announceToDoors(SimulationState& state, Symbol event)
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

void applyDoorInput(const World& world, SimulationState& state, const Input& input)
{
    int index = indexOfNamed(state.scenery->doors, input.actor);
    if (input.kind == Input::Kind::Wall && index < 0) {
        std::vector<Prop> doors = state.scenery->doors;
        std::vector<bool> isOpen = state.scenery->isOpen;
        const Obb box = Obb::of(
            Aabb::of(CellBox::spanning(cellAt(input.from), cellAt(input.to)).intersected(VoxelMap::limits)));
        index = static_cast<int>(doors.size());
        doors.push_back({.name = input.actor,
                         .at = box.centre,
                         .size = glm::clamp(2.0 * box.halfSize, Prop::thinnest, Prop::largest),
                         .color = 0x8f8c88,
                         .door = Door()});
        isOpen.push_back(true);
        state.isDoorWantedOpen.push_back(true);
        state.scenery = Scenery::build(world, std::move(doors), std::move(isOpen));
    }
    if (index >= 0)
        state.isDoorWantedOpen[index] = input.kind == Input::Kind::Open;
}

void moveDoors(const World& world, SimulationState& state, Happenings* happenings)
{
    const Scenery& before = *state.scenery;
    if (state.isDoorWantedOpen == before.isOpen)
        return;
    std::vector<bool> isOpen = state.isDoorWantedOpen;
    for (std::size_t i = 0; i < isOpen.size(); ++i) {
        if (!isOpen[i] && before.isOpen[i])
            isOpen[i] = isAnyoneInTheWayOf(before.doors[i], world, state);
        if (isOpen[i] != before.isOpen[i])
            noteOfLevel(happenings, state.tick, before.doors[i].name + (isOpen[i] ? " opened" : " closed"));
    }
    if (isOpen == before.isOpen)
        return;
    state.scenery = Scenery::build(world, before.doors, std::move(isOpen));
    for (EntityId id = 0; id < std::ssize(world.roles); ++id)
        Turn(world, state, id, happenings).checkPath();
}

} // namespace waywright
