#include "core/simulation/terrain.h"

#include "core/simulation/wayfinding.h"

namespace waywright {

Way Terrain::wayChosenTo(const Outlook& outlook, const glm::dvec3& goal) const
{
    return wayTo(outlook, goal);
}

std::vector<glm::dvec3> Terrain::groundAround(const Navigator& navigator, const glm::dvec3& point,
                                              double range) const
{
    return navigator.standingPointsIn(CellBox::spanning(cellAt(point - range), cellAt(point + range)));
}

glm::dvec3 Terrain::eyeAt(const Outlook& outlook, const glm::dvec3& point) const
{
    return point + outlook.eyeOf(outlook.self()) - outlook.actor().walker.position();
}

} // namespace waywright
