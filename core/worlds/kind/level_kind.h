#pragma once

#include "core/base/problem.h"
#include "core/worlds/kind/kept_navigators.h"
#include "core/worlds/kind/stranded.h"

namespace waywright {

class LevelFormat;
class LevelRules;
struct Actor;
struct Role;
struct Scenery;

/// Checks a level against its ground alone, which is quick enough to do after every edit.
class GroundChecker {
public:
    virtual ~GroundChecker() = default;

    /// Why an agent cannot be at a place, or on the ground under it.
    [[nodiscard]] virtual std::optional<std::string> faultInPlace(const glm::dvec3& place,
                                                                  const Agent& agent) const = 0;

    /// All that only this kind of level can get wrong.
    virtual void check(Problems& /*problems*/) const {}
};

/// A path for a game, which says how each point is reached.
struct MovePath {
    enum class Move { Walk, Jump, Drop, DropThrough, Climb, Teleport, Fly };

    struct Point {
        glm::dvec3 at{0};
        Move move = Move::Walk;
        bool endsMove = true;
        double seconds = 0;
    };

    bool found = false;
    std::string reason;
    double cost = 0;
    std::vector<Point> points;

    static MovePath of(const PathResult& result);
};

/// All that the core needs of one kind of level, beyond its `Ground`. It has no state.
class LevelKind {
public:
    virtual ~LevelKind() = default;

    /// With nothing in it yet.
    [[nodiscard]] virtual AnyGround blankGround() const = 0;
    [[nodiscard]] virtual const LevelRules& rules() const = 0;
    [[nodiscard]] virtual const LevelFormat& format() const = 0;
    [[nodiscard]] virtual std::unique_ptr<GroundChecker> checkerOf(const Level& level) const = 0;

    // As in `NavigatorCache`.
    virtual std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent,
                                                                  KeptNavigators& kept) const = 0;

    virtual std::shared_ptr<const Navigator> navigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept) const
    {
        return doorlessNavigatorFor(level, agent, kept);
    }

    virtual std::shared_ptr<const Navigator> navigatorLike(const Navigator& /*other*/, const Level& level,
                                                           const Agent& agent, KeptNavigators& kept) const
    {
        return doorlessNavigatorFor(level, agent, kept);
    }

    /// Between points where a game has its bodies, which may have sunk a little into the ground.
    [[nodiscard]] virtual MovePath findMoves(const Navigator& navigator, const Agent& agent,
                                             const glm::dvec3& from, const glm::dvec3& to) const = 0;

    /// How an actor is getting along at this moment.
    [[nodiscard]] virtual MovePath::Move moveUnderWay(const Actor& actor, const Role& role) const;

    // These two give nothing if they are cancelled. The audit leaves out spawns and waypoints.
    virtual std::optional<Roaming> roamingOf(const Level& level, const Agent& agent, KeptNavigators& kept,
                                             Progress* progress) const = 0;
    virtual std::optional<AuditReport> audit(const Level& level, const Agent& agent,
                                             const AuditOptions& options, KeptNavigators& kept,
                                             Progress* progress) const = 0;
};

} // namespace waywright
