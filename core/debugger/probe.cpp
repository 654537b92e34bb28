#include "core/debugger/probe.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/code_generator.h"
#include "core/behavior/tokens.h"
#include "core/debugger/checks/level_names.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

#include <set>

namespace waywright {

namespace {

/// Makes `state == 'combat'` true in `combat/chase` too. Each such `state` gets a variable of its own, which
/// is given the path that it is compared with whenever that state is active.
std::optional<ExpressionError> admitParentStates(Program& program, int stateSlot, std::size_t firstNode)
{
    using enum ExpressionNode::Op;
    for (const ExpressionNode& node : std::span(program.nodes).subspan(firstNode)) {
        if (node.op != Equal && node.op != NotEqual)
            continue;
        const bool isOnLeft = program.nodes[node.right].op == Constant;
        ExpressionNode& variable = program.nodes[isOnLeft ? node.left : node.right];
        const ExpressionNode& constant = program.nodes[isOnLeft ? node.right : node.left];
        if (variable.op != Variable || variable.left != stateSlot || constant.op != Constant)
            continue;
        const std::string path = textOf(Value{Type::Text, {constant.constant, 0, 0}}.symbol(), program.texts);
        if (program.findState(path) <= Program::global) {
            std::vector<std::string> paths = program.statePaths;
            std::erase(paths, "");
            return ExpressionError{"unknown-state",
                                   fmt::format("there is no state '{}'{}", path, suggestionFor(path, paths)),
                                   constant.begin};
        }
        program.addVariable("state", path);
        variable.left = program.variables.back().slot;
    }
    return std::nullopt;
}

std::optional<ExpressionError> findDanglingName(const Program& program, int firstNode,
                                                const Probe::Scope& scope)
{
    const auto missing = [&](std::string_view noun, const std::string& name,
                             const std::vector<std::string>& known, int node) {
        return ExpressionError{"unknown-name",
                               fmt::format("there is no {} '{}'{}", noun, name, suggestionFor(name, known)),
                               program.nodes[node].begin};
    };
    for (const LevelName& each :
         levelNamesFrom(firstNode, program, scope.vocabulary,
                        scope.spawn ? scope.spawn->variables : std::vector<Variable>())) {
        if (const auto known = namesOfKind(each.kind, scope.level, scope.inputs);
            std::ranges::count(known, each.name) == 0)
            return missing(each.noun(), each.name, known, each.node);
    }
    if (const std::vector<int> unawaited = unawaitedEventNamesFrom(firstNode, program); !unawaited.empty())
        return missing("awaited event", *program.constantTextAt(unawaited.front()), eventsAwaitedBy(program),
                       unawaited.front());
    const auto isConstant = [&](int node) { return program.nodes[node].op == ExpressionNode::Op::Constant; };
    std::set<int> testedForNone;
    for (const ExpressionNode& node : std::span(program.nodes).subspan(firstNode))
        testedForNone.insert(comparedWith(node, isConstant));
    for (int node = firstNode; node < std::ssize(program.nodes); ++node) {
        if (standardNameOf(program.nodes[node]) == playerName && !testedForNone.contains(node) &&
            findNamed(scope.level.spawns, playerName) == nullptr)
            return ExpressionError{"unknown-name", "this level has no player; name its spawn 'player'",
                                   program.nodes[node].begin};
    }
    return std::nullopt;
}

} // namespace

Probe::Compiled Probe::compile(const std::string& text, const Scope& scope)
{
    const Vocabulary& vocabulary = scope.vocabulary;
    Program extended =
        scope.program != nullptr ? *scope.program : Program{.tickRate = scope.tickRate, .states = {{}}};
    Probe probe;
    probe.m_text = text;
    probe.m_firstAdded = extended.variables.size();
    const auto add = [&](const std::string& name, const Literal& initial) {
        const SenseSpec* sense = findSense(name, vocabulary);
        if (!findNamed(extended.variables, name) && !findNamed(extended.definitions, name) &&
            (sense == nullptr || !sense->standsAlone()))
            extended.addVariable(name, initial);
    };
    add("state", std::string());
    add("health", 0.0);
    for (const Token& token : tokenize(text)) {
        if (const Spawn* spawn =
                token.kind == Token::Kind::Name ? findNamed(scope.level.spawns, unquoted(token)) : nullptr)
            add(std::string(token.text), EntityName{spawn->name});
    }
    const int firstNode = probe.m_firstNode = static_cast<int>(extended.nodes.size());
    const CompiledExpression root = compileExpression(text, {extended, vocabulary});
    if (!root)
        return tl::unexpected(root.error());
    if (auto fault = findDanglingName(extended, firstNode, scope))
        return tl::unexpected(std::move(*fault));
    if (const auto state = indexOfNamed(extended.variables, "state");
        state >= static_cast<int>(probe.m_firstAdded)) {
        if (auto fault = admitParentStates(extended, extended.variables[state].slot, firstNode))
            return tl::unexpected(std::move(*fault));
    }
    probe.m_root = *root;
    generateCodeOf(*root, extended);
    probe.m_program = std::make_shared<Program>(std::move(extended));
    return probe;
}

Probe::Compiled Probe::compile(const std::string& text, const World& world, EntityId actor)
{
    const LoadedLevel& loaded = world.loaded();
    const Role& role = loaded.roles[actor];
    return compile(text, {role.program.get(), role.spawn.get(), *loaded.level, world.inputs(),
                          loaded.vocabulary, loaded.tickRate});
}

Probe::Compiled Probe::asCondition(Probe probe)
{
    if (probe.type() == Type::Boolean)
        return probe;
    return tl::unexpected(
        ExpressionError{"type-mismatch", fmt::format("a condition needs true or false, but '{}' is {}",
                                                     probe.m_text, describe(probe.type()))});
}

bool Probe::isFixedEntity(int node) const
{
    const ExpressionNode& part = m_program->nodes[node];
    if (part.op == ExpressionNode::Op::Variable)
        return std::ranges::count(std::span(m_program->variables).subspan(m_firstAdded), part.left,
                                  &CompiledVariable::slot) > 0;
    return standardNameOf(part) == playerName || standardNameOf(part) == "self";
}

Machine Probe::machineFor(const SenseContext& context) const
{
    const std::optional<Machine>& own = context.actor().machine;
    Machine machine = own ? own->extendedTo(m_program) : Machine(m_program);
    for (const CompiledVariable& variable : std::span(m_program->variables).subspan(m_firstAdded)) {
        Value value = context.loaded().valueOf(variable.initial);
        if (value.type == Type::Number)
            value = Value::ofNumber(context.healthOf(context.self()));
        else if (value.type == Type::Text && own &&
                 (value.symbol() == Symbol::Empty ||
                  !own->isActive(m_program->findState(std::get<std::string>(variable.initial)))))
            value = Value::ofSymbol(symbolOf(m_program->statePaths[own->innermostState()]));
        machine.setVariable(variable, value);
    }
    return machine;
}

} // namespace waywright
