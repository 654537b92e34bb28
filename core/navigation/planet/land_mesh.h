#pragma once

#include "core/navigation/intervals/portal_graph.h"
#include "core/navigation/planet/land_tiles.h"

#include <memory>

namespace waywright {

/// Where the middle of one agent can be on a planet, as convex polygons whose edges are great circles.
class LandMesh {
public:
    struct Place {
        glm::dvec3 direction{0}; ///< As it was given, unless it had to be moved.
        CubePoint point{0};
        PolygonId polygon = noPolygon;
    };

    /// `radius` is measured at sea level. Gives null if it is cancelled.
    static std::shared_ptr<const LandMesh> build(std::shared_ptr<const Planet> planet, double radius,
                                                 Progress* progress = nullptr);

    [[nodiscard]] const Planet& planet() const { return *m_planet; }
    [[nodiscard]] const PortalGraph<SphereView>& graph() const { return m_graph; }

    /// Nothing unless the agent can stand just there.
    [[nodiscard]] std::optional<Place> placeExactly(const glm::dvec3& direction) const;

    /// Moves a point that is within the agent's radius of a shore onto the mesh.
    [[nodiscard]] Result<Place> place(const glm::dvec3& direction) const;

private:
    void joinTiles();

    std::shared_ptr<const Planet> m_planet;
    double m_clearance = 0; ///< In radians.
    CubeTiles m_layout;
    std::vector<MeshTile> m_tiles;
    std::vector<PolygonId> m_firstPolygons; ///< By tile.
    PortalGraph<SphereView> m_graph;
};

} // namespace waywright
