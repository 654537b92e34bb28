#pragma once

#include "core/base/lazy.h"
#include "core/navigation/agent.h"
#include "core/navigation/navigator.h"
#include "core/worlds/side/navigation/air_space.h"
#include "core/worlds/side/navigation/move_graph.h"

namespace waywright {

/// All that a side view's navigation is made from.
struct SideSource {
    std::vector<SideShape> shapes;
    Mover mover;

    /// With only what bears on moving, so that a new name or colour builds nothing again.
    static SideSource of(std::span<const SideShape> shapes, const Agent& agent);

    bool operator==(const SideSource&) const = default;
};

/// Finds paths in a side view. Its points are x, y and 0, and its costs are seconds. It builds each part when
/// that is first needed.
class SideNavigator final : public Navigator, public std::enable_shared_from_this<SideNavigator> {
public:
    /// `earlier` is null or for the same mover, and changes only how long building takes.
    explicit SideNavigator(SideSource source, const SideNavigator* earlier = nullptr);

    [[nodiscard]] SidePath findPlan(const PathQuery& query) const;
    [[nodiscard]] PathResult findPath(const PathQuery& query) const override
    {
        return findPlan(query).result;
    }
    [[nodiscard]] PathCosts findCosts(const CostQuery& query) const override;
    [[nodiscard]] std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const override;
    [[nodiscard]] Result<glm::dvec3> standingPoint(const glm::dvec3& point) const override;
    [[nodiscard]] std::vector<glm::dvec3> standingPointsIn(const CellBox& box) const override;
    [[nodiscard]] bool hasChoiceOfSearch() const override { return false; }

    /// A side view has no props, and its bodies pass through each other.
    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> /*obstacles*/) const override
    {
        return shared_from_this();
    }

    bool prepare(const SearchSettings& settings, Progress* progress) const override;

    [[nodiscard]] const SideSource& source() const { return m_source; }
    [[nodiscard]] const BodySpace& space() const;
    [[nodiscard]] const AirSpace& air() const;

    /// Null if it is cancelled.
    [[nodiscard]] const MoveGraph* graph(Progress* progress = nullptr) const;

private:
    SideSource m_source;
    std::shared_ptr<const MoveGraph> m_earlierGraph;
    Lazy<BodySpace> m_space;
    Lazy<AirSpace> m_air;
    Lazy<MoveGraph> m_graph;
};

} // namespace waywright
