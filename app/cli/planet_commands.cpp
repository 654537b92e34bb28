#include "app/cli/kind_commands.h"
#include "core/storage/fields/structure_format.h"

#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/search/trace_cursor.h"
#include "core/worlds/planet/planet_kind.h"

#include <fmt/core.h>

namespace waywright {

namespace {

/// A draped path has a point at each edge that it crosses, so it is the search that knows which are corners.
std::vector<glm::dvec3> cornersAlong(const PathResult& path, const std::shared_ptr<const Trace>& trace)
{
    std::vector<glm::dvec3> corners{path.points.front()};
    if (trace->found) {
        TraceCursor cursor(trace);
        cursor.seek(trace->stepCount());
        const std::vector<TraceIndex> chain = cursor.pathTo(cursor.current());
        for (std::size_t i = 1; i + 1 < chain.size(); ++i)
            corners.push_back(anchorOf(trace->nodes[chain[i]].shape));
    }
    // An end can be a point of a road too, but for rounding.
    const auto isAnEnd = [&](const glm::dvec3& corner) {
        return std::min(angleBetween(corner, path.points.front()), angleBetween(corner, path.points.back())) <
               1e-6;
    };
    corners.erase(std::remove_if(corners.begin() + 1, corners.end(), isAnEnd), corners.end());
    corners.push_back(path.points.back());
    return corners;
}

Report describePlanet(const Level& level)
{
    const Planet& planet = *planetIn(level);
    Json json{{"name", level.name},
              {"kind", "planet"},
              {"faces", planet.globe().faceCount()},
              {"vertices", planet.globe().vertices().size()},
              {"land_masses", planet.landMassCount()},
              {"sea_level", planet.seaLevel()},
              {"lowest", planet.lowest()},
              {"highest", planet.highest()}};
    std::vector<std::string> contents;
    const auto addCount = [&](std::string_view key, std::size_t count, std::string_view noun) {
        json[std::string(key)] = count;
        contents.push_back(counted(count, noun));
    };
    for (std::size_t kind = 0; kind < structureListNames.size(); ++kind)
        addCount(structureListNames[kind],
                 std::ranges::count(level.structures, static_cast<Structure::Kind>(kind), &Structure::kind),
                 Structure::kindNames[kind]);
    addCount("spawns", level.spawns.size(), "spawn");
    addCount("routes", level.routes.size(), "route");
    return {fmt::format("{}: a planet\n"
                        "  faces        {}\n"
                        "  land masses  {}\n"
                        "  sea level    {}, with the ground from {} to {}\n"
                        "  holds        {}\n",
                        level.name, planet.globe().faceCount(), planet.landMassCount(),
                        formatNumber(planet.seaLevel()), formatRounded(planet.lowest(), 4),
                        formatRounded(planet.highest(), 4), joined(contents, ", ")),
            json};
}

Result<glm::dvec3> parseDirection(std::string_view option, std::string_view text)
{
    const auto degrees = parsePair(text);
    if (!degrees || std::abs(degrees->x) > 90)
        return failure({}, fmt::format("on a planet, {} needs latitude,longitude in degrees, with a latitude "
                                       "from -90 to 90, not '{}'",
                                       option, text));
    return directionAt({degrees->x, std::fmod(degrees->y, 360)});
}

Report reportPathOn(const Planet& planet, const PathResult& path, const std::shared_ptr<const Trace>& trace)
{
    Json points = Json::array({jsonOf(path.points.front())});
    double angle = 0;
    double draped = 0;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
        points.push_back(jsonOf(path.points[i]));
        angle += angleBetween(path.points[i - 1], path.points[i]);
        draped += glm::distance(path.points[i - 1], path.points[i]);
    }
    // A path that is promised to be the shortest has no road to take, and its cost is the more exact.
    const double length = path.optimal ? path.cost : angle * planet.seaLevel();

    std::string text =
        fmt::format("Cost {}, {}; {} expanded\n", formatRounded(path.cost, 6),
                    path.optimal ? "the cheapest path" : "perhaps not the cheapest path, as there are roads",
                    counted(path.expanded, "node"));
    Json corners = Json::array();
    for (const glm::dvec3& corner : cornersAlong(path, trace)) {
        text += "  " + formatDegrees(corner) + "\n";
        corners.push_back({degreesOf(corner).x, degreesOf(corner).y});
    }
    return {text + fmt::format("It is {} long at sea level, and {} on the ground\n", formatRounded(length, 6),
                               formatRounded(draped, 6)),
            {{"found", true},
             {"cost", path.cost},
             {"length", length},
             {"draped_length", draped},
             {"points", points},
             {"corners", corners},
             {"links", Json::array()},
             {"expanded", path.expanded},
             {"optimal", path.optimal}}};
}

Report searchPlanet(const Navigator& navigator, const PathQuery& query)
{
    const auto trace = std::make_shared<Trace>();
    const PathResult path = navigator.findPath({query.from, query.to, query.settings, trace.get()});
    if (query.trace != nullptr)
        *query.trace = *trace;
    return path.found
               ? reportPathOn(*static_cast<const PlanetNavigator&>(navigator).source().planet, path, trace)
               : reportNoPath(path.reason, path.expanded);
}

} // namespace

KindCommands planetCommands()
{
    return {"planet", describePlanet, parseDirection, searchPlanet};
}

} // namespace waywright
