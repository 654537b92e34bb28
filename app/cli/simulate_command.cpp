#include "app/cli/progress_line.h"
#include "app/cli/run_options.h"
#include "core/base/text.h"
#include "core/formats/recording_format.h"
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
            text += fmt::format("{:>7}  {}  {}\n", happening.tick, run.world().nameOf(happening.actor),
                                describe(happening, run.world()));
    }
    return text + fmt::format("{} in {}; hash {}\n", counted(countTransitions(run), "transition"),
                              counted(run.tick(), "tick"), formatHash(run.state().hash()));
}

Json jsonOfRun(const Run& run)
{
    const World& world = run.world();
    Json json{{"transitions", countTransitions(run)},
              {"hash", formatHash(run.state().hash())},
              {"ticks", run.tick()},
              {"history", Json::array()},
              {"actors", Json::array()}};
    for (const Recording::Step& step : recordingOf(run).transitions)
        json["history"].push_back(
            {{"tick", step.tick}, {"npc", step.npc}, {"from", step.from}, {"to", step.to}});
    for (EntityId id = 0; id < std::ssize(world.roles); ++id) {
        const Actor& actor = run.state().actors[id];
        json["actors"].push_back(
            {{"name", world.nameOf(id)},
             {"position", jsonOf(actor.walker.position())},
             {"health", healthOf(world, run.state(), id)},
             {"state", actor.machine
                           ? Json(actor.machine->program().statePaths[actor.machine->innermostState()])
                           : Json()}});
        if (!world.level->hasVoxels()) {
            const glm::dvec3 place = levelPlaceOf(*world.level, actor.walker.position());
            json["actors"].back()["at"] = {place.x, place.y};
        }
    }
    return json;
}

void addComparison(const Recording& recording, const Run& run, Report& report)
{
    const auto difference = differenceFrom(recording, run);
    report.isYes = !difference;
    report.json["same_as_recorded"] = !difference;
    if (difference)
        report.json["differs_at"] = difference->tick;
    report.text += difference ? fmt::format("It differs from the recording at tick {}: {}\n",
                                            difference->tick, difference->text)
                              : "It is the same as the recording\n";
}

Result<Report> simulateLevel(const SimulateOptions& options, const CLI::App& parser)
{
    const auto plan = options.run.plan();
    if (!plan)
        return failure(plan.error());
    const auto ticks = parser.count("--ticks") > 0 ? static_cast<std::int64_t>(options.ticks) : plan->ticks;
    if (!ticks)
        return failure({}, "--ticks is required; see --help");
    if (plan->world->tape && !options.record.empty())
        return failure({}, "a game's recording cannot be recorded again; copy the file");
    ProgressLine line("Simulating");
    Run run(plan->world, plan->seed, plan->inputs, History::onlyNews);
    run.seek(*ticks, line.progress());
    if (!options.record.empty()) {
        if (const auto saved = saveRecording(recordingOf(run), pathOf(options.record), plan->project); !saved)
            return failure(saved.error());
    }
    // Only the form that is printed is made: for a crowd, each is large.
    const bool asJson = parser.count("--json") + parser.get_parent()->count("--json") > 0;
    Report report = asJson ? Report{.json = jsonOfRun(run)} : Report{.text = describeRun(run)};
    if (plan->recording && ticks == plan->ticks && plan->seed == plan->recording->seed)
        addComparison(*plan->recording, run, report);
    return report;
}

} // namespace

Command addSimulateCommand(CLI::App& app)
{
    auto options = std::make_shared<SimulateOptions>();
    CLI::App* parser =
        app.add_subcommand("simulate", "Run a level's NPCs, or replay a recording or a scenario");
    options->run.addTo(*parser);
    addCountOption(*parser, "--ticks", options->ticks, lastTick,
                   "How many ticks to run; a recording or a scenario has its own length");
    parser->add_option("--record", options->record, "Write the run to this file");
    return {parser, [options, parser] { return simulateLevel(*options, *parser); }};
}

} // namespace waywright
