#pragma once

#include "core/navigation/nav_source.h"
#include "core/navigation/navmesh/mesh_body.h"

namespace waywright {

constexpr int tileSide = Chunk::side;

/// Sides of a cell, turning left: +x, +z, -x, -z. Corner `i` lies between sides `i` and `i + 1`.
constexpr std::array<glm::ivec2, 4> cellSides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// The first two stages of a tile: where the agent can stand, which floors it can walk between both ways, and
/// sheets of them that do not lie over themselves. It also reads a margin round the tile.
/// Keep the object between tiles: it then seldom allocates.
class TileGround {
public:
    static constexpr int none = -1;

    struct Floor {
        int y = 0;
        int ceiling = 0;
        std::array<int, 4> beside{none, none, none, none};
        int sheet = none;   ///< `none` in the margin.
        std::int16_t x = 0; ///< From the tile's corner.
        std::int16_t z = 0;
        std::uint32_t price = 0; ///< Its place in `costs`; floors of one cost share it.
    };

    /// A move that is not part of the ground, most often because it cannot be made backward.
    struct Ledge {
        int from;
        int to;
    };

    void build(const NavSource& source, const glm::ivec2& tile);

    /// By z, then x, then y.
    [[nodiscard]] std::span<const Floor> floors() const { return m_floors; }
    [[nodiscard]] std::span<const Floor> floorsAt(int x, int z) const
    {
        const int column = columnOf(x, z);
        return {m_floors.data() + m_firstFloors[column], m_floors.data() + m_firstFloors[column + 1]};
    }
    [[nodiscard]] std::span<const Ledge> ledges() const { return m_ledges; }

    /// The floors at which a ledge may start or end, from whichever tile it comes.
    [[nodiscard]] std::span<const int> ledgeEnds() const { return m_ledgeEnds; }
    [[nodiscard]] int sheetCount() const { return m_sheetCount; }
    [[nodiscard]] double costOf(const Floor& floor) const { return m_costs[floor.price]; }

    /// Whether any floor lies under another.
    [[nodiscard]] bool hasStoreys() const { return !m_roofed.empty(); }

    /// Whether four floors meet at a corner, so that one can walk round it.
    [[nodiscard]] bool isClosed(const Floor& floor, int corner) const
    {
        const int one = floor.beside[corner];
        const int other = floor.beside[(corner + 1) % 4];
        return one != none && other != none && m_floors[other].beside[corner] != none &&
               m_floors[one].beside[(corner + 1) % 4] == m_floors[other].beside[corner];
    }

private:
    /// The highest solid voxel read so far.
    struct Top {
        int y = 0;
        int price = none;
    };

    [[nodiscard]] int columnOf(int x, int z) const { return (z + m_margin) * m_width + x + m_margin; }
    [[nodiscard]] static bool isInTile(const Floor& floor)
    {
        return floor.x >= 0 && floor.x < tileSide && floor.z >= 0 && floor.z < tileSide;
    }

    std::uint32_t priceOf(double cost);
    void readVoxels(const VoxelMap& voxels, const glm::ivec2& corner);
    template <int Size>
    void readNode(const Octree& octree, Octree::Node node, int x, int y, int z);
    void readSolid(int column, int bottom, int top, int price);
    void addRoofedFloor(int column, int ceiling);
    void listFloors();
    void applyAreas(std::span<const CostArea> areas, const glm::ivec2& corner);
    [[nodiscard]] bool canStep(const Floor& from, const Floor& to) const;
    void joinColumns(int one, int other, int side);
    void widenLedges();
    [[nodiscard]] int walked(int floor, int side, int steps) const;
    [[nodiscard]] bool isWideEnough(const Ledge& ledge, int side) const;
    void splitIntoSheets();
    void floodSheet(int seed);

    MeshBody m_body{Agent()};
    int m_margin = 0;
    int m_width = 0;
    std::array<int, mostMaterials + 1> m_prices{}; ///< `none` for what is not walkable.
    std::vector<double> m_costs;
    std::vector<Top> m_tops;
    std::vector<Floor> m_roofed;
    std::vector<Floor> m_floors;
    std::vector<int> m_firstFloors;
    std::vector<Ledge> m_ledges;
    std::vector<int> m_ledgeEnds;

    std::vector<int> m_claims; ///< For each column of the tile, the last sheet to take a floor in it.
    std::vector<int> m_level;
    std::vector<std::pair<int, int>> m_otherLevels;
    int m_sheetCount = 0;
};

} // namespace waywright
