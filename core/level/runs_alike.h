#pragma once

#include "core/level/project.h"

namespace waywright {

/// Leaves out what no run depends on: other levels, scenarios, plans, and where the graph has its nodes.
bool runsAlike(const Project& a, const Project& b, const std::string& level);

/// The same for every level.
bool runsAlike(const Project& a, const Project& b);

} // namespace waywright
