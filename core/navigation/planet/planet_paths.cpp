#include "core/navigation/planet/planet_paths.h"

#include "core/navigation/intervals/interval_search.h"

namespace waywright {
namespace {

/// What `IntervalSearch` asks of a query on a planet, which has no links; see `PlaneQuery`.
struct SphereQuery {
    using View = SphereView;

    const LandMesh& mesh;
    LandMesh::Place from;
    LandMesh::Place to;

    [[nodiscard]] const PortalGraph<View>& graph() const { return mesh.graph(); }
    [[nodiscard]] CubePoint start() const { return from.point; }
    [[nodiscard]] CubePoint goal() const { return to.point; }
    [[nodiscard]] PolygonId startPolygon() const { return from.polygon; }
    [[nodiscard]] PolygonId goalPolygon() const { return to.polygon; }
    [[nodiscard]] double costOf(double length) const { return length / cubeReach * mesh.planet().seaLevel(); }

    template <typename LengthTo>
    [[nodiscard]] double boundBy(LengthTo lengthTo) const
    {
        return lengthTo(to.point);
    }

    [[nodiscard]] glm::dvec3 footOf(const glm::dvec3& direction, PolygonId /*polygon*/) const
    {
        return mesh.planet().groundAt(direction).point;
    }
    [[nodiscard]] Shape intervalShape(PolygonId entered, const Interval<CubePoint>& interval,
                                      const View& view, const glm::dvec3& root) const
    {
        const glm::dvec3 right = footOf(view.endOf(interval, interval.rightRay), entered);
        const glm::dvec3 left = footOf(view.endOf(interval, interval.leftRay), entered);
        const glm::dvec3 middle = footOf(right + left, entered);
        return std::make_shared<MeshFigure>(MeshFigure{
            MeshFigure::Kind::Interval, middle, labelAt("interval", middle), {right, middle, left}, root});
    }
};

/// Between opposite points every way is as short, so it is the portals that say which was found.
glm::dvec3 middleOfHalfTurn(const SphereView& view, const PortalGraph<SphereView>& graph,
                            std::span<const EdgeId> entries)
{
    CubePoint right(0);
    CubePoint left(0);
    for (const EdgeId entry : entries) {
        const CubePoint& rightEnd = graph.sides[graph.sides[entry].next].from;
        right = view.sideOf(right, rightEnd) >= 0 ? rightEnd : right;
        left = view.sideOf(left, graph.sides[entry].from) <= 0 ? graph.sides[entry].from : left;
    }
    return glm::cross(glm::normalize(view.poleOf(right)) + glm::normalize(view.poleOf(left)),
                      glm::dvec3(view.root));
}

} // namespace

PathResult findPlanetPath(const LandMesh& mesh, const PathQuery& query)
{
    const auto from = mesh.place(query.from);
    if (!from)
        return {.reason = "the start at " + from.error().message};
    const auto to = mesh.place(query.to);
    if (!to)
        return {.reason = "the goal at " + to.error().message};
    if (mesh.graph().islandOf(from->polygon) != mesh.graph().islandOf(to->polygon))
        return {.reason = "the goal is on another land mass"};

    const Planet& planet = mesh.planet();
    const Planet::Ground goal = planet.groundAt(to->direction);
    if (query.trace != nullptr)
        *query.trace = {.goal = pointFigure("point", goal.point)};
    const auto outcome = IntervalSearch<SphereQuery>::search({mesh, *from, *to}, query.trace, query.progress);
    PathResult path{
        .found = !outcome.legs.empty(), .expanded = outcome.expanded, .optimal = !outcome.legs.empty()};
    if (query.trace != nullptr)
        query.trace->found = path.found;
    if (!path.found) {
        path.reason =
            outcome.cancelled ? "the search was cancelled" : "no way leads from the start to the goal";
        return path;
    }

    // The line follows the lattice points that were searched: a long arc swings far when an end moves a
    // little.
    std::vector<Planet::Ground> line{planet.groundAt(from->point)};
    CubePoint here = from->point;
    std::size_t firstEntry = 0;
    for (const auto& leg : outcome.legs) {
        const std::span entries = std::span(outcome.entries)
                                      .first(leg.endOfEntries)
                                      .subspan(std::exchange(firstEntry, leg.endOfEntries));
        const glm::dvec3 start =
            leg.to == -here ? middleOfHalfTurn({here}, mesh.graph(), entries) : glm::dvec3(here);
        if (leg.to == -here)
            planet.drapeArc(here, start, line);
        planet.drapeArc(start, leg.to, line);
        path.cost += planet.seaLevel() *
                     angleBetween(&leg == &outcome.legs.front() ? from->direction : glm::dvec3(here),
                                  &leg == &outcome.legs.back() ? to->direction : glm::dvec3(leg.to));
        here = leg.to;
    }
    line.front() = planet.groundAt(from->direction);
    line.back() = goal;
    path.points.reserve(line.size());
    for (const Planet::Ground& ground : line) {
        if (path.points.empty() || path.points.back() != ground.point)
            path.points.push_back(ground.point);
    }
    return path;
}

} // namespace waywright
