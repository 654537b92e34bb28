#pragma once

#include "core/behavior/machine.h"
#include "core/simulation/crowd_state.h"
#include "core/simulation/motor_state.h"
#include "core/simulation/sweep.h"
#include "core/simulation/tactics.h"
#include "core/simulation/trail.h"
#include "core/simulation/walker.h"

namespace waywright {

struct GameCalls;

/// What an order does about a goal to which there is no path.
enum class IfNoPath : std::uint8_t { Stop, GoNearest };

/// Where an actor has been told to go.
struct MoveOrder {
    /// Where its path leads: to the goal; or, with no path to that, to the nearest place, which is in range
    /// or is not.
    enum class Aim : std::uint8_t { Goal, InRange, Short };

    /// A body that would not make way, and where it stood.
    struct Blocker {
        EntityId id = nobody;
        glm::dvec3 at{0};

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive.id(id);
            archive(at);
            archive.require(id != nobody, "nobody is in the way");
        }
    };

    /// Avoiding others takes it no farther from home than this.
    struct Tether {
        glm::dvec3 home{0};
        double length = 0;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(home, length);
            archive.require(std::isfinite(glm::length(home)), "a wanderer's home is out of range");
        }
    };

    static constexpr int nobodys = -1;

    int state = nobodys; ///< The state that gave it; it ends when that state is left.
    glm::dvec3 goal{0};
    EntityId quarry = nobody; ///< If set, the goal follows this entity.
    double within = 0;
    double pace = 1;
    IfNoPath ifNoPath = IfNoPath::Stop;
    Aim aim = Aim::Goal;
    std::optional<glm::dvec3> plannedGoal; ///< What the present path, or failure, was for.
    std::int64_t plannedAt = 0;
    bool hasFartherToGo = false; ///< Reaching the goal is not the end of the errand.
    bool hasWaited = false;
    std::int64_t givenAt = 0;       ///< In a crowd, the older order goes first.
    bool awaitsSearch = false;      ///< The tick's searches were used up.
    bool metQuarryOnTheWay = false; ///< It stopped short of its planned goal, so the quarry is sought again.
    std::vector<Blocker> blockers;  ///< Its path goes round these. The last is the one that it met.
    std::optional<Tether> tether;
    Value watcher = Value::ofEntity(nobody); ///< Its way prefers to keep out of this one's sight.

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(state, goal, within, pace, ifNoPath, aim, plannedGoal, plannedAt, hasFartherToGo, hasWaited,
                givenAt, awaitsSearch, metQuarryOnTheWay, blockers, tether, watcher);
        archive.require(watcher.type == Type::Entity || watcher.type == Type::Position,
                        "a watcher is no place");
        archive.id(quarry);
    }
};

/// An order as a behavior gives it.
struct GivenOrder {
    int state = 0;
    Value place;
    double pace = 1;
    double within = 0;
    IfNoPath ifNoPath = IfNoPath::Stop;
    Value watcher = Value::ofEntity(nobody);

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(state, place, pace, within, ifNoPath, watcher);
    }
};

/// What an actor knows of another.
struct Sighting {
    using Meter = std::array<double, 4>; ///< Range, field of view, rise and decay.

    EntityId entity = nobody;
    std::optional<glm::dvec3> position; ///< Where it was last seen or heard,
    std::int64_t knownAt = 0;           ///< and on which tick.
    double awareness = 0;
    Meter meter{};            ///< As `awareness` was last asked.
    std::int64_t seenAt = -1; ///< Without hearing. Only the debugger reads it, so it is not saved.

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(entity);
        archive(position, knownAt, awareness, meter);
    }
};

/// The numbers that `follow_route` keeps.
constexpr int routeMemorySize = 4;

/// How inputs move an actor, in place of a behavior.
struct ManualControl {
    bool wasSent = false;
    bool sneaks = false;
    std::optional<glm::dvec3> steering;
    std::optional<GivenOrder> deferred;                ///< Its own, until it has been where it was sent.
    std::array<double, routeMemorySize> routeMemory{}; ///< For an actor with no behavior and no inputs.

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(wasSent, sneaks, steering, deferred, routeMemory);
    }
};

