#include "core/simulation/turn.h"

#include "core/base/text.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/voxel/ray_cast.h"

#include <glm/geometric.hpp>

namespace waywright {

Turn::Turn(const World& world, SimulationState& state, EntityId self, Happenings& happenings)
    : m_world(world), m_state(state), m_self(self), m_happenings(happenings)
{
}

void Turn::act(const ActionRequest& request)
{
    const auto declared = request.action - std::ssize(standardActions());
    if (declared < 0) {
        standardActions()[request.action].run(*this, request);
        return;
    }
    // Only the game can do it, so it is logged: once, if it runs on every tick.
    if (const double expectedAt = std::exchange(request.memory[0], now() + 1);
        expectedAt == now() && now() > 0)
        return;
    std::vector<std::string> arguments;
    for (const Value& argument : request.arguments)
        arguments.push_back(formatLiteral(m_world.literalOf(argument)));
    note(Happening::Kind::Message, m_world.declaredActions[declared] + "(" + joined(arguments, ", ") + ")");
}

Value Turn::sense(int sense, std::span<const Value> arguments)
{
    const auto declared = sense - std::ssize(standardSenses());
    return declared < 0 ? standardSenses()[sense].read(*this, arguments) : m_world.declaredSenses[declared];
}

void Turn::stateLeft(int state)
{
    if (actor().order.state == state)
        cancelOrder();
}

std::optional<glm::dvec3> Turn::placeOf(const Value& place) const
{
    if (place.type == Type::Position)
        return place.position();
    if (place.entity() == nobody)
        return std::nullopt;
    return m_state.actors[place.entity()].walker.position();
}

double Turn::distanceTo(const Value& place) const
{
    const auto point = placeOf(place);
    return point ? glm::distance(*point, actor().walker.position()) : std::numeric_limits<double>::infinity();
}

glm::dvec3 Turn::eyeOf(EntityId entity) const
{
    constexpr double eyeShare = 0.85;
    return m_state.actors[entity].walker.position() +
           glm::dvec3(0, m_world.roles[entity].agent.height * eyeShare, 0);
}

std::optional<glm::dvec3> Turn::lookoutOf(const Value& place) const
{
    const auto point = placeOf(place);
    if (!point || !std::isfinite(glm::length(*point)))
        return std::nullopt;
    return place.type == Type::Entity ? eyeOf(place.entity()) : *point + glm::dvec3(0, 0.5, 0);
}

bool Turn::hasLineOfSightTo(const Value& place) const
{
    const auto point = lookoutOf(place);
    return point && isLineClear(m_world.level->voxels, eyeOf(m_self), *point);
}

double healthOf(const World& world, const SimulationState& state, EntityId entity)
{
    if (entity == nobody)
        return 0;
    const CompiledVariable* variable = world.roles[entity].health;
    const Actor& actor = state.actors[entity];
    return variable != nullptr ? actor.machine->variable(*variable).number() : actor.health;
}

double Turn::healthOf(EntityId entity) const
{
    return waywright::healthOf(m_world, m_state, entity);
}

void Turn::setHealth(EntityId entity, double health) const
{
    if (const CompiledVariable* variable = m_world.roles[entity].health)
        m_state.actors[entity].machine->setVariable(*variable, Value::ofNumber(health));
    else
        m_state.actors[entity].health = health;
}

void Turn::order(int state, const Value& place, double pace, double within) const
{
    const bool isEntity = place.type == Type::Entity;
    MoveOrder& order = actor().order;
    if (isEntity && place.entity() == nobody) {
        order = {.state = state};
        actor().walker.halt(Walker::Status::Failed);
        return;
    }
    const EntityId quarry = isEntity ? place.entity() : nobody;
    // A new errand is planned at once; only a goal that keeps moving has to wait its turn.
    const bool hasEndedElsewhere =
        !isEntity && order.goal != place.position() && actor().walker.status() != Walker::Status::Walking;
    if (order.state != state || order.quarry != quarry || hasEndedElsewhere)
        cancelOrder();
    order.state = state;
    order.quarry = quarry;
    order.goal = isEntity ? m_state.actors[quarry].walker.footing() : place.position();
    order.pace = pace > 0 ? pace : 0;
    order.within =
        isEntity ? std::max(within, role().agent.radius + m_world.roles[quarry].agent.radius) : within;
    if (actor().walker.status() == Walker::Status::Idle)
        plan(order.goal);
}

void Turn::cancelOrder() const
{
    actor().order = {};
    actor().walker.halt(Walker::Status::Idle);
}

bool Turn::hasEnded(const glm::dvec3& goal, Walker::Status status) const
{
    return actor().order.plannedGoal == goal && actor().walker.status() == status;
}

void Turn::plan(const glm::dvec3& goal) const
{
    Walker& walker = actor().walker;
    actor().order.plannedGoal = goal;
    actor().order.plannedAt = m_state.tick;
    PathResult path = role().navigator->findPath({.from = walker.nextFooting(), .to = goal});
    if (path.found) {
        walker.follow(std::move(path.points));
        return;
    }
    if (walker.status() != Walker::Status::Failed)
        note(Happening::Kind::PathFailed, "found no path to " + formatPoint(goal) + ": " + path.reason);
    walker.halt(Walker::Status::Failed);
}

void Turn::walk() const
{
    constexpr double secondsBetweenPlans = 0.25;
    constexpr double secondsBetweenRetries = 1;
    MoveOrder& order = actor().order;
    Walker& walker = actor().walker;
    if (!order.plannedGoal)
        return;
    const Value target =
        order.quarry == nobody ? Value::ofPosition(order.goal) : Value::ofEntity(order.quarry);
    if (order.quarry != nobody)
        order.goal = m_state.actors[order.quarry].walker.footing();
    if (order.within > 0 && distanceTo(target) <= order.within && hasLineOfSightTo(target)) {
        walker.halt(Walker::Status::Arrived);
        return;
    }

    const bool hasFailed = walker.status() == Walker::Status::Failed;
    const bool isStale = order.goal != *order.plannedGoal;
    if (isStale && m_state.tick - order.plannedAt >=
                       m_world.ticksIn(hasFailed ? secondsBetweenRetries : secondsBetweenPlans))
        plan(order.goal);
    walker.advance(role().agent.speed * order.pace / m_world.tickRate);
}

void Turn::send(EntityId receiver, Symbol event, double lifetime) const
{
    if (auto& machine = m_state.actors[receiver].machine) {
        machine->deliver({event, m_self, actor().walker.footing(), m_state.tick,
                          m_state.tick + std::max(1, m_world.ticksIn(lifetime))});
    }
}

void Turn::note(Happening::Kind kind, std::string text) const
{
    m_happenings.push_back({.tick = m_state.tick, .actor = m_self, .kind = kind, .text = std::move(text)});
}

} // namespace waywright
