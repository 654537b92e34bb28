#pragma once

#include "core/level/input.h"
#include "core/simulation/happening.h"
#include "core/simulation/sense_context.h"

namespace waywright {

/// Looks in on a tick, and changes nothing.
struct Witness {
    EntityId actor = nobody;
    std::function<void(const SenseContext&)>
        look; ///< When the transitions of `actor` are about to be tested.
    std::function<void(const SenseContext&)> perceive; ///< For every actor, at the moment when it perceives.
};

class World;
class Turn;

/// Plays a game's recording into a simulation, in place of the game.
class Replay {
public:
    virtual ~Replay() = default;

    virtual void start(World& world, Happenings* happenings) const = 0;
    virtual void step(World& world, Happenings* happenings, const Witness& witness) const = 0;
};

/// One tick of an actor's machine.
void think(Turn& turn, Happenings* happenings, const Witness& witness);

/// A level as it runs. It is a plain value, so a copy can go on by itself, on any thread.
class World {
public:
    /// Tick 0: every actor on its spawn, with its machine started. With no `happenings`, nothing is recorded.
    World(std::shared_ptr<const LoadedLevel> loaded, std::uint64_t seed, Inputs inputs = {},
          Happenings* happenings = nullptr);

    /// With nobody present yet, for `start` or a snapshot to fill.
    static World unstarted(std::shared_ptr<const LoadedLevel> loaded, std::uint64_t seed)
    {
        return {seed, std::move(loaded)};
    }
    void start(Happenings* happenings);

    /// The same run at tick 0.
    [[nodiscard]] World restarted(std::uint64_t seed, Happenings* happenings) const
    {
        return {m_loaded, seed, *m_inputs, happenings};
    }

    /// For a game's commands, and their replay.
    [[nodiscard]] WorldState& changeState() { return m_state; }

    [[nodiscard]] const LoadedLevel& loaded() const { return *m_loaded; }
    [[nodiscard]] const WorldState& state() const { return m_state; }
    [[nodiscard]] std::int64_t tick() const { return m_state.tick - m_loaded->firstTick; }
    [[nodiscard]] const Inputs& inputs() const { return *m_inputs; }
    [[nodiscard]] SensePreview previewOf(EntityId actor) const { return {*m_loaded, m_state, actor}; }

    /// Runs the next tick: its inputs, then each actor's decisions in id order, and then all their moves.
    void step(Happenings* happenings = nullptr, const Witness& witness = {});

    /// The same without asking the world's replay, for that replay to call.
    void runTick(Happenings* happenings, const Witness& witness);

    /// Runs on, unrecorded. False if it was cancelled.
    bool runTo(std::int64_t target, Progress* progress = nullptr);

    /// These must be the same as the present ones up to the present tick.
    void setInputs(Inputs inputs) { m_inputs = std::make_shared<const Inputs>(std::move(inputs)); }

    /// For the replay of a game that is still playing: `grown` has the same roles, and perhaps more.
    void recast(std::shared_ptr<const LoadedLevel> grown);

    /// The inputs and the roles of a later copy of the same run.
    void takeFutureOf(const World& other);

private:
    World(std::uint64_t seed, std::shared_ptr<const LoadedLevel> loaded);

    void applyInputs(Happenings* happenings);

    std::shared_ptr<const LoadedLevel> m_loaded;
    std::shared_ptr<const Inputs> m_inputs;
    WorldState m_state;
};

} // namespace waywright
