#pragma once

#include "core/behavior/machine_memory.h"
#include "core/simulation/commands.h"

namespace waywright {

/// A whole run between two ticks, by names in place of indices, so that it still means something after the
/// export has been edited or Waywright has a new release.
struct Snapshot {
    struct OfActor {
        Spawn spawn;
        bool isOfLevel = false;
        glm::dvec3 place{0};
        double heading = 0;
        bool isOwnedByGame = false;
        std::optional<MachineMemory>
            memory; ///< With only the variables that have left their starting values.
        MoveOrder order;
        std::string orderState; ///< The paths of the states that gave its orders.
        std::string deferredState;
        std::vector<Sighting> sightings;
        double health = 0;
        double nextAttackAt = 0;
        ManualControl control;
        GameControl game;
        std::vector<Symbol> regionsThatWaited;
        Tactics tactics;
        std::vector<std::string> tacticalStates; ///< The paths of the states in that.
        bool needsFooting = false;
        std::string
            body; ///< Exactly as it moves. It holds only on the same ground, and in the same revision.

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(spawn, isOfLevel, place, heading, isOwnedByGame, memory, order, orderState, deferredState,
                    sightings, health, nextAttackAt, control, game, regionsThatWaited, tactics,
                    tacticalStates, needsFooting, body);
        }
    };

    /// One that the run has added, or that is not as it starts.
    struct OfDoor {
        Prop prop;
        bool isAdded = false;
        bool isOpen = false;
        bool isWantedOpen = false;

        template <typename Archive>
        void fields(Archive& archive)
        {
            archive(prop, isAdded, isOpen, isWantedOpen);
        }
    };

    std::string level;
    int revision = simulationRevision;
    std::uint64_t groundPrint = 0; ///< Tells whether the level's ground and agents are still the same.
    std::int64_t tick = 0;
    std::uint64_t dice = 0;
    std::vector<OfActor> actors; ///< Entities are places in this list.
    std::vector<std::string>
        despawned; ///< Of the level's spawns, which tells them from those of a later edit.
    std::vector<OfDoor> doors;
    std::vector<VoxelFill> voxels;
    std::vector<std::string> removedStructures;
    std::vector<Structure> addedStructures;
    std::vector<Structure> waitingStructures;
    std::vector<QueuedInput> queuedInputs;
    TeamKnowledge teams;
    std::vector<std::string> texts; ///< Of the symbols in its machines.
};

/// `textOfSymbol` knows every text that a machine may hold.
Snapshot snapshotOf(const LoadedLevel& loaded, WorldState state, std::uint64_t groundPrint,
                    const std::function<std::string(Symbol)>& textOfSymbol);

/// The spawn of each of its actors. One of the level is as the level now has it, unless it is gone from
/// there.
std::vector<Spawn> spawnsOf(const Snapshot& snapshot, const Level& level);

/// Into a state in which nobody is present, whose world's first roles are those of `spawnsOf`. What the level
/// or a behavior no longer has a place for is dropped.
void restoreSnapshot(const Snapshot& snapshot, std::uint64_t groundPrint, const LoadedLevel& loaded,
                     WorldState& state, Happenings* happenings);

std::string encodeSnapshot(const Snapshot& snapshot);

/// It throws `MalformedBytes`.
Snapshot decodeSnapshot(std::string_view bytes);

} // namespace waywright
