#include "widgets/navmesh/mesh_counts.h"

#include <set>

namespace waywright {
namespace {

/// A point in each region that is kept.
std::vector<glm::dvec3> pointsInKeptRegions(const FloodedMesh& flooded)
{
    const NavMesh& mesh = *flooded.mesh;
    std::vector<bool> isWanted = flooded.isRegionKept;
    std::vector<glm::dvec3> points;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        if (!isWanted[mesh.polygons()[polygon].region])
            continue;
        isWanted[mesh.polygons()[polygon].region] = false;
        glm::dvec2 middle(0);
        for (const NavMesh::Edge& edge : mesh.edgesOf(polygon))
            middle += glm::dvec2(edge.from) / static_cast<double>(mesh.edgesOf(polygon).size());
        points.push_back(offLattice(middle, mesh.heightAt(polygon, middle)));
    }
    return points;
}

} // namespace

MeshCounts countsOf(const FloodedMesh& flooded)
{
    const NavMesh& mesh = *flooded.mesh;
    MeshCounts counts;
    std::set<std::uint32_t> surfaces;
    std::set<int> links;
    for (PolygonId polygon = 0; polygon < mesh.polygons().size(); ++polygon) {
        if (!flooded.keeps(polygon))
            continue;
        ++counts.polygons;
        surfaces.insert(mesh.polygons()[polygon].surface);
        for (const NavMesh::Arc& arc : mesh.arcsFrom(polygon)) {
            if (arc.link < 0)
                ++counts.ledges;
            else
                links.insert(arc.link);
        }
    }
    counts.surfaces = surfaces.size();
    counts.links = links.size();
    counts.regions = std::ranges::count(flooded.isRegionKept, true);
    counts.regionsLeftOut = mesh.regionCount() - counts.regions;
    return counts;
}

FloodedMesh withOtherFill(const FloodedMesh& flooded, const NavMesh* earlier, Progress& progress)
{
    using enum MeshSettings::Fill;
    NavSource source = flooded.mesh->source();
    source.settings.fill = source.settings.fill == Triangles ? Rectangles : Triangles;
    const auto other = NavMesh::build(std::move(source), earlier, &progress);
    return other ? FloodedMesh{other, other->regionsReachedFrom(pointsInKeptRegions(flooded))}
                 : FloodedMesh();
}

} // namespace waywright
