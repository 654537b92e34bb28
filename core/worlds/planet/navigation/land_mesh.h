#pragma once

#include "core/base/lazy.h"
#include "core/navigation/intervals/portal_graph.h"
#include "core/worlds/planet/navigation/footprints.h"
#include "core/worlds/planet/navigation/land_tiles.h"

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

    using Graph = PortalGraph<SphereView>;

    /// It shares the tiles that have not changed with `earlier`, which may be null. Gives null if it is
    /// cancelled.
    static std::shared_ptr<const LandMesh> build(const LandSource& source, const LandMesh* earlier,
                                                 Progress* progress = nullptr);

    [[nodiscard]] const LandSource& source() const { return m_tiles.source; }
    [[nodiscard]] const Planet& planet() const { return *source().planet; }
    [[nodiscard]] const Graph& graph() const { return m_graph; }

    [[nodiscard]] const LandTiles& tiles() const { return m_tiles; }
    /// Polygons are numbered tile by tile. It can be asked of the tile after the last.
    [[nodiscard]] PolygonId firstPolygonOf(int tile) const { return m_firstPolygons[tile]; }
    [[nodiscard]] int tileOf(PolygonId polygon) const { return m_tilesOfPolygons[polygon]; }

    /// Shores and structures can cut one of the planet's land masses into several. Nothing where the agent
    /// cannot stand.
    [[nodiscard]] std::optional<std::size_t> landMassAt(const glm::dvec3& direction) const
    {
        const auto place = placeExactly(direction);
        return place ? std::optional(m_graph.islandOf(place->polygon)) : std::nullopt;
    }
    /// Nothing unless the agent can stand just there.
    [[nodiscard]] std::optional<Place> placeExactly(const glm::dvec3& direction) const;

    /// Moves a point that is within the agent's radius of a shore or a structure onto the mesh.
    [[nodiscard]] Result<Place> place(const glm::dvec3& direction) const;

    /// `polygon`, which holds the point, and those that share it at an edge or a vertex.
    [[nodiscard]] std::vector<PolygonId> polygonsAt(const CubePoint& point, PolygonId polygon) const;

    /// Whether the agent can walk the shorter arc. It may touch a wall. False between opposite points.
    [[nodiscard]] bool isClear(const Place& from, const Place& to) const;
    /// Whether a structure is in the way of a line that was clear on another mesh of the same land.
    [[nodiscard]] bool isObstructed(std::span<const glm::dvec3> line) const;
    /// For a start and a goal that no path joins.
    [[nodiscard]] std::string whyApart(const Place& from, const Place& to) const;

private:
    void joinTiles();
    [[nodiscard]] std::optional<Place> nearestTo(const Planet::Ground& ground,
                                                 const glm::dvec3& direction) const;
    /// The structures themselves, and with a little less than the agent's radius round them.
    [[nodiscard]] const Footprints& structures() const;
    [[nodiscard]] const Footprints& surroundings() const;

    LandTiles m_tiles;
    std::vector<PolygonId> m_firstPolygons;
    std::vector<int> m_tilesOfPolygons;
    Graph m_graph;
    Lazy<Footprints> m_structures;
    Lazy<Footprints> m_surroundings;
};

} // namespace waywright
