#pragma once

#include "core/worlds/kind/audit.h"

namespace waywright {

/// What an audit needs from one kind of level.
struct AuditSteps {
    std::function<PathResult()> search;
    std::function<bool(const glm::dvec3& point, const glm::dvec3& end)> isAt;
    std::function<std::optional<std::string>(const PathResult&)> faultIn;
};

/// Times one search, judges its path, and counts it.
void auditQuery(const PathQuery& query, const AuditSteps& steps, AuditReport& report);

} // namespace waywright
