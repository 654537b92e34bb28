#include "core/debugger/evidence.h"

#include "core/base/text.h"
#include "core/debugger/query_verdicts.h"
#include "core/debugger/waiting.h"
#include "core/level/places.h"
#include "core/simulation/cover.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/perception.h"
#include "core/simulation/picking.h"
#include "core/simulation/query_run.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

using SenseArguments = std::span<const Value>;

std::string nameOfPlace(const Value& place, const SenseContext& context)
{
    return place.type == Type::Entity ? context.loaded().nameOf(place.entity()) : "the place";
}

std::string nameOfGamesBlock(const Block& block)
{
    return block.nameInGame.value_or("").empty() ? "something in the game" : *block.nameInGame;
}

std::string nameOfBlock(const Block& block, const Ray& ray, const SenseContext& context)
{
    return block.nameInGame ? nameOfGamesBlock(block) : context.rules().nameOf(block, ray, context);
}

SightLine traceLine(const SenseContext& context, const glm::dvec3& to, Blocks blocks = &Prop::blocksSight)
{
    SightLine line{context.eyeOf(context.self()), to};
    const Ray ray{line.from, to - line.from};
    if (const auto hit = context.firstBlock(ray, blocks)) {
        line.prop = hit->prop != nullptr ? hit->prop->name : hit->nameInGame ? nameOfGamesBlock(*hit) : "";
        line.blocker = hit->cell;
        line.blockedAt = ray.at(hit->distance);
    }
    return line;
}

Evidence ofSight(SenseArguments arguments, const SenseContext& context)
{
    constexpr double marginOfWall = 0.5;
    const auto lookout = context.lookoutOf(arguments[0]);
    if (!lookout)
        return {"there is nobody to see", 100};
    const std::string target = nameOfPlace(arguments[0], context);
    if (arguments[0].type == Type::Entity && context.healthOf(arguments[0].entity()) <= 0)
        return {target + " has fallen", 100};

    const Walker& viewer = context.actor().walker;
    const double range = arguments[1].number();
    const double degrees = arguments[2].number();
    const double distance = context.distanceTo(arguments[0]);
    const auto headingToward = [&](const glm::dvec3& direction) {
        return headingAt(context.level(), viewer.position(), direction);
    };
    // A field of view that opens upward is judged from feet to feet.
    const bool opensUpward = context.level().traits().hasGaits;
    const glm::dvec3 aim = opensUpward ? *context.placeOf(arguments[0]) : *lookout;
    const glm::dvec3 toward = aim - viewer.position();
    const double aside =
        std::abs(opensUpward ? glm::degrees(std::atan2(toward.y, toward.x * viewer.facing().x))
                             : std::remainder(headingToward(toward) - headingToward(viewer.facing()), 360));
    Evidence evidence{.margin = 0, .line = traceLine(context, *lookout)};
    std::vector<std::string> reasons;
    if (!(distance <= range)) {
        reasons.push_back(fmt::format("{} was {} away, beyond the range of {}", target,
                                      formatRounded(distance), formatRounded(range)));
        evidence.margin += (distance - range) / std::fmax(range, 1);
    }
    if (!faces(viewer, aim, degrees)) {
        reasons.push_back(
            fmt::format("{} was {}° {}, and the view reaches {}°", target, formatRounded(aside, 1),
                        opensUpward ? "from straight ahead" : "to the side", formatRounded(degrees / 2, 1)));
        evidence.margin += (aside - degrees / 2) / 180;
    }
    const Ray ray{evidence.line->from, *lookout - evidence.line->from};
    if (const auto block = context.firstBlock(ray, &Prop::blocksSight)) {
        reasons.push_back("blocked by " + nameOfBlock(*block, ray, context));
        evidence.margin += marginOfWall + distance / std::fmax(range, 1) / 100;
    }
    evidence.line->isSensed = reasons.empty();
    evidence.reason = reasons.empty()
                          ? fmt::format("{} was {} away, in plain view", target, formatRounded(distance))
                          : joined(reasons, ", and ");
    if (reasons.empty())
        evidence.margin = (range - distance) / std::fmax(range, 1);
    return evidence;
}

Evidence ofHearing(SenseArguments arguments, const SenseContext& context)
{
    if (arguments[0].entity() == nobody)
        return {"there is nobody to hear", 100};
    const Actor& source = context.state().actors[arguments[0].entity()];
    const SightLine line = traceLine(context, context.eyeOf(arguments[0].entity()), &Prop::blocksSound);
    const double distance = context.distanceTo(arguments[0]);
    const double carry = carryOfSteps(source, arguments[1].number()) * (line.blocker ? 0.5 : 1);
    const double beyond = (distance - carry) / std::fmax(carry, 1);
    const std::string target = nameOfPlace(arguments[0], context);
    if (!source.isWalkingAt(context.state().tick))
        return {target + " was not walking", std::fmax(beyond, 0) + 0.5};
    Evidence evidence{fmt::format("{} was {} away, and its steps carried {}{}{}", target,
                                  formatRounded(distance), formatRounded(carry),
                                  source.control.sneaks ? " as it sneaked" : "",
                                  line.blocker ? " through a wall" : ""),
                      std::abs(beyond)};
    if (beyond <= 0)
        evidence.line = SightLine{line.from, line.to, true};
    return evidence;
}

