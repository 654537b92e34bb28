#include "core/behavior/action_compiler.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"

#include <fmt/core.h>

namespace waywright {
namespace {

class ActionCompiler {
public:
    explicit ActionCompiler(Compilation& compilation)
        : m_compilation(compilation), m_program(compilation.program)
    {
    }

    /// With `steps`, each action is also added to those.
    IndexRange compileList(const Actions& actions, std::vector<CompiledStep>* steps = nullptr)
    {
        const int first = countOf(m_program.actions);
        for (const Action& action : actions) {
            const int begin = countOf(m_program.actions);
            if (action.name != setAction)
                compileCall(action);
            else
                std::ranges::for_each(action.arguments,
                                      [this](const Argument& each) { compileAssignment(each); });
            if (steps == nullptr)
                continue;
            steps->push_back({action.name, {begin, countOf(m_program.actions)}});
            if (action.name != setAction && begin < countOf(m_program.actions))
                addLatch(m_program.actions.back());
        }
        return {first, countOf(m_program.actions)};
    }

private:
    void addAction(int action, const std::vector<int>& operands, IndexRange slots,
                   std::vector<Symbol> data = {})
    {
        const int first = countOf(m_program.operands);
        m_program.operands.insert(m_program.operands.end(), operands.begin(), operands.end());
        m_program.actions.push_back({action, {first, countOf(m_program.operands)}, slots, std::move(data)});
    }

    void addLatch(CompiledAction& step)
    {
        int width = 0;
        for (const int node : std::span(m_program.operands).subspan(step.operands.begin)) {
            if (node >= 0 && m_program.nodes[node].isLatched())
                width += widthOf(m_program.nodes[node].type);
        }
        if (width > 0)
            step.latch = m_program.takeSlots(1 + width);
    }

    void compileAssignment(const Argument& assignment)
    {
        const CompiledVariable* variable = findNamed(m_program.variables, assignment.name);
        if (variable == nullptr) {
            std::string advice = suggestionFor(assignment.name, namesOf(m_program.variables));
            if (advice.empty())
                advice = "; add it to the behavior's variables";
            m_compilation.report(
                "unknown-name", assignment.value.origin,
                assignment.name.empty()
                    ? "'set' needs a variable and a value, as in set: {health: 100}"
                    : fmt::format("there is no variable '{}' to set{}", assignment.name, advice));
            return;
        }
        const Type type = typeOf(variable->initial);
        addAction(CompiledAction::assignment,
                  {m_compilation.compileAs(type, assignment.value, "'" + variable->name + "'")},
                  {variable->slot, variable->slot + widthOf(type)});
    }

    void compileCall(const Action& action)
    {
        const std::vector<ActionSpec>& specs = m_compilation.vocabulary.actions;
        const ActionSpec* spec = findNamed(specs, action.name);
        if (spec == nullptr) {
            std::vector<std::string> known = namesOf(specs);
            known.emplace_back(setAction);
            m_compilation.report(
                "unknown-name", action.origin,
                fmt::format("there is no action '{}'{}", action.name, suggestionFor(action.name, known)));
            return;
        }
        std::vector<int> operands = compileArguments(action, *spec, m_compilation);
        if (operands.empty() && !spec->parameters.empty())
            return;
        std::vector<Symbol> data = spec->raisesEvent ? compileData(action, operands) : std::vector<Symbol>();
        addAction(indexOfNamed(specs, action.name), operands, m_program.takeSlots(spec->memory),
                  std::move(data));
    }

    /// Gives the names, and adds the values to `operands`.
    std::vector<Symbol> compileData(const Action& action, std::vector<int>& operands)
    {
        const auto& types = m_compilation.vocabulary.eventData;
        std::vector<Symbol> names;
        for (const auto& [key, value] : action.arguments) {
            if (!key.starts_with(dataPrefix))
                continue;
            const std::string name = key.substr(dataPrefix.size());
            names.push_back(m_program.intern(name));
            const auto type = types.find(name);
            operands.push_back(
                type != types.end()
                    ? m_compilation.compileAs(type->second, value, "as in other events, '" + name + "'")
                    : m_compilation.rootOrReport(compileExpression(value.text, m_compilation.scope()),
                                                 value));
        }
        if (names.size() > mostData)
            m_compilation.report("limit", action.origin,
                                 fmt::format("an event carries at most {} values", mostData));
        return names;
    }

    Compilation& m_compilation;
    Program& m_program;
};

bool knowsArguments(const Action& action, const ActionSpec& spec, Compilation& compilation)
{
    const auto unknown = std::ranges::find_if(action.arguments, [&](const Argument& argument) {
        if (argument.name.starts_with(dataPrefix))
            return !spec.raisesEvent;
        return argument.name.empty() ? spec.parameters.empty()
                                     : findNamed(spec.parameters, argument.name) == nullptr;
    });
    if (unknown == action.arguments.end())
        return true;
    const std::string name = unknown->name.substr(0, unknown->name.find('.'));
    compilation.report("unknown-name", unknown->value.origin,
                       name == "data" && spec.raisesEvent
                           ? "an event's data has names, as in data: {where: position_of(self)}"
                           : fmt::format("'{}' has no parameter '{}'{}", action.name,
                                         name.empty() ? unknown->value.text : name,
                                         suggestionFor(name, namesOf(spec.parameters))));
    return false;
}

} // namespace

std::vector<int> compileArguments(const Action& action, const ActionSpec& spec, Compilation& compilation)
{
    std::vector<int> operands;
    if (!knowsArguments(action, spec, compilation))
        return operands;
    for (const ParameterSpec& parameter : spec.parameters) {
        const Argument* given = findArgument(action, spec, parameter);
        if (given == nullptr && !parameter.fallback) {
            compilation.report("missing-argument", action.origin,
                               fmt::format("'{}' needs its '{}': {}", action.name, parameter.name,
                                           parameter.describeKind()));
            continue;
        }
        const Phrase phrase = given != nullptr
                                  ? given->value
                                  : Phrase{defaultOf(parameter, compilation.program), action.origin};
        operands.push_back(
            compilation.rootOrReport(compileArgument(phrase.text, parameter, compilation.scope()), phrase));
    }
    return operands;
}

void compileActionLists(const State& source, Compilation& compilation)
{
    Program& program = compilation.program;
    CompiledState& compiled = program.states[compilation.state];
    ActionCompiler compiler(compilation);
    compiled.memory.begin = countOf(program.slots);
    compiled.enter = compiler.compileList(source.enter);
    compiled.execute = compiler.compileList(source.execute);
    compiled.steps = compiler.compileList(source.steps, &compiled.stepList);
    compiled.exit = compiler.compileList(source.exit);
    if (!source.steps.empty())
        compiled.progress = program.takeSlots(2).begin;
    compiled.memory.end = countOf(program.slots);
}

} // namespace waywright
