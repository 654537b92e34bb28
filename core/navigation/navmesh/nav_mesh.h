#pragma once

#include "core/geometry/lattice.h"
#include "core/navigation/intervals/portal_graph.h"
#include "core/navigation/nav_source.h"
#include "core/navigation/navmesh/plane_view.h"

#include <functional>

namespace waywright {

class TiledMesh;

/// A point on a navmesh.
struct MeshPlace {
    glm::dvec3 point{0};
    PolygonId polygon = noPolygon;
};

/// Where the middle of one agent can be, as convex polygons in plan. It never changes, so threads share it.
/// Polygons are not flat: each lies on a surface, and follows its steps. See docs/navigation/navmesh.md.
class NavMesh {
public:
    /// A side of a polygon, which lies on its left. It ends where the next one starts.
    using Edge = PortalGraph<PlaneView>::Side;

    /// Two that meet share a whole edge, so some of its corners may be straight.
    struct Polygon {
        EdgeId firstEdge = 0;
        EdgeId endEdge = 0;
        double cost = 1;
        std::uint32_t region = 0; ///< Places that can all reach each other, by links too.
        std::uint32_t surface = 0;
        std::uint32_t tile = 0;
        std::uint32_t sheet = 0; ///< The part of its surface within that tile.
    };

    /// One direction of a link, with its ends on the mesh.
    struct Arc {
        MeshPlace from;
        MeshPlace to;
        double cost = 0;
        NavLink::Kind kind = NavLink::Kind::Ledge;
        int link = -1; ///< Its place in the source's links; -1 for a ledge.
    };

    /// It shares with `earlier`, which may be null, every tile that the differences do not reach.
    /// Gives null if it is cancelled.
    static std::shared_ptr<const NavMesh> build(NavSource source, const NavMesh* earlier = nullptr,
                                                Progress* progress = nullptr);

    /// Numbers the polygons of all tiles, and labels them.
    explicit NavMesh(std::shared_ptr<const TiledMesh> tiles);
    ~NavMesh();

    [[nodiscard]] const NavSource& source() const;
    [[nodiscard]] const TiledMesh& tiles() const { return *m_tiles; }
    [[nodiscard]] std::span<const Polygon> polygons() const { return m_polygons; }
    [[nodiscard]] std::span<const Edge> edges() const { return m_graph.sides; }
    [[nodiscard]] std::span<const Edge> edgesOf(PolygonId polygon) const
    {
        return {edges().data() + m_polygons[polygon].firstEdge, edges().data() + m_polygons[polygon].endEdge};
    }

    /// `noPolygon` for a wall.
    [[nodiscard]] PolygonId polygonAcross(const Edge& edge) const
    {
        return edge.twin != noEdge ? edges()[edge.twin].polygon : noPolygon;
    }

    [[nodiscard]] const PortalGraph<PlaneView>& graph() const { return m_graph; }

    /// In order of the polygon that they leave.
    [[nodiscard]] std::span<const Arc> arcs() const { return m_arcs; }
    [[nodiscard]] std::span<const Arc> arcsFrom(PolygonId polygon) const
    {
        return {m_arcs.data() + m_firstArcs[polygon], m_arcs.data() + m_firstArcs[polygon + 1]};
    }

    [[nodiscard]] std::size_t regionCount() const { return m_regionsAfter.size(); }
    [[nodiscard]] std::size_t surfaceCount() const { return m_surfaceCount; }

    /// Moves a point down onto the ground, and out from a wall that is within the agent's radius.
    [[nodiscard]] Result<MeshPlace> place(const glm::dvec3& point) const;

    /// The other way: the point of a surface at x and z, if the mesh covers it.
    [[nodiscard]] std::optional<MeshPlace> placeOn(std::uint32_t surface, double x, double z) const;

    /// The height of the ground at a point in a polygon or on its edge. The point is in lattice units.
    [[nodiscard]] int heightAt(PolygonId polygon, const glm::dvec2& point) const;

    /// Whether the polygon is sure to have one height all over.
    [[nodiscard]] bool isFlat(PolygonId polygon) const;

    /// A line within a polygon, laid on the ground: its ends, and a point on each side of every step.
    [[nodiscard]] std::vector<glm::dvec3> drape(PolygonId polygon, const glm::dvec2& from,
                                                const glm::dvec2& to) const;

    /// Visits, for each cell whose middle the mesh covers, the cell that holds the feet and its polygon.
    /// Within a polygon they come in rows along x.
    void forEachCell(const std::function<void(const glm::ivec3& cell, PolygonId polygon)>& visit) const;
    void forEachCellOf(PolygonId polygon, const std::function<void(const glm::ivec3& cell)>& visit) const;

    /// Whether any chain of regions leads from one to the other.
    [[nodiscard]] bool leadsTo(std::uint32_t fromRegion, std::uint32_t toRegion) const;

    /// For each region, whether a seed leads to it. All are, if no seed is on the mesh.
    [[nodiscard]] std::vector<bool> regionsReachedFrom(std::span<const glm::dvec3> seeds) const;

    /// What searches need beyond the polygons.
    struct SearchAids;
    [[nodiscard]] const SearchAids& aids() const { return *m_aids; }

private:
    void joinTiles();
    void addArcs();
    void labelRegions();
    void labelSurfaces();
    [[nodiscard]] std::optional<MeshPlace> placeExactly(const glm::dvec3& foot) const;
    [[nodiscard]] std::optional<MeshPlace> placeNear(const glm::dvec3& foot, double reach) const;

    std::shared_ptr<const TiledMesh> m_tiles;
    std::vector<PolygonId> m_firstPolygons; ///< By tile.
    std::vector<Polygon> m_polygons;
    PortalGraph<PlaneView> m_graph;
    std::vector<Arc> m_arcs;
    std::vector<std::uint32_t> m_firstArcs;
    std::vector<std::vector<std::uint32_t>> m_regionsAfter; ///< A region leads only to lower numbers.
    std::size_t m_surfaceCount = 0;
    std::unique_ptr<const SearchAids> m_aids;
};

/// A level's mesh for one agent, and what of it the level's spawns and seeds reach.
struct FloodedMesh {
    std::shared_ptr<const NavMesh> mesh;
    std::vector<bool> isRegionKept;

    [[nodiscard]] bool keeps(PolygonId polygon) const
    {
        return isRegionKept[mesh->polygons()[polygon].region];
    }
};

} // namespace waywright
