#pragma once

#include "core/simulation/query_report.h"
#include "core/simulation/sense_context.h"

namespace waywright {

/// An entity's eye; or where this actor's would be at a position. Nothing for nobody.
std::optional<glm::dvec3> eyeAtPlace(const SenseContext& context, const Value& place, bool crouches = false);

/// What would hide the actor at a point from the sight of `threat`; or, if that is nobody, from some side.
std::optional<Cover> coverAt(const SenseContext& context, const glm::dvec3& point, const Value& threat);

} // namespace waywright
