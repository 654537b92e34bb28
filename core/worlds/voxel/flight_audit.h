#pragma once

#include "core/worlds/kind/stranded.h"

namespace waywright {

// Each navigator must have a free space.

Roaming roamingInFlight(const std::shared_ptr<const Navigator>& navigator);

/// Nothing if it is cancelled.
std::optional<AuditReport> auditFlight(const Navigator& navigator, const AuditOptions& options,
                                       Progress* progress);

} // namespace waywright
