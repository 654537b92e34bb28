#include "app/cli/kind_commands.h"

#include "app/cli/options.h"
#include "app/cli/progress_line.h"
#include "core/base/text.h"
#include "core/worlds/side/navigation/out_of_reach.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

namespace waywright {

namespace {

Report reportOutOfReach(const SideNavigator& navigator, const PathQuery& query, const PathResult& path)
{
    std::string reason = path.reason;
    if (navigator.standingPoint(query.from) && navigator.standingPoint(query.to)) {
        if (const auto why =
                whyOutOfReach(navigator, query.from, query.to,
                              ProgressLine("The goal is out of reach. Finding out why").progress()))
            reason = "the goal is out of reach: " + *why;
    }
    return reportNoPath(reason, path.expanded);
}

Report describeSideView(const Level& level)
{
    FlatSegment box = shapesIn(level).empty() ? FlatSegment() : shapesIn(level).front().bounds();
    std::array<std::size_t, SideShape::kindNames.size()> counts{};
    std::size_t vertices = 0;
    for (const SideShape& shape : shapesIn(level)) {
        box = {glm::min(box.from, shape.bounds().from), glm::max(box.to, shape.bounds().to)};
        ++counts[static_cast<std::size_t>(shape.kind)];
        for (const Ring& ring : shape.rings)
            vertices += ring.size();
    }
    const glm::dvec2 size = box.to - box.from;
    Json json{{"name", level.name},   {"kind", "platform"},       {"polygons", shapesIn(level).size()},
              {"vertices", vertices}, {"size", jsonOfFlat(size)}, {"min", jsonOfFlat(box.from)}};
    std::vector<std::string> kinds;
    for (std::size_t kind = 0; kind < counts.size(); ++kind) {
        json[fmt::format("{}s", SideShape::kindNames[kind])] = counts[kind];
        kinds.push_back(counted(counts[kind], SideShape::kindNames[kind]));
    }
    json["spawns"] = level.spawns.size();
    json["routes"] = level.routes.size();
    return {fmt::format("{}: a side view\n"
                        "  size      {} x {}, from {}, {}\n"
                        "  polygons  {}: {}\n"
                        "  vertices  {}\n"
                        "  holds     {}, {}\n",
                        level.name, formatRounded(size.x), formatRounded(size.y), formatRounded(box.from.x),
                        formatRounded(box.from.y), shapesIn(level).size(), joined(kinds, ", "), vertices,
                        counted(level.spawns.size(), "spawn"), counted(level.routes.size(), "route")),
            json};
}

Result<glm::dvec3> parseSidePoint(std::string_view option, std::string_view text)
{
    const auto point = parsePair(text);
    if (!point || std::max(std::abs(point->x), std::abs(point->y)) > SideShape::farthest)
        return failure({},
                       fmt::format("in a side view, {} needs a point as x,y, each from -{} to {}, not '{}'",
                                   option, SideShape::farthest, SideShape::farthest, text));
    return glm::dvec3(*point, 0);
}

Report searchSideView(const Navigator& searched, const PathQuery& query)
{
    const auto& navigator = static_cast<const SideNavigator&>(searched);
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

} // namespace

KindCommands sideCommands()
{
    return {"platform", describeSideView, parseSidePoint, searchSideView};
}

} // namespace waywright
