#include "core/navigation/navmesh/search_aids.h"

namespace waywright {

NavMesh::SearchAids::SearchAids(const NavMesh& mesh, std::span<const std::vector<std::uint32_t>> regionsAfter)
    : cheapest(regionsAfter.size(), std::numeric_limits<double>::infinity())
{
    sides.reserve(mesh.edges().size());
    for (PolygonId id = 0; id < mesh.polygons().size(); ++id) {
        const Polygon& polygon = mesh.polygons()[id];
        cheapest[polygon.region] = std::min(cheapest[polygon.region], polygon.cost);
        for (const Edge& edge : mesh.edgesOf(id))
            addEdge(edge.from, edge.twin);
        endPolygon();
    }
    for (std::size_t region = 0; region < regionsAfter.size(); ++region) {
        for (const std::uint32_t next : regionsAfter[region])
            cheapest[region] = std::min(cheapest[region], cheapest[next]);
    }
    for (std::uint32_t arc = 0; arc < mesh.arcs().size(); ++arc) {
        if (mesh.arcs()[arc].link >= 0)
            linkArcs.push_back(arc);
    }
    finish([&](PolygonId polygon) { return mesh.arcsFrom(polygon).size(); });
    addStiles(mesh);
}

void NavMesh::SearchAids::addStiles(const NavMesh& mesh)
{
    if (std::ranges::adjacent_find(mesh.polygons(), std::not_equal_to(), &Polygon::cost) ==
        mesh.polygons().end())
        return;
    constexpr double spacing = 8 * latticeUnit;
    for (EdgeId edge = 0; edge < sides.size(); ++edge) {
        const glm::dvec2 along = sides[sides[edge].next].from - sides[edge].from;
        const auto gaps = static_cast<int>(std::ceil(glm::length(along) / spacing));
        for (int gap = 0; gap <= gaps && gaps > 1 && sides[edge].twin != noEdge; ++gap)
            stiles.push_back(
                {edge, sides[edge].from + LatticePoint(along * (static_cast<double>(gap) / gaps))});
    }
}

} // namespace waywright
