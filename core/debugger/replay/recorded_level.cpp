#include "core/debugger/replay/recorded_level.h"

#include "core/base/named.h"
#include "core/debugger/replay/tape_replay.h"
#include "core/formats/export/export_format.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/worlds/worlds.h"

#include <fmt/format.h>

namespace waywright {

namespace {

/// Gives a simulation the commands and the answers that a game gave its world.
class GameReplay final : public Replay {
public:
    GameReplay(std::shared_ptr<const GameLog> log, std::uint64_t groundPrint)
        : m_log(std::move(log)), m_groundPrint(groundPrint)
    {
    }

    [[nodiscard]] std::uint64_t groundPrint() const { return m_groundPrint; }

    void start(World& world, Happenings* happenings) const override
    {
        WorldState& state = world.changeState();
        restoreSnapshot(m_log->start, m_groundPrint, world.loaded(), state, happenings);
        // Views may look at those who are still to come.
        for (auto id = static_cast<EntityId>(m_log->start.actors.size()); id < std::ssize(state.actors); ++id)
            initialiseActor(world.loaded(), state, id);
    }

    void step(World& world, Happenings* happenings, const Witness& witness) const override
    {
        WorldState& state = world.changeState();
        GameFrame frame = m_log->frameOf(world.tick() + 1);
        for (const GameCommand& command : frame.commands) {
            if (const auto applied = applyCommand(world.loaded(), state, command, happenings); !applied)
                noteOfLevel(happenings, state.tick,
                            "a change of the game's is left out: " + applied.error().message);
        }
        for (Actor& actor : state.actors)
            actor.replayed = {};
        for (GameFrame::OfActor& each : frame.calls)
            state.actors[each.actor].replayed.calls =
                std::make_shared<const GameCalls>(std::move(each.calls));
        world.runTick(happenings, witness);
    }

private:
    std::shared_ptr<const GameLog> m_log;
    std::uint64_t m_groundPrint;
};

/// A game may use a name again, and the debugger finds NPCs by name, so later ones get a number.
std::string nameOfUse(const std::string& name, std::ptrdiff_t use)
{
    return use > 1 ? fmt::format("{} ({})", name, use) : name;
}

Result<LoadedLevel> loadWithCast(std::vector<Spawn> cast, const Replacements& replacements,
                                 const Project& project, Level level, NavigatorCache& navigators,
                                 Progress* progress)
{
    const std::vector<std::string> names = namesOf(cast);
    std::map<std::string, int> uses;
    for (Spawn& spawn : cast)
        spawn.name = nameOfUse(spawn.name, ++uses[spawn.name]);
    level.spawns = std::move(cast);
    const LevelRules& rules = kindOf(level).rules();
    LoadedLevel loaded =
        loadWithoutRoles(std::make_shared<const Level>(std::move(level)), rules, project, replacements);
    if (const auto added = addRolesOfLevel(loaded, project, navigators, progress); !added)
        return failure(added.error());
    for (std::size_t id = 0; id < names.size(); ++id)
        loaded.roles[id].name = names[id];
    return loaded;
}

Result<LoadedLevel> loadForTape(const std::shared_ptr<const Tape>& tape, const Project& project,
                                const Level& level, NavigatorCache& navigators, Progress* progress)
{
    std::vector<Spawn> cast;
    for (const TapeTrack& track : tape->tracks) {
        const Spawn* own = findNamed(level.spawns, track.name);
        Spawn& spawn = cast.emplace_back(own != nullptr ? *own : Spawn{.name = track.name});
        spawn.behavior = track.behavior;
        spawn.variables.clear(); // The tape has them.
    }
    return loadWithCast(std::move(cast), {.isEverything = true}, project, level, navigators, progress)
        .map([&](LoadedLevel loaded) {
            for (std::size_t id = 0; id < loaded.roles.size(); ++id) {
                loaded.roles[id].firstTick = tape->tracks[id].firstTick();
                loaded.roles[id].lastTick = tape->tracks[id].lastTick;
            }
            loaded.texts.insert(tape->texts.begin(), tape->texts.end());
            loaded.replay = std::make_shared<TapeReplay>(tape);
            return loaded;
        });
}

void followLog(LoadedLevel& loaded, const std::shared_ptr<const GameLog>& log, std::uint64_t groundPrint)
{
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        Role& role = loaded.roles[id];
        if (const auto arrival = log->arrivalTicks.find(id); arrival != log->arrivalTicks.end())
            role.firstTick = arrival->second;
        else if (id >= std::ssize(log->start.actors))
            role.firstTick = role.lastTick;
        if (const auto departure = log->departureTicks.find(id); departure != log->departureTicks.end())
            role.lastTick = departure->second - 1;
    }
    for (const std::vector<std::string>* texts : {&log->texts, &log->start.texts}) {
        for (const std::string& text : *texts)
            loaded.texts.try_emplace(symbolOf(text), text);
    }
    loaded.firstTick = log->start.tick;
    loaded.replay = std::make_shared<GameReplay>(log, groundPrint);
}

Result<LoadedLevel> loadForLog(const std::shared_ptr<const GameLog>& log, const Project& project,
                               const Level& level, NavigatorCache& navigators, Progress* progress)
{
    std::vector<Spawn> cast = spawnsOf(log->start, level);
    cast.insert(cast.end(), log->arrivals.begin(), log->arrivals.end());
    return loadWithCast(std::move(cast), log->replacements, project, level, navigators, progress)
        .map([&](LoadedLevel loaded) {
            followLog(loaded, log, groundPrintOf(level, project.settings));
            return loaded;
        });
}

/// Nothing if a scenario has no such input.
std::optional<Input> inputOf(const GameCommand& command, const LoadedLevel& loaded)
{
    if (const auto* queued = std::get_if<QueuedInput>(&command))
        return queued->input;
    const auto* assignment = std::get_if<Assignment>(&command);
    if (assignment == nullptr || assignment->actor == nobody)
        return std::nullopt;
    Input input{.kind = Input::Kind::Set,
                .actor = loaded.nameOf(assignment->actor),
                .name = "health",
                .value = loaded.literalOf(assignment->value)};
    if (const auto& program = loaded.roles[assignment->actor].program) {
        for (const CompiledVariable& variable : program->variables)
            input.name = symbolOf(variable.name) == assignment->variable ? variable.name : input.name;
    }
    return input;
}

std::string_view describeCommand(const GameCommand& command)
{
    // In the order of `GameCommand`.
    constexpr std::array<std::string_view, std::variant_size_v<GameCommand>> deeds{
        "spawned an NPC",
        "despawned an NPC",
        "moved a body itself",
        "moved a body itself",
        "made an NPC think less often",
        "",
        "",
        "sent an event with Npc::send",
        "changed voxels",
        "added an obstacle",
        "removed an obstacle",
        "added a road"};
    return deeds[command.index()];
}

} // namespace

