#pragma once

#include "core/navigation/navmesh/stitched_tile.h"

namespace waywright {

/// The tiles of a navmesh and the joins between them: all of it that an edit changes only nearby.
class TiledMesh {
public:
    struct Entry {
        glm::ivec2 coord{0};
        std::shared_ptr<const MeshTile> tile;
        std::array<std::shared_ptr<const std::vector<SeamJoin>>, 2> joins; ///< Toward +x and +z; may be null.
        std::shared_ptr<const StitchedTile> stitched;
        std::array<int, 4> beside{-1, -1, -1, -1}; ///< Among the entries, by side.
    };

    /// As `NavMesh::build`.
    static std::shared_ptr<const TiledMesh> build(NavSource source, const TiledMesh* earlier = nullptr,
                                                  Progress* progress = nullptr);

    [[nodiscard]] const NavSource& source() const { return m_source; }

    /// By z, then x.
    [[nodiscard]] std::span<const Entry> entries() const { return m_entries; }

    /// Null if there is none.
    [[nodiscard]] const Entry* find(const glm::ivec2& coord) const;

private:
    void findNeighbours();
    /// `kept` has the earlier entry of each tile that has not changed, and otherwise null.
    void stitch(std::span<const Entry* const> kept);

    NavSource m_source;
    std::vector<Entry> m_entries;
};

} // namespace waywright
