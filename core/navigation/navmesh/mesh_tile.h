#pragma once

#include "core/navigation/navmesh/tile_ground.h"

#include <optional>

namespace waywright {

/// Where an edge of one tile meets an edge of another, or of another sheet of the same.
struct SeamJoin {
    int edge = 0;
    int otherEdge = 0;
    LatticePoint from{0}; ///< In the direction of `edge`.
    LatticePoint to{0};
};

/// The mesh of one stack of chunks. It depends only on what lies in it and in a margin of the agent's width.
struct MeshTile {
    static constexpr int wall = -1;
    static constexpr int seam = -2;

    struct Edge {
        LatticePoint from{0};
        int twin = wall;
    };

    struct Polygon {
        LatticePoint low{0};
        LatticePoint high{0};
        int firstEdge = 0;
        int endEdge = 0;
        int sheet = 0;
        double cost = 1;
    };

    struct Floor {
        int y = 0;
        std::uint32_t sheet : 28 = 0;
        std::uint32_t openSides : 4 = 0;
    };

    struct Sheet {
        int lowest = std::numeric_limits<int>::max();
        int highest = std::numeric_limits<int>::min();
    };

    struct SeamEdge {
        LatticePoint from{0};
        LatticePoint to{0};
        int edge = 0;
        int sheet = 0;
    };

    struct Ledge {
        glm::dvec3 from{0};
        glm::dvec3 to{0};
        int fromPolygon = -1; ///< Or -1, if that end has yet to be placed on the whole mesh.
        int toPolygon = -1;
    };

    LatticePoint origin{0};
    std::vector<Polygon> polygons;
    std::vector<Edge> edges;
    std::vector<Sheet> sheets;
    std::vector<std::pair<int, int>> overlaps; ///< Sheets of which one lies over the other.
    std::vector<std::uint32_t> firstFloors;    ///< By column, with x changing first.
    std::vector<Floor> floors;

    std::vector<SeamEdge> seams; ///< By direction, then by line.
    std::vector<SeamJoin> joins; ///< Between its own sheets.
    std::vector<Ledge> ledges;   ///< Those that start in it.

    [[nodiscard]] std::span<const Floor> floorsAt(const glm::ivec2& column) const
    {
        const int index = column.y * tileSide + column.x;
        return {floors.data() + firstFloors[index], floors.data() + firstFloors[index + 1]};
    }

    /// Its edge counts.
    [[nodiscard]] bool contains(const Polygon& polygon, const glm::dvec2& point) const;
    [[nodiscard]] int heightAt(const Polygon& polygon, const glm::dvec2& point) const;

    /// Nothing if the polygon is too thin there to hold a lattice point.
    [[nodiscard]] std::optional<LatticePoint> nearestIn(const Polygon& polygon,
                                                        const LatticePoint& point) const;

    /// The polygon that holds a point on the ground, or -1.
    [[nodiscard]] int polygonAt(const glm::dvec3& foot) const;
};

/// Where the edges of `tile` that face `side`, 0 or 1, meet those of `other`, which may be the same tile.
std::vector<SeamJoin> joinSeams(const MeshTile& tile, const MeshTile& other, int side);

/// The order of `MeshTile::seams`: the side that it faces, and its line.
std::pair<int, int> lineOf(const MeshTile::SeamEdge& seam);

} // namespace waywright
