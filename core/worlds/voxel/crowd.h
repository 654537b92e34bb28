#pragma once

#include "core/simulation/level_rules.h"
#include "core/worlds/voxel/bodies.h"

namespace waywright {

/// How an actor is faring among other bodies.
struct CrowdState {
    int ticksWaited = 0;
    bool isSteppingAside = false;
    std::int64_t standsUntil = 0; ///< After stepping aside, so that the other can pass.

    /// The cells along which it has had room made. Nobody who gives way to it walks into them meanwhile.
    std::vector<glm::dvec3> claim;
    std::int64_t claimsUntil = 0;

    bool operator==(const CrowdState&) const = default;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(ticksWaited, isSteppingAside, standsUntil, claim, claimsUntil);
    }
};

inline CrowdState& crowdStateOf(Actor& actor)
{
    return actor.motor.as<CrowdState>();
}
inline const CrowdState& crowdStateOf(const Actor& actor)
{
    return actor.motor.as<CrowdState>();
}

/// Walks actors for one tick so that no two overlap. One that is held up goes round, or else has those in its
/// way step aside. The oldest errand comes first, so somebody always gets through. The rules are in
/// docs/navigation.md.
class Crowd final : public Motor {
public:
    Crowd(const LoadedLevel& loaded, WorldState& state);

    void partSpawns() override;
    void walk(EntityId id, double distance, bool isOwnedByGame) override;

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

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Bodies m_bodies;
    std::vector<EntityId> m_claimants;
};

} // namespace waywright
