#pragma once

#include "core/base/random.h"
#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

/// Draws points of a mesh's kept polygons, evenly by area.
class MeshSampler {
public:
    explicit MeshSampler(const FloodedMesh& flooded);

    [[nodiscard]] bool empty() const { return m_polygons.empty(); }
    [[nodiscard]] MeshPlace anywhere(Random& random) const;
    [[nodiscard]] MeshPlace inRegionOf(const MeshPlace& other, Random& random) const;

private:
    [[nodiscard]] MeshPlace among(std::size_t first, std::size_t end, Random& random) const;

    std::shared_ptr<const NavMesh> m_mesh;
    std::vector<PolygonId> m_polygons; ///< By region.
    std::vector<double> m_areasBefore{0};
};

} // namespace waywright