Result<std::shared_ptr<const LoadedLevel>> loadLevelFor(const Recording& recording, const Project& project,
                                                        const std::string& level, NavigatorCache& navigators,
                                                        Progress* progress)
{
    if (!recording.isOfGame())
        return loadLevel(project, level, navigators, progress);
    const Level& own = *project.findLevel(level);
    return (recording.tape ? loadForTape(recording.tape, project, own, navigators, progress)
                           : loadForLog(recording.game, project, own, navigators, progress))
        .map([](LoadedLevel loaded) { return std::make_shared<const LoadedLevel>(std::move(loaded)); });
}

Result<std::shared_ptr<const LoadedLevel>> grownFor(const Recording& recording, LoadedLevel loaded,
                                                    NavigatorCache& navigators)
{
    const GameLog& log = *recording.game;
    for (const Spawn& arrival :
         std::span(log.arrivals).subspan(loaded.roles.size() - log.start.actors.size())) {
        Spawn spawn = arrival;
        spawn.name = nameOfUse(arrival.name, std::ranges::count(loaded.roles, arrival.name, &Role::name) + 1);
        if (const auto id =
                addRole(loaded, std::make_shared<const Spawn>(spawn), *recording.exported, navigators);
            !id)
            return failure(id.error());
        loaded.roles.back().name = arrival.name;
    }
    followLog(loaded, recording.game, dynamic_cast<const GameReplay&>(*loaded.replay).groundPrint());
    return std::make_shared<const LoadedLevel>(std::move(loaded));
}

Result<Inputs> inputsOfGame(const Recording& recording, const LoadedLevel& loaded)
{
    if (!recording.game)
        return failure({}, "the game ran bare machines, and moved and sensed for them itself");
    const GameLog& log = *recording.game;
    if (!log.isFromLevelsStart)
        return failure({}, "the recording does not begin with the level; start it right after openWorld");
    const auto isStandard = [](const std::string& action) {
        return findNamed(standardVocabulary().actions, action) != nullptr;
    };
    if (const auto replaced = std::ranges::find_if(log.replacements.actions, isStandard);
        replaced != log.replacements.actions.end())
        return failure({}, fmt::format("the game replaced the action '{}'", *replaced));
    Inputs inputs;
    for (std::int64_t tick = 1; tick <= recording.ticks; ++tick) {
        const GameFrame frame = log.frameOf(tick);
        if (!frame.calls.empty())
            return failure({}, fmt::format("the game's own senses or actions decided for {} at tick {}",
                                           loaded.nameOf(frame.calls.front().actor), tick));
        for (const GameCommand& command : frame.commands) {
            const std::optional<Input> input = inputOf(command, loaded);
            if (!input)
                return failure({}, fmt::format("the game {} at tick {}", describeCommand(command), tick));
            inputs.emplace_back(*input).tick = tick;
        }
    }
    return inputs;
}

} // namespace waywright
