#include "core/simulation/perception.h"

#include "core/level/places.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

bool isInView(const Outlook& outlook, const Value& place, double range, double degrees)
{
    if ((place.type == Type::Entity && outlook.healthOf(place.entity()) <= 0) ||
        !(outlook.distanceTo(place) <= range))
        return false;
    return faces(outlook.actor().walker, *outlook.placeOf(place), degrees);
}

/// The share of an entity's head, chest and legs that the actor has a clear line to.
double exposureOf(const Outlook& outlook, EntityId entity)
{
    constexpr std::array shares{eyeShare, 0.55, 0.2};
    const Walker& seen = outlook.state().actors[entity].walker;
    const auto isClear = [&](double share) {
        return outlook.isClear(outlook.eyeOf(outlook.self()),
                               seen.position() + seen.up() * (share * outlook.heightOf(entity)));
    };
    return static_cast<double>(std::ranges::count_if(shares, isClear)) / shares.size();
}

} // namespace

bool faces(const Walker& viewer, const glm::dvec3& point, double degrees)
{
    const glm::dvec3 toward = viewer.alongGround(point - viewer.position());
    return degrees >= 360 ||
           glm::dot(viewer.facing(), toward) >= glm::length(toward) * std::cos(glm::radians(degrees / 2));
}

bool sees(const Outlook& outlook, const Value& place, double range, double degrees)
{
    if (!isInView(outlook, place, range, degrees) || !outlook.hasLineTo(place))
        return false;
    if (place.type == Type::Entity)
        sightingOf(outlook.sightings(), place.entity()).position =
            outlook.state().actors[place.entity()].walker.footing();
    return true;
}

bool reaches(const Outlook& outlook, const Value& source, EntityId listener, double range)
{
    const double distance = distanceBetween(outlook.level(), *outlook.placeOf(source),
                                            outlook.state().actors[listener].walker.position());
    return distance <= range / 2 ||
           (distance <= range &&
            outlook.isClear(outlook.eyeOf(listener), *outlook.lookoutOf(source), &Prop::blocksSound));
}

bool hears(const Outlook& outlook, EntityId entity, double range)
{
    if (entity == nobody)
        return false;
    const Actor& source = outlook.state().actors[entity];
    if (source.walker.status() != Walker::Status::Walking ||
        !reaches(outlook, Value::ofEntity(entity), outlook.self(), carryOfSteps(source, range)))
        return false;
    sightingOf(outlook.sightings(), entity).position = source.walker.footing();
    return true;
}

Sighting& sightingOf(std::vector<Sighting>& sightings, EntityId entity)
{
    const auto known = std::ranges::find(sightings, entity, &Sighting::entity);
    return known != sightings.end() ? *known : sightings.emplace_back(Sighting{entity});
}

void updateAwareness(const Outlook& outlook, Sighting& sighting)
{
    const double tick = 1 / outlook.world().tickRate;
    const auto [range, degrees, riseSeconds, decaySeconds] = sighting.meter;
    if (!(range > 0))
        return;
    const Value target = Value::ofEntity(sighting.entity);
    const double exposure =
        isInView(outlook, target, range, degrees) ? exposureOf(outlook, sighting.entity) : 0;
    if (exposure > 0) {
        sighting.awareness +=
            exposure * (1 - outlook.distanceTo(target) / range) * tick / std::fmax(riseSeconds, tick);
        sighting.position = outlook.state().actors[sighting.entity].walker.footing();
    } else {
        sighting.awareness -= tick / std::fmax(decaySeconds, tick);
    }
    sighting.awareness = std::clamp(sighting.awareness, 0.0, 1.0);
}

} // namespace waywright
