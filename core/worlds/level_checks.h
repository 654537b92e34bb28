#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

/// Adds what is wrong with a level: names that point nowhere, and places where nobody can stand.
void checkLevel(const Level& level, const Project& project, Problems& problems);

} // namespace waywright
