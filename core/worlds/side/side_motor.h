#pragma once

#include "core/simulation/happening.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// Steps each body of a side view through its share of a tick. Bodies pass through each other.
class SideMotor final : public Motor {
public:
    SideMotor(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_happenings(happenings)
    {
    }

    void partSpawns() override {}

    /// The physics decides how far each gets.
    void move(std::span<const double> strides) override;

private:
    void moveOne(const Turn& turn, bool isOwnedByGame) const;

    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Happenings* m_happenings;
};

} // namespace waywright
