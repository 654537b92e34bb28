#include "app/cli/run_options.h"

#include "core/simulation/scenarios/scenario_checks.h"

namespace waywright {

void RunOptions::addTo(CLI::App& parser)
{
    level.addTo(parser);
    parser.get_option("LEVEL")->description(
        "A level, a project, an export, a recording, a scenario, or a file that can be imported");
    seedOption = addCountOption(parser, "--seed", seed, std::numeric_limits<std::uint64_t>::max(),
                                "Decides every chance; 1 by default");
    parser.add_option("--project", level.projectOfRecording,
                      "The project to replay a recording in, if not the one that it names");
}

Result<RunPlan> RunOptions::plan() const
{
    auto opened = level.open();
    if (!opened)
        return failure(opened.error());
    NavigatorCache navigators;
    const auto world =
        buildWorldFor(opened->recording.value_or(Recording()), opened->project, opened->level, navigators);
    if (!world)
        return failure(rootCauseOf(world.error(), *opened));

    RunPlan plan{.world = *world, .recording = std::move(opened->recording), .project = opened->source};
    if (plan.recording) {

        plan.seed = plan.recording->seed;
        plan.inputs = plan.recording->inputs;
        plan.ticks = plan.recording->ticks;
    } else if (const Scenario* scenario = opened->project.findScenario(opened->scenario)) {
        SharedByName<Program> programs;
        for (const Role& role : plan.world->roles)
            programs[role.spawn->behavior] = role.program;
        if (const auto faults = faultsInInputs(*scenario, opened->project, programs); !faults.empty())
            return failure(faults.front());
        plan.seed = scenario->seed;
        plan.inputs = scenario->inputs;
        plan.ticks = plan.world->ticksIn(scenario->seconds);
    }
    if (seedOption->count() > 0)
        plan.seed = seed;
    return plan;
}

} // namespace waywright
