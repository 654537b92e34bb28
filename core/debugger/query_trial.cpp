#include "core/debugger/query_trial.h"

#include "core/base/named.h"
#include "core/level/places.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/query_run.h"
#include "core/simulation/turn.h"

namespace waywright {
namespace {

Question usualQuestionOf(const SenseContext& context, const Query& query)
{
    Question question{symbolOf(query.name), Value::ofEntity(context.state().player), usualQueryRange};
    if (query.name == "wander")
        question.target = Value::ofPosition(context.actor().walker.footing());
    const auto valueNamed = [&](std::string_view name) {
        const CompiledVariable* variable =
            context.role().program ? findNamed(context.role().program->variables, name) : nullptr;
        return variable != nullptr ? context.actor().machine->variable(*variable) : Value::ofBoolean(false);
    };
    if (const Value target = valueNamed(targetName); target.type == Type::Position)
        question.target = Value::ofPosition(worldPointOf(context.level(), target.position()));
    else if (target.type == Type::Entity && target.entity() != nobody)
        question.target = target;
    if (const Value range = valueNamed(rangeName); range.type == Type::Number)
        question.range = range.number();
    return question;
}

void putBody(const LoadedLevel& loaded, WorldState& state, EntityId id,
             const std::optional<glm::dvec3>& point)
{
    if (!point)
        return;
    state.actors[id].walker.setGamesPose({});
    loaded.rules->placeBody(Turn(loaded, state, id, nullptr), *point);
}

} // namespace

Result<QueryReport> tryQuery(const World& world, const std::shared_ptr<const Query>& query,
                             const QueryTrial& trial)
{
    const LoadedLevel& loaded = world.loaded();
    WorldState state = world.state();
    putBody(loaded, state, trial.asker, trial.askerAt);
    SensePreview context(loaded, state, trial.asker);
    Question question = usualQuestionOf(context, *query);
    question.range = trial.range.value_or(question.range);
    question.target = trial.target.value_or(question.target);
    if (question.target.type == Type::Entity && state.isPresent(question.target.entity()))
        putBody(loaded, state, question.target.entity(), trial.targetAt);
    else if (trial.targetAt)
        question.target = Value::ofPosition(*trial.targetAt);

    const Program* own = context.role().program.get();
    const auto standard = standardQueries().find(query->name);
    const bool isStandard = standard != standardQueries().end() && standard->second == query;
    return compileQuery(query, question.target.type,
                        own != nullptr && !isStandard ? *own : Program{.tickRate = loaded.tickRate},
                        isStandard ? standardVocabulary() : loaded.vocabulary)
        .map([&](const CompiledQuery& compiled) { return QueryRun(context, compiled, question).run(); });
}

} // namespace waywright
