#include "core/simulation/world_state.h"

#include "core/simulation/archived_fields.h"

namespace waywright {

namespace {

void mapEntitiesOf(Actor& actor, const std::function<EntityId(EntityId)>& replacementOf)
{
    if (actor.machine)
        actor.machine->mapEntities(replacementOf);
    for (Sighting& sighting : actor.sightings)
        sighting.entity = replacementOf(sighting.entity);
    std::erase_if(actor.sightings, [](const Sighting& sighting) { return sighting.entity == nobody; });
    const auto replace = [&](Value& place) {
        if (place.type == Type::Entity)
            place = Value::ofEntity(replacementOf(place.entity()));
    };
    replace(actor.order.watcher);
    if (auto& deferred = actor.control.deferred) {
        replace(deferred->place);
        replace(deferred->watcher);
    }
    std::erase_if(actor.tactics.picks, [&](Pick& pick) {
        replace(pick.question.target);
        return pick.entity != nobody && (pick.entity = replacementOf(pick.entity)) == nobody;
    });
    actor.crowd.waitsFor = replacementOf(actor.crowd.waitsFor);
    if (auto& yield = actor.crowd.yield) {
        yield->asker = replacementOf(yield->asker);
        yield->leader = replacementOf(yield->leader);
        if (yield->asker == nobody || yield->leader == nobody)
            actor.stopYielding();
    }
    for (MoveOrder::Blocker& blocker : actor.order.blockers)
        blocker.id = replacementOf(blocker.id);
    if (std::erase_if(actor.order.blockers,
                      [](const MoveOrder::Blocker& blocker) { return blocker.id == nobody; }) > 0)
        actor.order.awaitsSearch |= actor.fallsShort();
    if (actor.order.quarry == nobody)
        return;
    actor.order.quarry = replacementOf(actor.order.quarry);
    if (actor.order.quarry == nobody) {
        actor.order = {.state = actor.order.state};
        actor.walker.halt(Walker::Status::Failed);
    }
}

/// `replacements` has an id, or nobody, for each actor.
void mapEntities(WorldState& state, const std::vector<EntityId>& replacements)
{
    const std::function replacementOf = [&](EntityId id) { return id == nobody ? nobody : replacements[id]; };
    for (Actor& actor : state.actors) {
        if (actor.isPresent)
            mapEntitiesOf(actor, replacementOf);
    }
    std::erase_if(state.queuedInputs, [&](const QueuedInput& queued) {
        return queued.actor != nobody && replacements[queued.actor] == nobody;
    });
    for (QueuedInput& queued : state.queuedInputs)
        queued.actor = replacementOf(queued.actor);
    state.player = replacementOf(state.player);
    state.teams.mapEntities(replacementOf);
    state.hasDepartures = false;
}

} // namespace

void WorldState::forgetAbsent()
{
    std::vector<EntityId> replacements(actors.size());
    for (EntityId id = 0; id < std::ssize(actors); ++id)
        replacements[id] = actors[id].isPresent ? id : nobody;
    mapEntities(*this, replacements);
}

std::vector<EntityId> WorldState::removeAbsent()
{
    std::vector<EntityId> former;
    std::vector<EntityId> replacements(actors.size(), nobody);
    for (EntityId id = 0; id < std::ssize(actors); ++id) {
        if (actors[id].isPresent) {
            replacements[id] = static_cast<EntityId>(former.size());
            former.push_back(id);
        }
    }
    mapEntities(*this, replacements);
    std::erase_if(actors, [](const Actor& actor) { return !actor.isPresent; });
    return former;
}

std::uint64_t WorldState::hash() const
{
    if (!std::ranges::all_of(actors, &Actor::isPresent)) {
        WorldState closed = *this;
        closed.removeAbsent();
        return closed.hash();
    }
    Hasher hasher;
    ArchiveWriter archive;
    archive(tick, random.state(), waitingStructures, queuedInputs, isDoorWantedOpen, scenery->isOpen,
            scenery->voxels.solidCount(), scenery->structures->size(), teams.learnt());
    for (const Actor& actor : actors) {
        archive(actor.walker, actor.motor, actor.crowd, actor.order, actor.sightings, actor.health,
                actor.nextAttackAt, actor.control, actor.game, actor.regionsThatWaited, actor.tactics);
        if (actor.machine)
            actor.machine->addTo(hasher);
    }
    return hasher.addBytes(archive.bytes).value();
}

} // namespace waywright
