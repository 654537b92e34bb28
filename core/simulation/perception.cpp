#include "core/simulation/perception.h"

#include "core/geometry/heading.h"
#include "core/voxel/ray_cast.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

bool isInView(const Turn& turn, const Value& place, double range, double degrees)
{
    if ((place.type == Type::Entity && turn.healthOf(place.entity()) <= 0) ||
        !(turn.distanceTo(place) <= range))
        return false;
    const Walker& viewer = turn.actor().walker;
    const glm::dvec3 toward = flattened(*turn.placeOf(place) - viewer.position());
    return degrees >= 360 ||
           glm::dot(viewer.facing(), toward) >= glm::length(toward) * std::cos(glm::radians(degrees / 2));
}

/// The share of an entity's head, chest and legs that the actor has a clear line to.
double exposureOf(const Turn& turn, EntityId entity)
{
    constexpr std::array shares{0.85, 0.55, 0.2};
    const glm::dvec3 feet = turn.state().actors[entity].walker.position();
    const auto isClear = [&](double share) {
        return isLineClear(turn.world().level->voxels, turn.eyeOf(turn.self()),
                           feet + glm::dvec3(0, share * turn.world().roles[entity].agent.height, 0));
    };
    return static_cast<double>(std::ranges::count_if(shares, isClear)) / shares.size();
}

} // namespace

bool sees(const Turn& turn, const Value& place, double range, double degrees)
{
    if (!isInView(turn, place, range, degrees) || !turn.hasLineOfSightTo(place))
        return false;
    if (place.type == Type::Entity)
        sightingOf(turn.actor(), place.entity()).position =
            turn.state().actors[place.entity()].walker.footing();
    return true;
}

bool reaches(const Turn& turn, const Value& source, EntityId listener, double range)
{
    const double distance =
        glm::distance(*turn.placeOf(source), turn.state().actors[listener].walker.position());
    return distance <= range / 2 ||
           (distance <= range &&
            isLineClear(turn.world().level->voxels, turn.eyeOf(listener), turn.eyeOf(source.entity())));
}

Sighting& sightingOf(Actor& viewer, EntityId entity)
{
    const auto known = std::ranges::find(viewer.sightings, entity, &Sighting::entity);
    return known != viewer.sightings.end() ? *known : viewer.sightings.emplace_back(Sighting{entity});
}

void updateAwareness(const Turn& turn)
{
    const double tick = 1 / turn.world().tickRate;
    for (Sighting& sighting : turn.actor().sightings) {
        const auto [range, degrees, riseSeconds, decaySeconds] = sighting.meter;
        if (!(range > 0))
            continue;
        const Value target = Value::ofEntity(sighting.entity);
        const double exposure =
            isInView(turn, target, range, degrees) ? exposureOf(turn, sighting.entity) : 0;
        if (exposure > 0) {
            sighting.awareness +=
                exposure * (1 - turn.distanceTo(target) / range) * tick / std::fmax(riseSeconds, tick);
            sighting.position = turn.state().actors[sighting.entity].walker.footing();
        } else {
            sighting.awareness -= tick / std::fmax(decaySeconds, tick);
        }
        sighting.awareness = std::clamp(sighting.awareness, 0.0, 1.0);
    }
}

} // namespace waywright
