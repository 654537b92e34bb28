#include "core/project/porting_format.h"

#include "core/behavior/needs.h"
#include "core/formats/behaviors/declaration_format.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/storage/yaml/field.h"

#include <algorithm>

namespace waywright {

namespace {

/// In the order of `Type`.
constexpr std::array<std::string_view, 5> typeWords{"number", "boolean", "text", "position", "entity"};

Data dataOfWord(std::string_view word)
{
    return Data::ofText(std::string(word));
}

class TreeWriter {
public:
    TreeWriter(const Program& program, const Vocabulary& vocabulary)
        : m_program(program), m_vocabulary(vocabulary)
    {
    }

    [[nodiscard]] Data ofState(const CompiledState& state) const
    {
        Data written = Data::map();
        forEachActionList(state, [&](const char* key, IndexRange range) {
            written.addUnlessEmpty(key, std::string_view(key) == "steps" ? ofSteps(state) : ofActions(range));
        });
        if (state.score >= 0)
            written.add("score", ofNode(state.score));
        if (state.criteria >= 0)
            written.add("criteria", ofNode(state.criteria));
        Data conditions = Data::list();
        for (int index = state.transitions.begin; index < state.transitions.end; ++index) {
            if (const CompiledTransition& transition = m_program.transitions[index]; transition.listedAt >= 0)
                conditions.append(transition.when >= 0 ? ofNode(transition.when)
                                                       : ofConstant(Value::ofBoolean(true)));
        }
        return written.addUnlessEmpty("when", std::move(conditions));
    }

private:
    [[nodiscard]] Data nameOfSlot(int slot) const
    {
        return Data::ofText(std::ranges::find(m_program.variables, slot, &CompiledVariable::slot)->name);
    }

    [[nodiscard]] Data ofActions(IndexRange range) const
    {
        Data actions = Data::list();
        for (int index = range.begin; index < range.end; ++index)
            actions.append(ofAction(m_program.actions[index]));
        return actions;
    }

    [[nodiscard]] Data ofSteps(const CompiledState& state) const
    {
        Data steps = Data::list();
        for (const CompiledStep& step : state.stepList)
            steps.append(ofActions(step.actions));
        return steps;
    }

    [[nodiscard]] Data ofAction(const CompiledAction& action) const
    {
        if (action.action == CompiledAction::assignment)
            return Data::map()
                .add("set", nameOfSlot(action.slots.begin))
                .add("to", ofNode(m_program.operands[action.operands.begin]));
        const ActionSpec& spec = m_vocabulary.actions[action.action];
        Data arguments = Data::map();
        int operand = action.operands.begin;
        for (const ParameterSpec& parameter : spec.parameters)
            arguments.add(parameter.name, ofNode(m_program.operands[operand++]));
        Data data = Data::map();
        for (const Symbol name : action.data)
            data.add(textOf(name, m_program.texts), ofNode(m_program.operands[operand++]));
        return Data::map()
            .add("action", Data::ofText(spec.name))
            .addUnlessEmpty("arguments", std::move(arguments))
            .addUnlessEmpty("data", std::move(data));
    }

    [[nodiscard]] Data ofConstant(const Value& value) const
    {
        Data tree = Data::flowList();
        if (value.type == Type::Entity)
            return tree.append(dataOfWord("none"));
        tree.append(dataOfWord(typeWords[static_cast<std::size_t>(value.type)]));
        if (value.type == Type::Text)
            return tree.append(Data::ofText(textOf(value.symbol(), m_program.texts)));
        return tree.append(value.type == Type::Number ? Data::ofNumber(value.number())
                                                      : Data::ofBoolean(value.boolean()));
    }

    [[nodiscard]] Data ofNode(int index) const
    {
        using enum ExpressionNode::Op;
        // In the order of `ExpressionNode::Op`.
        constexpr std::array words{"",
                                   "variable",
                                   "or",
                                   "and",
                                   "not",
                                   "equal",
                                   "not_equal",
                                   "less",
                                   "less_or_equal",
                                   "greater",
                                   "greater_or_equal",
                                   "add",
                                   "subtract",
                                   "multiply",
                                   "divide",
                                   "remainder",
                                   "negate",
                                   "min",
                                   "max",
                                   "abs",
                                   "x",
                                   "y",
                                   "z",
                                   "length",
                                   "dot",
                                   "angle",
                                   "direction",
                                   "equal",
                                   "position",
                                   "lerp",
                                   "if",
                                   "sense",
                                   "time_in_state",
                                   "substate_finished",
                                   "steps_done",
                                   "step_failed",
                                   "event_name",
                                   "event_sender",
                                   "event_position",
                                   "event_data"};
        static_assert(words.size() == static_cast<std::size_t>(EventDatum) + 1);

        const ExpressionNode& node = m_program.nodes[index];
        if (node.op == Constant)
            return ofConstant({node.type, {node.constant, 0, 0}});
        Data tree = Data::flowList();
        tree.append(dataOfWord(words[static_cast<std::size_t>(node.op)]));
        if (node.op == Variable) {
            tree.append(nameOfSlot(node.left));
        } else if (node.op == EventDatum) {
            tree.append(Data::ofText(textOf(Value::ofNumber(node.constant).symbol(), m_program.texts)));
            tree.append(dataOfWord(typeWords[static_cast<std::size_t>(node.type)]));
        } else if (node.op == Sense) {
            tree.append(Data::ofText(m_vocabulary.senses[node.left].name));
        }
        for (const int operand : m_program.operandsOf(index))
            tree.append(ofNode(operand));
        return tree;
    }

    const Program& m_program;
    const Vocabulary& m_vocabulary;
};

Data withUse(Data entry, std::vector<ParameterSpec> parameters, const std::vector<std::string>& users)
{
    for (ParameterSpec& parameter : parameters)
        parameter.summary.clear();
    return entry.addUnlessEmpty("parameters", writeParameters(parameters)).add("used_by", listOfTexts(users));
}

} // namespace

Data writeNeeds(const SharedByName<Program>& programs, const Needs::Users& sensesOfQueries,
                const Vocabulary& vocabulary)
{
    Needs needs = needsOf(programs);
    // One who answers `best` itself needs none of the standard senses in the query.
    needs.senses.insert(sensesOfQueries.lower_bound(static_cast<int>(standardSenses().size())),
                        sensesOfQueries.end());
    Data actions = Data::map();
    for (const auto& [index, users] : needs.actions)
        actions.add(vocabulary.actions[index].name,
                    withUse(Data::map(), vocabulary.actions[index].parameters, users));
    Data senses = Data::map();
    for (const auto& [index, users] : needs.senses) {
        const SenseSpec& spec = vocabulary.senses[index];
        const Data gives =
            Data::map().add("gives", dataOfWord(typeWords[static_cast<std::size_t>(spec.result)]));
        senses.add(spec.name, withUse(gives, spec.parameters, users));
    }
    return Data::map().add("actions", std::move(actions)).add("senses", std::move(senses));
}

Data writeParsedExpressions(const SharedByName<Program>& programs, const Vocabulary& vocabulary)
{
    Data behaviors = Data::map();
    for (const auto& [name, program] : programs) {
        Data states = Data::map();
        for (int index = 0; index < std::ssize(program->states); ++index)
            states.add(index == Program::global ? "(global)" : program->statePaths[index],
                       TreeWriter(*program, vocabulary).ofState(program->states[index]));
        behaviors.add(name, std::move(states));
    }
    return newDocument().add("behaviors", std::move(behaviors));
}

} // namespace waywright
