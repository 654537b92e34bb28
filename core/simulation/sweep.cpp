#include "core/simulation/sweep.h"

#include "core/level/ground.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>

namespace waywright {

Aabb Sweep::boundsOn(const Ground& ground) const
{
    assert(!m_corners.empty());
    glm::dvec3 last = ground.amongZones(m_corners.front().point);
    Aabb bounds{last, last};
    // On curved ground a stretch bulges out of the box of its ends, by less than its length.
    double longest = 0;
    for (const Corner& corner : m_corners) {
        const glm::dvec3 point = ground.amongZones(corner.point);
        bounds = bounds.united({point, point});
        longest = std::max(longest, corner.isTeleport ? 0 : glm::distance(last, point));
        last = point;
    }
    constexpr double touching = 1e-6;
    return bounds.grown(longest + touching);
}

bool Sweep::enters(const Zone& zone, const Ground& ground) const
{
    return std::ranges::adjacent_find(m_corners, [&](const Corner& from, const Corner& to) {
               return !ground.isWithin(zone, from.point) &&
                      (ground.isWithin(zone, to.point) ||
                       (!to.isTeleport && ground.passesThrough(zone, from.point, to.point)));
           }) != m_corners.end();
}

} // namespace waywright
