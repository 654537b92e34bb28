#pragma once

#include "core/navigation/flight/air_chunk.h"
#include "core/search/open_list.h"

namespace waywright {

/// Where one flyer can be on one snapshot of a level, as free octants. It shares its chunks with the one
/// before an edit wherever that edit does not reach. Its points are those of its `FlightBody`.
class FreeSpace {
public:
    static constexpr std::int64_t mostChunks = 1 << 18;

    /// `source` is in the level's units, and `earlier` may be null. Gives null if it is cancelled.
    static std::shared_ptr<const FreeSpace> build(NavSource source, const FreeSpace* earlier = nullptr,
                                                  Progress* progress = nullptr);

    explicit FreeSpace(NavSource source);

    [[nodiscard]] const NavSource& source() const { return m_source; }
    [[nodiscard]] const FlightBody& body() const { return m_body; }

    /// All octants are below it. Each chunk's numbers start on a page of their own.
    [[nodiscard]] std::size_t nodeLimit() const { return m_pages.size() * pageSize; }
    /// How many of its chunks it did not take over from the one before.
    [[nodiscard]] int chunksBuilt() const { return m_chunksBuilt; }

    /// `noNode` unless the cell is free.
    [[nodiscard]] NodeId octantAt(const glm::ivec3& cell) const;
    [[nodiscard]] CellBox cellsOf(NodeId octant) const
    {
        const Entry& entry = entryOf(octant);
        return entry.cellsOf(octant - entry.firstNode);
    }

    template <typename Visit>
    void forEachOctant(Visit visit) const
    {
        for (const Entry& entry : m_entries) {
            for (NodeId local = 0; local < entry.chunk->octants().size(); ++local)
                visit(entry.firstNode + local);
        }
    }

    /// Calls `visit(octant, cells)` for each that shares a face with it.
    template <typename Visit>
    void forEachNeighbour(NodeId octant, Visit visit) const
    {
        const Entry& entry = entryOf(octant);
        const AirChunk::Links& own = *entry.links;
        const NodeId local = octant - entry.firstNode;
        for (std::uint32_t index = own.firsts[local]; index < own.firsts[local + 1]; ++index) {
            const std::uint32_t link = own.links[index];
            const Entry& other = *(&entry + m_strides[link >> AirChunk::Links::sideShift]);
            const NodeId next = link & ((1U << AirChunk::Links::sideShift) - 1);
            visit(other.firstNode + next, other.cellsOf(next));
        }
    }

    /// Visits boxes that together are the blocked cells in `region`.
    void forEachBlocked(const CellBox& region, const std::function<void(const CellBox&)>& visit) const;

    /// Whether the flyer can go straight from one point to another.
    [[nodiscard]] bool isClear(const glm::dvec3& from, const glm::dvec3& to) const;
    [[nodiscard]] bool canFly(const glm::dvec3& fromFeet, const glm::dvec3& toFeet) const
    {
        return isClear(m_body.pointOf(fromFeet), m_body.pointOf(toFeet));
    }

    /// The point for feet that are brought within its heights, and out from a solid that is too near.
    [[nodiscard]] Result<glm::dvec3> place(const glm::dvec3& feet) const;

private:
    static constexpr NodeId pageSize = 16;

    struct Entry {
        glm::ivec3 corner{0};
        NodeId firstNode = 0;
        const AirChunk::Octant* octants = nullptr;
        std::shared_ptr<const AirChunk> chunk;
        std::shared_ptr<const AirChunk::Links> links;

        [[nodiscard]] CellBox cellsOf(NodeId local) const
        {
            return {corner + glm::ivec3(octants[local].min), corner + glm::ivec3(octants[local].max)};
        }
    };

    [[nodiscard]] const Entry& entryOf(NodeId octant) const { return m_entries[m_pages[octant / pageSize]]; }
    /// Null outside the airspace.
    [[nodiscard]] const Entry* entryAt(const glm::ivec3& chunk) const;
    [[nodiscard]] AirChunk::Neighbours neighboursOf(const glm::ivec3& chunk) const;
    /// For each of its chunks, whether a difference from `earlier` reaches it.
    [[nodiscard]] std::vector<bool> chunksChangedSince(const FreeSpace& earlier) const;
    [[nodiscard]] bool hasNothingBetween(const glm::dvec3& from, const glm::dvec3& to) const;
    void link(const FreeSpace* earlier);

    NavSource m_source;
    FlightBody m_body;
    std::vector<Obb> m_obstacles; ///< In voxels.
    CellBox m_chunks;
    std::vector<Entry> m_entries;              ///< In the order of `CellBox::forEachCell`.
    std::array<std::ptrdiff_t, 7> m_strides{}; ///< To the entry that a link's side leads to.
    std::vector<std::uint32_t> m_pages;
    int m_chunksBuilt = 0;
};

/// Why a flyer cannot be at a place, found without building all of its space.
std::optional<std::string> faultInFlyingAt(NavSource source, const glm::dvec3& feet);

} // namespace waywright
