#include "app/cli/run_options.h"

#include "core/debugger/scenarios/scenario_checks.h"
#include <fmt/format.h>

namespace waywright {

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
