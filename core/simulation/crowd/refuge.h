#pragma once

#include "core/simulation/crowd/claim.h"

namespace waywright {

/// A request that one body get out of the way of others.
struct RefugeQuery {
    EntityId id = nobody;
    SurfacePoint start;
    glm::dmat3 axes{1};
    Precedence precedence;     ///< With which it will go.
    std::vector<Claim> claims; ///< To get out of.
    std::vector<EntityId> askers;
    bool mayPassAskers = true; ///< If it does, they have to back out.

    /// The end of the first claim, if the body will have to come back past whoever stops there.
    std::optional<glm::dvec3> closedGoal;
    std::optional<MoveOrder::Tether> tether;
};

struct Refuge {
    std::vector<glm::dvec3> way; ///< Empty if there is nowhere to go.
    int work = 0;                ///< In nodes.
};

/// The way to the first place outside the claims, on the cheapest way to one where nobody stands. Whoever
/// stands there is asked in turn, so a whole row moves up toward the free place.
Refuge findRefuge(const Bodies& bodies, const RefugeQuery& query);

} // namespace waywright