Evidence ofZone(SenseArguments arguments, const SenseContext& context)
{
    const auto zone = context.loaded().zones.find(arguments[0].symbol());
    const auto place = context.placeOf(arguments[1]);
    if (zone == context.loaded().zones.end() || !place)
        return {place ? "this level has no such zone" : "there is nobody to look for", 100};
    if (isWithin(context.level(), *zone->second, *place))
        return {};
    const double gap = distanceOutside(context.level(), *zone->second, *place);
    return {fmt::format("{} was {} outside it", nameOfPlace(arguments[1], context), formatRounded(gap)),
            gap / 10};
}

Evidence ofWalking(SenseArguments /*arguments*/, const SenseContext& context)
{
    const Actor& actor = context.actor();
    const std::string goal = describePoint(context.level(), actor.order.goal);
    if (actor.hasNoPath() && !actor.order.blockers.empty())
        return {fmt::format("it had no path to {}: {} was in the way, and would not move", goal,
                            context.loaded().nameOf(actor.order.blockers.back().id)),
                1};
    if (actor.crowd.post && actor.walker.status() == Walker::Status::Arrived)
        return {"it had made way for someone, and was not yet back at " + goal, 0.1};
    if (actor.order.aim == MoveOrder::Aim::Short && !actor.order.plannedGoal)
        return {"it had nowhere to go", 1};
    if (actor.order.aim == MoveOrder::Aim::Short)
        return {fmt::format("it had no path to {}, and {} as near as it could", goal,
                            actor.walker.status() == Walker::Status::Walking ? "was going" : "had gone"),
                1};
    switch (actor.walker.status()) {
    case Walker::Status::Idle: return {"it was not on its way anywhere", 100};
    case Walker::Status::Failed:
        return {actor.order.plannedGoal ? "it had no path to " + goal : "it had nowhere to go", 100};
    case Walker::Status::Arrived:
        return {actor.order.hasFartherToGo ? "it had reached " + goal + ", with more to do" : "", 0.05};
    case Walker::Status::Walking: break;
    }
    const double left = distanceBetween(context.level(), actor.walker.position(), actor.order.goal);
    const EntityId awaited = awaitedBy(actor);
    return {fmt::format("it was still {} from its goal at {}{}", formatRounded(left), goal,
                        awaited != nobody ? ", and waiting for " + context.loaded().nameOf(awaited) : ""),
            0.1 + left / 10};
}

Evidence ofOccupying(SenseArguments /*arguments*/, const SenseContext& context)
{
    const std::string doing = describeOccupancy(context.loaded(), context.state(), context.self());
    return doing.empty() ? Evidence{"it had not asked for a place", 100} : Evidence{"it " + doing, 0.5};
}

Evidence ofQuery(SenseArguments arguments, const SenseContext& context)
{
    const Question question{arguments[0].symbol(), arguments[1], arguments[2].number()};
    const CompiledQuery* query = queryFor(context, question);
    if (query == nullptr)
        return {"there is no such query, or it has a mistake", 100};
    SensePreview preview = SensePreview::after(context);
    const Pick pick = pickFor(preview, question, false);
    if (pick.askedAt < context.state().tick)
        return {fmt::format("its answer of tick {} still stood", pick.askedAt - context.loaded().firstTick),
                0.5};
    SensePreview again = SensePreview::after(context);
    std::string summary = summaryOf(QueryRun(again, *query, question).run(), context.loaded());
    summary.front() = static_cast<char>(std::tolower(summary.front()));
    return {summary, 0.5};
}

Evidence ofVisibility(SenseArguments arguments, const SenseContext& context)
{
    const auto seen = eyeAtPlace(context, arguments[0], arguments[2].boolean());
    const auto eye = eyeAtPlace(context, arguments[1]);
    if (!seen || !eye)
        return {"one of the two is nobody", 100};
    const Ray ray{*eye, *seen - *eye};
    const auto block = context.firstBlock(ray, &Prop::blocksSight);
    return {block ? "blocked by " + nameOfBlock(*block, ray, context) : "nothing was between", 0.5};
}

Evidence ofChance(SenseArguments arguments, const SenseContext& context)
{
    const double drawn = Random(context.dice()).unit();
    return {fmt::format("it drew {}, and needs less than {}", formatRounded(drawn, 4),
                        formatRounded(arguments[0].number(), 4)),
            std::abs(drawn - arguments[0].number())};
}

} // namespace

Evidence evidenceFor(int sense, std::span<const Value> arguments, const SenseContext& context)
{
    static const std::map<std::string_view, Evidence (*)(SenseArguments, const SenseContext&)> explainers{
        {"can_see", ofSight},  {"awareness", ofSight},        {"can_hear", ofHearing},
        {"in_zone", ofZone},   {"arrived", ofWalking},        {"path_failed", ofWalking},
        {"chance", ofChance},  {"is_occupying", ofOccupying}, {"best", ofQuery},
        {"has_best", ofQuery}, {"best_actor", ofQuery},       {"visible_from", ofVisibility}};
    if (sense >= std::ssize(standardSenses()))
        return {"the game's own sense always gives this here"};
    const auto explainer = explainers.find(standardSenses()[sense].spec.name);
    return explainer == explainers.end() ? Evidence() : explainer->second(arguments, context);
}

} // namespace waywright
