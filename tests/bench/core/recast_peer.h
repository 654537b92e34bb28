#pragma once

#include "core/level/level.h"

#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <memory>

namespace waywright {

/// The floor of a flat level, as Recast is given it: one span for each free cell, and nothing for walls.
struct RecastFloor {
    glm::ivec2 size{0};
    std::vector<glm::ivec2> freeCells;

    explicit RecastFloor(const Level& level);
};

/// What a bake needs on the way to its polygons.
struct RecastWorkspace {
    rcContext context{false};
    std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> field{rcAllocHeightfield(),
                                                                       rcFreeHeightField};
    std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> compact{
        rcAllocCompactHeightfield(), rcFreeCompactHeightfield};
    std::unique_ptr<rcContourSet, decltype(&rcFreeContourSet)> contours{rcAllocContourSet(),
                                                                        rcFreeContourSet};
};

/// One mesh for a whole floor, with cells of one voxel and the other settings as Recast's demo has them.
class RecastBake {
public:
    /// `longestEdge` is in cells, or 0 for no limit.
    RecastBake(const RecastFloor& floor, float edgeError, int longestEdge);

    /// False if the floor is beyond Recast's limits.
    [[nodiscard]] bool succeeded() const { return m_succeeded; }
    [[nodiscard]] const rcPolyMesh& polygons() const { return *m_polygons; }
    [[nodiscard]] const rcPolyMeshDetail& detail() const { return *m_detail; }

private:
    std::unique_ptr<rcPolyMesh, decltype(&rcFreePolyMesh)> m_polygons{rcAllocPolyMesh(), rcFreePolyMesh};
    std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> m_detail{rcAllocPolyMeshDetail(),
                                                                                rcFreePolyMeshDetail};
    bool m_succeeded = false;
};

class DetourPeer {
public:
    void load(const RecastBake& bake);

    [[nodiscard]] bool isReady() const { return m_isReady; }
    [[nodiscard]] int polygonCount() const { return m_mesh.getTile(0)->header->polyCount; }

    [[nodiscard]] dtNavMesh& mesh() { return m_mesh; }

    /// Locates both points, searches and pulls the string. Empty unless it reaches the goal.
    std::span<const glm::vec3> findPath(const glm::vec3& from, const glm::vec3& to);

private:
    static constexpr int longestPath = 16384;

    dtNavMesh m_mesh;
    dtNavMeshQuery m_query;
    dtQueryFilter m_filter;
    std::vector<dtPolyRef> m_corridor = std::vector<dtPolyRef>(longestPath);
    std::vector<glm::vec3> m_points = std::vector<glm::vec3>(longestPath);
    bool m_isReady = false;
};

} // namespace waywright
