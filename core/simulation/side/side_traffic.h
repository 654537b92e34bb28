#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/simulation_state.h"
#include "core/simulation/terrain.h"

namespace waywright {

/// Steps each body of a side view through its share of a tick. Bodies pass through each other.
class SideTraffic final : public Traffic {
public:
    SideTraffic(const World& world, SimulationState& state, Happenings* happenings)
        : m_world(world), m_state(state), m_happenings(happenings)
    {
    }

    /// Nobody is in the way here, so it only gives each actor its body.
    void partSpawns() override;

    /// The physics decides how far it gets.
    void walk(EntityId id, double distance) override;

private:
    const World& m_world;
    SimulationState& m_state;
    Happenings* m_happenings;
};

} // namespace waywright
