#include "tests/support/worlds.h"

#include "core/exchange/opening.h"
#include "core/level/templates.h"
#include "core/worlds/worlds.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr int randomSide = 20;

std::string randomCondition(Random& random, int depth = 0)
{
    static const std::array atoms{"chance(0.05)",
                                  "chance(0.5)",
                                  "can_see(player, 9, 120)",
                                  "can_hear(player, 8)",
                                  "arrived",
                                  "path_failed",
                                  "time_in_state > 0.7",
                                  "health < 60",
                                  "count % 7 > 4",
                                  "distance(player) < 5",
                                  "awareness(player, 10) > 0.3",
                                  "in_zone('yard')",
                                  "waited",
                                  "event_sender == player",
                                  "step_failed",
                                  "team.mood > 2",
                                  "event.strength > 5",
                                  "count_seen(range = 7) > 1",
                                  "team_last_known_age(player) < 1"};
    const int form = depth > 1 ? 0 : random.between(0, 5);
    if (form < 3)
        return pickFrom(atoms, random);
    const std::string left = randomCondition(random, depth + 1);
    return form == 3 ? "not (" + left + ")"
                     : fmt::format("({}) {} ({})", left, form == 4 ? "and" : "or",
                                   randomCondition(random, depth + 1));
}

std::string randomTransitions(Random& random, int count)
{
    static const std::array targets{"a", "b", "c", "previous", "a", "b", "/c"};
    static const std::array extras{"",
                                   "",
                                   "",
                                   ", for: 0.2",
                                   ", cooldown: 1",
                                   ", event: ping",
                                   ", event: noise",
                                   ", resume: true",
                                   ", event: ping, delay: 0.3"};
    std::string list;
    for (int i = 0; i < count; ++i) {
        const std::string target = pickFrom(targets, random);
        const std::string extra = pickFrom(extras, random);
        list += fmt::format("{{to: {}{}, when: \"{}\"}}, ", target, extra, randomCondition(random));
    }
    return "transitions: [" + list + "]";
}

std::string randomStates(Random& random, int depth)
{
    static const std::array actions{"wander: {radius: 6, pause: 0.3}",
                                    "move_to: player",
                                    "flee_from: player",
                                    "hide_from: player",
                                    "investigate: {}",
                                    "wait: 0.5",
                                    "attack: {target: player, damage: 1}",
                                    "follow_route: round",
                                    "move_to: [99, 1, 99]"};
    static const std::array entries{"", "raise: {event: ping, to: nearby, data: {strength: count}}",
                                    "make_noise: 8", "set: {count: count + 3, team.mood: 'random(0, 4)'}"};
    std::string states;
    for (const char* name : {"a", "b", "c"}) {
        const int form = random.between(depth == 0 ? 0 : 3, 8);
        const std::string inner = form <= 2 ? randomStates(random, 1) : pickFrom(actions, random);
        const std::string other = form == 0 ? randomStates(random, 1) : pickFrom(actions, random);
        const std::string body =
            form == 0 ? fmt::format(
                            "parallel: true, states: {{legs: {{{}}}, head: {{execute: [face: player], {}}}}}",
                            inner, other)
            : form <= 2 ? inner
            : form <= 4 ? fmt::format("steps: [{}, {}]", inner, other)
                        : fmt::format("execute: [{}]", inner);
        const std::string entry = pickFrom(entries, random);
        const std::string score = randomCondition(random, 2);
        states += fmt::format("{}: {{enter: [{}], score: \"if({}, 2, 1)\", {}, {}}}, ", name, entry, score,
                              body, randomTransitions(random, random.between(1, 3)));
    }
    static const std::array rules{"initial: a", "initial: a", "initial: a", "select: best", "select: random"};
    return fmt::format("{}, states: {{{}}}", depth == 0 ? rules[0] : pickFrom(rules, random), states);
}

glm::dvec3 randomPlace(Random& random)
{
    return {random.between(0, randomSide - 1) + 0.5, 9, random.between(0, randomSide - 1) + 0.5};
}

} // namespace

std::shared_ptr<const LoadedLevel> loadedLevelOf(const Project& project)
{
    NavigatorCache navigators;
    const auto loaded = loadLevel(project, project.firstLevelName(), navigators);
    if (!loaded)
        qFatal("%s", loaded.error().toString().c_str());
    return *loaded;
}

Run runOf(const Project& project, std::uint64_t seed, const Inputs& inputs)
{
    return {loadedLevelOf(project), seed, inputs};
}

