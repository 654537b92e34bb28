#include "core/simulation/perception.h"

#include "core/geometry/trigonometry.h"
#include "core/level/places.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

bool isInView(const SenseContext& context, const Value& place, double range, double degrees)
{
    if ((place.type == Type::Entity && context.healthOf(place.entity()) <= 0) ||
        !(context.distanceTo(place) <= range))
        return false;
    return faces(context.actor().walker, *context.placeOf(place), degrees);
}

/// The share of an entity's head, chest and legs that the actor has a clear line to.
double exposureOf(const SenseContext& context, EntityId entity)
{
    constexpr std::array shares{eyeShare, 0.55, 0.2};
    const Walker& seen = context.state().actors[entity].walker;
    const auto isClear = [&](double share) {
        return context.isClear(context.eyeOf(context.self()),
                               seen.position() + seen.up() * (share * context.heightOf(entity)));
    };
    return static_cast<double>(std::ranges::count_if(shares, isClear)) / shares.size();
}

void markInSight(Sighting& sighting, const WorldState& state)
{
    markSeen(sighting, state);
    sighting.seenAt = state.tick;
}

} // namespace

bool faces(const Walker& viewer, const glm::dvec3& point, double degrees)
{
    const glm::dvec3 toward = viewer.alongGround(point - viewer.position());
    return degrees >= 360 ||
           glm::dot(viewer.facing(), toward) >= glm::length(toward) * cosineOf(glm::radians(degrees / 2));
}

bool sees(const SenseContext& context, const Value& place, double range, double degrees)
{
    if (!isInView(context, place, range, degrees) || !context.hasLineTo(place))
        return false;
    if (place.type == Type::Entity)
        markInSight(sightingOf(context.sightings(), place.entity()), context.state());
    return true;
}

bool isMuffled(const SenseContext& context, const Value& source, EntityId listener)
{
    return !context.isClear(context.eyeOf(listener), *context.lookoutOf(source), &Prop::blocksSound);
}

bool reaches(const SenseContext& context, const Value& source, EntityId listener, double range)
{
    if (!context.state().isPresent(listener))
        return false;
    const double distance = distanceBetween(context.level(), *context.placeOf(source),
                                            context.state().actors[listener].walker.position());
    return distance <= range / 2 || (distance <= range && !isMuffled(context, source, listener));
}

bool hears(const SenseContext& context, EntityId entity, double range)
{
    if (entity == nobody)
        return false;
    const Actor& source = context.state().actors[entity];
    if (!source.isPresent || !source.isWalkingAt(context.state().tick) ||
        !reaches(context, Value::ofEntity(entity), context.self(), carryOfSteps(source, range)))
        return false;
    markSeen(sightingOf(context.sightings(), entity), context.state());
    return true;
}

Sighting& sightingOf(std::vector<Sighting>& sightings, EntityId entity)
{
    const auto known = std::ranges::find(sightings, entity, &Sighting::entity);
    return known != sightings.end() ? *known : sightings.emplace_back(Sighting{entity});
}

void markSeen(Sighting& sighting, const WorldState& state)
{
    sighting.position = state.actors[sighting.entity].walker.footing();
    sighting.knownAt = state.tick;
}

void updateAwareness(const SenseContext& context, Sighting& sighting, int ticks)
{
    const double tick = ticks / context.loaded().tickRate;
    const auto [range, degrees, riseSeconds, decaySeconds] = sighting.meter;
    if (!(range > 0))
        return;
    const Value target = Value::ofEntity(sighting.entity);
    const double exposure =
        isInView(context, target, range, degrees) ? exposureOf(context, sighting.entity) : 0;
    if (exposure > 0) {
        sighting.awareness +=
            exposure * (1 - context.distanceTo(target) / range) * tick / std::fmax(riseSeconds, tick);
        markInSight(sighting, context.state());
    } else {
        sighting.awareness -= tick / std::fmax(decaySeconds, tick);
    }
    sighting.awareness = std::clamp(sighting.awareness, 0.0, 1.0);
}

} // namespace waywright
