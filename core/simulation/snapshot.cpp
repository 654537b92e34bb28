#include "core/simulation/snapshot.h"

#include "core/base/named.h"
#include "core/level/places.h"
#include "core/simulation/archived_fields.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/team_sharing.h"
#include "core/simulation/turn.h"

#include <set>

namespace waywright {

namespace {

std::string pathOfState(const Role& role, int state)
{
    return role.program && state > Program::global ? role.program->statePaths[state] : std::string();
}

/// `saved` is the index that it had. The global state and "no state" keep theirs.
int stateAtPath(const Role& role, const std::string& path, int saved)
{
    return !path.empty() && role.program ? role.program->findState(path)
           : saved == Program::global    ? Program::global
                                         : MoveOrder::nobodys;
}

MachineMemory changedMemoryOf(const Machine& machine, const Spawn& spawn, const Vocabulary& vocabulary)
{
    MachineMemory memory = machine.memory(vocabulary);
    memory.variables.clear();
    for (const CompiledVariable& variable : machine.program().variables) {
        const Variable* own = findNamed(spawn.variables, variable.name);
        if (const Value value = machine.variable(variable);
            value.type == Type::Entity ||
            archived(value) != archived(valueOf(own != nullptr ? own->value : variable.initial)))
            memory.variables.push_back({symbolOf(variable.name), value});
    }
    return memory;
}

Snapshot::OfActor snapshotOfActor(const LoadedLevel& loaded, const Role& role, const Actor& actor)
{
    const glm::dvec3 position = actor.walker.position();
    Snapshot::OfActor saved{.spawn = *role.spawn,
                            .isOfLevel = role.isOfLevel,
                            .place = exactPlaceOf(*loaded.level, position),
                            .heading = headingAt(*loaded.level, position, actor.walker.facing()),
                            .isOwnedByGame = actor.walker.gamesPose().has_value(),
                            .order = actor.order,
                            .orderState = pathOfState(role, actor.order.state),
                            .sightings = actor.sightings,
                            .health = actor.health,
                            .nextAttackAt = actor.nextAttackAt,
                            .control = actor.control,
                            .game = actor.game,
                            .regionsThatWaited = actor.regionsThatWaited,
                            .tactics = actor.tactics,
                            .needsFooting = actor.needsFooting,
                            .body = archived(actor.walker, actor.motor, actor.crowd)};
    if (actor.machine)
        saved.memory = changedMemoryOf(*actor.machine, *role.spawn, loaded.vocabulary);
    if (actor.control.deferred)
        saved.deferredState = pathOfState(role, actor.control.deferred->state);
    saved.tactics.forEachState([&](int state) { saved.tacticalStates.push_back(pathOfState(role, state)); });
    return saved;
}

/// As rows along x.
std::vector<VoxelFill> voxelChangesBetween(const VoxelMap& before, const VoxelMap& after)
{
    std::vector<VoxelFill> fills;
    for (const CellBox& box : changedBoxes(before, after)) {
        box.forEachCell([&](const glm::ivec3& cell) {
            const MaterialId material = after.at(cell);
            if (material == before.at(cell))
                return;
            if (!fills.empty() && fills.back().material == material &&
                fills.back().box.max == cell + glm::ivec3(0, 1, 1))
                ++fills.back().box.max.x;
            else
                fills.push_back({CellBox::ofCell(cell), material});
        });
    }
    return fills;
}

void addSceneryChanges(Snapshot& snapshot, const Scenery& first, const WorldState& state)
{
    const Scenery& now = *state.scenery;
    for (std::size_t i = 0; i < now.doors.size(); ++i) {
        const bool isAdded = i >= first.doors.size();
        if (isAdded || now.isOpen[i] != first.isOpen[i] || state.isDoorWantedOpen[i] != first.isOpen[i])
            snapshot.doors.push_back({now.doors[i], isAdded, now.isOpen[i], state.isDoorWantedOpen[i]});
    }
    snapshot.voxels = voxelChangesBetween(first.voxels, now.voxels);
    // Those that still stand keep their order, and new ones follow them.
    auto standing = now.structures->begin();
    for (const Structure& structure : *first.structures) {
        if (standing != now.structures->end() && *standing == structure)
            ++standing;
        else
            snapshot.removedStructures.push_back(structure.name);
    }
    snapshot.addedStructures.assign(standing, now.structures->end());
}

void restoreScenery(const Snapshot& snapshot, const LoadedLevel& loaded, WorldState& state)
{
    for (const Snapshot::OfDoor& door : snapshot.doors) {
        if (door.isAdded)
            std::ignore = applyCommand(loaded, state, door.prop, nullptr);
    }
    Scenery draft = *state.scenery;
    for (const Snapshot::OfDoor& door : snapshot.doors) {
        if (const int index = indexOfNamed(draft.doors, door.prop.name); index >= 0) {
            draft.isOpen[index] = door.isOpen;
            state.isDoorWantedOpen[index] = door.isWantedOpen;
        }
    }
    VoxelEdit edit(draft.voxels);
    for (const VoxelFill& fill : snapshot.voxels) {
        if (loaded.level->hasVoxels() &&
            (fill.material == air || findMaterial(loaded.level->materials, fill.material) != nullptr))
            edit.fill(fill.box, fill.material);
    }
    draft.voxels = std::move(edit).finish();

    const auto fits = [&](const Structure& structure) { return !loaded.rules->faultInStructure(structure); };
    std::vector<Structure> structures = *draft.structures;
    for (const std::string& name : snapshot.removedStructures)
        eraseNamed(structures, name);
    std::ranges::copy_if(snapshot.addedStructures, std::back_inserter(structures), fits);
    std::ranges::copy_if(snapshot.waitingStructures, std::back_inserter(state.waitingStructures), fits);
    if (structures != *draft.structures) {
        draft.structures = std::make_shared<std::vector<Structure>>(std::move(structures));
        draft.closed = {}; // A new structure may have the name of an old one, and other boxes.
    }
    state.scenery = loaded.rules->rebuilt(loaded, std::move(draft));
}

bool restoreBodyExactly(const Turn& turn, std::string_view body)
{
    Actor read = turn.actor();
    try {
        ArchiveReader reader(body, static_cast<int>(turn.state().actors.size()));
        reader(read.walker, read.motor, read.crowd);
    } catch (const MalformedBytes&) {
        return false;
    }
    if (!turn.rules().isSound(read, turn.role()))
        return false;
    turn.actor() = std::move(read);
    return true;
}

/// Without what belonged to a state that is gone.
Tactics tacticsFor(const Role& role, const Snapshot::OfActor& saved)
{
    Tactics tactics = role.program ? saved.tactics : Tactics();
    tactics.forEachState([&, next = std::size_t{0}](int& state) mutable {
        state = next < saved.tacticalStates.size() ? stateAtPath(role, saved.tacticalStates[next++], state)
                                                   : MoveOrder::nobodys;
    });
    tactics.leave(MoveOrder::nobodys);
    std::erase_if(tactics.picks, [](const Pick& pick) { return pick.state == MoveOrder::nobodys; });
    return tactics;
}

void restoreActor(const Turn& turn, const Snapshot::OfActor& saved, bool isSameGround)
{
    Actor& actor = turn.actor();
    actor.needsFooting = saved.needsFooting;
    if (!isSameGround || !restoreBodyExactly(turn, saved.body)) {
        const glm::dvec3 point = worldPointOf(turn.level(), saved.place);
        const glm::dvec3 facing = directionOfHeadingAt(turn.level(), point, saved.heading);
        turn.rules().createBody(actor, turn.level(), turn.role(), point, facing);
        turn.rules().placeBody(turn, point);
        if (saved.isOwnedByGame)
            actor.walker.setGamesPose({{point, facing}});
        actor.needsFooting = true;
    }
    actor.order = saved.order;
    actor.order.state = stateAtPath(turn.role(), saved.orderState, saved.order.state);
    if (!saved.orderState.empty() && actor.order.state < 0)
        turn.cancelOrder();
    actor.control = saved.control;
    if (auto& deferred = actor.control.deferred)
        deferred->state = stateAtPath(turn.role(), saved.deferredState, deferred->state);
    actor.sightings = saved.sightings;
    actor.health = saved.health;
    actor.nextAttackAt = saved.nextAttackAt;
    actor.game = saved.game;
    actor.regionsThatWaited = saved.regionsThatWaited;
    actor.tactics = tacticsFor(turn.role(), saved);

    if (auto& held = actor.tactics.occupancy; held && !held->waits()) {
        if (const int place = turn.loaded().placeNamed(held->place);
            place < 0 || turn.loaded().places[place].point != held->placeAt)
            held = Occupancy{held->state, held->tag, held->name, held->pace, held->since};
        if (held->waits() && actor.order.state == held->state)
            turn.cancelOrder();
    }
}

template <typename Archive>
void transferSnapshot(Archive& archive, Snapshot& snapshot)
{
    archive(snapshot.level, snapshot.revision, snapshot.groundPrint, snapshot.tick, snapshot.dice,
            snapshot.actors, snapshot.despawned, snapshot.doors, snapshot.voxels, snapshot.removedStructures,
            snapshot.addedStructures, snapshot.waitingStructures, snapshot.queuedInputs, snapshot.teams,
            snapshot.texts);
}

} // namespace

Snapshot snapshotOf(const LoadedLevel& loaded, WorldState state, std::uint64_t groundPrint,
                    const std::function<std::string(Symbol)>& textOfSymbol)
{
    const std::vector<EntityId> former = state.removeAbsent();
    Snapshot snapshot{.level = loaded.level->name,
                      .groundPrint = groundPrint,
                      .tick = state.tick,
                      .dice = state.random.state(),
                      .waitingStructures = state.waitingStructures,
                      .queuedInputs = state.queuedInputs,
                      .teams = state.teams.learnt()};
    std::set<std::string_view> present;
    for (const EntityId id : former)
        present.insert(loaded.roles[id].name);
    for (const Spawn& spawn : loaded.level->spawns) {
        if (!present.contains(spawn.name))
            snapshot.despawned.push_back(spawn.name);
    }
    std::set<Symbol> symbols;
    const auto keepText = [&](const Value& value) {
        if (value.type == Type::Text)
            symbols.insert(value.symbol());
    };
    for (std::size_t i = 0; i < former.size(); ++i) {
        if (auto& memory =
                snapshot.actors
                    .emplace_back(snapshotOfActor(loaded, loaded.roles[former[i]], state.actors[i]))
                    .memory)
            memory->forEachValue(keepText);
    }
    for (const TeamKnowledge::Variable& variable : snapshot.teams.variables())
        keepText(variable.value);
    std::ranges::transform(symbols, std::back_inserter(snapshot.texts), textOfSymbol);
    addSceneryChanges(snapshot, *loaded.firstScenery, state);
    return snapshot;
}

std::vector<Spawn> spawnsOf(const Snapshot& snapshot, const Level& level)
{
    std::map<std::string_view, const Spawn*> own;
    for (const Spawn& spawn : level.spawns)
        own[spawn.name] = &spawn;
    std::vector<Spawn> spawns;
    for (const Snapshot::OfActor& actor : snapshot.actors) {
        const auto found = actor.isOfLevel ? own.find(actor.spawn.name) : own.end();
        spawns.push_back(found != own.end() ? *found->second : actor.spawn);
    }
    return spawns;
}

void restoreSnapshot(const Snapshot& snapshot, std::uint64_t groundPrint, const LoadedLevel& loaded,
                     WorldState& state, Happenings* happenings)
{
    assert(state.actors.size() >= snapshot.actors.size());
    const auto count = static_cast<EntityId>(snapshot.actors.size());
    state.tick = snapshot.tick;
    state.searchWork = 0;
    state.random = Random(snapshot.dice);
    state.queuedInputs = snapshot.queuedInputs;
    state.teams = snapshot.teams;
    restoreScenery(snapshot, loaded, state);
    for (EntityId id = 0; id < count; ++id)
        state.actors[id].isPresent = true;
    for (EntityId id = 0; id < count; ++id) {
        initialiseActor(loaded, state, id);
        restoreActor(Turn(loaded, state, id, happenings), snapshot.actors[id],
                     snapshot.revision == simulationRevision && snapshot.groundPrint == groundPrint);
    }
    // Last, since a state that is gone has its parent start another, whose actions may reach anyone.
    for (EntityId id = 0; id < count; ++id) {
        if (Turn turn(loaded, state, id, happenings); turn.actor().machine && snapshot.actors[id].memory)
            turn.actor().machine->recall(*snapshot.actors[id].memory, loaded.vocabulary, turn);
    }
    spreadTeamVariables(loaded, state);
}

std::string encodeSnapshot(const Snapshot& snapshot)
{
    ArchiveWriter writer;
    writer.putCount(snapshot.actors.size());
    transferSnapshot(writer, const_cast<Snapshot&>(snapshot));
    return std::move(writer.bytes);
}

Snapshot decodeSnapshot(std::string_view bytes)
{
    ArchiveReader reader(bytes);
    const std::size_t count = reader.takeLength();
    reader.setIdCount(static_cast<int>(count));
    Snapshot snapshot;
    transferSnapshot(reader, snapshot);
    ArchiveReader::require(reader.bytes.empty() && snapshot.actors.size() == count && snapshot.tick >= 0,
                           "it does not add up");
    for (const Snapshot::OfActor& actor : snapshot.actors)
        ArchiveReader::require(isWithinAnyLevel(actor.place) && std::isfinite(actor.heading) &&
                                   actor.order.pace >= 0 &&
                                   std::ranges::count(actor.sightings, nobody, &Sighting::entity) == 0,
                               "an actor is out of range");
    for (const VoxelFill& fill : snapshot.voxels)
        ArchiveReader::require(fill.box.intersected(VoxelMap::limits) == fill.box && fill.box.size().y == 1 &&
                                   fill.box.size().z == 1,
                               "voxels are out of range");
    return snapshot;
}

} // namespace waywright
