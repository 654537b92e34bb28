#include "core/simulation/sense_context.h"

#include "core/geometry/trigonometry.h"
#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/query_run.h"
#include "core/simulation/standard_vocabulary.h"

#include <glm/geometric.hpp>

namespace waywright {

const GameAnswer* SenseContext::gamesAnswerTo(int sense, std::span<const Value> arguments) const
{
    const auto& calls = actor().replayed.calls;
    if (!calls)
        return nullptr;
    const SenseSpec& spec = m_loaded.vocabulary.senses[sense];
    const GameAnswer* answer = calls->answerTo(symbolOf(spec.name), arguments, m_answersUsed);
    return answer != nullptr && answer->value.type == spec.result ? answer : nullptr;
}

Symbol SenseContext::regionOf(int state) const
{
    const Program* program = role().program.get();
    return program != nullptr ? symbolOf(program->statePaths[program->regions[program->states[state].region]])
                              : Symbol::Empty;
}

Value SenseContext::sense(int sense, std::span<const Value> arguments, int state)
{
    m_asker = state;
    if (m_loaded.game != nullptr && m_loaded.isSenseReplaced[sense])
        return m_loaded.game->sense(*this, sense, arguments);
    const GameAnswer* answer = gamesAnswerTo(sense, arguments);
    if (answer == nullptr)
        return standardSense(sense, arguments);
    for (const Effect& effect : answer->effects)
        apply(effect, nullptr);
    return answer->value;
}

void SenseContext::apply(const Effect& effect, const ActionRequest* /*request*/)
{
    const auto* call = std::get_if<StandardCall>(&effect);
    if (const int sense = call != nullptr ? findStandardSense(call->name, call->arguments) : -1; sense >= 0)
        standardSense(sense, call->arguments);
}

void SenseContext::charge(std::size_t work)
{
    if (m_query != nullptr)
        m_query->charge(work);
}

bool SenseContext::maySearch() const
{
    constexpr double longestWait = 1.5;
    return m_state.searchWork < searchWorkATick ||
           (static_cast<std::uint64_t>(m_state.tick) + role().lot) %
                   static_cast<std::uint64_t>(std::max(1, m_loaded.ticksIn(longestWait))) ==
               0;
}

glm::dvec3 SenseContext::asDirection(const glm::dvec3& point, const glm::dvec3& direction) const
{
    if (!hasPlacesInDegrees())
        return direction;
    const double heading = glm::radians(headingAt(level(), point, direction));
    return {sineOf(heading), cosineOf(heading), 0};
}

std::optional<Block> SenseContext::firstBlock(const Ray& ray, Blocks blocks) const
{
    if (!m_loaded.replacements.castsRays)
        return firstBlockIn(m_loaded, *m_state.scenery, ray, blocks);
    GameAnswer answer =
        m_loaded.game != nullptr ? m_loaded.game->castRay(m_self, ray, blocks) : questionOfRay(ray, blocks);
    if (m_loaded.game == nullptr) {
        const auto& calls = actor().replayed.calls;
        const GameAnswer* recorded =
            calls ? calls->answerTo(answer.sense, answer.arguments, m_answersUsed) : nullptr;
        if (recorded == nullptr)
            return firstBlockIn(m_loaded, *m_state.scenery, ray, blocks);
        answer = *recorded;
    }
    const double share = answer.value.number();
    return share >= 0 ? std::optional(Block{share, cellAt(ray.at(share)), nullptr, answer.reason})
                      : std::nullopt;
}

Value SenseContext::standardSense(int sense, std::span<const Value> arguments)
{
    const auto declared = sense - std::ssize(standardSenses());
    if (declared >= 0)
        return valueIn(m_loaded, m_state, m_loaded.declaredSenses[declared]);
    std::vector<Value> storage;
    const Value value = standardSenses()[sense].read(*this, withWorldPoints(arguments, storage));
    return value.type == Type::Position && !standardSenses()[sense].givesDirection
               ? Value::ofPosition(exactPlaceOf(level(), value.position()))
               : value;
}

std::span<const Value> SenseContext::withWorldPoints(std::span<const Value> arguments,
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

std::optional<glm::dvec3> SenseContext::placeOf(const Value& place) const
{
    if (place.type == Type::Position)
        return place.position();
    if (place.entity() == nobody)
        return std::nullopt;
    return m_state.actors[place.entity()].walker.position();
}

double SenseContext::distanceTo(const Value& place) const
{
    const auto point = placeOf(place);
    return point ? distanceBetween(level(), *point, actor().walker.position())
                 : std::numeric_limits<double>::infinity();
}

double SenseContext::heightOf(EntityId entity) const
{
    return m_loaded.roles[entity].agent.height * (m_state.actors[entity].crouches() ? crouchShare : 1);
}

glm::dvec3 SenseContext::eyeOf(EntityId entity) const
{
    const Walker& walker = m_state.actors[entity].walker;
    return walker.position() + walker.up() * (heightOf(entity) * eyeShare);
}

std::optional<glm::dvec3> SenseContext::lookoutOf(const Value& place) const
{
    const auto point = placeOf(place);
    if (!point)
        return std::nullopt;
    const glm::dvec3 lookout =
        place.type == Type::Entity ? eyeOf(place.entity()) : *point + upAt(level(), *point) * 0.5;
    return std::isfinite(glm::length(lookout)) ? std::optional(lookout) : std::nullopt;
}

std::optional<Block> firstBlockIn(const LoadedLevel& loaded, const Scenery& scenery, const Ray& ray,
                                  Blocks blocks)
{
    std::optional<Block> first = loaded.rules->firstBlock(loaded, scenery, ray);
    for (const PropSet* props : {loaded.fixedProps.get(), &scenery.closed}) {
        if (const auto hit = props->firstHit(ray, blocks); hit && (!first || hit->distance < first->distance))
            first = {hit->distance, cellAt(ray.at(hit->distance)), hit->prop};
    }
    return first;
}

bool SenseContext::hasLineTo(const Value& place, Blocks blocks) const
{
    const auto point = lookoutOf(place);
    return point && isClear(eyeOf(m_self), *point, blocks);
}

double SenseContext::healthOf(EntityId entity) const
{
    return waywright::healthOf(m_loaded, m_state, entity);
}

Value valueIn(const LoadedLevel& loaded, const WorldState& state, const Literal& literal)
{
    const auto* entity = std::get_if<EntityName>(&literal);
    if (entity == nullptr || entity->name.empty())
        return valueOf(literal);
    if (const EntityId first = loaded.idOf(entity->name); state.isPresent(first) || !loaded.replay)
        return Value::ofEntity(state.isPresent(first) ? first : nobody);
    // A replay has a role for each who has had the name.
    for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
        if (state.actors[id].isPresent && loaded.roles[id].name == entity->name)
            return Value::ofEntity(id);
    }
    return Value::ofEntity(nobody);
}

double healthOf(const LoadedLevel& loaded, const WorldState& state, EntityId entity)
{
    if (!state.isPresent(entity))
        return 0;
    const CompiledVariable* variable = loaded.roles[entity].health;
    const Actor& actor = state.actors[entity];
    return variable != nullptr ? actor.machine->variable(*variable).number() : actor.health;
}

} // namespace waywright
