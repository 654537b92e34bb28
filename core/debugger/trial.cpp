#include "core/debugger/trial.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {

Trial::Trial(std::shared_ptr<const Program> program, const ProjectSettings& settings)
    : m_machine(std::move(program)), m_vocabulary(vocabularyOf(settings)), m_texts(m_machine.program().texts)
{
    for (const SenseSpec& spec : m_vocabulary.senses) {
        if (const DeclaredSense* declared = findNamed(settings.senses, spec.name))
            m_senses.push_back(remember(declared->value));
        else if (std::ranges::count(m_entities, spec.name) > 0)
            m_senses.push_back(remember(EntityName{spec.name}));
        else
            m_senses.push_back(Value::blank(spec.result));
    }
    for (const CompiledVariable& variable : m_machine.program().variables)
        m_machine.setVariable(variable, remember(variable.initial));
    m_machine.start(*this);
}

Result<void> Trial::set(std::string_view name, std::string_view text)
{
    const std::vector<SenseSpec>& senses = m_vocabulary.senses;
    const CompiledVariable* variable = findNamed(m_machine.program().variables, name);
    const int sense = indexOfNamed(senses, name);
    if (variable == nullptr && sense < 0) {
        return failure({}, fmt::format("there is no variable or sense '{}'{}", name,
                                       suggestionFor(name, namesOf(m_machine.program().variables))));
    }
    const Type type = variable != nullptr ? typeOf(variable->initial) : senses[sense].result;
    const auto literal = parseLiteral(text, type);
    if (!literal)
        return failure({}, fmt::format("'{}' needs {}, not '{}'", name, describe(type), text));
    if (variable != nullptr)
        m_machine.setVariable(*variable, remember(*literal));
    else
        m_senses[sense] = remember(*literal);
    return {};
}

void Trial::raise(std::string_view event)
{
    deliver(remember(std::string(event)).symbol(), 1);
}

Literal Trial::valueOf(const CompiledVariable& variable) const
{
    return literalOf(m_machine.variable(variable), m_texts,
                     [this](EntityId entity) { return m_entities[entity]; });
}

std::vector<Variable> Trial::sensesInUse() const
{
    std::vector<Variable> senses;
    for (const ExpressionNode& node : m_machine.program().nodes) {
        if (node.op == ExpressionNode::Op::Sense)
            putNamed(senses, {m_vocabulary.senses[node.left].name,
                              literalOf(m_senses[node.left], m_texts,
                                        [this](EntityId entity) { return m_entities[entity]; })});
    }
    return senses;
}

void Trial::act(const ActionRequest& request)
{
    if (request.action < std::ssize(standardActions()) &&
        m_vocabulary.actions[request.action].name == "raise" &&
        request.arguments[1].symbol() == symbolOf("self"))
        deliver(request.arguments[0].symbol(), request.arguments[3].number());
}

Value Trial::sense(int sense, std::span<const Value> /*arguments*/)
{
    return m_senses[sense];
}

Value Trial::remember(const Literal& literal)
{
    if (const auto* text = std::get_if<std::string>(&literal))
        m_texts.try_emplace(symbolOf(*text), *text);
    const auto* entity = std::get_if<EntityName>(&literal);
    if (entity == nullptr || entity->name.empty())
        return waywright::valueOf(literal);
    if (std::ranges::count(m_entities, entity->name) == 0)
        m_entities.push_back(entity->name);
    return Value::ofEntity(
        static_cast<EntityId>(std::ranges::find(m_entities, entity->name) - m_entities.begin()));
}

void Trial::deliver(Symbol event, double lifetime)
{
    const std::int64_t now = m_machine.tickCount();
    const int ticks = std::max(1, Program::ticksIn(lifetime, m_machine.program().tickRate));
    m_machine.deliver({event, remember(EntityName{"self"}).entity(), glm::dvec3(0), now, now + ticks});
}

} // namespace waywright
