#include "core/worlds/voxel/door_moves.h"

#include "core/base/named.h"
#include "core/navigation/grid/footing.h"
#include "core/simulation/doors.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"

namespace waywright {

namespace {

bool isAnyoneInTheWayOf(const Prop& door, const LoadedLevel& loaded, const WorldState& state)
{
    const Obb box = door.box();
    for (EntityId id = 0; door.blocksMovement && id < std::ssize(state.actors); ++id) {
        const Role& role = loaded.roles[id];
        if (healthOf(loaded, state, id) <= 0 || role.isAdmittedBy(door))
            continue;
        const Walker& walker = state.actors[id].walker;
        const glm::dvec3 left = walker.position() - walker.nextFooting();
        const Aabb cell = GridBody(role.agent).spaceIn(cellAt(walker.nextFooting()));
        const glm::dvec3 aside = walker.nextFooting() - footOf(cellAt(walker.nextFooting()));
        const Aabb ahead = cell.united({cell.min + aside, cell.max + aside});
        const Aabb held = ahead.united({ahead.min + left, ahead.max + left});
        if (held.overlaps(box.bounds()) && separatingMove(box, held))
            return true;
    }
    return false;
}

} // namespace

void applyDoorInput(const LoadedLevel& loaded, WorldState& state, const Input& input)
{
    int index = indexOfNamed(state.scenery->doors, input.actor);
    if (input.kind == Input::Kind::Wall && index < 0) {
        const Obb box = Obb::of(
            Aabb::of(CellBox::spanning(cellAt(input.from), cellAt(input.to)).intersected(VoxelMap::limits)));
        index = static_cast<int>(state.scenery->doors.size());
        addDoor(loaded, state,
                {.name = input.actor,
                 .at = box.centre,
                 .size = glm::clamp(2.0 * box.halfSize, Prop::thinnest, Prop::largest),
                 .color = 0x8f8c88});
    }
    if (index >= 0)
        state.isDoorWantedOpen[index] = input.kind == Input::Kind::Open;
}

void moveDoors(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
{
    const Scenery& before = *state.scenery;
    if (state.isDoorWantedOpen == before.isOpen)
        return;
    std::vector<bool> isOpen = state.isDoorWantedOpen;
    for (std::size_t i = 0; i < isOpen.size(); ++i) {
        if (!isOpen[i] && before.isOpen[i])
            isOpen[i] = isAnyoneInTheWayOf(before.doors[i], loaded, state);
        if (isOpen[i] != before.isOpen[i])
            noteOfLevel(happenings, state.tick, before.doors[i].name + (isOpen[i] ? " opened" : " closed"));
    }
    if (isOpen == before.isOpen)
        return;
    Scenery draft = before;
    draft.isOpen = std::move(isOpen);
    state.scenery = loaded.rules->rebuilt(loaded, std::move(draft));
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (state.isPresent(id))
            Turn(loaded, state, id, happenings).checkPath();
    }
}

} // namespace waywright
