#include "core/debugger/replay/tape_replay.h"

#include "core/base/named.h"
#include "core/level/places.h"
#include "core/simulation/commands.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"

#include <algorithm>

namespace waywright {

namespace {

void set(const Turn& turn, const TapeSetting& setting)
{
    std::ignore = applyCommand(turn.loaded(), turn.state(),
                               Assignment{turn.self(), setting.variable, setting.value}, nullptr);
}

void stand(const Turn& turn, const TapePose& pose)
{
    // A game may put a body anywhere, but the editor counts cells in whole numbers.
    const glm::dvec3 point = worldPointOf(turn.level(), turn.level().ground->clamped(pose.at));
    turn.rules().createBody(turn.actor(), turn.level(), turn.role(), point,
                            directionOfHeadingAt(turn.level(), point, std::remainder(pose.facing, 360)));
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
    SensePreview mute = SensePreview::after(turn);
    machine.recall(memory, turn.loaded().vocabulary, mute);
    turn.actor().machine = std::move(machine);
}

void play(Turn& turn, RecordedTick recorded, Happenings* happenings, const Witness& witness)
{
    GameCalls calls;
    for (RecordedTick::Answer& answer : recorded.answers)
        calls.answers.push_back({answer.sense, std::move(answer.arguments), answer.value});
    for (const TapeSetting& setting : recorded.settings) {
        if (setting.afterActions == 0) {
            set(turn, setting);
            continue;
        }
        if (calls.actions.empty() || calls.actions.back().ordinal != setting.afterActions)
            calls.actions.push_back({setting.afterActions});
        if (setting.variable == Symbol::Empty)
            calls.actions.back().effects.emplace_back(ActionReport{
                setting.value.number() == static_cast<int>(ActionStatus::Running) ? ActionStatus::Running
                                                                                  : ActionStatus::Failed});
        else
            calls.actions.back().effects.emplace_back(
                Assignment{turn.self(), setting.variable, setting.value});
    }
    Actor& actor = turn.actor();
    actor.replayed = {std::make_shared<const GameCalls>(std::move(calls))};
    if (!actor.machine->hasStarted())
        actor.machine->start(turn);
    if (!recorded.isStart)
        think(turn, happenings, witness);
}

} // namespace

void TapeReplay::start(World& world, Happenings* happenings) const
{
    const LoadedLevel& loaded = world.loaded();
    WorldState& state = world.changeState();
    for (EntityId id = 0; id < std::ssize(state.actors); ++id)
        initialiseActor(loaded, state, id);
    state.player = loaded.player;
    playTick(loaded, state, happenings, {});
}

void TapeReplay::step(World& world, Happenings* happenings, const Witness& witness) const
{
    ++world.changeState().tick;
    playTick(world.loaded(), world.changeState(), happenings, witness);
}

void TapeReplay::moveDoors(const LoadedLevel& loaded, WorldState& state, Happenings* happenings) const
{
    for (const Tape::DoorChange& change :
         std::ranges::equal_range(m_tape->doorChanges, state.tick, {}, &Tape::DoorChange::tick)) {
        if (const int door = indexOfNamed(state.scenery->doors, change.door); door >= 0) {
            state.isDoorWantedOpen[door] = change.isOpen;
            noteOfLevel(happenings, state.tick, change.door + (change.isOpen ? " opened" : " closed"));
        }
    }
    if (state.isDoorWantedOpen == state.scenery->isOpen)
        return;
    Scenery draft = *state.scenery;
    draft.isOpen = state.isDoorWantedOpen;
    state.scenery = loaded.rules->rebuilt(loaded, std::move(draft));
}

void TapeReplay::playTick(const LoadedLevel& loaded, WorldState& state, Happenings* happenings,
                          const Witness& witness) const
{
    if (state.tick > 0 && state.tick == m_tape->lastReload)
        noteOfLevel(happenings, state.tick, "the game reloaded its export");
    moveDoors(loaded, state, happenings);
    for (EntityId id = 0; id < std::ssize(state.actors); ++id)
        state.actors[id].isPresent =
            state.tick >= loaded.roles[id].firstTick && state.tick <= loaded.roles[id].lastTick;
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        for (TapeCue& cue : m_tape->cuesAt(m_tape->tracks[id], state.tick)) {
            Turn turn(loaded, state, id, happenings);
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
                play(turn, std::move(std::get<RecordedTick>(cue)), happenings, witness);
        }
    }
    for (EntityId id = 0; witness.perceive && id < std::ssize(state.actors); ++id)
        witness.perceive(Turn(loaded, state, id, nullptr));
}

} // namespace waywright
