#include "app/cli/planet_path.h"

#include "app/cli/options.h"
#include "core/base/text.h"
#include "core/geometry/orientation.h"
#include "core/search/trace_cursor.h"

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

} // namespace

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

} // namespace waywright
