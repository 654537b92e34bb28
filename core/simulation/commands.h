#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

// What a game does to its world between two ticks. Each takes effect at once, and calls none of the game's
// functions.

namespace waywright {

/// Puts the actor of a role on its spawn. Its machine starts on its first tick.
struct Arrival {
    EntityId actor = nobody;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(actor);
    }
};

struct Departure : Arrival {};

/// Hands a body that the game owns back to the world.
struct Release : Arrival {};

struct PoseChange {
    EntityId actor = nobody;
    glm::dvec3 place{0};
    double heading = 0;
    bool sneaks = false;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(actor);
        archive(place, heading, sneaks);
    }
};

struct ThinkRate {
    EntityId actor = nobody;
    int interval = 1;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive.id(actor);
        archive(interval);
    }
};

struct VoxelFill {
    CellBox box;
    MaterialId material = air;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(box, material);
    }
};

struct ObstacleRemoval {
    std::string name;

    template <typename Archive>
    void fields(Archive& archive)
    {
        archive(name);
    }
};

/// A `Prop` is an obstacle to add, and a `Structure` a building or a road.
using GameCommand = std::variant<Arrival, Departure, Release, PoseChange, ThinkRate, QueuedInput, Assignment,
                                 Delivery, VoxelFill, Prop, ObstacleRemoval, Structure>;

/// If it fails, nothing has changed.
Result<void> applyCommand(const LoadedLevel& loaded, WorldState& state, const GameCommand& command,
                          Happenings* happenings);

/// Whether a level of its kind could have such a place.
bool isPlaceIn(const Level& level, const glm::dvec3& place);

/// The names of the structures that stand, and of those that wait to.
std::vector<std::string> structureNamesIn(const WorldState& state);

/// What a variable of an actor's behavior starts as.
Value startingValueOf(const CompiledVariable& variable, const LoadedLevel& loaded, const WorldState& state,
                      EntityId actor);

/// Gives a present actor its body and its starting values.
void initialiseActor(const LoadedLevel& loaded, WorldState& state, EntityId id);

} // namespace waywright
