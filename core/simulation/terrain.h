#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/outlook.h"

namespace waywright {

struct Way;

/// Walks the actors for one tick, and keeps them out of each other.
class Traffic {
public:
    virtual ~Traffic() = default;

    /// Moves each actor that was spawned inside an earlier one to a free place nearby.
    virtual void partSpawns() = 0;

    /// Up to `distance` along the actor's own path, unless it is making room.
    virtual void walk(EntityId id, double distance) = 0;
};

/// All that a run does differently on each kind of level. It has no state.
class Terrain {
public:
    virtual ~Terrain() = default;

    [[nodiscard]] virtual Walker walkerAt(const glm::dvec3& position, const glm::dvec3& facing) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Traffic> trafficOf(const World& world, SimulationState& state,
                                                             Happenings* happenings) const = 0;

    /// From where the actor stands.
    [[nodiscard]] virtual Way wayTo(const Outlook& outlook, const glm::dvec3& goal) const = 0;

    /// The way that it sets out on, which is another if it is meant to be dim.
    [[nodiscard]] virtual Way wayChosenTo(const Outlook& outlook, const glm::dvec3& goal) const;

    /// A path along `direction` that lasts for this tick, and slides along what is in the way.
    [[nodiscard]] virtual std::vector<glm::dvec3> pathAlong(const Outlook& outlook,
                                                            const glm::dvec3& direction) const = 0;

    /// Where the actor could stand, so far along the x and z of the ground from `origin`.
    [[nodiscard]] virtual std::optional<glm::dvec3>
    groundNear(const Outlook& outlook, const glm::dvec3& origin, const glm::dvec3& offset) const = 0;

    /// Leaves out those of such places that it can tell are out of reach without a search for each.
    virtual void keepInReach(const Outlook& /*outlook*/, std::vector<glm::dvec3>& /*places*/) const {}

    /// Standing points about one unit apart, which are always the same ones. Some may lie beyond `range`.
    [[nodiscard]] virtual std::vector<glm::dvec3> groundAround(const Navigator& navigator,
                                                               const glm::dvec3& point, double range) const;

    /// Where the actor's eye would be if it stood there.
    [[nodiscard]] virtual glm::dvec3 eyeAt(const Outlook& outlook, const glm::dvec3& point) const;

    /// From the actor's eye to as high over the ground, `range` away.
    [[nodiscard]] virtual Ray gazeOf(const Outlook& outlook, double heading, double range) const = 0;

    /// Where the ground stops a ray, within one length of it.
    [[nodiscard]] virtual std::optional<Block> firstBlock(const World& world, const Ray& ray) const = 0;

    /// Such as "the voxel at 12, 5, 30".
    [[nodiscard]] virtual std::string nameOf(const Block& block, const Ray& ray,
                                             const Outlook& outlook) const = 0;
};

const Terrain& voxelTerrain();
const Terrain& planetTerrain();
const Terrain& sideTerrain();

} // namespace waywright
