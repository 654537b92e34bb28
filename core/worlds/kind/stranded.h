#pragma once

#include "core/worlds/kind/audit.h"

namespace waywright {

/// Where one agent's NPCs can get to, in points of the world.
struct Roaming {
    using LeadsBetween = std::function<bool(const glm::dvec3& from, const glm::dvec3& to)>;

    std::function<Result<void>(const glm::dvec3& point)> standAt;
    LeadsBetween leadsBetween;
};

/// Each is tried from the last that the spawn did reach, since a drop on the way can cut it off from the
/// next.
std::vector<int> waypointsOutOfReach(const Roaming::LeadsBetween& leadsBetween, const Spawn& spawn,
                                     const Route& route, const Level& level);

/// The spawns and waypoints that are cut off. Gives nothing if `roamingOf` does, for being cancelled.
std::optional<std::vector<AuditReport::Stranded>>
findStranded(const Level& level, const ProjectSettings& settings,
             const std::function<std::optional<Roaming>(const Agent&)>& roamingOf);

} // namespace waywright
