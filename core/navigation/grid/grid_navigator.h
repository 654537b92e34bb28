#pragma once

#include "core/navigation/grid/jump_grid.h"
#include "core/navigation/grid/nav_grid.h"

#include <map>
#include <mutex>

namespace waywright {

/// Searches between the centres of a voxel level's walkable cells.
class GridNavigator final : public Navigator {
public:
    explicit GridNavigator(std::shared_ptr<const NavGrid> grid);

    [[nodiscard]] PathResult findPath(const PathQuery& query) const override;
    [[nodiscard]] PathCosts findCosts(const CostQuery& query) const override;
    [[nodiscard]] std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const override;
    [[nodiscard]] Result<glm::dvec3> standingPoint(const glm::dvec3& point) const override;
    [[nodiscard]] std::vector<glm::dvec3> standingPointsIn(const CellBox& box) const override;

    [[nodiscard]] std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> obstacles) const override;
    [[nodiscard]] bool hasLinks() const override { return !m_arcs.empty(); }

    [[nodiscard]] const NavGrid& grid() const { return *m_grid; }

private:
    class Space;
    class JumpSpace;
    class Spread;

    /// One direction of a link.
    struct Arc {
        NodeId from;
        NodeId to;
        double cost;
        NavLink::Kind kind;
    };

    [[nodiscard]] std::span<const Arc> arcsFrom(NodeId node) const
    {
        return std::ranges::equal_range(m_arcs, node, {}, &Arc::from);
    }

    /// Over the grid and along links.
    template <typename Visit>
    void forEachMove(NodeId node, Visit visit) const
    {
        grid().forEachMove(node, visit);
        if (m_arcs.empty())
            return;
        for (const Arc& arc : arcsFrom(node))
            visit(arc.to, arc.cost);
    }

    /// Or why jump points would not give the cheapest path at that height.
    [[nodiscard]] const Result<JumpGrid>& jumpGridAt(int height) const;
    [[nodiscard]] Result<JumpGrid> buildJumpGrid(int height) const;
    void addMoves(std::span<const NodeId> path, PathResult& result) const;

    [[nodiscard]] Result<NodeId> nodeUnder(const glm::dvec3& point) const;

    [[nodiscard]] double costFactorOf(NodeId node) const { return grid().cellOf(node).costFactor; }

    [[nodiscard]] const glm::ivec3& positionOf(NodeId node) const { return grid().cellOf(node).position; }

    std::shared_ptr<const NavGrid> m_grid;
    std::vector<Arc> m_arcs; ///< By the node that they leave, and then cheapest first.
    mutable std::mutex m_jumpGridsMutex;
    mutable std::map<int, Result<JumpGrid>> m_jumpGrids; ///< By height, made when a search first asks.
};

} // namespace waywright
