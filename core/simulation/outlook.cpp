#include "core/simulation/outlook.h"

#include "core/level/places.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/simulation/tape/tape.h"
#include "core/simulation/terrain.h"

#include <glm/geometric.hpp>

namespace waywright {

const Value* Outlook::gamesAnswerTo(int sense, std::span<const Value> arguments)
{
    if (!actor().beat)
        return nullptr;
    const SenseSpec& spec = m_world.vocabulary.senses[sense];
    const Value* answer = actor().beat->answerTo(symbolOf(spec.name), arguments, m_answersHeard);
    return answer != nullptr && answer->type == spec.result ? answer : nullptr;
}

Value Outlook::sense(int sense, std::span<const Value> arguments)
{
    if (const Value* answer = gamesAnswerTo(sense, arguments))
        return *answer;
    const auto declared = sense - std::ssize(standardSenses());
    if (declared >= 0)
        return m_world.declaredSenses[declared];
    std::vector<Value> storage;
    const Value value = standardSenses()[sense].read(*this, withWorldPoints(arguments, storage));
    return value.type == Type::Position ? Value::ofPosition(exactPlaceOf(level(), value.position())) : value;
}

std::span<const Value> Outlook::withWorldPoints(std::span<const Value> arguments,
                                                std::vector<Value>& storage) const
{
    if (level().hasVoxels() || std::ranges::count(arguments, Type::Position, &Value::type) == 0)
        return arguments;
    for (const Value& argument : arguments)
        storage.push_back(argument.type == Type::Position
                              ? Value::ofPosition(worldPointOf(level(), argument.position()))
                              : argument);
    return storage;
}

std::optional<glm::dvec3> Outlook::placeOf(const Value& place) const
{
    if (place.type == Type::Position)
        return place.position();
    if (place.entity() == nobody)
        return std::nullopt;
    return m_state.actors[place.entity()].walker.position();
}

double Outlook::distanceTo(const Value& place) const
{
    const auto point = placeOf(place);
    return point ? distanceBetween(level(), *point, actor().walker.position())
                 : std::numeric_limits<double>::infinity();
}

double Outlook::heightOf(EntityId entity) const
{
    return m_world.roles[entity].agent.height * (m_state.actors[entity].sneaks ? 0.5 : 1);
}

glm::dvec3 Outlook::eyeOf(EntityId entity) const
{
    const Walker& walker = m_state.actors[entity].walker;
    return walker.position() + walker.up() * (heightOf(entity) * eyeShare);
}

std::optional<glm::dvec3> Outlook::lookoutOf(const Value& place) const
{
    const auto point = placeOf(place);
    if (!point)
        return std::nullopt;
    const glm::dvec3 lookout =
        place.type == Type::Entity ? eyeOf(place.entity()) : *point + upAt(level(), *point) * 0.5;
    return std::isfinite(glm::length(lookout)) ? std::optional(lookout) : std::nullopt;
}

std::optional<Block> firstBlockIn(const World& world, const Scenery& scenery, const Ray& ray, Blocks blocks)
{
    std::optional<Block> first = world.terrain->firstBlock(world, ray);
    for (const PropSet* props : {&world.fixedProps, &scenery.closed}) {
        if (const auto hit = props->firstHit(ray, blocks); hit && (!first || hit->distance < first->distance))
            first = {hit->distance, cellAt(ray.at(hit->distance)), hit->prop};
    }
    return first;
}

bool Outlook::hasLineTo(const Value& place, Blocks blocks) const
{
    const auto point = lookoutOf(place);
    return point && isClear(eyeOf(m_self), *point, blocks);
}

double Outlook::healthOf(EntityId entity) const
{
    return waywright::healthOf(m_world, m_state, entity);
}

double healthOf(const World& world, const SimulationState& state, EntityId entity)
{
    if (entity == nobody)
        return 0;
    const CompiledVariable* variable = world.roles[entity].health;
    const Actor& actor = state.actors[entity];
    return variable != nullptr ? actor.machine->variable(*variable).number() : actor.health;
}

} // namespace waywright
