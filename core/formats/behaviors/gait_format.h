#pragma once

#include "core/formats/yaml/field.h"
#include "core/navigation/agent.h"

namespace waywright {

/// Those of an agent that matter only in side views.
std::vector<std::string> gaitAndPursuitKeys();

Gait readGait(const Field& agent);
Pursuit readPursuit(const Field& agent);

/// Adds the keys that `entry` lacks: all of them, or those that are not at their defaults.
void addGaitAndPursuit(Data& entry, const Agent& agent, bool addsDefaults);

} // namespace waywright
