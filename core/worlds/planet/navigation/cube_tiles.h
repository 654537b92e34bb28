#pragma once

#include "core/geometry/lattice.h"
#include "core/worlds/planet/navigation/sphere_view.h"

namespace waywright {

/// One of the cube's six faces, as a plane on which left is still left.
struct CubeFace {
    int number = 0;

    static CubeFace holding(const glm::dvec3& direction)
    {
        const glm::dvec3 size = glm::abs(direction);
        const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
        return {2 * axis + (direction[axis] < 0 ? 1 : 0)};
    }

    /// x and y along the face, and z out through it.
    [[nodiscard]] glm::dvec3 turned(const glm::dvec3& direction) const
    {
        return {direction[(axis() + 1) % 3] * sign(), direction[(axis() + 2) % 3],
                direction[axis()] * sign()};
    }

    /// The direction must lie on its side of the centre.
    [[nodiscard]] LatticePoint flattened(const glm::dvec3& direction) const
    {
        const glm::dvec3 seen = turned(direction);
        return glm::round(glm::dvec2(seen) / seen.z * double{cubeReach});
    }

    [[nodiscard]] CubePoint lifted(const LatticePoint& point) const
    {
        CubePoint onCube(0);
        onCube[(axis() + 1) % 3] = point.x * sign();
        onCube[(axis() + 2) % 3] = point.y;
        onCube[axis()] = cubeReach * sign();
        return onCube;
    }

    [[nodiscard]] int axis() const { return number / 2; }
    [[nodiscard]] int sign() const { return number % 2 == 0 ? 1 : -1; }
};

/// Each face of the cube cut into squares, which are numbered by face, then row, then column.
struct CubeTiles {
    int across = 2; ///< A power of two.

    [[nodiscard]] int count() const { return 6 * across * across; }
    [[nodiscard]] int side() const { return 2 * cubeReach / across; }
    [[nodiscard]] CubeFace faceOf(int tile) const { return {tile / (across * across)}; }
    [[nodiscard]] LatticePoint cornerOf(int tile) const
    {
        return LatticePoint(tile % across, tile / across % across) * side() - cubeReach;
    }
    [[nodiscard]] glm::ivec2 cellOf(const LatticePoint& point) const
    {
        return glm::clamp((point + cubeReach) / side(), 0, across - 1);
    }
    [[nodiscard]] int numberOf(const CubeFace& face, const glm::ivec2& cell) const
    {
        return (face.number * across + cell.y) * across + cell.x;
    }
};

} // namespace waywright
