#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/formats/recording_format.h"
#include "core/simulation/turn.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct SimulateOptions {
    LevelOptions level;
    std::uint64_t ticks = 0;
    std::uint64_t seed = 1;
    std::string record;
};

Report reportRun(const Run& run)
{
    const World& world = run.world();
    std::string text;
    Json history = Json::array();
    for (const Happening& happening : run.happenings()) {
        const Role& role = world.roles[happening.actor];
        text += fmt::format("{:>7}  {}  {}\n", happening.tick, role.spawn->name, describe(happening, world));
        if (happening.kind == Happening::Kind::Transition) {
            history.push_back({{"tick", happening.tick},
                               {"npc", role.spawn->name},
                               {"from", role.program->statePaths[happening.transition.from]},
                               {"to", role.program->statePaths[happening.transition.to]}});
        }
    }
    Json actors = Json::array();
    for (EntityId id = 0; id < static_cast<EntityId>(world.roles.size()); ++id) {
        const Actor& actor = run.state().actors[id];
        actors.push_back(
            {{"name", world.roles[id].spawn->name},
             {"position", jsonOf(actor.walker.position())},
             {"health", healthOf(world, run.state(), id)},
             {"state", actor.machine
                           ? Json(actor.machine->program().statePaths[actor.machine->innermostState()])
                           : Json()}});
    }
    const std::string hash = fmt::format("{:016x}", run.state().hash());
    text += fmt::format("{} in {}; hash {}\n", counted(history.size(), "transition"),
                        counted(run.tick(), "tick"), hash);
    return {text,
            {{"transitions", history.size()},
             {"hash", hash},
             {"ticks", run.tick()},
             {"history", history},
             {"actors", actors}}};
}

Result<Report> simulateLevel(const SimulateOptions& options)
{
    const auto opened = options.level.open();
    if (!opened)
        return failure(opened.error());
    ProgressLine line("Simulating");
    NavigatorCache navigators;
    const auto world = buildWorld(opened->project, opened->level, navigators);
    if (!world)
        return failure(rootCauseOf(world.error(), *opened));
    Run run(*world, options.seed);
    run.seek(static_cast<std::int64_t>(options.ticks), line.progress());
    if (options.record.empty())
        return reportRun(run);
    return replaceFile(pathOf(options.record), writeRecording(run)).map([&] { return reportRun(run); });
}

} // namespace

Command addSimulateCommand(CLI::App& app)
{
    constexpr std::uint64_t mostTicks = 1000000000;
    auto options = std::make_shared<SimulateOptions>();
    CLI::App* parser = app.add_subcommand("simulate", "Run a level's NPCs");
    options->level.addTo(*parser);
    addCountOption(*parser, "--ticks", options->ticks, mostTicks, "How many ticks to run")->required();
    addCountOption(*parser, "--seed", options->seed, std::numeric_limits<std::uint64_t>::max(),
                   "Decides every chance; 1 by default");
    parser->add_option("--record", options->record, "Write the run to this file");
    return {parser, [options] { return simulateLevel(*options); }};
}

} // namespace waywright
