#pragma once

#include "core/simulation/world.h"

namespace waywright {

// Who would hear the player, who must be present.

struct Earshot {
    EntityId listener = nobody;
    double radius = 0;
};

/// How near the player can walk to each NPC of another team that is listening, at its present gait and with
/// the walls that are between them now.
std::vector<Earshot> earshotsOfSteps(const World& world);

/// The NPCs that would hear a noise thrown to a point of the world, and whose behaviors could take it.
std::vector<EntityId> hearersOfThrow(const World& world, const glm::dvec3& point);

} // namespace waywright
