#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/sense_context.h"

namespace waywright {

class Turn;
struct Way;

/// Walks the actors for one tick, and keeps them out of each other.
class Motor {
public:
    virtual ~Motor() = default;

    /// Moves each actor that was spawned inside an earlier one to a free place nearby.
    virtual void partSpawns() = 0;

    /// Moves each actor by up to its stride along its own path, unless it is making room. If the game owns a
    /// body, this moves only where steering has it.
    virtual void move(std::span<const double> strides) = 0;
};

/// All that a run does differently on each kind of level. It has no state.
class LevelRules {
public:
    virtual ~LevelRules() = default;

    /// `draft` with its navigators and solids made to fit its doors, voxels and structures, for every
    /// passage. It
    /// reuses those of the draft that still hold.
    [[nodiscard]] virtual std::shared_ptr<const Scenery> rebuilt(const LoadedLevel& loaded,
                                                                 Scenery draft) const = 0;

    /// For an input about a door or a structure that has not been refused.
    virtual void changeLevel(const LoadedLevel& /*loaded*/, WorldState& /*state*/, const Input& /*input*/,
                             Happenings* /*happenings*/) const
    {
    }

    /// Once a tick, after those: carries out the changes that nobody is in the way of.
    virtual void updateLevel(const LoadedLevel& /*loaded*/, WorldState& /*state*/,
                             Happenings* /*happenings*/) const
    {
    }

    /// Why a structure cannot be added to the run.
    [[nodiscard]] virtual std::optional<std::string> faultInStructure(const Structure& structure) const;

    /// The events that only this kind of level raises.
    [[nodiscard]] virtual std::span<const std::string_view> ownEvents() const { return {}; }

    /// Gives an actor a body at a standing point.
    virtual void createBody(Actor& actor, const Level& level, const Role& role, const glm::dvec3& point,
                            const glm::dvec3& facing) const = 0;

    /// Moves a body to the ground at or under a point, and drops its path.
    virtual void placeBody(const Turn& turn, const glm::dvec3& point) const = 0;

    /// Whether a body that was read from a file is one that this level could have had.
    [[nodiscard]] virtual bool isSound(const Actor& /*actor*/, const Role& /*role*/) const { return true; }

    /// Whether an actor is as near to its goal as its order asks.
    [[nodiscard]] virtual bool isNearEnough(const SenseContext& context) const;

    // Under the keys: an input that drives an actor, each tick after it, and the end. `keepDriving` is false
    // if the actor is not being driven.
    virtual void drive(Turn& turn, const Input& input) const;
    virtual bool keepDriving(Turn& turn) const;
    virtual void stopDriving(Actor& actor) const { actor.control.steering.reset(); }
    [[nodiscard]] virtual std::unique_ptr<Motor> motorOf(const LoadedLevel& loaded, WorldState& state,
                                                         Happenings* happenings) const = 0;

    /// From where the actor stands.
    [[nodiscard]] virtual Way wayTo(const SenseContext& context, const glm::dvec3& goal) const = 0;

    /// The way that the actor sets out on, which is another if it is meant to be dim.
    [[nodiscard]] virtual Way chooseWayTo(const Turn& turn, const glm::dvec3& goal) const;

    /// Where the actor could stand, so far along the x and z of the ground from `origin`. A flyer heeds y
    /// too.
    [[nodiscard]] virtual std::optional<glm::dvec3>
    groundNear(const SenseContext& context, const glm::dvec3& origin, const glm::dvec3& offset) const = 0;

    /// What makes the actor's ways dearer where `watcher` could see it. Empty if its searches heed none.
    [[nodiscard]] virtual Toll tollOfSight(const SenseContext& /*context*/, const Value& /*watcher*/) const
    {
        return {};
    }

    /// Standing points about one unit apart, which are always the same ones. Some may lie beyond `range`.
    [[nodiscard]] virtual std::vector<glm::dvec3> groundAround(const Navigator& navigator,
                                                               const glm::dvec3& point, double range) const;

    /// Where the actor's eye would be if it stood there.
    [[nodiscard]] virtual glm::dvec3 eyeAt(const SenseContext& context, const glm::dvec3& point) const;

    /// From the actor's eye to as high over the ground, `range` away.
    [[nodiscard]] virtual Ray gazeOf(const SenseContext& context, double heading, double range) const = 0;

    /// Where the ground stops a ray, within one length of it.
    [[nodiscard]] virtual std::optional<Block> firstBlock(const LoadedLevel& loaded, const Scenery& scenery,
                                                          const Ray& ray) const = 0;

    /// Such as "the voxel at 12, 5, 30".
    [[nodiscard]] virtual std::string nameOf(const Block& block, const Ray& ray,
                                             const SenseContext& context) const = 0;
};

} // namespace waywright
