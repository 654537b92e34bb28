#pragma once

#include "core/simulation/run.h"

namespace waywright {

/// A run as YAML: what it takes to replay it, the hash that the replay must reach, and its transitions.
std::string writeRecording(const Run& run);

} // namespace waywright
