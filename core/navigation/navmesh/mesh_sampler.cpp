#include "core/navigation/navmesh/mesh_sampler.h"

namespace waywright {

MeshSampler::MeshSampler(const FloodedMesh& flooded) : m_mesh(flooded.mesh)
{
    for (PolygonId polygon = 0; polygon < m_mesh->polygons().size(); ++polygon) {
        if (flooded.keeps(polygon))
            m_polygons.push_back(polygon);
    }
    std::ranges::stable_sort(m_polygons, {},
                             [this](PolygonId polygon) { return m_mesh->polygons()[polygon].region; });
    for (const PolygonId polygon : m_polygons) {
        const std::span<const NavMesh::Edge> edges = m_mesh->edgesOf(polygon);
        m_areasBefore.push_back(m_areasBefore.back());
        for (std::size_t i = 2; i < edges.size(); ++i)
            m_areasBefore.back() +=
                static_cast<double>(turnOf(edges[0].from, edges[i - 1].from, edges[i].from));
    }
}

MeshPlace MeshSampler::anywhere(Random& random) const
{
    return among(0, m_polygons.size(), random);
}

MeshPlace MeshSampler::inRegionOf(const MeshPlace& other, Random& random) const
{
    const auto regionOf = [this](PolygonId polygon) { return m_mesh->polygons()[polygon].region; };
    const auto [first, end] = std::ranges::equal_range(m_polygons, regionOf(other.polygon), {}, regionOf);
    return among(first - m_polygons.begin(), end - m_polygons.begin(), random);
}

MeshPlace MeshSampler::among(std::size_t first, std::size_t end, Random& random) const
{
    double area = glm::mix(m_areasBefore[first], m_areasBefore[end], random.unit());
    const std::size_t index = std::clamp<std::size_t>(
        std::ranges::upper_bound(m_areasBefore, area) - m_areasBefore.begin() - 1, first, end - 1);
    const PolygonId polygon = m_polygons[index];
    const std::span<const NavMesh::Edge> edges = m_mesh->edgesOf(polygon);
    area -= m_areasBefore[index];
    std::size_t last = 2;
    while ((area -= static_cast<double>(turnOf(edges[0].from, edges[last - 1].from, edges[last].from))) >=
               0 &&
           last + 1 < edges.size())
        ++last;
    const double across = random.unit();
    const glm::dvec2 farEnd =
        glm::mix(glm::dvec2(edges[last - 1].from), glm::dvec2(edges[last].from), across);
    const glm::dvec2 point = glm::mix(glm::dvec2(edges[0].from), farEnd, std::sqrt(random.unit()));
    return {offLattice(point, m_mesh->heightAt(polygon, point)), polygon};
}

} // namespace waywright
