#pragma once

#include "core/base/lazy.h"
#include "core/navigation/navigator.h"
#include "core/navigation/walk_surface.h"
#include "core/worlds/planet/navigation/land_mesh.h"

namespace waywright {

class CornerGraph;

/// Finds paths on a planet. Its points are directions from the centre, of any length.
class PlanetNavigator final : public Navigator {
public:
    /// It builds when first asked, and takes over what `earlier`, which may be null, has built.
    PlanetNavigator(LandSource source, const PlanetNavigator* earlier);

    [[nodiscard]] PathResult findPath(const PathQuery& query) const override;
    [[nodiscard]] PathCosts findCosts(const CostQuery& query) const override;
    [[nodiscard]] std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const override;
    [[nodiscard]] Result<glm::dvec3> standingPoint(const glm::dvec3& point) const override;
    [[nodiscard]] std::vector<glm::dvec3> standingPointsIn(const CellBox& /*box*/) const override
    {
        return {};
    }
    [[nodiscard]] bool hasChoiceOfSearch() const override { return false; }
    /// Each stands there as a tree would.
    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> obstacles) const override;
    [[nodiscard]] const WalkSurface* surface() const override;
    [[nodiscard]] bool isObstructed(std::span<const glm::dvec3> path) const;
    bool prepare(const SearchSettings& settings, Progress* progress) const override;

    [[nodiscard]] const LandSource& source() const { return m_source; }
    /// Null if it is cancelled.
    [[nodiscard]] std::shared_ptr<const LandMesh> mesh(Progress* progress = nullptr) const;
    [[nodiscard]] std::shared_ptr<const CornerGraph> graph(Progress* progress = nullptr) const;

private:
    LandSource m_source;
    mutable std::mutex m_mutex;
    // Its own once they are built, and until then earlier ones.
    mutable std::shared_ptr<const LandMesh> m_latestMesh;
    mutable std::shared_ptr<const CornerGraph> m_latestGraph;
    Lazy<LandMesh> m_mesh;
    Lazy<CornerGraph> m_graph;
    Lazy<WalkSurface> m_surface;
};

} // namespace waywright
