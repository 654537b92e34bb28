#pragma once

#include "core/base/random.h"

#include <rapidcheck/Assertions.h>
#include <rapidcheck/Log.h>

#include <functional>

namespace waywright {

/// Checks `property` with RapidCheck on `cases` generators. The seeds are the same on every run,
/// unless the environment variable WAYWRIGHT_SEED picks others. WAYWRIGHT_ONE_CASE_IN=N checks only the first
/// nth of the cases.
bool holdsForRandom(int cases, const std::function<void(Random&)>& property);

/// If so, a test cannot count on how many of its cases were of each kind.
bool skipsCases();

template <typename Items>
auto& pickFrom(Items& items, Random& random)
{
    return *std::next(std::begin(items), random.between(0, static_cast<int>(std::size(items)) - 1));
}

} // namespace waywright
