#pragma once

#include "core/behavior/behavior.h"

namespace waywright {

/// The inverse of `resolve`: rewrites `source` so that it resolves to `wanted`. It goes on inheriting
/// whatever `wanted` leaves as it is, and keeps the overrides that it already had. A state of `wanted`
/// that names a `use`, as a pasted one may, goes on using it.
Behavior rewriteToResolveAs(const Behavior& source, const Behavior& wanted, const BehaviorLibrary& library);

} // namespace waywright
