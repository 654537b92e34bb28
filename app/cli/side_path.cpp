#include "app/cli/side_path.h"

#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/navigation/platform/out_of_reach.h"

#include <fmt/core.h>

namespace waywright {

namespace {

Report reportOutOfReach(const SideNavigator& navigator, const PathQuery& query, const PathResult& path)
{
    std::string reason = path.reason;
    if (navigator.standingPoint(query.from) && navigator.standingPoint(query.to)) {
        if (const auto why = whyOutOfReach(navigator.source(), query.from, query.to,
                                           ProgressLine("Finding out why").progress()))
            reason = "the goal is out of reach: " + *why;
    }
    return reportNoPath(reason, path.expanded);
}

} // namespace

Result<glm::dvec3> parseSidePoint(std::string_view option, std::string_view text)
{
    const auto point = parsePair(text);
    if (!point || std::max(std::abs(point->x), std::abs(point->y)) > SideShape::farthest)
        return failure({},
                       fmt::format("in a side view, {} needs a point as x,y, each from -{} to {}, not '{}'",
                                   option, SideShape::farthest, SideShape::farthest, text));
    return glm::dvec3(*point, 0);
}

Report searchSideView(const SideNavigator& navigator, const PathQuery& query)
{
    const auto [path, plan] = navigator.findPlan(query);
    if (!path.found)
        return reportOutOfReach(navigator, query, path);
    Json points = Json::array();
    double length = 0;
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        points.push_back(jsonOfFlat(path.points[i]));
        length += i > 0 ? glm::distance(path.points[i - 1], path.points[i]) : 0;
    }
    std::string text = fmt::format("Cost {} seconds, the quickest path; {} expanded\n",
                                   formatRounded(path.cost, 6), counted(path.expanded, "node"));
    Json legs = Json::array();
    for (const SidePlan::Leg& leg : plan->legsIn(navigator.space())) {
        text += fmt::format("  {:<12}  {}  to  {}  ({} s)\n", leg.kind, formatSidePoint(leg.line.front()),
                            formatSidePoint(leg.line.back()), formatRounded(leg.seconds));
        legs.push_back({{"kind", leg.kind},
                        {"from", jsonOfFlat(leg.line.front())},
                        {"to", jsonOfFlat(leg.line.back())},
                        {"seconds", leg.seconds}});
    }
    return {text,
            {{"found", true},
             {"cost", path.cost},
             {"length", length},
             {"points", points},
             {"legs", legs},
             {"links", Json::array()},
             {"expanded", path.expanded},
             {"optimal", path.optimal}}};
}

} // namespace waywright
