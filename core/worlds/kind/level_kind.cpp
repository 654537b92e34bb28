#include "core/worlds/kind/level_kind.h"
#include "core/simulation/actor.h"

namespace waywright {

MovePath::Move LevelKind::moveUnderWay(const Actor& actor, const Role& /*role*/) const
{
    using enum MovePath::Move;
    // In the order of `NavLink::Kind`.
    constexpr std::array moves{Jump, Climb, Teleport, Drop};
    const std::optional<Leap>& leap = actor.walker.leapUnderWay();
    return leap && (leap->kind != NavLink::Kind::Ledge || leap->to.y < leap->from.y)
               ? moves[static_cast<std::size_t>(leap->kind)]
               : Walk;
}

MovePath MovePath::of(const PathResult& result)
{
    // In the order of `NavLink::Kind`.
    constexpr std::array moves{Move::Jump, Move::Climb, Move::Teleport, Move::Drop};
    MovePath path{result.found, result.reason, result.cost};
    for (const glm::dvec3& point : result.points)
        path.points.push_back({point});
    for (const Crossing& crossing : result.crossings) {
        if (crossing.kind != NavLink::Kind::Ledge ||
            result.points[crossing.end].y < result.points[crossing.end - 1].y)
            path.points[crossing.end].move = moves[static_cast<std::size_t>(crossing.kind)];
    }
    return path;
}

} // namespace waywright
