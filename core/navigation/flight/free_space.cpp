#include "core/navigation/flight/free_space.h"

#include "core/base/text.h"
#include "core/geometry/box_tree.h"
#include "core/navigation/nearest_place.h"
#include "core/voxel/ray_cast.h"

#include <fmt/core.h>

namespace waywright {
namespace {

CellBox chunksRound(const CellBox& cells)
{
    return cells.empty() ? CellBox() : CellBox::spanning(cells.min >> 6, (cells.max - 1) >> 6);
}

/// How many cells a flyer is moved at most, out from a solid.
int reachOf(const FlightBody& body)
{
    return std::max(body.block.x, body.block.y) + 1;
}

} // namespace

FreeSpace::FreeSpace(NavSource source)
    : m_source(std::move(source)), m_body(m_source), m_chunks(chunksRound(m_body.cells))
{
    if (m_chunks.volume() > mostChunks)
        m_chunks = {};
    for (const auto* props : {&m_source.obstacles, &m_source.platforms}) {
        for (const Obstacle& prop : *props)
            m_obstacles.push_back(m_source.scale.toVoxels(prop.box));
    }
    const std::ptrdiff_t row = m_chunks.size().x;
    const std::ptrdiff_t layer = row * m_chunks.size().z;
    m_strides = {0, -1, 1, -layer, layer, -row, row};
}

std::shared_ptr<const FreeSpace> FreeSpace::build(NavSource source, const FreeSpace* earlier,
                                                  Progress* progress)
{
    auto space = std::make_shared<FreeSpace>(std::move(source));
    const FlightBody& body = space->m_body;
    if (earlier != nullptr && earlier->m_body.block != body.block)
        earlier = nullptr;
    const std::vector<bool> isChanged =
        earlier != nullptr ? space->chunksChangedSince(*earlier) : std::vector<bool>();
    std::vector<Aabb> bounds(space->m_obstacles.size());
    std::ranges::transform(space->m_obstacles, bounds.begin(), &Obb::bounds);
    const BoxTree tree(bounds);

    std::vector<Entry>& entries = space->m_entries;
    bool goesOn = true;
    space->m_chunks.forEachCell([&](const glm::ivec3& at) {
        goesOn = goesOn && proceed<std::int64_t>(progress, std::ssize(entries), space->m_chunks.volume());
        if (!goesOn)
            return;
        const ChunkCoord coord{at.x, at.y, at.z};
        const Entry* before =
            earlier != nullptr && !isChanged[entries.size()] ? earlier->entryAt(at) : nullptr;
        Entry& entry = entries.emplace_back(Entry{coord.corner()});
        if (before != nullptr &&
            before->chunk->extent().moved(entry.corner) == body.cells.intersected(coord.box())) {
            entry.chunk = before->chunk;
            return;
        }
        std::vector<Obb> near;
        tree.forEachOverlapping(Aabb::of({entry.corner, coord.box().max + body.block}),
                                [&](int index) { near.push_back(space->m_obstacles[index]); });
        entry.chunk = std::make_shared<AirChunk>(coord, body, space->m_source.voxels, near);
        ++space->m_chunksBuilt;
    });
    if (!goesOn)
        return nullptr;
    space->link(earlier);
    return space;
}

std::vector<bool> FreeSpace::chunksChangedSince(const FreeSpace& earlier) const
{
    std::vector<CellBox> changes = changedBoxes(earlier.m_source.voxels, m_source.voxels);
    forEachDifference(earlier.m_obstacles, m_obstacles,
                      [&](const Obb& obstacle) { changes.push_back(obstacle.bounds().cells()); });
    std::vector<bool> isChanged(m_chunks.volume());
    for (const CellBox& change : changes) {
        chunksRound(m_body.cellsTouching(change))
            .intersected(m_chunks)
            .forEachCell([&](const glm::ivec3& at) {
                const glm::ivec3 place = at - m_chunks.min;
                isChanged[place.x + place.y * m_strides[4] + place.z * m_strides[6]] = true;
            });
    }
    return isChanged;
}

void FreeSpace::link(const FreeSpace* earlier)
{
    for (std::size_t index = 0; index < m_entries.size(); ++index) {
        Entry& entry = m_entries[index];
        const glm::ivec3 at = entry.corner >> 6;
        const AirChunk::Neighbours neighbours = neighboursOf(at);
        const Entry* before = earlier != nullptr ? earlier->entryAt(at) : nullptr;
        entry.links =
            before != nullptr && before->chunk == entry.chunk && earlier->neighboursOf(at) == neighbours
                ? before->links
                : std::make_shared<AirChunk::Links>(entry.chunk->linksWith(neighbours));
        entry.octants = entry.chunk->octants().data();
        entry.firstNode = static_cast<NodeId>(nodeLimit());
        m_pages.resize(m_pages.size() + (entry.chunk->octants().size() + pageSize - 1) / pageSize,
                       static_cast<std::uint32_t>(index));
    }
}

const FreeSpace::Entry* FreeSpace::entryAt(const glm::ivec3& chunk) const
{
    const glm::ivec3 place = chunk - m_chunks.min;
    return m_chunks.contains(chunk) ? &m_entries[place.x + place.y * m_strides[4] + place.z * m_strides[6]]
                                    : nullptr;
}

AirChunk::Neighbours FreeSpace::neighboursOf(const glm::ivec3& chunk) const
{
    AirChunk::Neighbours neighbours{};
    for (int side = 0; side < 6; ++side) {
        glm::ivec3 beside = chunk;
        beside[side / 2] += side % 2 == 0 ? -1 : 1;
        if (const Entry* entry = entryAt(beside))
            neighbours[side] = entry->chunk.get();
    }
    return neighbours;
}

NodeId FreeSpace::octantAt(const glm::ivec3& cell) const
{
    const Entry* entry = m_body.cells.contains(cell) ? entryAt(cell >> 6) : nullptr;
    const AirChunk::Node node =
        entry != nullptr ? entry->chunk->nodeAt(cell - entry->corner) : AirChunk::outside;
    return node >= 0 ? entry->firstNode + static_cast<NodeId>(node) : noNode;
}

void FreeSpace::forEachBlocked(const CellBox& region, const std::function<void(const CellBox&)>& visit) const
{
    chunksRound(region).intersected(m_chunks).forEachCell([&](const glm::ivec3& at) {
        const Entry& entry = *entryAt(at);
        entry.chunk->blockedCells().forEachSolidLeaf(
            region.moved(-entry.corner),
            [&](const Octree::Leaf& leaf) { visit(leaf.box().moved(entry.corner).intersected(region)); });
    });
}

bool FreeSpace::isClear(const glm::dvec3& from, const glm::dvec3& to) const
{
    const Aabb room = m_body.bounds.grown(FlightBody::slack);
    const auto isInRoom = [&](const glm::dvec3& point) {
        return glm::all(glm::lessThanEqual(room.min, point)) && glm::all(glm::lessThanEqual(point, room.max));
    };
    if (m_chunks.empty() || !isInRoom(from) || !isInRoom(to))
        return false;
    // Shifted, so that cutting off the fraction rounds down.
    const auto chunkAt = [](const glm::dvec3& point) {
        return (glm::ivec3(point + double{2 * VoxelMap::limits.max.x}) - 2 * VoxelMap::limits.max.x) >> 6;
    };
    const CellBox near = CellBox{chunkAt(glm::min(from, to) - 0.5), chunkAt(glm::max(from, to) + 0.5) + 1}
                             .intersected(m_chunks)
                             .moved(-m_chunks.min);
    const Stretch stretch(from, to, m_body.margin);
    bool isBlocked = false;
    near.forEachCell([&](const glm::ivec3& place) {
        const Entry& entry = m_entries[place.x + place.y * m_strides[4] + place.z * m_strides[6]];
        isBlocked = isBlocked || entry.chunk->blocks(stretch, entry.corner);
    });
    return !isBlocked;
}

/// Between the middles of the body at two points, as the solids really are.
bool FreeSpace::hasNothingBetween(const glm::dvec3& from, const glm::dvec3& to) const
{
    const Ray ray{from + glm::dvec3(m_body.block) / 2.0 - 0.5, to - from};
    return !castRay(m_source.voxels, ray, 1) && std::ranges::none_of(m_obstacles, [&](const Obb& obstacle) {
        const auto span = obstacle.clip(ray);
        return span && span->enterAxis >= 0 && span->enter <= 1;
    });
}

Result<glm::dvec3> FreeSpace::place(const glm::dvec3& feet) const
{
    const auto refusal = [&](std::string_view why) {
        return failure({}, formatPoint(feet) + " " + std::string(why));
    };
    if (m_chunks.empty())
        return refusal(m_body.cells.empty()
                           ? "has no airspace at the heights that the agent flies at"
                           : "is in an airspace too large to fly in; give the level a smaller one");
    glm::dvec3 point = m_body.pointOf(feet);
    point.y = std::clamp(point.y, m_body.bounds.min.y, m_body.bounds.max.y);
    if (isClear(point, point))
        return point;
    const int reach = reachOf(m_body);
    if (!m_body.bounds.grown(reach).encloses({point, point}) || !std::isfinite(glm::length(point)))
        return refusal("is outside the level's airspace");

    NearestPlace nearest(point, point);
    const CellBox near = CellBox::ofCell(cellAt(point)).grown(reach).intersected(m_body.cells);
    for (int y = near.min.y; y < near.max.y; ++y) {
        for (int z = near.min.z; z < near.max.z; ++z) {
            for (int x = near.min.x; x < near.max.x; ++x) {
                const NodeId octant = octantAt({x, y, z});
                if (octant == noNode)
                    continue;
                const CellBox cells = cellsOf(octant);
                const Aabb room = m_body.roomIn(cells);
                if (const glm::dvec3 moved = glm::clamp(point, room.min, room.max);
                    glm::distance(moved, point) < nearest.distance() && hasNothingBetween(point, moved))
                    nearest.consider(moved);
                x = cells.max.x - 1;
            }
        }
    }
    if (nearest.place())
        return *nearest.place();
    return refusal(hasNothingBetween(point, point) ? "has no room for the agent to fly"
                                                   : "is inside a solid voxel");
}

std::optional<std::string> faultInFlyingAt(NavSource source, const glm::dvec3& feet)
{
    const FlightBody body(source);
    glm::dvec3 point = body.pointOf(feet);
    point = glm::max(body.bounds.min, glm::min(point, body.bounds.max));
    const CellBox near =
        CellBox::ofCell(cellAt(point)).grown(2 * reachOf(body)).intersected(airspaceOf(source));
    if (!near.empty() && chunksRound(body.cells).volume() <= FreeSpace::mostChunks)
        source.airspace = source.scale.unitsRound(near);
    const auto placed = FreeSpace::build(std::move(source))->place(feet);
    return placed ? std::nullopt : std::optional(placed.error().message);
}

} // namespace waywright
