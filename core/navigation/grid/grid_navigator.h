#pragma once

#include "core/navigation/grid/jump_grid.h"
#include "core/navigation/grid/nav_grid.h"

#include <map>
#include <mutex>

namespace waywright {

/// Searches between the centres of a voxel level's walkable cells.
class GridNavigator final : public Navigator {
public:
    explicit GridNavigator(std::shared_ptr<const NavGrid> grid) : m_grid(std::move(grid)) {}

    [[nodiscard]] PathResult findPath(const PathQuery& query) const override;
    [[nodiscard]] std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const override;
    [[nodiscard]] Result<glm::dvec3> standingPoint(const glm::dvec3& point) const override;
    [[nodiscard]] std::vector<glm::dvec3> standingPointsIn(const CellBox& box) const override;
    [[nodiscard]] std::vector<glm::dvec3> movesFrom(const glm::dvec3& point) const override;
    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> obstacles) const override;
    [[nodiscard]] std::shared_ptr<const Navigator> withCosts(std::span<const CostArea> areas) const override;

    [[nodiscard]] const NavGrid& grid() const { return *m_grid; }

private:
    class Space;
    class JumpSpace;

    /// Or why jump points would not give the cheapest path at that height.
    [[nodiscard]] const Result<JumpGrid>& jumpGridAt(int height) const;
    [[nodiscard]] Result<JumpGrid> buildJumpGrid(int height) const;
    void addMoves(std::span<const NodeId> path, PathResult& result) const;

    [[nodiscard]] Result<NodeId> nodeUnder(const glm::dvec3& point) const;

    [[nodiscard]] double costFactorOf(NodeId node) const { return grid().cellOf(node).costFactor; }

    [[nodiscard]] const glm::ivec3& positionOf(NodeId node) const { return grid().cellOf(node).position; }

    std::shared_ptr<const NavGrid> m_grid;
    mutable std::mutex m_jumpGridsMutex;
    mutable std::map<int, Result<JumpGrid>> m_jumpGrids; ///< By height, made when a search first asks.
};

} // namespace waywright
