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
    mesh->findNeighbours();
    mesh->stitch(kept);
    return mesh;
}

void TiledMesh::findNeighbours()
{
    for (int index = 0; index < std::ssize(m_entries); ++index) {
        for (int side = 0; side < 2; ++side) {
            if (const Entry* other = find(m_entries[index].coord + cellSides[side])) {
                const auto beside = static_cast<int>(other - m_entries.data());
                m_entries[index].beside[side] = beside;
                m_entries[beside].beside[side + 2] = index;
            }
        }
    }
}

/// The neighbours on sides 2 and 3 come earlier, so their joins are ready.
void TiledMesh::stitch(std::span<const Entry* const> kept)
{
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        Entry& entry = m_entries[index];
        const Entry* earlier = kept[index];
        bool isAsBefore = earlier != nullptr;
        std::array<std::span<const SeamJoin>, 4> joins;
        for (int side = 0; side < 4; ++side) {
            const int beside = entry.beside[side];
            const bool isSeamKept =
                earlier != nullptr && (beside >= 0 ? kept[beside] != nullptr : earlier->beside[side] < 0);
            isAsBefore = isAsBefore && isSeamKept;
            if (beside < 0)
                continue;
            const Entry& other = m_entries[beside];
            if (side < 2)
                entry.joins[side] =
                    isSeamKept
                        ? earlier->joins[side]
                        : std::make_shared<std::vector<SeamJoin>>(joinSeams(*entry.tile, *other.tile, side));
            joins[side] = side < 2 ? *entry.joins[side] : *other.joins[side - 2];
        }
        entry.stitched = isAsBefore ? earlier->stitched : std::make_shared<StitchedTile>(*entry.tile, joins);
    }
}

const TiledMesh::Entry* TiledMesh::find(const glm::ivec2& coord) const
{
    const auto found = std::ranges::lower_bound(m_entries, orderOfTile(coord), {},
                                                [](const Entry& entry) { return orderOfTile(entry.coord); });
    return found != m_entries.end() && found->coord == coord ? &*found : nullptr;
}

} // namespace waywright
