#pragma once

#include "core/formats/recordings/tape.h"
#include "core/simulation/world.h"

namespace waywright {

/// Does to every actor what a game with bare machines did on each tick. The actors are the tape's tracks.
class TapeReplay final : public Replay {
public:
    explicit TapeReplay(std::shared_ptr<const Tape> tape) : m_tape(std::move(tape)) {}

    void start(World& world, Happenings* happenings) const override;
    void step(World& world, Happenings* happenings, const Witness& witness) const override;

private:
    void playTick(const LoadedLevel& loaded, WorldState& state, Happenings* happenings,
                  const Witness& witness) const;
    void moveDoors(const LoadedLevel& loaded, WorldState& state, Happenings* happenings) const;

    std::shared_ptr<const Tape> m_tape;
};

} // namespace waywright
