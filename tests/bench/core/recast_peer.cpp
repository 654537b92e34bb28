#include "tests/bench/core/recast_peer.h"

#include <DetourNavMeshBuilder.h>

namespace waywright {

RecastFloor::RecastFloor(const Level& level) : size(level.voxels.bounds().max.x, level.voxels.bounds().max.z)
{
    for (int z = 0; z < size.y; ++z) {
        for (int x = 0; x < size.x; ++x) {
            if (level.voxels.at({x, 1, z}) == air)
                freeCells.emplace_back(x, z);
        }
    }
}

RecastBake::RecastBake(const RecastFloor& floor, float edgeError, int longestEdge)
{
    constexpr int height = 2;
    constexpr int climb = 1;
    constexpr int mergedRegionArea = 20 * 20;
    constexpr float sampleDistance = 6;
    constexpr float sampleError = 1;
    auto [context, field, compact, contours] = RecastWorkspace();
    const glm::vec3 low(0);
    const glm::vec3 high(floor.size.x, 8, floor.size.y);
    if (!rcCreateHeightfield(&context, *field, floor.size.x, floor.size.y, &low.x, &high.x, 1, 1))
        return;
    for (const glm::ivec2& cell : floor.freeCells)
        rcAddSpan(&context, *field, cell.x, cell.y, 0, 1, RC_WALKABLE_AREA, climb);
    // The spans are exact and the radius is 0, so nothing is filtered or eroded. Small islands stay, as ours
    // do.
    m_succeeded =
        rcBuildCompactHeightfield(&context, height, climb, *field, *compact) &&
        rcBuildDistanceField(&context, *compact) &&
        rcBuildRegions(&context, *compact, 0, 0, mergedRegionArea) &&
        rcBuildContours(&context, *compact, edgeError, longestEdge, *contours) &&
        rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *m_polygons) &&
        rcBuildPolyMeshDetail(&context, *m_polygons, *compact, sampleDistance, sampleError, *m_detail);
}

void DetourPeer::load(const RecastBake& bake)
{
    if (!bake.succeeded())
        return;
    const rcPolyMesh& polygons = bake.polygons();
    const std::vector<unsigned short> flags(polygons.npolys, 1);
    dtNavMeshCreateParams input{.verts = polygons.verts,
                                .vertCount = polygons.nverts,
                                .polys = polygons.polys,
                                .polyFlags = flags.data(),
                                .polyAreas = polygons.areas,
                                .polyCount = polygons.npolys,
                                .nvp = polygons.nvp,
                                .detailMeshes = bake.detail().meshes,
                                .detailVerts = bake.detail().verts,
                                .detailVertsCount = bake.detail().nverts,
                                .detailTris = bake.detail().tris,
                                .detailTriCount = bake.detail().ntris,
                                .walkableHeight = 2,
                                .walkableClimb = 1,
                                .cs = polygons.cs,
                                .ch = polygons.ch,
                                .buildBvTree = true};
    rcVcopy(input.bmin, polygons.bmin);
    rcVcopy(input.bmax, polygons.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    // Detour clears a table in proportion to its nodes for each query, so it gets no more than it can use.
    m_isReady = dtCreateNavMeshData(&input, &data, &size) &&
                dtStatusSucceed(m_mesh.init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(m_query.init(&m_mesh, std::clamp(polygons.npolys + 1, 4, 65535)));
}

std::span<const glm::vec3> DetourPeer::findPath(const glm::vec3& from, const glm::vec3& to)
{
    const glm::vec3 reach(0.5, 2, 0.5);
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    glm::vec3 start(0);
    glm::vec3 goal(0);
    m_query.findNearestPoly(&from.x, &reach.x, &m_filter, &first, &start.x);
    m_query.findNearestPoly(&to.x, &reach.x, &m_filter, &last, &goal.x);
    int count = 0;
    m_query.findPath(first, last, &start.x, &goal.x, &m_filter, m_corridor.data(), &count, longestPath);
    if (count == 0 || m_corridor[count - 1] != last)
        return {};
    m_query.findStraightPath(&start.x, &goal.x, m_corridor.data(), count, &m_points[0].x, nullptr, nullptr,
                             &count, longestPath);
    return std::span(m_points).first(count);
}

} // namespace waywright
