#pragma once

#include "core/worlds/planet/navigation/land_mesh.h"

namespace waywright {

/// The rays from one point that lie between two, which are less than a half turn apart.
struct RayCone {
    CubePoint right{0};
    CubePoint left{0};
};

/// Finds all that can be seen from a point, by following cones of rays from polygon to polygon. A ray ends at
/// a wall or at the opposite point. Keep the object between sweeps: it then seldom allocates.
class SightSweep {
public:
    /// A polygon that some rays enter. Those that hold the root have no entry, and are seen whole.
    struct Glimpse {
        PolygonId polygon = noPolygon;
        EdgeId entry = noEdge;
        RayCone rays;
    };

    /// Looks within the cones, or with none all round.
    void look(const LandMesh& mesh, const CubePoint& root, PolygonId polygon,
              std::span<const RayCone> within = {});

    /// Looks all round, but into no dead end unless it holds `destination`.
    void lookToward(const LandMesh& mesh, const CubePoint& root, PolygonId polygon, PolygonId destination);

    /// A corner or a polygon can be listed more than once.
    [[nodiscard]] std::span<const std::uint32_t> corners() const { return m_corners; }
    [[nodiscard]] std::span<const Glimpse> glimpses() const { return m_glimpses; }
    /// For a point of the glimpse's polygon.
    [[nodiscard]] bool shows(const Glimpse& glimpse, const CubePoint& point) const
    {
        return glimpse.entry == noEdge || holds(glimpse.rays, point);
    }

private:
    [[nodiscard]] bool holds(const RayCone& cone, const CubePoint& point) const
    {
        return m_view.sideOf(cone.right, point) >= 0 && m_view.sideOf(cone.left, point) <= 0;
    }
    void leaveOwn(const LandMesh::Graph& graph, PolygonId polygon, std::span<const RayCone> within);
    void cross(const LandMesh::Graph& graph, std::size_t index);

    SphereView m_view{};
    std::optional<std::uint32_t> m_goalOrder;
    std::vector<std::uint32_t> m_corners;
    std::vector<Glimpse> m_glimpses;
};

} // namespace waywright
