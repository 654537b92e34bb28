#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/perception.h"
#include "core/simulation/sense_context.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/team_index.h"

namespace waywright {
namespace {

using Arguments = std::span<const Value>;

Value positionOf(SenseContext& context, Arguments arguments)
{
    const EntityId entity = arguments[0].entity();
    return Value::ofPosition(
        context.state().actors[entity == nobody ? context.self() : entity].walker.footing());
}

Value hasArrived(SenseContext& context, Arguments /*arguments*/)
{
    return Value::ofBoolean(context.actor().hasArrived() && !context.actor().order.hasFartherToGo);
}

Value awarenessOf(SenseContext& context, Arguments arguments)
{
    if (arguments[0].entity() == nobody)
        return Value::ofNumber(0);
    Sighting::Meter meter;
    std::ranges::transform(arguments.subspan(1), meter.begin(), &Value::number);
    // An NPC has one meter for an entity, and an observer has one for each call.
    for (const Sighting& sighting : context.sightings()) {
        if (sighting.entity == arguments[0].entity() && sighting.meter == meter)
            return Value::ofNumber(sighting.awareness);
    }
    Sighting& sighting = sightingOf(context.sightings(), arguments[0].entity());
    sighting.meter = meter;
    return Value::ofNumber(sighting.awareness);
}

Value canHear(SenseContext& context, Arguments arguments)
{
    return Value::ofBoolean(hears(context, arguments[0].entity(), arguments[1].number()));
}

Value lastKnownPosition(SenseContext& context, Arguments arguments)
{
    const auto& sightings = context.sightings();
    const auto known = std::ranges::find(sightings, arguments[0].entity(), &Sighting::entity);
    return Value::ofPosition(known != sightings.end() && known->position ? *known->position
                                                                         : context.actor().walker.footing());
}

Value nearestOf(SenseContext& context, Arguments arguments)
{
    std::pair nearest(HUGE_VAL, nobody);
    const auto consider = [&](EntityId other) {
        if (other != context.self() && context.healthOf(other) > 0)
            nearest = std::min(nearest, {context.distanceTo(Value::ofEntity(other)), other});
        return nearest.first;
    };
    const Symbol team = arguments[0].symbol();
    if (context.teams() != nullptr) {
        context.teams()->search(context.loaded(), context.state(), team, context.actor().walker.position(),
                                std::ref(consider));
    } else {
        for (EntityId other = 0; other < std::ssize(context.loaded().roles); ++other) {
            if (context.loaded().roles[other].team == team)
                consider(other);
        }
    }
    return Value::ofEntity(nearest.second);
}

Value isDoorOpen(SenseContext& context, Arguments arguments)
{
    const Scenery& scenery = *context.state().scenery;
    const auto door = std::ranges::find(scenery.doors, arguments[0].symbol(),
                                        [](const Prop& prop) { return symbolOf(prop.name); });
    return Value::ofBoolean(door != scenery.doors.end() && scenery.isOpen[door - scenery.doors.begin()]);
}

Value isInZone(SenseContext& context, Arguments arguments)
{
    const auto zone = context.loaded().zones.find(arguments[0].symbol());
    const auto place = context.placeOf(arguments[1]);
    return Value::ofBoolean(place && zone != context.loaded().zones.end() &&
                            isWithin(context.level(), *zone->second, *place));
}

} // namespace

const std::vector<StandardSense>& standardSenses()
{
    using enum ParameterSpec::Kind;
    static const ParameterSpec range{"range", Number, "", formatNumber(usualSightRange), "units"};
    static const ParameterSpec view{"field_of_view", Number, "", "360", "degrees"};
    static const std::vector<StandardSense> senses{
        {{"player", "The player, or none if the level has no player.", Type::Entity},
         [](SenseContext& context, Arguments) { return Value::ofEntity(context.state().player); }},
        {{"self", "This NPC.", Type::Entity},
         [](SenseContext& context, Arguments) { return Value::ofEntity(context.self()); }},
        {{"distance",
          "The straight distance to a place; to none it is infinite.",
          Type::Number,
          {{"target", Place}},
          SenseSpec::Steady,
          0},
         [](SenseContext& context, Arguments arguments) {
             return Value::ofNumber(context.distanceTo(arguments[0]));
         }},
        {{"can_see",
          "Whether a place is in range and in the field of view, with nothing between. The fallen are not "
          "seen.",
          Type::Boolean,
          {{"target", Place}, range, view}},
         [](SenseContext& context, Arguments arguments) {
             return Value::ofBoolean(
                 sees(context, arguments[0], arguments[1].number(), arguments[2].number()));
         }},
        {{"awareness",
          "A meter from 0 to 1. It fills in 'rise' seconds with the target fully exposed at arm's length, "
          "more slowly from afar or behind cover, and drains in 'decay' seconds out of sight.",
          Type::Number,
          {{"target", Entity},
           range,
           view,
           {"rise", Number, "", "0.5", "s"},
           {"decay", Number, "", "4", "s"}},
          SenseSpec::Steady,
          0},
         awarenessOf},
        {{"can_hear",
          "Whether an entity is walking within range. A wall halves the range, and sneaking quarters it.",
          Type::Boolean,
          {{"target", Entity}, {"range", Number, "", formatNumber(usualHearingRange), "units"}}},
         canHear},
        {{"last_known_position",
          "Where it last saw or heard an entity; before that, where this NPC is.",
          Type::Position,
          {{"target", Entity}}},
         lastKnownPosition},
        {{"nearest",
          "The nearest other member of a team that has not fallen, or none.",
          Type::Entity,
          {{"team", Text}}},
         nearestOf},
        {{"in_zone",
          "Whether this NPC, or another target, is inside a zone of the level.",
          Type::Boolean,
          {{"zone", Text}, {"target", Place, "", "self"}}},
         isInZone},
        {{"waited", "Whether this state's 'wait' is over.", Type::Boolean, {}, SenseSpec::Fleeting},
         [](SenseContext& context, Arguments) { return Value::ofBoolean(context.actor().order.hasWaited); }},
        {{"position_of", "Where an entity stands.", Type::Position, {{"target", Entity}}}, positionOf},
        {{"health_of", "An entity's health.", Type::Number, {{"target", Entity}}},
         [](SenseContext& context, Arguments arguments) {
             return Value::ofNumber(context.healthOf(arguments[0].entity()));
         }},
        {{"arrived",
          "Whether it has reached where it was sent, or the end of a route walked once.",
          Type::Boolean,
          {},
          SenseSpec::Fleeting},
         hasArrived},
        {{"path_failed",
          "Whether there is no path to where it was sent, or none past someone who will not move.",
          Type::Boolean,
          {},
          SenseSpec::Fleeting},
         [](SenseContext& context, Arguments) { return Value::ofBoolean(context.actor().hasNoPath()); }},
        {{"chance",
          "True with the given probability, each time that it is asked. The run's seed decides.",
          Type::Boolean,
          {{"probability"}},
          SenseSpec::Random},
         [](SenseContext& context, Arguments arguments) {
             return Value::ofBoolean(context.dice().unit() < arguments[0].number());
         }},
        {{"is_open", "Whether a door is open.", Type::Boolean, {{"door", Text}}}, isDoorOpen},
    };
    return senses;
}

} // namespace waywright
