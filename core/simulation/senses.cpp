#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/perception.h"
#include "core/simulation/sense_context.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/tactical_senses.h"
#include "core/simulation/team_senses.h"

namespace waywright {
namespace {

using Arguments = std::span<const Value>;

Value positionOf(SenseContext& context, Arguments arguments)
{
    const EntityId entity = arguments[0].entity();
    return Value::ofPosition(
        context.state().actors[entity == nobody ? context.self() : entity].walker.footing());
}

/// A region that gives walking orders asks about its own; one that gives none, about the NPC's.
bool asksOfOwnOrder(const SenseContext& context)
{
    const int giver = context.actor().order.state;
    if (context.asker() == Program::global || giver <= Program::global)
        return true;
    const Program& program = *context.role().program;
    const int region = program.regions[program.states[context.asker()].region];
    if (!program.areApart(region, giver))
        return true;
    const int first = program.states[region].enter.begin;
    return std::ranges::none_of(
        std::span(program.actions)
            .subspan(first, program.states[program.states[region].end - 1].exit.end - first),
        [](const CompiledAction& each) { return walks(legsOf(each.action)); });
}

Value hasArrived(SenseContext& context, Arguments /*arguments*/)
{
    return Value::ofBoolean(context.actor().hasArrived() && !context.actor().order.hasFartherToGo &&
                            asksOfOwnOrder(context));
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

Value facingOf(SenseContext& context, Arguments arguments)
{
    const EntityId entity = arguments[0].entity();
    const Walker& walker = context.state().actors[entity == nobody ? context.self() : entity].walker;
    return Value::ofPosition(context.asDirection(walker.position(), walker.facing()));
}

Value hasWaited(SenseContext& context, Arguments /*arguments*/)
{
    const Actor& actor = context.actor();
    if (actor.order.hasWaited || actor.regionsThatWaited.empty())
        return Value::ofBoolean(actor.order.hasWaited);
    // A region's wait counts for the states in it and round it.
    const Program& program = *context.role().program;
    return Value::ofBoolean(std::ranges::any_of(program.regions, [&](int region) {
        return !program.areApart(region, context.asker()) &&
               std::ranges::count(actor.regionsThatWaited, context.regionOf(region)) > 0;
    }));
}

Value randomNumber(SenseContext& context, Arguments arguments)
{
    const double low = arguments[0].number();
    return Value::ofNumber(low + context.dice().unit() * (arguments[1].number() - low));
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

Value hasPathFailed(SenseContext& context, Arguments /*arguments*/)
{
    return Value::ofBoolean(context.actor().hasNoPath() && asksOfOwnOrder(context));
}

ParameterSpec perceived(const std::string& name, double usual, const std::string& unit,
                        const std::string& key)
{
    return {.name = name, .fallback = formatNumber(usual), .unit = unit, .perceptionKey = key};
}

std::vector<StandardSense> ownSenses(const ParameterSpec& range, const ParameterSpec& view)
{
    using enum ParameterSpec::Kind;
    return {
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
           perceived("rise", 0.5, "s", "rise"),
           perceived("decay", 4, "s", "decay")},
          SenseSpec::Steady,
          0},
         awarenessOf},
        {{"can_hear",
          "Whether an entity is walking within range. A wall halves the range, and sneaking quarters it.",
          Type::Boolean,
          {{"target", Entity}, perceived("range", usualHearingRange, "units", "hearing")}},
         canHear},
        {{"last_known_position",
          "Where it last saw or heard an entity; before that, where this NPC is.",
          Type::Position,
          {{"target", Entity}}},
         lastKnownPosition},
        {{"in_zone",
          "Whether this NPC, or another target, is inside a zone of the level.",
          Type::Boolean,
          {{"zone", Text}, {"target", Place, "", "self"}}},
         isInZone},
        {{"waited", "Whether this state's 'wait' is over.", Type::Boolean, {}, SenseSpec::Fleeting},
         hasWaited},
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
         hasPathFailed},
        {{"chance",
          "True with the given probability, each time that it is asked. The run's seed decides.",
          Type::Boolean,
          {{"probability"}},
          SenseSpec::Random},
         [](SenseContext& context, Arguments arguments) {
             return Value::ofBoolean(context.dice().unit() < arguments[0].number());
         }},
        {{"is_open", "Whether a door is open.", Type::Boolean, {{"door", Text}}}, isDoorOpen},
        {{"random",
          "A number from low up to high, drawn anew each time that it is asked. The run's seed decides.",
          Type::Number,
          {{"low", Number, "", "0"}, {"high", Number, "", "1"}},
          SenseSpec::Random},
         randomNumber},
        {{"facing",
          "The way that this NPC, or another entity, faces, with a length of 1.",
          Type::Position,
          {{"target", Entity, "", "self"}},
          SenseSpec::Fleeting},
         facingOf,
         true},
    };
}

} // namespace

const std::vector<StandardSense>& standardSenses()
{
    static const std::vector<StandardSense> senses = [] {
        const ParameterSpec range = perceived("range", usualSightRange, "units", "range");
        const ParameterSpec view = perceived("field_of_view", 360, "degrees", "field_of_view");
        std::vector<StandardSense> all = ownSenses(range, view);
        std::ranges::move(teamSenses(range, view), std::back_inserter(all));
        for (StandardSense& sense : all) {
            // Those that take a key of `perception` look or listen.
            if (std::ranges::any_of(sense.spec.parameters,
                                    [](const ParameterSpec& each) { return !each.perceptionKey.empty(); }))
                sense.spec.effort = SenseSpec::Effort::Rays;
        }
        std::ranges::move(tacticalSenses(), std::back_inserter(all));
        return all;
    }();
    return senses;
}

} // namespace waywright