/// What a game has asked for an actor. The pose of a body that it owns is in the `Walker`.
struct GameControl {
    int thinkInterval = 1;
    glm::dvec3 positionAtLastTick{0};
    std::int64_t isHeardUntil = 0; ///< A game may give poses less often than the world ticks.
    double stride = 0;             ///< How far steering moved on the last tick.

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(thinkInterval, positionAtLastTick, isHeardUntil, stride);
        archive.require(thinkInterval >= 1, "an NPC never thinks");
    }
};

/// In a replay of a game, what the game's own actions and senses did for an actor on the latest tick.
struct ReplayedCalls {
    std::shared_ptr<const GameCalls> calls;
    std::size_t answersUsed = 0;
    int actionsDone = 0;
};

/// An NPC or the player, as it is on one tick.
struct Actor {
    bool isPresent = false;    ///< Not before it is spawned, or after it is despawned.
    bool needsFooting = false; ///< The ground under it or its path has changed.
    Walker walker;
    MotorState motor;
    CrowdState crowd;
    MoveOrder order;
    std::optional<Machine> machine;
    std::vector<Sighting> sightings;
    double health = 100;     ///< Unless its behavior has a variable of that name.
    double nextAttackAt = 0; ///< Kept here, so that leaving a state and coming back does not end a cooldown.
    ManualControl control;
    GameControl game;
    Tactics tactics;
    std::vector<Symbol> regionsThatWaited; ///< By their paths. Outside any region, its order has this.

    // Only for the debugger: the hash and a saved world leave these out.
    ReplayedCalls replayed;
    int ticksStuck = 0;
    glm::dvec3 wantedVelocity{0}; ///< Were nobody in its way.
    Trail trail;
    Sweep sweep;

    [[nodiscard]] bool crouches() const { return control.sneaks || tactics.crouchesIn; }

    [[nodiscard]] bool hasNoPath() const
    {
        return walker.status() == Walker::Status::Failed || order.aim == MoveOrder::Aim::Short;
    }

    /// One who has made way since has to get back first.
    [[nodiscard]] bool hasArrived() const
    {
        return walker.status() == Walker::Status::Arrived && !crowd.post;
    }

    /// That of its order, or else its way back to where it stood.
    [[nodiscard]] FollowedPath& ownPath() { return crowd.wayBack.exists() ? crowd.wayBack : walker.path(); }
    [[nodiscard]] const FollowedPath& ownPath() const
    {
        return crowd.wayBack.exists() ? crowd.wayBack : walker.path();
    }

    /// The one that its feet are on. It does not exist while it stands aside.
    [[nodiscard]] FollowedPath& activePath() { return crowd.yield ? crowd.yield->detour : ownPath(); }
    [[nodiscard]] const FollowedPath& activePath() const
    {
        return crowd.yield ? crowd.yield->detour : ownPath();
    }

    /// Takes up its own path again, from wherever it has got to.
    void stopYielding()
    {
        crowd.yield.reset();
        crowd.borrowed.reset();
        crowd.headway = 1;
        crowd.ticksHeldUp = 0;
        crowd.waitsFor = nobody;
    }

    /// Whether a change to the level might let it get nearer to its goal.
    [[nodiscard]] bool fallsShort() const { return hasNoPath() || order.aim == MoveOrder::Aim::InRange; }

    /// Whether its steps can be heard.
    [[nodiscard]] bool isWalkingAt(std::int64_t tick) const
    {
        if (walker.gamesPose())
            return tick < game.isHeardUntil;
        // One who is told to stand, or to crouch or rise, is given a path to where it is.
        const bool isToldToStand = control.wasSent && !control.steering && walker.path().points().size() == 1;
        return walker.status() == Walker::Status::Walking && !isToldToStand;
    }
};

} // namespace waywright
