#include "core/voxel/voxel_map.h"

#include <algorithm>
#include <set>

namespace waywright {
namespace {

/// Whether every solid voxel of `a` inside `box` is solid in `b` too.
bool solidsAreWithin(const Chunk* a, const Chunk* b, const CellBox& box)
{
    if (a == nullptr)
        return true;
    bool within = true;
    a->octree().forEachSolidLeaf(box, [&](const Octree::Leaf& leaf) {
        const CellBox part = leaf.box().intersected(box);
        std::int64_t covered = 0;
        if (within && b != nullptr) {
            b->octree().forEachSolidLeaf(
                part, [&](const Octree::Leaf& other) { covered += other.box().intersected(part).volume(); });
        }
        within = within && covered == part.volume();
    });
    return within;
}

} // namespace

VoxelMap::VoxelMap() : m_content(std::make_shared<Content>()) {}

VoxelMap::VoxelMap(std::vector<Entry> entries)
{
    std::erase_if(entries, [](const Entry& entry) { return entry.chunk->octree().empty(); });
    std::ranges::sort(entries, {}, &Entry::coord);
    CellBox bounds;
    for (const Entry& entry : entries)
        bounds = bounds.united(entry.chunk->bounds().moved(entry.coord.corner()));
    m_content = std::make_shared<Content>(Content{std::move(entries), bounds});
}

MaterialId VoxelMap::at(const glm::ivec3& cell) const
{
    const Chunk* chunk = chunkAt(ChunkCoord::holding(cell));
    return chunk != nullptr ? chunk->octree().at(cell & (Chunk::side - 1)) : air;
}

const Chunk* VoxelMap::chunkAt(const ChunkCoord& coord) const
{
    const auto found = std::ranges::lower_bound(m_content->entries, coord, {}, &Entry::coord);
    return found != m_content->entries.end() && found->coord == coord ? found->chunk.get() : nullptr;
}

std::int64_t VoxelMap::solidCount() const
{
    std::int64_t count = 0;
    for (const Entry& entry : chunks())
        count += entry.chunk->solidCount();
    return count;
}

MaterialFilter VoxelMap::materialsInUse() const
{
    MaterialFilter used;
    for (const Entry& entry : chunks())
        used |= entry.chunk->materials();
    return used;
}

std::size_t VoxelMap::bytesInMemory() const
{
    std::size_t bytes = sizeof(Content) + m_content->entries.capacity() * sizeof(Entry);
    for (const Entry& entry : chunks())
        bytes += sizeof(Chunk) - sizeof(Octree) + entry.chunk->octree().bytesInMemory();
    return bytes;
}

std::optional<glm::ivec3> VoxelMap::solidAtOrBelow(const glm::ivec3& cell) const
{
    std::optional<glm::ivec3> highest;
    const CellBox column{{cell.x, limits.min.y, cell.z}, cell + 1};
    forEachSolidBox(column, [&](const CellBox& solid, MaterialId) { highest = solid.max - 1; });
    return highest;
}

void VoxelEdit::fill(const CellBox& box, MaterialId material, const MaterialFilter& replaced)
{
    forEachChunkIn(box.intersected(VoxelMap::limits), [&](const ChunkCoord& coord) {
        const auto [draft, isNew] = m_drafts.try_emplace(coord);
        if (const Chunk* original = isNew ? m_base.chunkAt(coord) : nullptr)
            draft->second.octree = original->octree();
        if (draft->second.octree.fill(box.moved(-coord.corner()), material, replaced))
            draft->second.changed = true;
    });
}

VoxelMap VoxelEdit::finish() &&
{
    std::erase_if(m_drafts, [](const auto& draft) { return !draft.second.changed; });
    if (m_drafts.empty())
        return m_base;
    std::vector<VoxelMap::Entry> entries;
    entries.reserve(m_base.chunks().size() + m_drafts.size());
    for (const VoxelMap::Entry& entry : m_base.chunks()) {
        if (!m_drafts.contains(entry.coord))
            entries.push_back(entry);
    }
    for (auto& [coord, draft] : m_drafts)
        entries.push_back({coord, std::make_shared<Chunk>(std::move(draft.octree))});
    return VoxelMap(std::move(entries));
}

std::vector<ChunkCoord> chunksToRemesh(const VoxelMap& before, const VoxelMap& after)
{
    std::set<ChunkCoord> changed;
    for (const VoxelMap* map : {&before, &after}) {
        for (const VoxelMap::Entry& entry : map->chunks()) {
            if (before.chunkAt(entry.coord) != after.chunkAt(entry.coord))
                changed.insert(entry.coord);
        }
    }
    std::set<ChunkCoord> stale = changed;
    for (const ChunkCoord& coord : changed) {
        const Chunk* was = before.chunkAt(coord);
        const Chunk* now = after.chunkAt(coord);
        CellBox::ofCell(glm::ivec3(0)).grown(1).forEachCell([&](const glm::ivec3& offset) {
            const ChunkCoord neighbour = coord.moved(offset);
            if (stale.contains(neighbour) || after.chunkAt(neighbour) == nullptr)
                return;
            const CellBox border =
                Octree::extent.moved(offset * Chunk::side).grown(1).intersected(Octree::extent);
            if (!solidsAreWithin(was, now, border) || !solidsAreWithin(now, was, border))
                stale.insert(neighbour);
        });
    }
    return {stale.begin(), stale.end()};
}

} // namespace waywright
