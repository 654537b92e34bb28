#include "core/simulation/tape/playback.h"

#include "core/base/named.h"
#include "core/level/places.h"
#include "core/simulation/tape/tape.h"
#include "core/simulation/terrain.h"
#include "core/simulation/turn.h"

#include <algorithm>

namespace waywright {

namespace {

/// A game may put a body anywhere, but the editor counts cells in whole numbers.
glm::dvec3 withinReachOfEditor(const Level& level, const glm::dvec3& place)
{
    if (level.planet)
        return {std::clamp(place.x, -90.0, 90.0), std::remainder(place.y, 360), 0};
    const double farthest = level.isSideView ? 100000 : VoxelMap::limits.max.x - 1;
    return glm::clamp(place * glm::dvec3(1, 1, level.isSideView ? 0 : 1), -farthest, farthest);
}

void set(const Turn& turn, const TapeSetting& setting)
{
    for (const CompiledVariable& variable : turn.role().program->variables) {
        if (symbolOf(variable.name) == setting.variable && typeOf(variable.initial) == setting.value.type)
            turn.actor().machine->setVariable(variable, setting.value);
    }
}

void stand(const Turn& turn, const TapePose& pose)
{
    const glm::dvec3 point = worldPointOf(turn.level(), withinReachOfEditor(turn.level(), pose.at));
    turn.actor().walker = turn.terrain().walkerAt(
        point, directionOfHeadingAt(turn.level(), point, std::remainder(pose.facing, 360)));
    turn.actor().trail.reach(point, 1);
}

void recall(const Turn& turn, MachineMemory memory)
{
    // Only timers matter to a replay, and the debugger counts their ticks in whole numbers.
    for (MachineMemory::Numbers& numbers : memory.numbers) {
        for (double& value : numbers.values)
            value = std::fmin(std::fmax(value, 0), std::numeric_limits<int>::max());
    }
    Machine machine(turn.role().program);
    Glance mute = Glance::after(turn);
    machine.recall(memory, turn.world().vocabulary, mute);
    turn.actor().machine = std::move(machine);
}

void play(Turn& turn, TapeBeat beat, Happenings* happenings, const Witness& witness)
{
    Actor& actor = turn.actor();
    actor.beat = std::make_shared<const TapeBeat>(std::move(beat));
    applyTapeSettings(turn, 0);
    if (!actor.machine->hasStarted())
        actor.machine->start(turn);
    if (!actor.beat->isStart)
        think(turn, happenings, witness);
}

void moveDoorsAsTaped(const World& world, SimulationState& state, Happenings* happenings)
{
    const Scenery& before = *state.scenery;
    for (const Tape::DoorChange& change :
         std::ranges::equal_range(world.tape->doorChanges, state.tick, {}, &Tape::DoorChange::tick)) {
        if (const int door = indexOfNamed(before.doors, change.door); door >= 0) {
            state.isDoorWantedOpen[door] = change.isOpen;
            noteOfLevel(happenings, state.tick, change.door + (change.isOpen ? " opened" : " closed"));
        }
    }
    if (state.isDoorWantedOpen != before.isOpen)
        state.scenery = Scenery::build(world, before.doors, state.isDoorWantedOpen);
}

} // namespace

Result<std::shared_ptr<const World>> buildWorldOfTape(std::shared_ptr<const Tape> tape, Project project,
                                                      const std::string& levelName,
                                                      NavigatorCache& navigators, Progress* progress)
{
    Level level = *project.findLevel(levelName);
    std::vector<Spawn> spawns;
    for (const TapeTrack& track : tape->tracks) {
        const Spawn* own = findNamed(level.spawns, track.name);
        Spawn& spawn = spawns.emplace_back(own != nullptr ? *own : Spawn{.name = track.name});
        spawn.behavior = track.behavior;
        spawn.variables.clear(); // The tape has them.
    }
    level.spawns = std::move(spawns);
    // A behavior may name one of the level's spawns that the game never made.
    for (const Spawn& unused : project.findLevel(levelName)->spawns) {
        if (findNamed(level.spawns, unused.name) == nullptr)
            level.spawns.push_back({.name = unused.name, .at = unused.at});
    }
    project.put(std::move(level));
    return buildWorld(project, levelName, navigators, progress)
        .map([&](const std::shared_ptr<const World>& built) {
            static const TapeTrack absent;
            auto world = std::make_shared<World>(*built);
            for (std::size_t id = 0; id < world->roles.size(); ++id)
                world->roles[id].track = id < tape->tracks.size() ? &tape->tracks[id] : &absent;
            world->texts.insert(tape->texts.begin(), tape->texts.end());
            world->tape = std::move(tape);
            return std::shared_ptr<const World>(std::move(world));
        });
}

void playTape(const World& world, SimulationState& state, Happenings* happenings, const Witness& witness)
{
    if (state.tick > 0 && state.tick == world.tape->lastReload)
        noteOfLevel(happenings, state.tick, "the game reloaded its export");
    moveDoorsAsTaped(world, state, happenings);
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        for (TapeCue& cue : world.tape->cuesAt(*world.roles[id].track, state.tick)) {
            Turn turn(world, state, id, happenings);
            if (const auto* pose = std::get_if<TapePose>(&cue))
                stand(turn, *pose);
            else if (!turn.actor().machine)
                continue;
            else if (const auto* setting = std::get_if<TapeSetting>(&cue))
                set(turn, *setting);
            else if (const auto* event = std::get_if<Event>(&cue))
                turn.send(id, *event);
            else if (const auto* memory = std::get_if<MachineMemory>(&cue))
                recall(turn, *memory);
            else
                play(turn, std::move(std::get<TapeBeat>(cue)), happenings, witness);
        }
    }
    for (EntityId id = 0; witness.perceive && id < std::ssize(world.roles); ++id)
        witness.perceive(Turn(world, state, id, nullptr));
}

void applyTapeSettings(const Turn& turn, int actions)
{
    for (const TapeSetting& setting : turn.actor().beat->settings) {
        if (setting.afterActions == actions)
            set(turn, setting);
    }
}

} // namespace waywright
