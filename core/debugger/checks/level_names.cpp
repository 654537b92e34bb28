#include "core/debugger/checks/level_names.h"

#include "core/base/named.h"
#include "core/level/level_places.h"
#include "core/simulation/standard_vocabulary.h"

#include <set>

namespace waywright {
namespace {

class NameCollector {
public:
    NameCollector(const Program& program, const Vocabulary& vocabulary,
                  const std::vector<Variable>& overrides)
        : m_program(program), m_vocabulary(vocabulary), m_overrides(overrides)
    {
    }

    void addFromActions()
    {
        for (const CompiledAction& action : m_program.actions) {
            if (action.action != CompiledAction::assignment)
                addArguments(m_vocabulary.actions[action.action].parameters, action.operands.begin);
        }
    }

    void addFromVariables()
    {
        // The level's own checks cover the overrides.
        for (const CompiledVariable& variable : m_program.variables) {
            if (const auto* entity = std::get_if<EntityName>(&variable.initial);
                entity != nullptr && findNamed(m_overrides, variable.name) == nullptr)
                add({LevelName::Kind::Spawn, entity->name});
        }
    }

    void addFromExpressions(int firstNode)
    {
        static const std::map<std::string_view, LevelName::Kind> askers{
            {"in_zone", LevelName::Kind::Zone},      {"is_open", LevelName::Kind::Door},
            {"nearest", LevelName::Kind::Team},      {"count", LevelName::Kind::Team},
            {"nearest_seen", LevelName::Kind::Team}, {"count_seen", LevelName::Kind::Team}};
        for (const ExpressionNode& node : std::span(m_program.nodes).subspan(firstNode)) {
            if (const auto asker = askers.find(standardNameOf(node)); asker != askers.end())
                addTextsOf(m_program.operands[node.right], asker->second);
            else if (node.op == ExpressionNode::Op::Sense)
                addArguments(m_vocabulary.senses[node.left].parameters, node.right);
        }
    }

    std::vector<LevelName> finish() && { return std::move(m_names); }

private:
    void add(LevelName name)
    {
        // No name means the NPC's own route, those of no team, or a variable that is yet to be set.
        const bool needsName = (name.kind == LevelName::Kind::Zone || name.kind == LevelName::Kind::Door) &&
                               m_program.constantTextAt(name.node);
        if ((needsName || !name.name.empty()) && m_seen.emplace(name.kind, name.name).second)
            m_names.push_back(std::move(name));
    }

    void addArguments(const std::vector<ParameterSpec>& parameters, int firstOperand)
    {
        for (int index = 0; index < std::ssize(parameters); ++index) {
            static const std::map<ParameterSpec::Kind, LevelName::Kind> kinds{
                {ParameterSpec::Kind::Route, LevelName::Kind::Route},
                {ParameterSpec::Kind::PlaceName, LevelName::Kind::Place},
                {ParameterSpec::Kind::Tag, LevelName::Kind::Tag}};
            if (const auto kind = kinds.find(parameters[index].kind); kind != kinds.end())
                addTextsOf(m_program.operands[firstOperand + index], kind->second);
        }
    }

    void addTextsOf(int argument, LevelName::Kind kind)
    {
        for (std::vector<int> pending{argument}; !pending.empty();) {
            const int index = pending.back();
            pending.pop_back();
            const ExpressionNode& node = m_program.nodes[index];
            if (auto text = m_program.constantTextAt(index))
                add({kind, std::move(*text), argument});
            if (node.op == Op::If)
                pending.insert(pending.end(),
                               {m_program.operands[node.right + 1], m_program.operands[node.right + 2]});
            if (node.op != ExpressionNode::Op::Variable || !m_followedSlots.emplace(kind, node.left).second)
                continue;
            const auto variable = std::ranges::find(m_program.variables, node.left, &CompiledVariable::slot);
            const Variable* own = findNamed(m_overrides, variable->name);
            if (const auto* text =
                    std::get_if<std::string>(own != nullptr ? &own->value : &variable->initial))
                add({kind, *text, argument});
            for (const CompiledAction& action : m_program.actions) {
                if (action.action == CompiledAction::assignment && action.slots.begin == node.left)
                    pending.push_back(m_program.operands[action.operands.begin]);
            }
        }
    }

    const Program& m_program;
    const Vocabulary& m_vocabulary;
    const std::vector<Variable>& m_overrides;
    std::vector<LevelName> m_names;
    std::set<std::pair<LevelName::Kind, std::string>> m_seen;
    std::set<std::pair<LevelName::Kind, int>> m_followedSlots;
};

} // namespace

std::vector<LevelName> levelNamesIn(const Program& program, const Vocabulary& vocabulary,
                                    const std::vector<Variable>& overrides)
{
    NameCollector collector(program, vocabulary, overrides);
    collector.addFromActions();
    collector.addFromVariables();
    collector.addFromExpressions(0);
    return std::move(collector).finish();
}

std::vector<LevelName> levelNamesIn(const CompiledQuery& query, const Vocabulary& vocabulary)
{
    std::vector<LevelName> names = levelNamesFrom(0, *query.program, vocabulary, {});
    if (query.generator == Generator::Places || query.generator == Generator::Actors) {
        if (auto name = query.program->constantTextAt(query.arguments.back().root); name && !name->empty())
            names.push_back(
                {query.generator == Generator::Places ? LevelName::Kind::Tag : LevelName::Kind::Team,
                 std::move(*name)});
    }
    return names;
}

std::vector<LevelName> levelNamesFrom(int firstNode, const Program& program, const Vocabulary& vocabulary,
                                      const std::vector<Variable>& overrides)
{
    NameCollector collector(program, vocabulary, overrides);
    collector.addFromExpressions(firstNode);
    return std::move(collector).finish();
}

std::vector<std::string> eventsAwaitedBy(const Program& program)
{
    std::vector<std::string> events;
    for (const CompiledTransition& transition : program.transitions) {
        if (transition.event != Symbol::Empty)
            events.push_back(textOf(transition.event, program.texts));
    }
    return events;
}

std::vector<int> unawaitedEventNamesFrom(int firstNode, const Program& program)
{
    const auto isEventName = [&](int node) {
        return program.nodes[node].op == ExpressionNode::Op::EventName;
    };
    std::vector<int> nodes;
    for (const ExpressionNode& node : std::span(program.nodes).subspan(firstNode)) {
        const int other = comparedWith(node, isEventName);
        if (const auto name = other < 0 ? std::nullopt : program.constantTextAt(other);
            name && !name->empty() &&
            std::ranges::count(program.transitions, symbolOf(*name), &CompiledTransition::event) == 0)
            nodes.push_back(other);
    }
    return nodes;
}

std::vector<std::string> namesOfKind(LevelName::Kind kind, const Level& level, const Inputs& inputs)
{
    switch (kind) {
    case LevelName::Kind::Route: return namesOf(level.routes);
    case LevelName::Kind::Zone: return namesOf(level.zones);
    case LevelName::Kind::Spawn: return namesOf(level.spawns);
    case LevelName::Kind::Team: return level.teams();
    case LevelName::Kind::Place: return namesOf(placesIn(level));
    case LevelName::Kind::Tag: return tagsIn(level);
    case LevelName::Kind::Door: break;
    }
    std::vector<std::string> doors;
    for (const Prop& prop : level.props) {
        if (prop.door)
            doors.push_back(prop.name);
    }
    for (const Input& input : inputs) {
        if (input.kind == Input::Kind::Wall)
            doors.push_back(input.actor);
    }
    return doors;
}

} // namespace waywright
