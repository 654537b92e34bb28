#include "app/cli/kind_commands.h"
#include "core/base/text.h"
#include "core/navigation/alternatives.h"
#include "core/search/explanations.h"
#include "core/voxel/mesher.h"

#include <fmt/core.h>

namespace waywright {

namespace {

Report describeVoxels(const Level& level)
{
    const VoxelMap& voxels = level.voxels;
    const glm::ivec3 size = voxels.bounds().size();
    const glm::ivec3 lowest = voxels.bounds().min;
    const std::size_t quads = countQuads(voxels);
    return {fmt::format("{}: a voxel level\n"
                        "  size          {} x {} x {}, from {}\n"
                        "  voxel size    {}\n"
                        "  solid voxels  {}, in {} and {} bytes of memory\n"
                        "  quads         {}\n"
                        "  holds         {}, {}, {}\n",
                        level.name, size.x, size.y, size.z, formatPoint(lowest),
                        formatNumber(level.scale.size), voxels.solidCount(),
                        counted(voxels.chunks().size(), "chunk"), voxels.bytesInMemory(), quads,
                        counted(level.materials.size(), "material"), counted(level.spawns.size(), "spawn"),
                        counted(level.routes.size(), "route")),
            {{"name", level.name},
             {"kind", "voxel"},
             {"solid_voxels", voxels.solidCount()},
             {"size", {size.x, size.y, size.z}},
             {"min", {lowest.x, lowest.y, lowest.z}},
             {"voxel_size", level.scale.size},
             {"quads", quads},
             {"voxel_bytes", voxels.bytesInMemory()},
             {"chunks", voxels.chunks().size()},
             {"materials", level.materials.size()},
             {"spawns", level.spawns.size()},
             {"routes", level.routes.size()}}};
}

Result<glm::dvec3> parseVoxelPoint(std::string_view option, std::string_view text)
{
    if (const auto point = parsePoint(text))
        return *point;
    return failure({}, fmt::format("{} needs a point as x,y,z, not '{}'", option, text));
}

Report reportPath(const PathResult& path, const SearchSettings& settings)
{
    std::string text = fmt::format("Cost {}, {}; {} expanded\n", formatRounded(path.cost, 6),
                                   !path.optimal         ? "perhaps not the cheapest path"
                                   : settings.usesMesh() ? "the cheapest path"
                                                         : "the cheapest path on the grid",
                                   counted(path.expanded, settings.usesMesh() ? "node" : "cell"));
    Json points = Json::array();
    Json links = Json::array();
    double length = 0;
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        text += "  " + formatPoint(path.points[i]);
        points.push_back(jsonOf(path.points[i]));
        const auto crossing = std::ranges::find(path.crossings, i, &Crossing::end);
        const NavLink::Kind kind = crossing != path.crossings.end() ? crossing->kind : NavLink::Kind::Ledge;
        length += i > 0 ? lengthAlong(kind, path.points[i - 1], path.points[i]) : 0;
        if (const std::string_view name = NavLink::kindNames[static_cast<std::size_t>(kind)];
            crossing != path.crossings.end()) {
            text += fmt::format(" (by a {})", name);
            links.push_back({{"kind", name}, {"to_point", i}});
        }
        text += "\n";
    }
    return {text,
            {{"found", true},
             {"cost", path.cost},
             {"length", length},
             {"points", points},
             {"links", links},
             {"expanded", path.expanded},
             {"optimal", path.optimal}}};
}

void addDeadEnd(const Trace& trace, Report& report)
{
    const auto end = deadEndOf(trace);
    if (!end)
        return;
    report.text += "  " + describe(*end, trace) + "\n";
    report.json["nearest"] = jsonOf(anchorOf(trace.nodes[end->nearest].shape));
    if (end->obstacle)
        report.json["obstacle"] = {{"at", jsonOf(anchorOf(trace.nodes[end->obstacle->node].shape))},
                                   {"what", explainRejection(trace, *end->obstacle)}};
}

Report searchVoxels(const Navigator& navigator, const PathQuery& query)
{
    const SearchSettings& settings = query.settings;
    const PathResult path = navigator.findPath(query);
    Report report = path.found ? reportPath(path, settings) : reportNoPath(path.reason, path.expanded);
    Trace nearMiss;
    if (constexpr std::size_t mostTraced = 1000000;
        !path.found && query.trace == nullptr && path.expanded <= mostTraced) {
        // A navmesh refuses without a search, so it is the grid that shows how near the agent gets.
        std::ignore = navigator.findPath(
            {query.from, query.to,
             settings.usesMesh() && navigator.freeSpace() == nullptr ? SearchSettings() : settings,
             &nearMiss});
    }

    if (!path.fallback.empty()) {
        report.text += "Note: " + path.fallback + "\n";
        report.json["fallback"] = path.fallback;
    }
    addDeadEnd(query.trace != nullptr ? *query.trace : nearMiss, report);
    if (const auto cheapest = cheaperCostThan(path, navigator, query)) {
        report.text += "Warning: " + describeLoss(settings, path.cost, *cheapest) + "\n";
        report.json["cheapest_cost"] = *cheapest;
    }
    return report;
}

} // namespace

KindCommands voxelCommands()
{
    return {"voxel", describeVoxels, parseVoxelPoint, searchVoxels};
}

} // namespace waywright
