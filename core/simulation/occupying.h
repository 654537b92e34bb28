#pragma once

#include "core/simulation/turn.h"

namespace waywright {

/// The action. It only asks for a place; `assignPlaces` gives them out.
void occupy(Turn& turn, const ActionRequest& request);

/// At the start of a tick: takes places back from the fallen, notes who has arrived, and gives the free ones
/// to those who have waited longest.
void assignPlaces(const LoadedLevel& loaded, WorldState& state, Happenings* happenings);

/// Where the actor would stand to be at a place: on it, or beside the prop or building that it lies in.
glm::dvec3 footingAt(const SenseContext& context, const LoadedPlace& place);

struct PlaceUse {
    std::vector<EntityId> holders; ///< They are there, or on their way.
    std::vector<EntityId> waiters; ///< For it or one like it, with the next in turn first.
};

/// For each of the level's places.
std::vector<PlaceUse> usesOfPlaces(const LoadedLevel& loaded, const WorldState& state);

} // namespace waywright
