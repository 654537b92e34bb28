#include "app/cli/progress_line.h"
#include "app/cli/run_options.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/approaches.h"
#include "core/debugger/waiting.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct WhyOptions {
    RunOptions run;
    std::string npc;
    std::uint64_t tick = 0;
    std::uint64_t ticks = 0;
    std::string from;
    std::string to;
    bool all = false;
};

Result<EntityId> findNpc(const std::string& name, std::int64_t tick, const LoadedLevel& loaded)
{
    auto npc = findActor(name, tick, loaded);
    if (npc && !loaded.roles[*npc].program)
        return failure({}, fmt::format("'{}' has no behavior, and so no transitions", name));
    return npc;
}

/// Those that `--from` and `--to` name.
Result<std::vector<int>> findTransitions(const WhyOptions& options, const Program& program)
{
    const auto sourceName = [&](int index) {
        const int source = program.transitions[index].source;
        return source == Program::global ? "global" : program.statePaths[source];
    };
    std::vector<int> found;
    std::vector<std::string> all;
    for (int index = 0; index < std::ssize(program.transitions); ++index) {
        const int target = program.transitions[index].target;
        const bool goesThere = options.to.empty() || options.to == program.targetName(index) ||
                               (target >= 0 && options.to == program.statePaths[target]);
        if (goesThere && (options.from.empty() || options.from == sourceName(index)))
            found.push_back(index);
        all.push_back(sourceName(index) + " to " + program.targetName(index));
    }
    if (found.empty() && !all.empty())
        return failure(
            {}, fmt::format("'{}' has no such transition; it has: {}", program.name, joined(all, ", ")));
    return found;
}

Json jsonOfVerdict(const Program& program, int index, const Verdict& verdict,
                   const Approaches::Approach& approach, std::int64_t tick)
{
    Json rays = Json::array();
    for (const SightLine& line : verdict.lines)
        rays.push_back({{"from", jsonOf(line.from)},
                        {"to", jsonOf(line.to)},
                        {"blocked_by", line.blocker ? jsonOf(*line.blocker) : Json()}});
    const std::int64_t closest = approach.bestTickNear(tick);
    Json json{{"from", program.statePaths[program.transitions[index].source]},
              {"to", program.targetName(index)},
              {"outcome", TransitionTest::outcomeNames[static_cast<std::size_t>(verdict.outcome)]},
              {"why", verdict.sentence},
              {"rays", rays},
              {"fired_at", approach.firings},
              {"closest_tick", closest > 0 ? Json(closest) : Json()},
              {"closest", approach.describeNear(tick)}};
    if (verdict.score)
        json["score"] = *verdict.score;
    return json;
}

void reportNotes(const Decision& decision, const Program& program, Report& report)
{
    report.json["states"] = Json::array();
    for (const StateNote& note : decision.notes) {
        const std::string& path = program.statePaths[note.state];
        report.text += fmt::format("\n{}\n  {}\n", path.empty() ? "global" : path, note.sentence);
        report.json["states"].push_back({{"state", path},
                                         {"kind", StateNote::kindNames[static_cast<std::size_t>(note.kind)]},
                                         {"why", note.sentence}});
    }
}

Result<Report> explainNpc(const WhyOptions& options)
{
    const auto plan = options.run.plan();
    if (!plan)
        return failure(plan.error());
    const auto tick = static_cast<std::int64_t>(options.tick);
    if (tick == 0)
        return failure({}, "nothing is decided at tick 0; --tick counts from 1");
    if (const auto isWithin = plan->checkTick(tick); !isWithin)
        return failure(isWithin.error());
    const auto npc = findNpc(options.npc, tick, *plan->loaded);
    if (!npc)
        return failure(npc.error());
    const Program& program = *plan->loaded->roles[*npc].program;
    const auto transitions = findTransitions(options, program);
    if (!transitions)
        return failure(transitions.error());
    ProgressLine line("Replaying");
    const std::int64_t last = std::max(tick, options.ticks > 0 ? static_cast<std::int64_t>(options.ticks)
                                                               : plan->ticks.value_or(0));
    Happenings atStart;
    World world(plan->loaded, plan->seed, plan->inputs, &atStart);
    Approaches approaches(world, *npc, atStart);
    Decision decision;
    std::string ofPlace;
    for (; world.tick() < last && proceed(line.progress(), world.tick(), last); approaches.follow(world)) {
        if (world.tick() + 1 == tick) {
            World aside = world;
            decision = stepAndExplain(aside, *npc);
            ofPlace = describeOccupancy(aside.loaded(), aside.state(), *npc);
        }
    }

    decision = approaches.withBackstory(std::move(decision), *plan->loaded);
    const std::string& state = decision.state;
    Report report{fmt::format("{} at tick {} ({} s) of {}, in {}\n", options.npc, tick,
                              formatRounded(static_cast<double>(tick) / program.tickRate), last, state),
                  {{"npc", options.npc},
                   {"tick", tick},
                   {"ticks", last},
                   {"state", state},
                   {"transitions", Json::array()}}};
    if (!ofPlace.empty()) {
        report.text += fmt::format("\n{} {}\n", options.npc, ofPlace);
        report.json["place"] = ofPlace;
    }
    reportNotes(decision, program, report);
    const bool showsUntested = options.all || !options.from.empty() || !options.to.empty();
    for (const int index : *transitions) {
        const Verdict& verdict = decision.verdicts[index];
        if (verdict.outcome == TransitionTest::Outcome::Inactive && !showsUntested)
            continue;
        report.text += fmt::format("\n{}\n  {}\n", program.titleOf(index), verdict.sentence);
        if (verdict.outcome != TransitionTest::Outcome::Fires && !verdict.isActiveOption())
            report.text += "  " + approaches.of(index).describeNear(tick) + "\n";
        report.json["transitions"].push_back(
            jsonOfVerdict(program, index, verdict, approaches.of(index), tick));
    }
    if (plan->recording && plan->seed == plan->recording->seed) {
        Run run(plan->loaded, plan->seed, plan->inputs, History::onlyNews);
        run.seek(plan->recording->ticks);
        report.text += "\n";
        plan->addComparison(run, report);
        if (report.json.value("differs_at", tick + 1) <= tick)
            report.text += "So this explains the replay, and not what was recorded\n";
    }
    return report;
}

} // namespace

Command addWhyCommand(CLI::App& app)
{
    auto options = std::make_shared<WhyOptions>();
    CLI::App* parser = app.add_subcommand("why", "Say why an NPC's transitions fired on a tick, or why not");
    options->run.addTo(*parser);
    parser->add_option("--npc", options->npc, "Whose")->required();
    addCountOption(*parser, "--tick", options->tick, lastTick, "Which tick, from 1")->required();
    addCountOption(*parser, "--ticks", options->ticks, lastTick,
                   "How far to run in search of the closest miss, if beyond --tick");
    parser->add_option("--from", options->from, "Only the transitions of this state, or of 'global'");
    parser->add_option("--to", options->to, "Only the transitions to this state");
    parser->add_flag("--all", options->all, "Also those of states that were not active");
    return {parser, [options] { return explainNpc(*options); }};
}

} // namespace waywright
