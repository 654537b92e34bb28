#include "core/worlds/voxel/door_moves.h"

#include "core/base/named.h"
#include "core/simulation/doors.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"

namespace waywright {

namespace {

/// Whether a body would touch a box on the next `length` of its way. Its corners count as square.
bool leadsThrough(const Obb& box, const Actor& actor, const FollowedPath& path, const Agent& agent,
                  double length)
{
    const glm::dvec3 middle(0, agent.height / 2, 0);
    Obb grown = box;
    for (int axis = 0; axis < 3; ++axis) {
        const glm::dvec3& way = box.axes[axis];
        grown.halfSize[axis] +=
            0.99 * (agent.radius * glm::length(flattened(way)) + middle.y * std::abs(way.y));
    }
    const auto meets = [&](const glm::dvec3& from, const glm::dvec3& step) {
        const auto span = grown.clip({from + middle, step});
        return span && span->enter <= 1 && span->enter * glm::length(step) <= length;
    };
    glm::dvec3 from = actor.walker.footing();
    if (actor.control.steering)
        return std::isfinite(length) && meets(from, *actor.control.steering * length);
    for (std::size_t index = path.target(); index < path.points().size() && length > 0; ++index) {
        const glm::dvec3& to = path.points()[index];
        const bool isWalked = path.leapTo(index).value_or(NavLink::Kind::Ledge) == NavLink::Kind::Ledge;
        if (isWalked ? meets(from, to - from) : meets(to, glm::dvec3(0, 1e-6, 0)))
            return true;
        length -= glm::distance(std::exchange(from, to), to);
    }
    return false;
}

/// A door that is wanted closed stays open while somebody is in it. One whom it admits opens it on the way
/// up.
void holdDoorsFor(const Turn& turn, std::vector<bool>& isOpen)
{
    constexpr double secondsAhead = 0.3;
    const Scenery& scenery = *turn.state().scenery;
    const Actor& actor = turn.actor();
    const Agent& agent = turn.role().agent;
    const glm::dvec3& at = actor.walker.position();
    const double ahead =
        agent.speed * std::max(actor.order.pace, 1.0) * std::max(secondsAhead, 3 / turn.loaded().tickRate);
    const Aabb near = Aabb{at, at}
                          .united({actor.walker.nextFooting(), actor.walker.nextFooting()})
                          .grown(agent.radius + agent.height + ahead);
    scenery.boundsOfDoors.forEachOverlapping(near, [&](int index) {
        const Prop& door = scenery.doors[index];
        const bool isAdmitted = turn.role().isAdmittedBy(door);
        if (isOpen[index] || (!scenery.isOpen[index] && !isAdmitted))
            return;
        const Obb box = door.box();
        // One who is off its line may step any way.
        const double stray = isAdmitted && actor.activePath().exists() && !actor.activePath().isOnLine()
                                 ? agent.speed * std::max(actor.order.pace, 1.0) / turn.loaded().tickRate
                                 : 0;
        const auto isInIt = [&](const glm::dvec3& foot) {
            return box.gapInPlan(foot, agent.height) < bodyRadiusOf(agent) + stray;
        };
        isOpen[index] = (door.blocksMovement && (isInIt(at) || isInIt(actor.walker.nextFooting()))) ||
                        (isAdmitted && leadsThrough(box, actor, actor.activePath(), agent, ahead));
    });
}

/// It searches again if a door has closed across its path, or if it had none.
void checkPath(const Turn& turn, std::span<const Prop* const> closed)
{
    Actor& actor = turn.actor();
    const auto isCut = [&](const FollowedPath& path) {
        return std::ranges::any_of(closed, [&](const Prop* door) {
            return door->blocksMovement && !turn.role().isAdmittedBy(*door) &&
                   leadsThrough(door->box(), actor, path, turn.role().agent, HUGE_VAL);
        });
    };
    if (isCut(actor.crowd.wayBack))
        actor.crowd.wayBack = {};
    if (actor.order.plannedGoal && (actor.fallsShort() || isCut(actor.walker.path())))
        turn.plan(actor.order.goal);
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
    const auto admitsAnyone = [](const Passage& passage) { return passage.team.has_value(); };
    if (state.isDoorWantedOpen == before.isOpen && std::ranges::none_of(loaded.passages, admitsAnyone))
        return;
    std::vector<bool> isOpen = state.isDoorWantedOpen;
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (healthOf(loaded, state, id) > 0)
            holdDoorsFor(Turn(loaded, state, id, happenings), isOpen);
    }
    if (isOpen == before.isOpen)
        return;
    const std::shared_ptr<const Scenery> kept = state.scenery;
    std::vector<const Prop*> closed;
    for (std::size_t i = 0; i < isOpen.size(); ++i) {
        if (isOpen[i] != before.isOpen[i])
            noteOfLevel(happenings, state.tick, before.doors[i].name + (isOpen[i] ? " opened" : " closed"));
        if (!isOpen[i] && before.isOpen[i])
            closed.push_back(&before.doors[i]);
    }
    Scenery draft = before;
    draft.isOpen = std::move(isOpen);
    state.scenery = loaded.rules->rebuilt(loaded, std::move(draft));
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (state.isPresent(id))
            checkPath(Turn(loaded, state, id, happenings), closed);
    }
}

} // namespace waywright
