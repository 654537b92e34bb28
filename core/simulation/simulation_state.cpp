#include "core/simulation/simulation_state.h"

namespace waywright {

std::uint64_t SimulationState::hash() const
{
    Hasher hasher;
    hasher.addInteger(tick).addInteger(static_cast<std::int64_t>(random.state()));
    for (const Actor& actor : actors) {
        actor.walker.addTo(hasher);
        if (actor.side)
            actor.side->addTo(hasher);
        const MoveOrder& order = actor.order;
        hasher.addInteger(order.state).addPoint(order.goal).addInteger(order.quarry).addNumber(order.within);
        hasher.addNumber(order.pace)
            .addPoint(order.plannedGoal.value_or(glm::dvec3(0)))
            .addInteger(order.plannedAt);
        if (actor.machine)
            actor.machine->addTo(hasher);
        hasher.addInteger(order.hasWaited ? 1 : 0);
        for (const Sighting& sighting : actor.sightings) {
            hasher.addInteger(sighting.entity)
                .addPoint(sighting.position.value_or(glm::dvec3(0)))
                .addNumber(sighting.awareness);
            for (const double number : sighting.meter)
                hasher.addNumber(number);
        }
        hasher.addNumber(actor.health)
            .addNumber(actor.nextAttackAt)
            .addInteger(actor.wasSent ? 1 : 0)
            .addInteger(order.hasFartherToGo ? 1 : 0);
        for (const double number : actor.routeMemory)
            hasher.addNumber(number);
        // Recordings store hashes, so a run with no such inputs must keep the one that it has always had.
        if (actor.sneaks || actor.steering)
            hasher.addInteger(actor.sneaks ? 1 : 0).addPoint(actor.steering.value_or(glm::dvec3(0)));
        if (const Jostle& jostle = actor.jostle; jostle != Jostle())
            hasher.addInteger(jostle.ticksWaited)
                .addInteger(jostle.isSteppingAside ? 1 : 0)
                .addInteger(jostle.standsUntil)
                .addInteger(order.givenAt);
        if (const auto& own = actor.deferred)
            hasher.addInteger(own->state)
                .addPoint(own->place.data)
                .addNumber(own->pace)
                .addNumber(own->within);
    }
    for (std::size_t i = 0; i < isDoorWantedOpen.size(); ++i)
        hasher.addInteger(isDoorWantedOpen[i] ? 1 : 0).addInteger(scenery->isOpen[i] ? 1 : 0);
    if (structureChanges > 0)
        hasher.addInteger(structureChanges);
    for (const Structure& building : waitingBuildings)
        hasher.addPoint(glm::dvec3(building.points.front(), building.facing));
    return hasher.value();
}

} // namespace waywright
