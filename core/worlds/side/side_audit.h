#pragma once

#include "core/worlds/kind/audit.h"
#include "core/worlds/side/navigation/side_navigator.h"

namespace waywright {

/// Searches between random places that can reach each other, performs each plan under the physics, and checks
/// the body at every step against the shapes as they are drawn. Gives nothing if it is cancelled.
std::optional<AuditReport> auditSideView(const SideNavigator& navigator, const AuditOptions& options,
                                         Progress* progress = nullptr);

} // namespace waywright
