#pragma once

#include "core/navigation/agent.h"
#include "core/storage/yaml/field.h"

namespace waywright {

/// Those of an agent that matter only on a level with gaits.
std::vector<std::string> gaitAndPursuitKeys();

Gait readGait(const Field& agent);
Pursuit readPursuit(const Field& agent);

/// Adds the keys that `entry` lacks: all of them, or those that are not at their defaults.
void addGaitAndPursuit(Data& entry, const Agent& agent, bool addsDefaults);

} // namespace waywright
