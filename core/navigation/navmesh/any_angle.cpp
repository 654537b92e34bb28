#include "core/navigation/navmesh/any_angle.h"

#include "core/navigation/intervals/interval_search.h"
#include "core/navigation/navmesh/mesh_figures.h"
#include "core/navigation/navmesh/search_aids.h"

namespace waywright {
namespace {

/// What `IntervalSearch` asks of a query on a navmesh.
struct PlaneQuery {
    using View = PlaneView;

    const MeshQuery& query;
    const NavMesh& mesh = query.mesh;

    [[nodiscard]] const PortalGraph<View>& graph() const { return mesh.graph(); }
    [[nodiscard]] LatticePoint start() const { return onLattice(query.from.point); }
    [[nodiscard]] LatticePoint goal() const { return query.goal; }
    [[nodiscard]] PolygonId startPolygon() const { return query.from.polygon; }
    [[nodiscard]] PolygonId goalPolygon() const { return query.to.polygon; }
    [[nodiscard]] double costOf(double length) const { return query.costOf(length); }

    /// A lower bound on the way that is left, given one on the way to any point.
    template <typename LengthTo>
    [[nodiscard]] double boundBy(LengthTo lengthTo) const
    {
        double bound = lengthTo(query.goal);
        for (const MeshQuery::Shortcut& shortcut : query.shortcuts)
            bound = std::min(bound, lengthTo(LatticePoint(shortcut.from)) + shortcut.rest);
        return bound;
    }

    [[nodiscard]] std::size_t arcCount() const { return mesh.arcs().size(); }
    [[nodiscard]] std::pair<PolygonId, PolygonId> polygonsOfArc(std::uint32_t arc) const
    {
        return {mesh.arcs()[arc].from.polygon, mesh.arcs()[arc].to.polygon};
    }

    template <typename Visit>
    void forEachArcFrom(PolygonId polygon, Visit visit) const
    {
        for (const NavMesh::Arc& arc : mesh.arcsFrom(polygon)) {
            if (query.mayUse(arc))
                visit(static_cast<std::uint32_t>(&arc - mesh.arcs().data()), onLattice(arc.from.point),
                      onLattice(arc.to.point), query.lengthOf(arc));
        }
    }

    [[nodiscard]] glm::dvec3 footOf(const LatticePoint& point, PolygonId polygon) const
    {
        return offLattice(point, mesh.heightAt(polygon, point));
    }
    [[nodiscard]] Shape landingShape(std::uint32_t arc) const
    {
        return landingFigure(mesh, mesh.arcs()[arc]);
    }
    [[nodiscard]] Shape intervalShape(PolygonId entered, const Interval<LatticePoint>& interval,
                                      const View& view, const glm::dvec3& root) const
    {
        return intervalFigure(mesh, entered, glm::dvec2(view.root) + View::endOf(interval, interval.rightRay),
                              glm::dvec2(view.root) + View::endOf(interval, interval.leftRay), root);
    }
};

} // namespace

MeshRoute searchIntervals(const MeshQuery& query, Trace* trace, const Progress* progress)
{
    auto outcome = IntervalSearch<PlaneQuery>::search({query}, trace, progress);
    MeshRoute route{{}, std::move(outcome.entries), outcome.expanded, outcome.cancelled};
    route.legs.reserve(outcome.legs.size());
    for (const auto& leg : outcome.legs) {
        const NavMesh::Arc* arc = leg.arc ? &query.mesh.arcs()[*leg.arc] : nullptr;
        route.legs.push_back(
            {arc != nullptr ? onLattice(arc->from.point) : leg.to, leg.polygon, leg.endOfEntries});
        if (arc != nullptr)
            route.legs.push_back({.arc = arc});
    }
    return route;
}

} // namespace waywright
