#pragma once

#include "core/simulation/simulation_state.h"
#include "core/simulation/world.h"

namespace waywright {

/// A designer's click: sends an actor that has no behavior somewhere, instead of along its route.
struct SendInput {
    std::int64_t tick = 0; ///< It applies at the start of this tick.
    std::string actor;
    glm::dvec3 to{0};
};

/// Tick 0: every actor on its spawn, with its machine started.
SimulationState startSimulation(const World& world, std::uint64_t seed, Happenings& happenings);

/// Runs the next tick, with those of `inputs` that are for it. Actors take their turns in id order.
void stepSimulation(const World& world, SimulationState& state, std::span<const SendInput> inputs,
                    Happenings& happenings);

/// What happened, without who or when: "patrol → combat/chase: can_see(player)".
std::string describe(const Happening& happening, const World& world);

} // namespace waywright
