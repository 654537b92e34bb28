#pragma once

#include "core/behavior/behavior.h"

namespace waywright {

/// The inverse of `resolve`: rewrites `source` so that it resolves to `wanted`. It goes on inheriting
/// whatever `wanted` leaves as it is, and keeps the overrides that it already had.
Behavior rewriteToResolveAs(const Behavior& source, const Behavior& wanted, const BehaviorLibrary& library);

} // namespace waywright
