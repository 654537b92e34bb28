#include "app/cli/progress_line.h"
#include "app/cli/run_options.h"
#include "core/base/text.h"
#include "core/formats/recordings/recording_format.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct SimulateOptions {
    RunOptions run;
    std::uint64_t ticks = 0;
    std::string record;
};

std::size_t countTransitions(const Run& run)
{
    return std::ranges::count(run.history().all(), Happening::Kind::Transition, &Happening::kind);
}

std::string describeRun(const Run& run)
{
    std::string text;
    for (const Happening& happening : run.history().all()) {
        if (happening.isNews())
            text += fmt::format("{:>7}  {}  {}\n", happening.tick, run.loaded().nameOf(happening.actor),
                                describe(happening, run.loaded()));
    }
    return text + fmt::format("{} in {}; hash {}\n", counted(countTransitions(run), "transition"),
                              counted(run.tick(), "tick"), formatHash(run.state().hash()));
}

Json jsonOfRun(const Run& run)
{
    const LoadedLevel& loaded = run.loaded();
    Json json{{"transitions", countTransitions(run)},
              {"hash", formatHash(run.state().hash())},
              {"ticks", run.tick()},
              {"history", Json::array()},
              {"actors", Json::array()}};
    for (const Recording::Step& step : transitionsOf(run))
        json["history"].push_back(
            {{"tick", step.tick}, {"npc", step.npc}, {"from", step.from}, {"to", step.to}});
    for (EntityId id = 0; id < std::ssize(loaded.roles); ++id) {
        const Actor& actor = run.state().actors[id];
        if (!actor.isPresent)
            continue;
        json["actors"].push_back(
            {{"name", loaded.nameOf(id)},
             {"position", jsonOf(actor.walker.position())},
             {"health", loaded.knowsHealthOf(id) ? Json(healthOf(loaded, run.state(), id)) : Json()},
             {"state", actor.machine
                           ? Json(actor.machine->program().statePaths[actor.machine->innermostState()])
                           : Json()}});
        if (actor.machine && actor.machine->program().laneCount > 1) {
            for (const int leaf : actor.machine->leaves())
                json["actors"].back()["leaves"].push_back(actor.machine->program().statePaths[leaf]);
        }
        if (!loaded.level->hasVoxels()) {
            const glm::dvec3 place = levelPlaceOf(*loaded.level, actor.walker.position());
            json["actors"].back()["at"] = {place.x, place.y};
        }
    }
    return json;
}

Result<Report> simulateLevel(const SimulateOptions& options, const CLI::App& parser)
{
    const auto plan = options.run.plan();
    if (!plan)
        return failure(plan.error());
    const auto ticks = parser.count("--ticks") > 0 ? static_cast<std::int64_t>(options.ticks) : plan->ticks;
    if (!ticks)
        return failure({}, "--ticks is required; see --help");
    if (plan->loaded->replay && ticks > plan->ticks)
        return failure({}, fmt::format("the game's recording ends at tick {}", *plan->ticks));
    if (plan->loaded->replay && !options.record.empty())
        return failure({}, "a game's recording cannot be recorded again; copy the file");
    ProgressLine line("Simulating");
    Run run(plan->loaded, plan->seed, plan->inputs, History::onlyNews);
    run.seek(*ticks, line.progress());
    if (!options.record.empty()) {
        if (const auto saved =
                saveRecording(recordingOf(run, plan->content), pathOf(options.record), plan->project);
            !saved)
            return failure(saved.error());
    }
    // Only the form that is printed is made: for a crowd, each is large.
    const bool asJson = parser.count("--json") + parser.get_parent()->count("--json") > 0;
    Report report = asJson ? Report{.json = jsonOfRun(run)} : Report{.text = describeRun(run)};
    if (plan->recording && ticks == plan->ticks && plan->seed == plan->recording->seed) {
        plan->addComparison(run, report);
        report.isYes = report.json["same_as_recorded"];
    }
    return report;
}

} // namespace

Command addSimulateCommand(CLI::App& app)
{
    auto options = std::make_shared<SimulateOptions>();
    CLI::App* parser =
        app.add_subcommand("simulate", "Run a level's NPCs, or replay a recording or a scenario");
    options->run.addTo(*parser);
    options->run.level.prefersProjectOfRecording = true;
    addCountOption(*parser, "--ticks", options->ticks, lastTick,
                   "How many ticks to run; a recording or a scenario has its own length");
    parser->add_option("--record", options->record, "Write the run to this file");
    return {parser, [options, parser] { return simulateLevel(*options, *parser); }};
}

} // namespace waywright
