#pragma once

#include "core/simulation/simulation.h"

namespace waywright {

/// A simulation that can go back. It keeps its seed, its inputs and a few snapshots, and replays
/// from the nearest one.
class Run {
public:
    Run(std::shared_ptr<const World> world, std::uint64_t seed, std::vector<SendInput> inputs = {});

    [[nodiscard]] const World& world() const { return *m_world; }
    [[nodiscard]] const SimulationState& state() const { return m_state; }
    [[nodiscard]] std::int64_t tick() const { return m_state.tick; }
    [[nodiscard]] std::uint64_t seed() const { return m_seed; }
    [[nodiscard]] const std::vector<SendInput>& inputs() const { return m_inputs; }

    /// Going back does not forget what came after, until an input changes it.
    [[nodiscard]] std::int64_t farthestTick() const { return m_farthest; }

    /// Everything up to the farthest tick, in order.
    [[nodiscard]] const Happenings& happenings() const { return m_happenings; }

    void step();

    /// Goes to any tick, earlier or later. If it is cancelled, it stops short.
    void seek(std::int64_t target, Progress* progress = nullptr);

    /// Sends an actor from the next tick on, in place of any later inputs.
    void send(const std::string& actor, const glm::dvec3& to);

private:
    std::shared_ptr<const World> m_world;
    std::uint64_t m_seed;
    std::vector<SendInput> m_inputs;
    Happenings m_happenings;
    SimulationState m_state;
    std::vector<SimulationState> m_snapshots; ///< One every `m_interval` ticks, from tick 0.
    std::int64_t m_interval = 32;
    std::int64_t m_farthest = 0;
};

} // namespace waywright
