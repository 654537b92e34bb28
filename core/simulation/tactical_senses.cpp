#include "core/simulation/tactical_senses.h"

#include "core/base/text.h"
#include "core/geometry/trigonometry.h"
#include "core/level/places.h"
#include "core/simulation/cover.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/occupying.h"
#include "core/simulation/picking.h"
#include "core/simulation/query_run.h"
#include "core/simulation/wayfinding.h"

namespace waywright {
namespace {

using Given = std::span<const Value>;

/// A limit of this much or more is none.
constexpr double noLimit = 1000000;

Pick pickOf(SenseContext& context, Given arguments, bool claims)
{
    return pickFor(context, {arguments[0].symbol(), arguments[1], arguments[2].number()}, claims);
}

Value bestPoint(SenseContext& context, Given arguments)
{
    return Value::ofPosition(
        pickOf(context, arguments, true).point.value_or(context.actor().walker.footing()));
}

Value hasBest(SenseContext& context, Given arguments)
{
    return Value::ofBoolean(pickOf(context, arguments, false).point.has_value());
}

Value bestActor(SenseContext& context, Given arguments)
{
    return Value::ofEntity(pickOf(context, arguments, true).entity);
}

/// Where an entity stands, or the position itself.
std::optional<glm::dvec3> standpointOf(const SenseContext& context, const Value& place)
{
    const auto point = place.type == Type::Entity && place.entity() != nobody
                           ? context.state().actors[place.entity()].walker.footing()
                           : context.placeOf(place);
    return point && std::isfinite(glm::length(*point)) ? point : std::nullopt;
}

Value isVisibleFrom(SenseContext& context, Given arguments)
{
    const auto seen = eyeAtPlace(context, arguments[0], arguments[2].boolean());
    const auto eye = eyeAtPlace(context, arguments[1]);
    return Value::ofBoolean(seen && eye && context.isClear(*eye, *seen));
}

Value costOfPath(SenseContext& context, Given arguments)
{
    const auto goal = standpointOf(context, arguments[0]);
    const double limit = arguments[2].number() < noLimit ? arguments[2].number() : HUGE_VAL;
    if (!goal)
        return Value::ofNumber(HUGE_VAL);
    if (const auto shared = context.query() != nullptr
                                ? context.query()->sharedCostTo(*goal, arguments[1], limit)
                                : std::nullopt)
        return Value::ofNumber(*shared);
    const PathResult path = findCheapestFor(context, *goal, arguments[1]);
    context.charge(path.expanded);
    return Value::ofNumber(path.found && path.cost <= limit ? path.cost : HUGE_VAL);
}

Value distanceApart(SenseContext& context, Given arguments)
{
    const auto one = context.placeOf(arguments[0]);
    const auto other = context.placeOf(arguments[1]);
    return Value::ofNumber(one && other ? distanceBetween(context.level(), *one, *other) : HUGE_VAL);
}

Value angleAtCorner(SenseContext& context, Given arguments)
{
    const auto corner = context.placeOf(arguments[0]);
    const auto one = context.placeOf(arguments[1]);
    const auto other = context.placeOf(arguments[2]);
    if (!corner || !one || !other)
        return Value::ofNumber(0);
    return Value::ofNumber(
        glm::degrees(arcTangentOf(glm::length(glm::cross(*one - *corner, *other - *corner)),
                                  glm::dot(*one - *corner, *other - *corner) + 0.0)));
}

Value staysWithin(SenseContext& context, Given arguments)
{
    const auto goal = standpointOf(context, arguments[0]);
    const auto home = context.placeOf(arguments[1]);
    const auto isNear = [&](const glm::dvec3& point) {
        return distanceBetween(context.level(), *home, point) <= arguments[2].number();
    };
    if (!goal || !home || !isNear(*goal))
        return Value::ofBoolean(false);
    const Way way = context.rules().wayTo(context, *goal);
    context.charge(way.work);
    // One who has been led away takes any way back.
    if (!way.request.found || !isNear(way.request.from))
        return Value::ofBoolean(way.request.found);
    if (!std::ranges::all_of(way.points, isNear))
        return Value::ofBoolean(false);
    const PathResult back =
        findPathAsAgent(*context.navigator(), context.role().agent, way.request.to, way.request.from);
    return Value::ofBoolean(back.found && std::ranges::all_of(back.points, isNear));
}

std::optional<Cover> coverOf(const SenseContext& context, Given arguments)
{
    const auto point = standpointOf(context, arguments[0]);
    return point ? coverAt(context, *point, arguments[1]) : std::nullopt;
}

Value heightOfCover(SenseContext& context, Given arguments)
{
    const auto cover = coverOf(context, arguments);
    return Value::ofNumber(!cover ? 0 : cover->isHigh ? 2 : 1);
}

Value peekingPoint(SenseContext& context, Given arguments)
{
    const auto cover = coverOf(context, arguments);
    return Value::ofPosition(
        cover && cover->peek
            ? *cover->peek
            : standpointOf(context, arguments[0]).value_or(context.actor().walker.footing()));
}

Value directionOfCover(SenseContext& context, Given arguments)
{
    const auto cover = coverOf(context, arguments);
    return Value::ofPosition(
        cover ? context.asDirection(*standpointOf(context, arguments[0]), cover->direction) : glm::dvec3(0));
}

Value timeSinceVisit(SenseContext& context, Given arguments)
{
    const auto point = standpointOf(context, arguments[0]);
    const auto tick =
        point ? context.state().teams.lastVisitNear(context.role().team, *point, visitReach) : std::nullopt;
    return Value::ofNumber(
        tick ? static_cast<double>(context.state().tick - *tick) / context.loaded().tickRate : HUGE_VAL);
}

Value pointOfPlace(SenseContext& context, Given arguments)
{
    const int index = context.loaded().placeNamed(arguments[0].symbol());
    if (index < 0)
        return Value::ofPosition(context.actor().walker.footing());
    const LoadedPlace& place = context.loaded().places[index];
    return Value::ofPosition(context.navigator()->standingPoint(place.point) ? place.point
                                                                             : footingAt(context, place));
}

Value isOccupying(SenseContext& context, Given arguments)
{
    const std::optional<Occupancy>& held = context.actor().tactics.occupancy;
    const int index = held && held->isThere ? context.loaded().placeNamed(held->place) : -1;
    return Value::ofBoolean(index >= 0 && context.loaded().places[index].hasTag(arguments[0].symbol()));
}

Value countOfFree(SenseContext& context, Given arguments)
{
    const std::vector<PlaceUse> uses = usesOfPlaces(context.loaded(), context.state());
    double free = 0;
    for (std::size_t index = 0; index < uses.size(); ++index) {
        if (const LoadedPlace& place = context.loaded().places[index]; place.hasTag(arguments[0].symbol()))
            free += place.source.capacity - static_cast<double>(uses[index].holders.size());
    }
    return Value::ofNumber(free);
}

StandardSense taking(SenseSpec::Effort effort, StandardSense sense)
{
    sense.spec.effort = effort;
    return sense;
}

std::vector<StandardSense> sensesOfPlaces()
{
    using enum ParameterSpec::Kind;
    const ParameterSpec tag{"tag", Tag, "", ""};
    return {
        {{"place", "Where a place of the level is.", Type::Position, {{"name", PlaceName}}}, pointOfPlace},
        {{"is_occupying",
          "Whether it has reached the place that it occupies, or one with this tag.",
          Type::Boolean,
          {tag},
          SenseSpec::Fleeting},
         isOccupying},
        {{"count_free",
          "For how many more there is room in the places with this tag.",
          Type::Number,
          {tag},
          SenseSpec::Fleeting,
          0},
         countOfFree},
    };
}

} // namespace

std::vector<ParameterSpec> parametersOfQuestion()
{
    using enum ParameterSpec::Kind;
    return {{"query", Query, "The one that chooses."},
            {.name = "target",
             .kind = Place,
             .summary = "What the query calls 'target'.",
             .fallback = "player",
             .takesNamesake = true},
            {.name = "range",
             .summary = "What the query calls 'range'.",
             .fallback = formatNumber(usualQueryRange),
             .unit = "units",
             .lowest = 0,
             .takesNamesake = true}};
}

std::vector<StandardSense> tacticalSenses()
{
    using enum ParameterSpec::Kind;

    constexpr auto steady = SenseSpec::Steady;
    constexpr auto fleeting = SenseSpec::Fleeting;
    const std::vector<ParameterSpec> question = parametersOfQuestion();
    const std::vector<ParameterSpec> ofCover{{"target", Place, "", "self"}, {"against", Place, "", "none"}};
    std::vector<StandardSense> senses{
        taking(SenseSpec::Effort::Query,
               {{"best", "The winner of a query, which it claims; with none, where this NPC is.",
                 Type::Position, question, fleeting},
                bestPoint}),
        taking(SenseSpec::Effort::Query,
               {{"has_best", "Whether a query has a winner.", Type::Boolean, question, fleeting}, hasBest}),
        taking(SenseSpec::Effort::Query,
               {{"best_actor", "The winner of a query that chooses among actors, or none.", Type::Entity,
                 question, fleeting},
                bestActor}),
        taking(SenseSpec::Effort::Rays,
               {{"visible_from",
                 "Whether nothing is between a viewer's eye and an entity, or this NPC if it "
                 "stood at a position.",
                 Type::Boolean,
                 {{"target", Place}, {"viewer", Place}, {"crouching", Boolean, "", "false"}}},
                isVisibleFrom}),
        taking(SenseSpec::Effort::SharedSearch,
               {{"path_cost",
                 "What this NPC's cheapest way there costs; infinite with none, or "
                 "above the limit. Ground that 'unseen_by' can see costs more.",
                 Type::Number,
                 {{"target", Place},
                  {"unseen_by", Place, "", "none"},
                  {"limit", Number, "", formatNumber(noLimit)}},
                 steady,
                 0},
                costOfPath}),
        {{"distance_between",
          "The straight distance between two places; infinite if one is none.",
          Type::Number,
          {{"from", Place}, {"to", Place}},
          steady,
          0},
         distanceApart},
        {{"angle_at",
          "The angle between two places as seen from a third, from 0 to 180 degrees.",
          Type::Number,
          {{"corner", Place}, {"from", Place}, {"to", Place}},
          steady,
          0},
         angleAtCorner},
        taking(SenseSpec::Effort::OwnSearch,
               {{"stays_within",
                 "Whether this NPC's ways to a place and back both keep within range of home.",
                 Type::Boolean,
                 {{"target", Place}, {"home", Place}, {"range", Number, "", std::nullopt, "units"}}},
                staysWithin}),
        taking(SenseSpec::Effort::Rays,
               {{"cover_at", "0 with no cover at a place, 1 with low cover, and 2 with high.", Type::Number,
                 ofCover, steady, 0},
                heightOfCover}),
        taking(SenseSpec::Effort::Rays,
               {{"peek_from", "Where to stand to see past the cover at a place; or else that place.",
                 Type::Position, ofCover},
                peekingPoint}),
        taking(SenseSpec::Effort::Rays,
               {{"cover_direction",
                 "The way that the cover at a place guards, with a length of 1; or else 0, 0, 0.",
                 Type::Position, ofCover},
                directionOfCover,
                true}),
        {{"time_since_visit",
          "Seconds since one of its team was at a pick there; before that, it is infinite.",
          Type::Number,
          {{"target", Place}},
          fleeting,
          0},
         timeSinceVisit},
    };
    std::ranges::move(sensesOfPlaces(), std::back_inserter(senses));
    return senses;
}

} // namespace waywright
