#pragma once

#include "core/level/input.h"
#include "core/level/level.h"

namespace waywright {

/// Whether its `to` is one place of the level.
bool hasPlace(const Input& input);

/// Whether the actor itself does it, which the fallen cannot.
bool isActorsDeed(const Input& input);

/// If its place is written for another kind of level, how to write it.
std::optional<std::string> faultInFormOfPlace(const Input& input, const Level& level);

/// What a `build` puts up.
Structure buildingOf(const Input& input);

/// Why a level cannot take an input for a door, a structure or keys: "barn cannot be built: 3°, 4° is in the
/// water". `structures` names those that stand, or wait to.
std::optional<std::string> whyRefused(const Input& input, const Level& level,
                                      const std::vector<std::string>& structures);

/// The same for each input of a run.
std::vector<std::optional<std::string>> refusalsOf(const Inputs& inputs, const Level& level);

} // namespace waywright
