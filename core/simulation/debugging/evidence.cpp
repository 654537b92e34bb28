#include "core/simulation/debugging/evidence.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/perception.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/terrain.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

using SenseArguments = std::span<const Value>;

std::string nameOfPlace(const Value& place, const Outlook& outlook)
{
    return place.type == Type::Entity ? outlook.world().nameOf(place.entity()) : "the place";
}

SightLine traceLine(const Outlook& outlook, const glm::dvec3& to, Blocks blocks = &Prop::blocksSight)
{
    SightLine line{outlook.eyeOf(outlook.self()), to};
    const Ray ray{line.from, to - line.from};
    if (const auto hit = outlook.firstBlock(ray, blocks)) {
        line.prop = hit->prop != nullptr ? hit->prop->name : "";
        line.blocker = hit->cell;
        line.blockedAt = ray.at(hit->distance);
    }
    return line;
}

Evidence ofSight(SenseArguments arguments, const Outlook& outlook)
{
    constexpr double marginOfWall = 0.5;
    const auto lookout = outlook.lookoutOf(arguments[0]);
    if (!lookout)
        return {"there is nobody to see", 100};
    const std::string target = nameOfPlace(arguments[0], outlook);
    if (arguments[0].type == Type::Entity && outlook.healthOf(arguments[0].entity()) <= 0)
        return {target + " has fallen", 100};

    const Walker& viewer = outlook.actor().walker;
    const double range = arguments[1].number();
    const double degrees = arguments[2].number();
    const double distance = outlook.distanceTo(arguments[0]);
    const auto headingToward = [&](const glm::dvec3& direction) {
        return headingAt(outlook.level(), viewer.position(), direction);
    };
    // In a side view the field of view opens up and down, and is judged from feet to feet.
    const bool isSideView = outlook.level().isSideView;
    const glm::dvec3 aim = isSideView ? *outlook.placeOf(arguments[0]) : *lookout;
    const glm::dvec3 toward = aim - viewer.position();
    const double aside =
        std::abs(isSideView ? glm::degrees(std::atan2(toward.y, toward.x * viewer.facing().x))
                            : std::remainder(headingToward(toward) - headingToward(viewer.facing()), 360));
    Evidence evidence{.margin = 0, .line = traceLine(outlook, *lookout)};
    std::vector<std::string> reasons;
    if (!(distance <= range)) {
        reasons.push_back(fmt::format("{} was {} away, beyond the range of {}", target,
                                      formatRounded(distance), formatRounded(range)));
        evidence.margin += (distance - range) / std::fmax(range, 1);
    }
    if (!faces(viewer, aim, degrees)) {
        reasons.push_back(
            fmt::format("{} was {}° {}, and the view reaches {}°", target, formatRounded(aside, 1),
                        isSideView ? "from straight ahead" : "to the side", formatRounded(degrees / 2, 1)));
        evidence.margin += (aside - degrees / 2) / 180;
    }
    const Ray ray{evidence.line->from, *lookout - evidence.line->from};
    if (const auto block = outlook.firstBlock(ray, &Prop::blocksSight)) {
        reasons.push_back("blocked by " + outlook.terrain().nameOf(*block, ray, outlook));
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

Evidence ofHearing(SenseArguments arguments, const Outlook& outlook)
{
    if (arguments[0].entity() == nobody)
        return {"there is nobody to hear", 100};
    const Actor& source = outlook.state().actors[arguments[0].entity()];
    const SightLine line = traceLine(outlook, outlook.eyeOf(arguments[0].entity()), &Prop::blocksSound);
    const double distance = outlook.distanceTo(arguments[0]);
    const double carry = carryOfSteps(source, arguments[1].number()) * (line.blocker ? 0.5 : 1);
    const double beyond = (distance - carry) / std::fmax(carry, 1);
    const std::string target = nameOfPlace(arguments[0], outlook);
    if (source.walker.status() != Walker::Status::Walking)
        return {target + " was not walking", std::fmax(beyond, 0) + 0.5};
    Evidence evidence{fmt::format("{} was {} away, and its steps carried {}{}{}", target,
                                  formatRounded(distance), formatRounded(carry),
                                  source.sneaks ? " as it sneaked" : "",
                                  line.blocker ? " through a wall" : ""),
                      std::abs(beyond)};
    if (beyond <= 0)
        evidence.line = SightLine{line.from, line.to, true};
    return evidence;
}

Evidence ofZone(SenseArguments arguments, const Outlook& outlook)
{
    const auto zone = outlook.world().zones.find(arguments[0].symbol());
    const auto place = outlook.placeOf(arguments[1]);
    if (zone == outlook.world().zones.end() || !place)
        return {place ? "this level has no such zone" : "there is nobody to look for", 100};
    if (isWithin(outlook.level(), *zone->second, *place))
        return {};
    const double gap = distanceOutside(outlook.level(), *zone->second, *place);
    return {fmt::format("{} was {} outside it", nameOfPlace(arguments[1], outlook), formatRounded(gap)),
            gap / 10};
}

Evidence ofWalking(SenseArguments /*arguments*/, const Outlook& outlook)
{
    const Actor& actor = outlook.actor();
    const std::string goal = describePoint(outlook.level(), actor.order.goal);
    switch (actor.walker.status()) {
    case Walker::Status::Idle: return {"it was not on its way anywhere", 100};
    case Walker::Status::Failed:
        return {actor.order.plannedGoal ? "it had no path to " + goal : "it had nowhere to go", 100};
    case Walker::Status::Arrived:
        return {actor.order.hasFartherToGo ? "it had reached " + goal + ", with more to do" : "", 0.05};
    case Walker::Status::Walking: break;
    }
    const double left = distanceBetween(outlook.level(), actor.walker.position(), actor.order.goal);
    return {fmt::format("it was still {} from its goal at {}", formatRounded(left), goal), 0.1 + left / 10};
}

Evidence ofChance(SenseArguments arguments, const Outlook& outlook)
{
    const double drawn = Random(outlook.dice()).unit();
    return {fmt::format("it drew {}, and needs less than {}", formatRounded(drawn, 4),
                        formatRounded(arguments[0].number(), 4)),
            std::abs(drawn - arguments[0].number())};
}

} // namespace

Evidence evidenceFor(int sense, std::span<const Value> arguments, const Outlook& outlook)
{
    static const std::map<std::string_view, Evidence (*)(SenseArguments, const Outlook&)> explainers{
        {"can_see", ofSight},   {"awareness", ofSight},     {"can_hear", ofHearing}, {"in_zone", ofZone},
        {"arrived", ofWalking}, {"path_failed", ofWalking}, {"chance", ofChance}};
    if (sense >= std::ssize(standardSenses()))
        return {"the game's own sense always gives this here"};
    const auto explainer = explainers.find(standardSenses()[sense].spec.name);
    return explainer == explainers.end() ? Evidence() : explainer->second(arguments, outlook);
}

} // namespace waywright
