#pragma once

#include "core/base/progress.h"
#include "core/base/result.h"
#include "core/geometry/obb.h"
#include "core/navigation/nav_link.h"

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace waywright {

class FreeSpace;
struct Priority;
struct Trace;
class WalkSurface;

enum class Algorithm { AStar, Dijkstra, Greedy, JumpPoints, Funnel, AnyAngle, Octree };
enum class Heuristic { Octile, Euclidean };

/// As the command line spells them, in the order of the enumerations.
constexpr std::array<std::string_view, 7> algorithmNames{"astar",  "dijkstra", "greedy", "jps",
                                                         "funnel", "anyangle", "octree"};
constexpr std::array<std::string_view, 2> heuristicNames{"octile", "euclidean"};

struct SearchSettings {
    static constexpr double highestWeight = 100;

    Algorithm algorithm = Algorithm::AStar;
    Heuristic heuristic = Heuristic::Octile;
    double weight = 1; ///< Multiplies h. Above 1, A* is quicker and may miss the shortest path.

    /// Or a flyer's octants, in place of cells.
    [[nodiscard]] bool usesMesh() const { return algorithm >= Algorithm::Funnel; }
    [[nodiscard]] Priority priority() const;
    bool operator==(const SearchSettings&) const = default;
};

/// Multiplies the cost of a move that ends at a point, by 1 or more. Only a walker's grid heeds one.
using Toll = std::function<double(const glm::dvec3& point)>;

struct PathQuery {
    glm::dvec3 from{0};
    glm::dvec3 to{0};
    SearchSettings settings;
    Trace* trace = nullptr;       ///< Receives every step, if set.
    Progress* progress = nullptr; ///< Can cancel the search, if set.
    Toll toll;
};

/// Asks what the ways from one point to many cost.
struct CostQuery {
    glm::dvec3 from{0};
    std::vector<glm::dvec3> goals;
    double limit = HUGE_VAL; ///< A way that costs more counts as none.
    Toll toll;
};

struct PathCosts {
    std::vector<double> costs; ///< For each goal; infinite with no way there.
    std::size_t expanded = 0;
};

/// A link on a path.
struct Crossing {
    std::size_t end = 0; ///< It leads to this point of the path, from the one before.
    NavLink::Kind kind = NavLink::Kind::Jump;

    bool operator==(const Crossing&) const = default;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(end, kind);
    }
};

struct PathResult {
    bool found = false;
    std::string reason; ///< Why not.
    std::vector<glm::dvec3> points;
    double cost = 0;
    std::size_t expanded = 0;
    bool optimal = false; ///< Whether the search guarantees that no path is cheaper.
    std::string fallback; ///< If A* ran in place of the algorithm asked for, a sentence on why.
    std::vector<Crossing> crossings;
    bool isOnCheapestGround = false; ///< Over a navmesh: whether costs can have played no part.
};

struct Obstacle {
    Obb box;
    std::string name;
    bool isRound = false; ///< If so, it is the upright cylinder that the box holds.

    /// As `Obb::gapInPlan`.
    [[nodiscard]] double gapInPlan(const glm::dvec3& foot, double height) const;

    bool operator==(const Obstacle&) const = default;
};

struct CostArea {
    CellBox box;
    double factor = 1;

    bool operator==(const CostArea&) const = default;
};

/// Finds paths for one agent on one snapshot of a level. Any number of threads may share it.
class Navigator {
public:
    virtual ~Navigator() = default;

    [[nodiscard]] virtual PathResult findPath(const PathQuery& query) const = 0;

    /// By one search for each goal, unless the navigator knows better.
    [[nodiscard]] virtual PathCosts findCosts(const CostQuery& query) const;

    /// Of the places to which the query's search finds a path from its start, the nearest to its goal in a
    /// straight line. Nothing if the agent cannot stand at the start.
    [[nodiscard]] virtual std::optional<glm::dvec3> nearestReachable(const PathQuery& query) const = 0;

    /// Whether a query's settings make any difference.
    [[nodiscard]] virtual bool hasChoiceOfSearch() const { return true; }

    /// Where a path to or from `point` would end, or why the agent cannot stand there.
    [[nodiscard]] virtual Result<glm::dvec3> standingPoint(const glm::dvec3& point) const = 0;

    /// One for each cell of `box` in which the agent can stand. Its cells are whole units.
    [[nodiscard]] virtual std::vector<glm::dvec3> standingPointsIn(const CellBox& box) const = 0;

    /// It shares the terrain's navigation, so it is quick to make. Obstacles add to those there are.
    [[nodiscard]] virtual std::shared_ptr<const Navigator>
    blockedBy(std::span<const Obstacle> obstacles) const = 0;

    [[nodiscard]] virtual bool hasLinks() const { return false; }

    /// Null where bodies do not move freely over the ground. It lives as long as this does.
    [[nodiscard]] virtual const WalkSurface* surface() const { return nullptr; }

    /// Null unless its agent flies among voxels. It lives as long as this does.
    [[nodiscard]] virtual const FreeSpace* freeSpace() const { return nullptr; }

    /// Builds now what the searches of one kind would build when first asked. False if it is cancelled.
    virtual bool prepare(const SearchSettings& /*settings*/, Progress* /*progress*/) const { return true; }
};

} // namespace waywright
