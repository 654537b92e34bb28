#pragma once

#include "core/navigation/navigator.h"
#include "core/navigation/planet/structure.h"
#include "core/simulation/prop_set.h"

namespace waywright {

struct World;

/// The doors of a level, and the walls that a run has added, as they stand between two changes.
/// It never changes, so snapshots and path requests share it.
struct Scenery {
    std::vector<Prop> doors;
    std::vector<bool> isOpen;
    PropSet closed;                                           ///< On a planet, the boxes of the structures.
    std::vector<std::shared_ptr<const Navigator>> navigators; ///< By `Role::passage`.
    /// On a planet, as they stand: the level's and those that the run has built, less those that it has
    /// removed.
    std::shared_ptr<const std::vector<Structure>> structures;
    /// On a planet, equals of `navigators` that build nothing until they are asked. Path requests keep these,
    /// so that a history does not hold a mesh for every building that was put up.
    std::vector<std::shared_ptr<const Navigator>> navigatorsForHistory;

    static std::shared_ptr<const Scenery> build(const World& world, std::vector<Prop> doors,
                                                std::vector<bool> isOpen);
};

} // namespace waywright
