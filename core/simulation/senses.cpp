#include "core/geometry/heading.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/turn.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

using Arguments = std::span<const Value>;

bool isInFieldOfView(const Walker& viewer, const glm::dvec3& point, double degrees)
{
    const glm::dvec3 toward = flattened(point - viewer.position());
    return degrees >= 360 ||
           glm::dot(viewer.facing(), toward) >= glm::length(toward) * std::cos(glm::radians(degrees / 2));
}

Value canSee(Turn& turn, Arguments arguments)
{
    const Value& target = arguments[0];
    const bool isEntity = target.type == Type::Entity;
    const bool sees = (!isEntity || turn.healthOf(target.entity()) > 0) &&
                      turn.distanceTo(target) <= arguments[1].number() &&
                      isInFieldOfView(turn.actor().walker, *turn.placeOf(target), arguments[2].number()) &&
                      turn.hasLineOfSightTo(target);
    if (sees && isEntity) {
        auto& sightings = turn.actor().sightings;
        const auto known = std::ranges::find(sightings, target.entity(), &Sighting::entity);
        (known == sightings.end() ? sightings.emplace_back() : *known) = {
            target.entity(), turn.state().actors[target.entity()].walker.footing()};
    }
    return Value::ofBoolean(sees);
}

Value lastSeen(Turn& turn, Arguments arguments)
{
    const auto& sightings = turn.actor().sightings;
    const auto known = std::ranges::find(sightings, arguments[0].entity(), &Sighting::entity);
    return Value::ofPosition(known == sightings.end() ? turn.actor().walker.footing() : known->position);
}

Value positionOf(Turn& turn, Arguments arguments)
{
    const EntityId entity = arguments[0].entity();
    return Value::ofPosition(turn.state().actors[entity == nobody ? turn.self() : entity].walker.footing());
}

Value hasArrived(Turn& turn, Arguments /*arguments*/)
{
    return Value::ofBoolean(turn.actor().walker.status() == Walker::Status::Arrived &&
                            !turn.actor().order.hasFartherToGo);
}

} // namespace

const std::vector<StandardSense>& standardSenses()
{
    using enum ParameterSpec::Kind;
    static const std::vector<StandardSense> senses{
        {{"player", "The player, or none if the level has no player.", Type::Entity},
         [](Turn& turn, Arguments) { return Value::ofEntity(turn.world().player); }},
        {{"self", "This NPC.", Type::Entity},
         [](Turn& turn, Arguments) { return Value::ofEntity(turn.self()); }},
        {{"distance",
          "The straight distance to a place; to none it is infinite.",
          Type::Number,
          {{"target", Place}}},
         [](Turn& turn, Arguments arguments) { return Value::ofNumber(turn.distanceTo(arguments[0])); }},
        {{"can_see",
          "Whether a place is in range and in the field of view, with no voxel between. The fallen are not "
          "seen.",
          Type::Boolean,
          {{"target", Place},
           {"range", Number, "", "20", "voxels"},
           {"field_of_view", Number, "", "360", "degrees"}}},
         canSee},
        {{"last_seen",
          "Where can_see last saw an entity; before that, where this NPC is.",
          Type::Position,
          {{"target", Entity}}},
         lastSeen},
        {{"position_of", "Where an entity stands.", Type::Position, {{"target", Entity}}}, positionOf},
        {{"health_of", "An entity's health.", Type::Number, {{"target", Entity}}},
         [](Turn& turn, Arguments arguments) {
             return Value::ofNumber(turn.healthOf(arguments[0].entity()));
         }},
        {{"arrived", "Whether it has reached where it was sent, or the end of a route walked once.",
          Type::Boolean},
         hasArrived},
        {{"path_failed", "Whether there is no path to where it was sent.", Type::Boolean},
         [](Turn& turn, Arguments) {
             return Value::ofBoolean(turn.actor().walker.status() == Walker::Status::Failed);
         }},
        {{"chance",
          "True with the given probability, each time that it is asked. The run's seed decides.",
          Type::Boolean,
          {{"probability"}}},
         [](Turn& turn, Arguments arguments) {
             return Value::ofBoolean(turn.state().random.unit() < arguments[0].number());
         }},
    };
    return senses;
}

} // namespace waywright