Project castleProject()
{
    return openPath(castleFolder(), OpenScope::WholeProject).value().project;
}

Project lawnWith(const std::string& yaml, const std::function<void(Level&)>& change)
{
    Project project;
    project.put(behaviorFrom(yaml).value());
    Level level = starterLevel("lawn");
    level.spawns = {{.name = "npc", .behavior = "test", .at = {10.5, 1, 10.5}},
                    {.name = "player", .at = {20.5, 1, 10.5}}};
    if (change)
        change(level);
    project.put(level);
    return project;
}

void addWall(Level& level, int height)
{
    VoxelEdit edit(level.voxels);
    edit.fill({{15, 1, 5}, {16, 1 + height, 16}}, 1);
    level.voxels = std::move(edit).finish();
}

std::string stateOf(const Run& run, EntityId id)
{
    const Machine& machine = *run.state().actors[id].machine;
    return machine.program().statePaths[machine.innermostState()];
}

bool runUntil(Run& run, EntityId id, const std::string& state)
{
    for (int tick = 0; tick < 3000 && stateOf(run, id) != state; ++tick)
        run.step();
    return stateOf(run, id) == state;
}

std::vector<Happening> happeningsOf(const Run& run, Happening::Kind kind)
{
    std::vector<Happening> found;
    std::ranges::copy_if(run.history().all(), std::back_inserter(found),
                         [&](const Happening& happening) { return happening.kind == kind; });
    return found;
}

Project randomProject(Random& random)
{
    Project project;
    for (const char* name : {"one", "two"}) {
        const std::string global = randomTransitions(random, random.between(0, 2));
        std::string states = randomStates(random, 0);
        states.replace(states.find(", "), 2, "\n");
        // The global `exit` never runs, but makes the event's data known.
        Behavior behavior =
            behaviorFrom(fmt::format("variables: {{health: 100, count: 0, team.mood: 0}}\nglobal: "
                                     "{{exit: [raise: {{event: ping, data: {{strength: 0}}}}], execute: "
                                     "[set: {{count: count + 0.1}}], {}}}\n{}",
                                     global, states))
                .value();
        behavior.name = name;
        project.put(std::move(behavior));
    }

    VoxelEdit edit;
    edit.fill({{0, 0, 0}, {randomSide, 1, randomSide}}, 1);
    for (int block = random.between(0, 25); block > 0; --block) {
        const glm::ivec3 corner(randomPlace(random) * glm::dvec3(1, 0, 1));
        const glm::ivec3 size{random.between(1, 4), random.between(1, 4), random.between(1, 4)};
        edit.fill({corner, corner + size}, static_cast<MaterialId>(random.between(1, 3)));
    }
    Level level{.name = "rough",
                .materials = testMaterials(),
                .zones = {{"yard", {{0, 0, 0}, {8, 9, 8}}}},
                .voxels = std::move(edit).finish()};
    level.routes = {{"round",
                     Route::Mode::Loop,
                     {{randomPlace(random)}, {randomPlace(random), 0.5}, {randomPlace(random)}}}};
    for (int count = random.between(2, 5), i = 0; i < count; ++i)
        level.spawns.push_back({.name = fmt::format("npc{}", i),
                                .behavior = i % 2 == 0 ? "one" : "two",
                                .at = randomPlace(random)});
    level.spawns.insert(level.spawns.begin() + 1,
                        {.name = "player", .at = randomPlace(random), .route = "round"});
    project.put(std::move(level));
    return project;
}

Inputs randomInputs(const Project& project, std::int64_t ticks, Random& random)
{
    Inputs inputs;
    for (std::int64_t tick = random.between(1, 40); tick <= ticks; tick += random.between(0, 40)) {
        Input input{tick, static_cast<Input::Kind>(random.between(0, 6)),
                    random.between(0, 1) == 0
                        ? "player"
                        : pickFrom(project.levels.begin()->second->spawns, random).name};
        if (input.kind == Input::Kind::Send || input.kind == Input::Kind::Throw)
            input.to = randomPlace(random);
        if (input.kind == Input::Kind::Walk)
            input.heading = 45 * random.between(0, 7);
        input.sneaks = (input.kind == Input::Kind::Walk || input.kind == Input::Kind::Stand) &&
                       random.between(0, 1) == 0;
        if (input.kind == Input::Kind::Set)
            input.value = 1.0 * random.between(30, 100);
        if (input.kind >= Input::Kind::Set)
            input.name = input.kind == Input::Kind::Set ? "health" : "ping";
        inputs.push_back(input);
    }
    return inputs;
}

} // namespace waywright
