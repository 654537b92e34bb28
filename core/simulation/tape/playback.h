#pragma once

#include "core/simulation/simulation.h"

namespace waywright {

struct Tape;
class Turn;

/// A world whose actors are the tape's tracks. Its level has a spawn for each, and no other.
Result<std::shared_ptr<const World>> buildWorldOfTape(std::shared_ptr<const Tape> tape, Project project,
                                                      const std::string& levelName,
                                                      NavigatorCache& navigators,
                                                      Progress* progress = nullptr);

/// Does to every actor what the game did on the state's tick.
void playTape(const World& world, SimulationState& state, Happenings* happenings, const Witness& witness);

/// Sets the variables that the game did at this point of the present beat; see `TapeSetting::afterActions`.
void applyTapeSettings(const Turn& turn, int actions);

} // namespace waywright
