#include "core/navigation/navmesh/search_aids.h"

namespace waywright {

NavMesh::SearchAids::SearchAids(const NavMesh& mesh, std::span<const std::vector<std::uint32_t>> regionsAfter)
    : cheapest(regionsAfter.size(), std::numeric_limits<double>::infinity())
{
    for (const Polygon& polygon : mesh.polygons()) {
        if (polygon.cost < cheapest[polygon.region])
            cheapest[polygon.region] = polygon.cost;
    }
    for (std::size_t region = 0; region < regionsAfter.size(); ++region) {
        for (const std::uint32_t next : regionsAfter[region])
            cheapest[region] = std::min(cheapest[region], cheapest[next]);
    }
    for (std::uint32_t arc = 0; arc < mesh.arcs().size(); ++arc) {
        if (mesh.arcs()[arc].link >= 0)
            linkArcs.push_back(arc);
    }

    addStiles(mesh);
}

void NavMesh::SearchAids::addStiles(const NavMesh& mesh)
{
    if (std::ranges::adjacent_find(mesh.polygons(), std::not_equal_to(), &Polygon::cost) ==
        mesh.polygons().end())
        return;
    const std::span<const Edge> sides = mesh.edges();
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
