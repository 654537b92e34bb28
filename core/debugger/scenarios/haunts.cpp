#include "core/debugger/scenarios/haunts.h"

#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/wayfinding.h"

#include <glm/geometric.hpp>

namespace waywright {

std::optional<glm::dvec3> standingPointIn(const Zone& zone, const SenseContext& context)
{
    const Level& level = context.level();
    const bool isCircle = level.traits().placeStyle == PlaceStyle::Degrees;
    const glm::dvec3 middle = worldPointOf(level, isCircle ? glm::dvec3(zone.centre, 0)
                                                           : glm::dvec3(zone.box.min + zone.box.max) / 2.0);
    if (const auto under = context.navigator()->standingPoint(middle); under && isWithin(level, zone, *under))
        return *under;
    std::vector<glm::dvec3> points =
        isCircle ? context.rules().groundAround(*context.navigator(), middle, zone.radius)
                 : context.navigator()->standingPointsIn(zone.box);
    std::erase_if(points, [&](const glm::dvec3& point) { return !isWithin(level, zone, point); });
    if (points.empty())
        return std::nullopt;
    return std::ranges::min(points, {},
                            [&](const glm::dvec3& point) { return glm::distance(point, middle); });
}

bool isCutOff(const SenseContext& context)
{
    const Level& level = context.level();
    const auto leadsTo = [&](const std::optional<glm::dvec3>& goal) {
        return goal && context.rules().wayTo(context, *goal).request.found;
    };
    const glm::dvec3 spawn = worldPointOf(level, context.role().spawn->at);
    return !leadsTo(spawn) && std::ranges::none_of(level.zones, [&](const Zone& zone) {
        return !isWithin(level, zone, spawn) && leadsTo(standingPointIn(zone, context));
    });
}

} // namespace waywright
