#include "core/navigation/navmesh/tiled_mesh.h"

#include "core/navigation/navmesh/tile_builder.h"

#include <set>

namespace waywright {
namespace {

std::pair<int, int> orderOfTile(const glm::ivec2& coord)
{
    return {coord.y, coord.x};
}

std::set<std::pair<int, int>> staleTiles(const NavSource& before, const NavSource& after)
{
    std::set<std::pair<int, int>> stale;
    const auto mark = [&](const CellBox& box) {
        const CellBox near = box.intersected(VoxelMap::limits);
        forEachChunkIn({{near.min.x, 0, near.min.z}, {near.max.x, 1, near.max.z}},
                       [&](const ChunkCoord& coord) { stale.emplace(coord.z, coord.x); });
    };
    const int span = MeshBody(after.agent).span;
    for (const CellBox& box : changedBoxes(before.voxels, after.voxels))
        mark(box.grown(span));
    forEachDifference(before.obstacles, after.obstacles,
                      [&](const Obstacle& obstacle) { mark(obstacle.box.bounds().cells().grown(2 * span)); });
    forEachDifference(before.areas, after.areas, [&](const CostArea& area) { mark(area.box); });
    return stale;
}

} // namespace

std::shared_ptr<const TiledMesh> TiledMesh::build(NavSource source, const TiledMesh* earlier,
                                                  Progress* progress)
{
    auto mesh = std::make_shared<TiledMesh>();
    mesh->m_source = std::move(source);
    if (earlier != nullptr && !(earlier->source().walksLike(mesh->source()) &&
                                earlier->source().settings == mesh->source().settings))
        earlier = nullptr;
    const auto stale =
        earlier != nullptr ? staleTiles(earlier->source(), mesh->source()) : std::set<std::pair<int, int>>();
    std::vector<Entry>& entries = mesh->m_entries;
    for (const VoxelMap::Entry& chunk : mesh->source().voxels.chunks()) {
        if (const glm::ivec2 coord(chunk.coord.x, chunk.coord.z);
            entries.empty() || entries.back().coord != coord)
            entries.push_back({coord});
    }

    TileBuilder builder(mesh->source());
    std::vector<const Entry*> kept(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!proceed(progress, i, entries.size()))
            return nullptr;
        const glm::ivec2& coord = entries[i].coord;
        kept[i] = earlier != nullptr && !stale.contains(orderOfTile(coord)) ? earlier->find(coord) : nullptr;
        entries[i].tile =
            kept[i] != nullptr ? kept[i]->tile : std::make_shared<MeshTile>(builder.build(coord));
    }
    for (std::size_t i = 0; i < entries.size(); ++i) {
        for (int side = 0; side < 2; ++side) {
            const Entry* beside = mesh->find(entries[i].coord + cellSides[side]);
            if (beside == nullptr)
                continue;
            entries[i].joins[side] = kept[i] != nullptr && kept[beside - entries.data()] != nullptr
                                         ? kept[i]->joins[side]
                                         : std::make_shared<std::vector<SeamJoin>>(
                                               joinSeams(*entries[i].tile, *beside->tile, side));
        }
    }
    return mesh;
}

const TiledMesh::Entry* TiledMesh::find(const glm::ivec2& coord) const
{
    const auto found = std::ranges::lower_bound(m_entries, orderOfTile(coord), {},
                                                [](const Entry& entry) { return orderOfTile(entry.coord); });
    return found != m_entries.end() && found->coord == coord ? &*found : nullptr;
}

} // namespace waywright
