#pragma once

#include "core/debugger/history.h"
#include "core/debugger/observers.h"
#include "core/simulation/world.h"

namespace waywright {

/// A simulation that is recorded and can go back. It keeps its seed, its inputs and a few snapshots, and
/// replays from the nearest one.
class Run {
public:
    Run(std::shared_ptr<const LoadedLevel> loaded, std::uint64_t seed, Inputs inputs = {},
        History::Scope scope = {});
    /// Before the first step: these follow the run wherever it goes.
    void setObservers(Observers observers);
    [[nodiscard]] const Observers& observers() const { return m_observers; }

    [[nodiscard]] const World& now() const { return m_now; }
    [[nodiscard]] const LoadedLevel& loaded() const { return m_now.loaded(); }
    [[nodiscard]] const WorldState& state() const { return m_now.state(); }
    [[nodiscard]] const WorldState& startingState() const { return m_snapshots.front()->world.state(); }
    [[nodiscard]] std::int64_t tick() const { return m_now.tick(); }
    [[nodiscard]] std::uint64_t seed() const { return m_seed; }
    [[nodiscard]] const Inputs& inputs() const { return m_now.inputs(); }

    /// Going back does not forget what came after, until an input changes it.
    [[nodiscard]] std::int64_t farthestTick() const { return m_farthest; }

    /// Up to the farthest tick.
    [[nodiscard]] const History& history() const { return m_history; }

    /// Gives what happened on the new tick.
    const Happenings& step();

    /// Goes to any tick, earlier or later. If it is cancelled, it stops short.
    void seek(std::int64_t target, Progress* progress = nullptr);

    /// A copy of the nearest snapshot that is not after `target`.
    [[nodiscard]] World replayFrom(std::int64_t target) const;

    /// What a query in the history found, from a replay of its tick. Null if it is not one of this run's.
    [[nodiscard]] std::shared_ptr<const QueryReport> reportOf(const Happening& asked) const;

    [[nodiscard]] std::int64_t ticksBetweenSnapshots() const { return m_interval; }

    /// Adds inputs for the next tick. Steering an actor replaces all its later steering.
    void give(Inputs added);

    /// As `World::recast`.
    void recast(std::shared_ptr<const LoadedLevel> grown);

    /// Replaces all the inputs after the present tick with those of `other`.
    void followInputsOf(const Run& other);

private:
    struct Snapshot {
        World world;
        Observers observers;

        [[nodiscard]] std::int64_t tick() const { return world.tick(); }
    };

    [[nodiscard]] const Snapshot& snapshotBefore(std::int64_t target) const;
    void changeFuture(Inputs inputs);

    std::uint64_t m_seed;
    Happenings m_latest;
    World m_now;
    Observers m_observers;
    History m_history;
    std::vector<std::shared_ptr<const Snapshot>> m_snapshots; ///< One every `m_interval` ticks, from tick 0.
    std::int64_t m_interval = 32;
    std::int64_t m_farthest = 0;
};

} // namespace waywright
