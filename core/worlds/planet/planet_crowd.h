#pragma once

#include "core/geometry/box_tree.h"
#include "core/simulation/level_rules.h"

namespace waywright {

class LandMesh;

/// Bodies on a planet are soft discs. A walker steps round whoever is ahead, and two that overlap are pushed
/// apart, but never off the land. No push stops a walker, so nothing jams: where there is no room to pass,
/// they squeeze through each other.
class PlanetCrowd final : public Motor {
public:
    PlanetCrowd(const LoadedLevel& loaded, WorldState& state);

    void partSpawns() override;
    void walk(EntityId id, double distance, bool isOwnedByGame) override;

private:
    [[nodiscard]] Actor& actorOf(EntityId id) const { return m_state.actors[id]; }
    [[nodiscard]] const LandMesh& landFor(EntityId id) const;
    [[nodiscard]] double radiusOf(EntityId id) const;
    [[nodiscard]] double speedOf(EntityId id) const;
    [[nodiscard]] bool isSolid(EntityId id) const;
    [[nodiscard]] bool isMovable(EntityId id) const;
    [[nodiscard]] glm::dvec3 stepBetween(EntityId id, EntityId other) const;
    [[nodiscard]] Aabb boxAt(const glm::dvec3& point, double reach) const;

    /// The solid ones that may be within `reach` of a point, in order, without `id`.
    [[nodiscard]] std::vector<EntityId> othersNear(EntityId id, const glm::dvec3& point, double reach) const;

    [[nodiscard]] bool isAsNearAsItCanGet(EntityId id, std::span<const EntityId> others) const;
    [[nodiscard]] bool isGoalThronged(EntityId id) const;
    [[nodiscard]] glm::dvec3 sidestepOf(EntityId id, std::span<const EntityId> others, double distance) const;
    [[nodiscard]] glm::dvec3 pushOn(EntityId id, std::span<const EntityId> others) const;
    void shift(EntityId id, const glm::dvec3& step);

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    BoxTree m_tree; ///< Of the bodies, at sea level, with room for a tick's walk.
};

} // namespace waywright
