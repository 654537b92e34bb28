#include "app/cli/run_options.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/scenarios/scenario_checks.h"
#include <fmt/format.h>

namespace waywright {

Result<void> RunPlan::checkTick(std::int64_t tick) const
{
    if (!loaded->replay || tick <= ticks)
        return {};
    return failure({}, fmt::format("the game's recording ends at tick {}{}", *ticks,
                                   loaded->firstTick > 0
                                       ? fmt::format("; it counts from the game's tick {}", loaded->firstTick)
                                       : ""));
}

Result<EntityId> findActor(const std::string& name, std::int64_t tick, const LoadedLevel& loaded)
{
    const auto isThere = [&](const Role& role) { return role.firstTick <= tick && tick <= role.lastTick; };
    const auto namesake = std::ranges::find_if(
        loaded.roles, [&](const Role& role) { return role.name == name && isThere(role); });
    const EntityId npc = namesake != loaded.roles.end()
                             ? static_cast<EntityId>(namesake - loaded.roles.begin())
                             : loaded.idOf(name);
    if (npc == nobody)
        return failure({},
                       fmt::format("there is no NPC '{}'{}", name, suggestionFor(name, keysOf(loaded.ids))));
    if (const Role& role = loaded.roles[npc]; !isThere(role))
        return failure({}, fmt::format("'{}' was not in the world at tick {}: its {} tick was {}", name, tick,
                                       tick < role.firstTick ? "first" : "last",
                                       tick < role.firstTick ? role.firstTick : role.lastTick));
    return npc;
}

void RunOptions::addTo(CLI::App& parser)
{
    level.addTo(parser);
    parser.get_option("LEVEL")->description(
        "A level, a project, an export, a recording, a scenario, or a file that can be imported");
    seedOption = addCountOption(parser, "--seed", seed, std::numeric_limits<std::uint64_t>::max(),
                                "Decides every chance; 1 by default");
    parser.add_option("--project", level.projectOfRecording, "The project to replay a recording in");
    addCountOption(parser, "--part", level.partOfRecording, std::numeric_limits<int>::max(),
                   "Which part of a game's recording; the last by default");
}

void RunPlan::addComparison(const Run& run, Report& report) const
{
    const auto difference = differenceFrom(*recording, run);
    report.json["same_as_recorded"] = !difference;
    report.json["replayed_in"] = isRecordingsOwn ? Json() : Json(textOf(project));
    report.json["part"] = recording->part;
    report.json["parts"] = recording->partCount;
    if (difference)
        report.json["differs_at"] = difference->tick;
    if (recording->partCount > 1)
        report.text += fmt::format("This is part {} of {}; choose another with --part\n", recording->part,
                                   recording->partCount);
    report.json["first_tick"] = loaded->firstTick;
    if (loaded->firstTick > 0)
        report.text += fmt::format("Its ticks count from the game's tick {}\n", loaded->firstTick);
    if (!isRecordingsOwn)
        report.text += fmt::format("Replayed in {}, as that is now\n", textOf(project));
    report.text += difference ? fmt::format("It differs from the recording at tick {}: {}\n",
                                            difference->tick, difference->text)
                              : "It is the same as the recording\n";
}

Result<RunPlan> RunOptions::plan() const
{
    auto opened = level.open();
    if (!opened)
        return failure(opened.error());
    // A standard query would silently run in place of the project's own.
    for (const Problem& problem : opened->unreadable) {
        if (pathOf(problem.error.where.file).parent_path().filename() == "queries")
            return failure(problem.error);
    }
    NavigatorCache navigators;
    const auto loaded =
        loadLevelFor(opened->recording.value_or(Recording()), opened->project, opened->level, navigators);
    if (!loaded)
        return failure(rootCauseOf(loaded.error(), *opened));

    RunPlan plan{.loaded = *loaded,
                 .recording = std::move(opened->recording),
                 .project = opened->source,
                 .content = std::make_shared<Project>(opened->project),
                 .isRecordingsOwn = opened->isRecordingsOwn};
    if (plan.recording) {

        plan.seed = plan.recording->seed;
        plan.inputs = plan.recording->inputs;
        plan.ticks = plan.recording->ticks;
    } else if (const Scenario* scenario = opened->project.findScenario(opened->scenario)) {
        SharedByName<Program> programs;
        for (const Role& role : plan.loaded->roles)
            programs[role.spawn->behavior] = role.program;
        if (const auto faults = faultsInInputs(*scenario, opened->project, programs); !faults.empty())
            return failure(faults.front());
        plan.seed = scenario->seed;
        plan.inputs = scenario->inputs;
        plan.ticks = plan.loaded->ticksIn(scenario->seconds);
    }
    if (seedOption->count() > 0 && plan.loaded->replay)
        return failure({}, "a game's recording has its own dice; leave out --seed");
    if (seedOption->count() > 0)
        plan.seed = seed;
    return plan;
}

} // namespace waywright
