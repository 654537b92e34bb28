#include "app/cli/kind_commands.h"
#include "app/cli/progress_line.h"
#include "app/cli/run_options.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/query_trial.h"
#include "core/debugger/query_verdicts.h"
#include "core/level/places.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct QueryOptions {
    RunOptions run;
    std::string query;
    std::string npc;
    std::uint64_t tick = 0;
    std::string at;
    std::string target;
    std::optional<double> range;
    std::string whyNot;
};

Result<std::optional<glm::dvec3>> pointOfOption(std::string_view option, const std::string& text,
                                                const Level& level)
{
    if (text.empty())
        return std::nullopt;
    return commandsFor(level).parsePoint(option, text).map([&](const glm::dvec3& point) {
        return std::optional(worldPointOf(level, exactPlaceOf(level, point)));
    });
}

Result<QueryTrial> trialOf(const QueryOptions& options, const LoadedLevel& loaded)
{
    const auto tick = static_cast<std::int64_t>(options.tick);
    const auto asker = findActor(options.npc, tick, loaded);
    const auto at = pointOfOption("--at", options.at, *loaded.level);
    if (!asker || !at)
        return failure(asker ? at.error() : asker.error());
    QueryTrial trial{.asker = *asker, .askerAt = *at, .range = options.range};
    if (options.target.empty())
        return trial;
    const bool isPoint =
        loaded.idOf(options.target) == nobody && options.target.find(',') != std::string::npos;
    return (isPoint ? pointOfOption("--target", options.target, *loaded.level).map([](const auto& point) {
               return Value::ofPosition(*point);
           })
                    : findActor(options.target, tick, loaded).map(Value::ofEntity))
        .map([&](const Value& target) {
            trial.target = target;
            return trial;
        });
}

Json jsonOfPoint(const glm::dvec3& point, const Level& level)
{
    const glm::dvec3 place = levelPlaceOf(level, point);
    return level.traits().placeStyle == PlaceStyle::Coordinates ? jsonOf(place) : jsonOfFlat(place);
}

Json jsonOfCandidate(int index, const QueryReport& found, const LoadedLevel& loaded)
{
    constexpr std::array fates{"scored", "filtered", "claimed", "no_path", "untried"};
    const Candidate& candidate = found.candidates[index];
    Json json{{"at", jsonOfPoint(candidate.point, *loaded.level)},
              {"outcome", fates[static_cast<std::size_t>(candidate.fate)]}};
    if (candidate.entity != nobody)
        json["actor"] = loaded.nameOf(candidate.entity);
    if (candidate.place >= 0)
        json["place"] = loaded.places[candidate.place].source.name;
    if (const auto& cover = candidate.cover)
        json["cover"] = {
            {"height", cover->isHigh ? "high" : "low"},
            {"facing", std::round(headingAt(*loaded.level, candidate.point, cover->direction)) + 0.0},
            {"peek", cover->peek ? jsonOfPoint(*cover->peek, *loaded.level) : Json()}};
    if (candidate.stands()) {
        json["score"] = candidate.score;
        json["terms"] = candidate.values;
    } else if (candidate.fate == Candidate::Fate::Filtered) {
        json["filter"] = candidate.cause + 1;
    }
    json["why"] = verdictOn(index, found, loaded);
    return json;
}

Report reportOfQuery(const QueryReport& found, const LoadedLevel& loaded, std::int64_t tick)
{
    const Query& query = *found.query;
    Report report{fmt::format("{}, asked by {} at tick {}\n{}\n", query.name, loaded.nameOf(found.asker),
                              tick, summaryOf(found, loaded)),
                  {{"query", query.name},
                   {"npc", loaded.nameOf(found.asker)},
                   {"tick", tick},
                   {"found", found.winner >= 0},
                   {"best", found.winner >= 0 ? jsonOfCandidate(found.winner, found, loaded) : Json()},
                   {"candidates", Json::array()}},
                  found.winner >= 0};
    for (std::size_t term = 0; found.winner >= 0 && term < query.terms.size(); ++term) {
        const double value = found.candidates[found.winner].values[term];
        report.text += fmt::format("  {} is {}, which earns {} of {}\n", query.terms[term].value.text,
                                   formatRounded(value),
                                   formatRounded(found.meritOf(term, value) * query.terms[term].weight),
                                   formatRounded(query.terms[term].weight));
    }
    for (int index = 0; index < std::ssize(found.candidates); ++index)
        report.json["candidates"].push_back(jsonOfCandidate(index, found, loaded));
    return report;
}

Result<Report> askQuery(const QueryOptions& options)
{
    const auto plan = options.run.plan();
    const auto tick = static_cast<std::int64_t>(options.tick);
    if (const auto isWithin = plan.and_then([&](const RunPlan& made) { return made.checkTick(tick); });
        !isWithin)
        return failure(isWithin.error());
    const LoadedLevel& loaded = *plan->loaded;
    const SharedByName<Query> queries = plan->content->allQueries();
    if (!queries.contains(options.query))
        return failure({options.run.level.path}, fmt::format("there is no query '{}'{}", options.query,
                                                             suggestionFor(options.query, keysOf(queries))));
    const auto trial = trialOf(options, loaded);
    const auto there = pointOfOption("--why-not", options.whyNot, *loaded.level);
    if (!trial || !there)
        return failure(trial ? there.error() : trial.error());

    Happenings latest;
    World world(plan->loaded, plan->seed, plan->inputs, tick == 0 ? &latest : nullptr);
    if (tick > 0) {
        world.runTo(tick - 1, ProgressLine("Replaying").progress());
        world.step(&latest);
    }
    const auto own = std::ranges::find_if(latest, [&](const Happening& each) {
        return each.actor == trial->asker && each.answer() != nullptr &&
               each.answer()->query == symbolOf(options.query);
    });
    const bool isOwn = own != latest.end() && !trial->askerAt && !trial->target && !trial->range;
    return (isOwn ? Result<QueryReport>(*own->answer()->report)
                  : tryQuery(world, queries.at(options.query), *trial))
        .map([&](const QueryReport& found) {
            Report report = reportOfQuery(found, loaded, tick);
            if (*there) {
                const std::string why = whyNotThere(**there, found, loaded);
                report.json["why_not"] = why;
                report.text += fmt::format("At {}: {}\n", describePoint(*loaded.level, **there), why);
            }
            return report;
        });
}

} // namespace

Command addQueryCommand(CLI::App& app)
{
    constexpr double longestRange = 1e6;
    auto options = std::make_shared<QueryOptions>();
    CLI::App* parser =
        app.add_subcommand("query", "Run a position query, and say what became of each candidate");
    options->run.addTo(*parser);
    parser->add_option("QUERY", options->query, "Its name")->required();
    parser->add_option("--npc", options->npc, "Who asks")->required();
    addCountOption(*parser, "--tick", options->tick, lastTick, "How far the level has run; 0 by default");
    parser->add_option("--at", options->at, "Where the asker stands, if not where it is");
    parser->add_option("--target", options->target, "An NPC's name or a place; the player by default");
    addNumberOption(
        *parser, "--range", 0, longestRange, [options](double range) { options->range = range; },
        "12 by default");
    parser->add_option("--why-not", options->whyNot, "A place, to say why it was not picked");
    return {parser, [options] { return askQuery(*options); }};
}

} // namespace waywright
