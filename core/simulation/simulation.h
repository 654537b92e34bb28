#pragma once

#include "core/level/input.h"
#include "core/simulation/happening.h"
#include "core/simulation/outlook.h"

namespace waywright {

/// Looks in on a tick, and changes nothing.
struct Witness {
    EntityId actor = nobody;
    std::function<void(const Outlook&)> look;     ///< When the transitions of `actor` are about to be tested.
    std::function<void(const Outlook&)> perceive; ///< For every actor, at the moment when it perceives.
};

class Turn;

/// One tick of an actor's machine.
void think(Turn& turn, Happenings* happenings, const Witness& witness);

/// A level as it runs. It is a plain value, so a copy can go on by itself, on any thread.
class Simulation {
public:
    /// Tick 0: every actor on its spawn, with its machine started. With no `happenings`, nothing is recorded.
    Simulation(std::shared_ptr<const World> world, std::uint64_t seed, Inputs inputs = {},
               Happenings* happenings = nullptr);

    [[nodiscard]] const World& world() const { return *m_world; }
    [[nodiscard]] const SimulationState& state() const { return m_state; }
    [[nodiscard]] std::int64_t tick() const { return m_state.tick; }
    [[nodiscard]] const Inputs& inputs() const { return *m_inputs; }
    [[nodiscard]] Glance glanceOf(EntityId actor) const { return {*m_world, m_state, actor}; }

    /// Runs the next tick: first its inputs, then each actor's turn in id order.
    void step(Happenings* happenings = nullptr, const Witness& witness = {});

    /// Runs on, unrecorded. False if it was cancelled.
    bool runTo(std::int64_t target, Progress* progress = nullptr);

    /// These must be the same as the present ones up to the present tick.
    void setInputs(Inputs inputs) { m_inputs = std::make_shared<const Inputs>(std::move(inputs)); }
    void takeInputsOf(const Simulation& other) { m_inputs = other.m_inputs; }

private:
    std::shared_ptr<const World> m_world;
    std::shared_ptr<const Inputs> m_inputs;
    SimulationState m_state;
};

} // namespace waywright
