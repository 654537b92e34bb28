#include "core/navigation/navmesh/mesh_figures.h"

#include <fmt/core.h>

namespace waywright {

Shape polygonFigure(const NavMesh& mesh, PolygonId polygon, const glm::dvec2& enteredAt)
{
    MeshFigure figure{MeshFigure::Kind::Polygon, offLattice(enteredAt, mesh.heightAt(polygon, enteredAt)),
                      fmt::format("polygon {}", polygon)};
    const std::span<const NavMesh::Edge> edges = mesh.edgesOf(polygon);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const std::vector<glm::dvec3> line =
            mesh.drape(polygon, edges[i].from, edges[(i + 1) % edges.size()].from);
        figure.outline.insert(figure.outline.end(), line.begin(), line.end() - 1);
    }
    return std::make_shared<MeshFigure>(std::move(figure));
}

Shape intervalFigure(const NavMesh& mesh, PolygonId entered, const glm::dvec2& from, const glm::dvec2& to,
                     const glm::dvec3& root)
{
    const glm::dvec2 middle = (from + to) / 2.0;
    const glm::dvec3 anchor = offLattice(middle, mesh.heightAt(entered, middle));
    return std::make_shared<MeshFigure>(MeshFigure{MeshFigure::Kind::Interval, anchor,
                                                   labelAt("interval", anchor), mesh.drape(entered, from, to),
                                                   root});
}

Shape landingFigure(const NavMesh& mesh, const NavMesh::Arc& arc)
{
    return pointFigure(arc.link < 0 ? "ledge to" : mesh.source().links[arc.link].name + " to", arc.to.point);
}

} // namespace waywright
