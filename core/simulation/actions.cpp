
#include "core/simulation/doors.h"
#include "core/simulation/errands.h"
#include "core/simulation/occupying.h"
#include "core/simulation/perception.h"
#include "core/simulation/route_following.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/tactical_senses.h"

#include <fmt/core.h>

namespace waywright {
namespace {

void moveTo(Turn& turn, const ActionRequest& request)
{
    turn.orderOrDefer(
        {request.state, request.arguments[0], request.arguments[1].number(), request.arguments[2].number(),
         request.arguments[3].boolean() ? IfNoPath::GoNearest : IfNoPath::Stop, request.arguments[4]});
}

void crouch(Turn& turn, const ActionRequest& request)
{
    turn.actor().tactics.crouchesIn =
        request.arguments[0].boolean() ? std::optional(request.state) : std::nullopt;
}

void walkRoute(Turn& turn, const ActionRequest& request)
{
    const Symbol name = request.arguments[0].symbol();
    const auto named = turn.loaded().routes.find(name);
    if (const Route* route = name == Symbol::Empty ? turn.role().route : nullptr;
        route || named != turn.loaded().routes.end()) {
        followRoute(turn, route != nullptr ? *route : *named->second, request.state,
                    request.arguments[1].number(), request.memory);
    } else if (turn.actor().order.state != request.state) {
        turn.report(ActionStatus::Failed, "it had no such route");
        turn.order(request.state, Value::ofEntity(nobody), 0);
        turn.note(Happening::Kind::PathFailed,
                  name == Symbol::Empty ? "has no route to follow; give its spawn one"
                                        : fmt::format("cannot follow '{}': this level has no such route",
                                                      textOf(name, turn.loaded().texts)));
    }
}

void face(Turn& turn, const ActionRequest& request)
{
    constexpr double degreesThatWillDo = 10;
    const auto point = turn.placeOf(request.arguments[0]);
    if (!point) {
        turn.report(ActionStatus::Failed, "its target is none");
        return;
    }
    turn.face(request.state, *point);
    // Where bodies have gaits, a turn takes no time.
    if (request.isStep && !turn.level().traits().hasGaits &&
        !faces(turn.actor().walker, *point, degreesThatWillDo))
        turn.report(ActionStatus::Running);
}

void attack(Turn& turn, const ActionRequest& request)
{
    face(turn, request);
    ActionReport blow = turn.strike(request.arguments[0].entity(), request.arguments[1].number(),
                                    request.arguments[2].number(), request.arguments[3].number());
    turn.report(blow.status, std::move(blow.reason));
}

void raiseEvent(Turn& turn, const ActionRequest& request)
{
    Event event = turn.eventNamed(request.arguments[0].symbol(), request.arguments[3].number());
    event.data.assign(request.data.begin(), request.data.end());
    announceToDoors(turn.state(), event.name);
    const Symbol audience = request.arguments[1].symbol();
    const bool toTeam = audience == symbolOf("team");
    const bool toNearby = audience == symbolOf("nearby");
    using enum Raising::Audience;
    turn.publish(event, {toTeam     ? Team
                         : toNearby ? Nearby
                                    : One,
                         turn.self(), request.arguments[2].number()});
    for (EntityId other = 0; other < static_cast<EntityId>(turn.loaded().roles.size()); ++other) {
        bool hears = other == turn.self();
        if (toTeam || toNearby) {
            hears =
                !hears && (toTeam ? turn.loaded().roles[other].team == turn.role().team
                                  : turn.distanceTo(Value::ofEntity(other)) <= request.arguments[2].number());
        }
        if (hears)
            turn.send(other, event);
    }
}

void logMessage(Turn& turn, const ActionRequest& request)
{
    turn.note(Happening::Kind::Logged, textOf(request.arguments[0].symbol(), turn.loaded().texts));
}

void stopWalking(Turn& turn, const ActionRequest& /*request*/)
{
    turn.cancelOrder();
}

void waitAWhile(Turn& turn, const ActionRequest& request)
{
    Actor& actor = turn.actor();
    const bool isOver = ++request.memory[0] >= turn.loaded().ticksIn(request.arguments[0].number());
    turn.report(isOver ? ActionStatus::Succeeded : ActionStatus::Running);
    const Symbol region = turn.regionOf(request.state);
    if (region == Symbol::Empty) {
        turn.cancelOrder();
        actor.order.state = request.state;
        actor.order.hasWaited = isOver;
        return;
    }
    if (actor.order.state > Program::global &&
        !turn.role().program->areApart(actor.order.state, request.state))
        turn.cancelOrder();
    std::erase(actor.regionsThatWaited, region);
    if (isOver && !request.isStep)
        actor.regionsThatWaited.push_back(region);
}

void makeNoise(Turn& turn, const ActionRequest& request)
{
    const Event noise = turn.eventNamed(symbolOf(noiseEvent));
    turn.publish(noise, {.audience = Raising::Audience::Earshot, .radius = request.arguments[0].number()});
    for (EntityId other = 0; other < std::ssize(turn.loaded().roles); ++other) {
        if (other == turn.self() ||
            !reaches(turn, Value::ofEntity(turn.self()), other, request.arguments[0].number()))
            continue;
        turn.send(other, noise);
        markSeen(sightingOf(turn.state().actors[other].sightings, turn.self()), turn.state());
    }
}

ParameterSpec paceParameter()
{
    return {"pace", ParameterSpec::Kind::Number, "Multiplies the agent's speed.", "1", "", 0, 100};
}

ParameterSpec watcherParameter()
{
    return {"unseen_by", ParameterSpec::Kind::Place, "Its way prefers ground that this one cannot see.",
            "none"};
}

std::vector<StandardAction> tacticalActions()
{
    using enum ParameterSpec::Kind;
    std::vector<ParameterSpec> ofBest = parametersOfQuestion();
    ofBest.insert(ofBest.end(), {paceParameter(), watcherParameter()});
    return {
        {{"move_to_best",
          "Walks to the winner of a query, and asks again when that no longer passes its filters. Put it "
          "under execute.",
          ofBest, 1},
         moveToBest,
         StandardAction::Walks},
        {{"occupy",
          "Claims the free place that is nearest by path, walks there, and holds it until its state is left. "
          "While none is free it waits its turn.",
          {{"tag", Tag, "Left out, any will do.", ""},
           {"place", PlaceName, "If only one will do.", ""},
           paceParameter()}},
         occupy,
         StandardAction::Goes},
        {{"crouch",
          "Halves its height until its state is left, so that low cover hides it.",
          {{"down", Boolean, "With false it stands up.", "true"}}},
         crouch},
    };
}

std::vector<StandardAction> basicActions()
{
    using enum ParameterSpec::Kind;
    using enum StandardAction::Legs;
    const ParameterSpec pace = paceParameter();
    return {
        {{"move_to",
          "Walks to a place by the cheapest path, and keeps after an entity that moves.",
          {{"target", Place, "Where to go."},
           pace,
           {"within", Number, "Stops this near, once it is in sight.", "0", "units", 0},
           {"or_nearest", Boolean, "With no path there, it goes as near as it can, and arrives.", "false"},
           watcherParameter()}},
         moveTo,
         Goes},
        {{"follow_route",
          "Walks a route from waypoint to waypoint. Put it under execute.",
          {{"route", Route, "Left out, it is the spawn's own route.", ""}, pace},
          routeMemorySize},
         walkRoute,
         Walks},
        {{"flee_from",
          "Runs away from a place. Put it under execute.",
          {{"target", Place, "What to get away from."},
           pace,
           {"distance", Number, "Stops this far away.", "20", "units", 0}},
          1},
         fleeFrom,
         Walks},
        {{"hide_from",
          "Walks to a nearby place that is out of a target's sight, and moves on if it is exposed. Put it "
          "under execute.",
          {{"target", Place, "Whose sight to leave."},
           pace,
           {"range", Number, "How far it looks for cover.", "12", "units", 0, 48}},
          1},
         hideFrom,
         Walks},
        {{"wander",
          "Strolls about the place where its state began. Put it under execute.",
          {{"radius", Number, "How far it strays, on the way too.", "8", "units", 0},
           pace,
           {"pause", Number, "How long it stands between walks.", "2", "s", 0}},
          5},
         wander,
         Walks},
        {{"investigate",
          "Walks up to a place, or as near as it can, and looks all round; then it has 'arrived'. Put it "
          "under execute.",
          {{"target", Place, "Left out, it is where the event taken last happened.", "event_position"},
           pace,
           {"look", Number, "How long it looks round.", "2", "s", 0}},
          1},
         investigate,
         Walks},
        {{"wait",
          "Stands still; after this long it has 'waited'. Put it under execute.",
          {{"seconds", Number, "How long.", "1", "s", 0}},
          1},
         waitAWhile,
         Waits},
        {{"make_noise",
          "Sends the event 'noise' to all who hear it. A wall halves how far it carries.",
          {{"radius", Number, "How far it carries.", "12", "units", 0}}},
         makeNoise},
        {{"stop", "Stops walking."}, stopWalking, Stops},
        {{"face",
          "Turns toward a place, when it is not walking or the walk is another region's.",
          {{"target", Place, "What to look at."}}},
         face},
        {{"attack",
          "Faces an entity and, if it is in reach with nothing solid between, takes from its health and "
          "sends it the event "
          "'hit'.",
          {{"target", Entity, "Whom to hit."},
           {"damage", Number, "Health taken by one hit.", "10", "health", 0},
           {"cooldown", Number, "Time until this NPC can hit again.", "1", "s", 0},
           {"range", Number, "How far it reaches.", "2.5", "units", 0}}},
         attack},
        {{"raise",
          "Raises an event, which is seen from the next tick.",
          {{"event", Event, "Its name."},
           {.name = "to",
            .kind = Choice,
            .summary = "Itself, the rest of its team, or all others within the radius.",
            .fallback = "self",
            .choices = {"self", "team", "nearby"}},
           {"radius", Number, "How far 'nearby' reaches.", "15", "units", 0},
           {"lifetime", Number, "How long it waits for a transition to take it.", "1", "s", 0}},
          0,
          true},
         raiseEvent},
        {{"log", "Writes a line in the log.", {{"message", Text, "What to write."}}}, logMessage},
    };
}

} // namespace

const std::vector<StandardAction>& standardActions()
{
    static const std::vector<StandardAction> actions = [] {
        std::vector<StandardAction> all = basicActions();
        std::ranges::move(tacticalActions(), std::back_inserter(all));
        return all;
    }();
    return actions;
}

} // namespace waywright
