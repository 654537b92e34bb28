#pragma once

#include "core/simulation/bodies.h"
#include "core/simulation/terrain.h"

namespace waywright {

/// Walks actors for one tick so that no two overlap. One that is held up goes round, or else has those in its
/// way step aside. The oldest errand comes first, so somebody always gets through. The rules are in
/// docs/navigation.md.
class Crowd final : public Traffic {
public:
    Crowd(const World& world, SimulationState& state);

    void partSpawns() override;
    void walk(EntityId id, double distance) override;

private:
    [[nodiscard]] Actor& actorOf(EntityId id) const { return m_state.actors[id]; }
    [[nodiscard]] const Navigator& navigatorOf(EntityId id) const;
    [[nodiscard]] bool isWalking(EntityId id) const;
    [[nodiscard]] bool isStill(EntityId id) const;
    [[nodiscard]] bool givesWayTo(EntityId id, EntityId other) const;
    [[nodiscard]] EntityId blockerOf(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const;

    [[nodiscard]] EntityId claimantOf(const glm::dvec3& place, EntityId id) const;

    void getPast(EntityId id, EntityId blocker);
    [[nodiscard]] std::vector<glm::dvec3> freeWalkOntoGrid(EntityId id) const;
    bool giveUpLink(EntityId id);
    bool takeToGrid(EntityId id);
    bool stepToMiddle(EntityId id);
    bool goRound(EntityId id, EntityId blocker);
    [[nodiscard]] bool isGoalThronged(EntityId id) const;
    void askForRoom(EntityId id, EntityId blocker);
    void stepAside(EntityId id, const glm::dvec3& direction);
    void beginStepAside(EntityId id, std::vector<glm::dvec3> path);

    const World& m_world;
    SimulationState& m_state;
    Bodies m_bodies;
    std::vector<EntityId> m_claimants;
};

} // namespace waywright
