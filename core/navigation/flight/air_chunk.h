#pragma once

#include "core/navigation/flight/flight_body.h"

namespace waywright {

/// A straight stretch, ready to be tested against many cubes that are grown by a margin.
struct Stretch {
    Stretch(const glm::dvec3& from, const glm::dvec3& to, const glm::dvec3& margin);

    /// The shares of the way between which it is level with `low` to `high` along one axis.
    [[nodiscard]] glm::dvec2 within(int axis, double low, double high) const
    {
        const double first = (low - toLow[axis]) * perUnit[axis];
        const double second = (high - toHigh[axis]) * perUnit[axis];
        return {std::min(first, second), std::max(first, second)};
    }

    glm::dvec3 toLow;
    glm::dvec3 toHigh;
    glm::dvec3 perUnit{0};
};

/// One chunk of a flyer's lattice, as an octree whose free leaves are numbered.
class AirChunk {
public:
    /// An octant's number; or one of these two; or a branch, counted down from `firstBranch`.
    using Node = std::int32_t;
    static constexpr Node blocked = -1;
    static constexpr Node outside = -2;

    /// Or several in a row. It is relative to the chunk's corner, and cut to the airspace.
    struct Octant {
        glm::vec<3, std::uint8_t> min;
        glm::vec<3, std::uint8_t> max;
    };

    /// The bits of a link above its octant's number are 0 for this chunk, and otherwise 1 + the side.
    struct Links {
        static constexpr int sideShift = 24;

        std::vector<std::uint32_t> firsts; ///< By octant, and one more.
        std::vector<std::uint32_t> links;
    };

    /// Sides go -x, +x, -y, +y, -z, +z. Null where the airspace ends.
    using Neighbours = std::array<const AirChunk*, 6>;

    /// `obstacles` are in voxels.
    AirChunk(const ChunkCoord& coord, const FlightBody& body, const VoxelMap& voxels,
             std::span<const Obb> obstacles);

    [[nodiscard]] const std::vector<Octant>& octants() const { return m_octants; }
    /// Its cells that are in the airspace, relative to its corner.
    [[nodiscard]] const CellBox& extent() const { return m_extent; }
    [[nodiscard]] const Octree& blockedCells() const { return m_blocked; }
    [[nodiscard]] Node nodeAt(const glm::ivec3& cell) const;

    /// Whether a stretch meets a blocked cell, if the chunk lies at `corner`.
    [[nodiscard]] bool blocks(const Stretch& stretch, const glm::ivec3& corner) const;

    /// For each octant, those that share a face with it.
    [[nodiscard]] Links linksWith(const Neighbours& neighbours) const;

private:
    static constexpr Node firstBranch = -3;

    struct Branch {
        std::array<Node, 8> children{};
        unsigned withBlocked = 0; ///< A bit for each child.
    };

    Node numbered(Octree::Node node, const glm::ivec3& corner, int side);
    void joinOctantsAlong(int axis);
    [[nodiscard]] Node childOf(Node node, int child) const
    {
        return node <= firstBranch ? m_branches[firstBranch - node].children[child] : node;
    }
    [[nodiscard]] bool blocksIn(Node node, const Stretch& stretch, const glm::ivec3& corner, int side) const;

    template <typename Visit>
    static void forEachPairAcross(const AirChunk& lower, Node below, const AirChunk& upper, Node above,
                                  int axis, Visit& visit);

    CellBox m_extent;
    Octree m_blocked;
    std::vector<Octant> m_octants;
    std::vector<Branch> m_branches;
    Node m_root = outside;
};

} // namespace waywright
