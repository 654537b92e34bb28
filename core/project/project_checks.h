#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

/// Every problem in every behavior and level, errors first. One that is inherited is listed once.
Problems checkProject(const Project& project);

/// What to do about it: the advice that ends its message, or else the usual cure for its code.
std::string suggestedFix(const Problem& problem);

} // namespace waywright
