#pragma once

#include "core/simulation/level_rules.h"

namespace waywright {

/// Moves round bodies over a `WalkSurface` so that no two overlap, and all who have a way get there. The
/// rules are in docs/navigation/crowds.md.
class Crowd final : public Motor {
public:
    Crowd(const LoadedLevel& loaded, WorldState& state, Happenings* happenings)
        : m_loaded(loaded), m_state(state), m_happenings(happenings)
    {
    }

    void partSpawns() override;
    void move(std::span<const double> strides) override;

private:
    const LoadedLevel& m_loaded;
    WorldState& m_state;
    Happenings* m_happenings;
};

} // namespace waywright
