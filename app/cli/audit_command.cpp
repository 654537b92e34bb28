#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/level/places.h"
#include "core/worlds/kind/audit.h"
#include "core/worlds/worlds.h"

#include <fmt/core.h>

namespace waywright {
namespace {

struct AuditCommandOptions {
    LevelOptions level;
    SearchOptions search{.algorithm = "anyangle"};
    AuditOptions audit;
};

Report reportAudit(const AuditReport& audit, const Level& level)
{
    constexpr std::size_t mostPrinted = 10;
    const auto jsonOfPlace = [&](const glm::dvec3& point) {
        return level.traits().placeStyle == PlaceStyle::Flat ? jsonOfFlat(point) : jsonOf(point);
    };
    Report report{
        fmt::format("{} of {} queries succeeded: {} with no path, {} off the surface, {} timed out\n"
                    "{:.3f} ms a query, and {:.3f} at most\n",
                    audit.succeeded, audit.queries, audit.noPath, audit.leftSurface, audit.timedOut,
                    audit.meanMilliseconds, audit.maxMilliseconds),
        {{"queries", audit.queries},
         {"succeeded", audit.succeeded},
         {"no_path", audit.noPath},
         {"left_surface", audit.leftSurface},
         {"timed_out", audit.timedOut},
         {"mean_ms", audit.meanMilliseconds},
         {"max_ms", audit.maxMilliseconds},
         {"failures", Json::array()},
         {"unreachable", Json::array()}},
        audit.succeeded == audit.queries};
    for (const AuditReport::Failure& failure : audit.failures) {
        if (report.json["failures"].size() < mostPrinted)
            report.text += fmt::format("Failed: from {} to {}: {}\n", describePoint(level, failure.from),
                                       describePoint(level, failure.to), failure.what);
        report.json["failures"].push_back({{"from", jsonOfPlace(failure.from)},
                                           {"to", jsonOfPlace(failure.to)},
                                           {"message", failure.what}});
    }
    for (const AuditReport::Stranded& stranded : audit.stranded) {
        constexpr std::array kinds{"spawn", "waypoint", "seed", "link"};
        report.text += "Warning: " + stranded.what + "\n";
        report.json["unreachable"].push_back({{"kind", kinds[static_cast<std::size_t>(stranded.kind)]},
                                              {"name", stranded.name},
                                              {"at", jsonOfPlace(stranded.at)},
                                              {"message", stranded.what}});
    }
    return report;
}

Result<Report> runAudit(const AuditCommandOptions& options)
{
    const auto settings = options.search.settings();
    if (!settings || !settings->usesMesh())
        return failure(
            {}, fmt::format(
                    "audit checks the navmesh, so --algorithm must be anyangle, funnel or octree, not '{}'",
                    options.search.algorithm));
    const AuditOptions chosen{options.audit.queries, options.audit.seed, *settings};
    const auto opened = options.level.open();
    const auto agent = opened.and_then([&](const Opened& read) { return options.search.agentIn(read); });
    if (!agent)
        return failure(agent.error());
    const Level& level = *opened->project.findLevel(opened->level);
    NavigatorCache navigators;
    const AuditReport audit = auditLevel(level, opened->project.settings, *agent, chosen, navigators,
                                         ProgressLine("Auditing").progress())
                                  .value();
    Report report = reportAudit(audit, level);
    if (audit.queries == 0 && chosen.queries > 0) {
        const std::string reason = "the agent can stand nowhere in this level";
        report.text = "No queries: " + reason + "\n";
        report.json["reason"] = reason;
        report.isYes = false;
    }
    return report;
}

} // namespace

Command addAuditCommand(CLI::App& app)
{
    constexpr std::uint64_t mostQueries = 1000000000;
    auto options = std::make_shared<AuditCommandOptions>();
    CLI::App* parser = app.add_subcommand("audit", "Check random paths against the terrain itself");
    options->level.addTo(*parser);
    addCountOption(*parser, "--queries", options->audit.queries, mostQueries, "How many; 1000 by default");
    addCountOption(*parser, "--seed", options->audit.seed, std::numeric_limits<std::uint64_t>::max(),
                   "Picks the queries; 1 by default");
    parser->add_option("--agent", options->search.agent, "Who walks; the level's agent by default");
    parser->add_option("--algorithm", options->search.algorithm, "anyangle (the default) or funnel");
    return {parser, [options] { return runAudit(*options); }};
}

} // namespace waywright
