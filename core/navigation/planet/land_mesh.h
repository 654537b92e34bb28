#pragma once

#include "core/navigation/intervals/portal_graph.h"
#include "core/navigation/planet/land_tiles.h"
#include "core/navigation/planet/shared_planet.h"
#include "core/navigation/planet/structure.h"

#include <memory>

namespace waywright {

/// All that a land mesh is made from.
struct LandSource {
    SharedPlanet planet;
    std::vector<Structure> structures;
    double radius = 0; ///< The agent's, at sea level.

    bool operator==(const LandSource&) const = default;
};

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

    static std::shared_ptr<const LandMesh> build(const LandSource& source, const LandMesh* /*earlier*/,
                                                 Progress* progress = nullptr)
    {
        return build(source.planet, source.radius, progress);
    }

    [[nodiscard]] const Planet& planet() const { return *m_planet; }
    [[nodiscard]] const PortalGraph<SphereView>& graph() const { return m_graph; }

    /// Shores and structures can cut one of the planet's land masses into several. Nothing where the agent
    /// cannot stand.
    [[nodiscard]] std::optional<std::size_t> landMassAt(const glm::dvec3& direction) const
    {
        const auto place = placeExactly(direction);
        return place ? std::optional(m_graph.islandOf(place->polygon)) : std::nullopt;
    }
    /// Nothing unless the agent can stand just there.
    [[nodiscard]] std::optional<Place> placeExactly(const glm::dvec3& direction) const;

    /// Moves a point that is within the agent's radius of a shore onto the mesh.
    [[nodiscard]] Result<Place> place(const glm::dvec3& direction) const;

    /// Whether the agent can walk the shorter arc. It may touch a wall.
    [[nodiscard]] bool isClear(const Place& from, const Place& to) const;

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
