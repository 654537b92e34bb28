#include "core/debugger/trial.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/tokens.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {

namespace {

int standardSenseNamed(std::string_view name)
{
    return indexOfNamed(standardVocabulary().senses, name);
}

} // namespace

Trial::Trial(std::shared_ptr<const Program> program, const Project& project)
    : m_machine(std::move(program)), m_vocabulary(vocabularyOf(project)), m_texts(m_machine.program().texts)
{
    for (const SenseSpec& spec : m_vocabulary.senses) {
        if (const DeclaredSense* declared = findNamed(project.settings.senses, spec.name))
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
    const auto datum =
        m_vocabulary.eventData.find(name.starts_with(eventPrefix) ? name.substr(eventPrefix.size()) : "");
    const bool isDatum = datum != m_vocabulary.eventData.end();
    if (variable == nullptr && sense < 0 && !isDatum) {
        std::vector<std::string> known = namesOf(m_machine.program().variables);
        for (const auto& entry : m_vocabulary.eventData)
            known.push_back(std::string(eventPrefix) + entry.first);
        return failure({},
                       fmt::format("there is no variable or sense '{}'{}", name, suggestionFor(name, known)));
    }
    const Type type = variable != nullptr ? typeOf(variable->initial)
                      : isDatum           ? datum->second
                                          : senses[sense].result;
    const auto literal = parseLiteral(text, type);
    if (!literal)
        return failure({}, fmt::format("'{}' needs {}, not '{}'", name, describe(type), text));
    if (variable != nullptr) {
        m_machine.setVariable(*variable, remember(*literal));
    } else if (isDatum) {
        std::erase_if(m_data, [&](const Datum& each) { return each.name == symbolOf(datum->first); });
        m_data.push_back({symbolOf(datum->first), remember(*literal)});
    } else {
        m_senses[sense] = remember(*literal);
        if (sense == standardSenseNamed("random"))
            m_dice.reset();
    }
    return {};
}

void Trial::raise(std::string_view event)
{
    deliver(remember(std::string(event)).symbol(), 1, m_data);
}

Literal Trial::valueOf(const CompiledVariable& variable) const
{
    return literalOf(m_machine.variable(variable));
}

Literal Trial::literalOf(const Value& value) const
{
    return waywright::literalOf(value, m_texts, [this](EntityId entity) { return m_entities[entity]; });
}

std::vector<Variable> Trial::sensesInUse() const
{
    const Program& program = m_machine.program();
    std::vector<Variable> senses;
    const auto add = [&](int sense) {
        putNamed(senses, {m_vocabulary.senses[sense].name, literalOf(m_senses[sense])});
    };
    for (const ExpressionNode& node : program.nodes) {
        if (node.op == Op::Sense)
            add(node.left);
        if (node.op != Op::EventDatum)
            continue;
        const Symbol name = Value::ofNumber(node.constant).symbol();
        const auto datum = std::ranges::find(m_data, name, &Datum::name);
        putNamed(senses, {std::string(eventPrefix) + textOf(name, m_texts),
                          literalOf(datum != m_data.end() ? datum->value : Value::blank(node.type))});
    }
    if (std::ranges::any_of(program.code.calls,
                            [](const CallSite& call) { return call.isStep && walks(legsOf(call.callee)); })) {
        add(standardSenseNamed("arrived"));
        add(standardSenseNamed("path_failed"));
    }
    return senses;
}

ActionStatus Trial::act(const ActionRequest& request)
{
    const std::string_view name = standardNameOf(CompiledAction{request.action});
    if (name == "raise" && request.arguments[1].symbol() == symbolOf("self"))
        deliver(request.arguments[0].symbol(), request.arguments[3].number(), request.data);
    if (name == "wait" &&
        ++request.memory[0] < Program::ticksIn(request.arguments[0].number(), m_machine.program().tickRate))
        return ActionStatus::Running;
    if (!request.isStep || !walks(legsOf(request.action)))
        return ActionStatus::Succeeded;
    if (m_senses[standardSenseNamed("path_failed")].boolean())
        return ActionStatus::Failed;
    return m_senses[standardSenseNamed("arrived")].boolean() ? ActionStatus::Succeeded
                                                             : ActionStatus::Running;
}

Value Trial::sense(int sense, std::span<const Value> arguments, int /*state*/)
{
    static const int random = standardSenseNamed("random");
    if (sense == random && m_dice)
        return Value::ofNumber(arguments[0].number() +
                               m_dice->unit() * (arguments[1].number() - arguments[0].number()));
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

void Trial::deliver(Symbol event, double lifetime, std::span<const Datum> data)
{
    const std::int64_t now = m_machine.tickCount();
    const int ticks = std::max(1, Program::ticksIn(lifetime, m_machine.program().tickRate));
    m_machine.deliver({event,
                       remember(EntityName{"self"}).entity(),
                       glm::dvec3(0),
                       now,
                       now + ticks,
                       {data.begin(), data.end()}});
}

} // namespace waywright
