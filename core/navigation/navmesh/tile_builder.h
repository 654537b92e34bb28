#pragma once

#include "core/navigation/navmesh/polygon_filler.h"

namespace waywright {

/// Runs the stages for one tile after another, with the same working memory.
class TileBuilder {
public:
    explicit TileBuilder(const NavSource& source);

    [[nodiscard]] MeshTile build(const glm::ivec2& coord);

private:
    /// Where a ledge starts or ends, from the tile's origin.
    [[nodiscard]] LatticePoint middleOf(const TileGround::Floor& floor) const;
    void keepFloors(MeshTile& tile) const;
    void addLedges(std::span<const Obstacle> props, MeshTile& tile) const;

    const NavSource& m_source;
    MeshBody m_body;
    std::vector<Aabb> m_propBounds;
    TileGround m_ground;
    PolygonFiller m_filler;
};

} // namespace waywright
