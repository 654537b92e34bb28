#include "widgets/panels/expression_rules.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/debugger/probe.h"
#include "core/level/project_edits.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

using ExpressionCheck = std::function<std::optional<TextFault>(const std::string&, const ExpressionScope&)>;

QStringList commonWords(const Document& document)
{
    QStringList words;
    for (const auto* senses : {&document.vocabulary().senses, &builtInSenses()}) {
        for (const SenseSpec& sense : *senses)
            words.append(qt(sense.parameters.empty()
                                ? sense.name
                                : sense.name + "(" + joined(namesOf(sense.parameters), ", ") + ")"));
    }
    return words + QStringList{"and", "or", "not", "true", "false"};
}

TextRules rulesWith(const QString& placeholder, const Document& document, const ExpressionCheck& check)
{
    TextRules rules{placeholder};
    Program declarations;
    for (const Variable& variable : document.resolvedBehavior()->variables) {
        declarations.variables.push_back({variable.name, variable.value});
        rules.words.append(qt(variable.name));
    }
    rules.words += commonWords(document);
    rules.check = [declarations, check, &document](const std::string& text) {
        Program scratch = declarations;
        return check(text, {scratch, document.vocabulary()});
    };
    return rules;
}

std::optional<TextFault> faultOf(const CompiledExpression& compiled)
{
    return compiled ? std::nullopt
                    : std::optional(TextFault{compiled.error().message, compiled.error().offset});
}

std::optional<TextFault> checkAs(Type type, const std::string& text, const ExpressionScope& scope)
{
    const CompiledExpression compiled = compileExpression(text, scope);
    if (!compiled || scope.program.nodes[*compiled].type == type)
        return faultOf(compiled);
    return TextFault{"this needs to be " + std::string(describe(type)) + ", but it is " +
                     std::string(describe(scope.program.nodes[*compiled].type))};
}

} // namespace

TextRules rulesFor(const ParameterSpec& parameter, const Document& document)
{
    const QString placeholder = parameter.fallback ? qt(*parameter.fallback) + " " + qt(parameter.unit)
                                                   : qt(parameter.describeKind());
    TextRules rules =
        rulesWith(placeholder, document, [parameter](const std::string& text, const ExpressionScope& scope) {
            if (!text.empty())
                return faultOf(compileArgument(text, parameter, scope));
            return parameter.fallback ? std::nullopt : std::optional(TextFault{"this is required"});
        });
    if (parameter.takesWords())
        rules.words.clear();
    return rules;
}

TextRules conditionRules(const QString& placeholder, const Document& document)
{
    return rulesWith(placeholder, document, [](const std::string& text, const ExpressionScope& scope) {
        return text.empty() ? std::nullopt : checkAs(Type::Boolean, text, scope);
    });
}

TextRules probeRules(const Document& document, const std::string& level, const std::string& npc,
                     bool isCondition, const Inputs& inputs)
{
    const Project& project = document.project();
    const auto shared =
        std::make_shared<Level>(project.levels.contains(level) ? *project.levels.at(level) : Level());
    if (!document.guests().empty() && level == document.focus().level)
        shared->spawns = document.guests();
    std::set<std::string> behaviors;
    for (const Spawn& spawn : shared->spawns) {
        if ((npc.empty() || spawn.name == npc) && project.findBehavior(spawn.behavior) != nullptr)
            behaviors.insert(spawn.behavior);
    }
    TextRules rules{.words = {"state", "health"}};
    std::vector<Program> scopes;
    for (const std::string& behavior : behaviors) {
        Program& scope = scopes.emplace_back();
        const Behavior resolved = resolvedIn(project, behavior);
        forEachState(resolved.global, [&](const State& state, const std::string& path) {
            scope.statePaths.push_back(path);
            for (const Transition& transition : state.transitions)
                scope.transitions.push_back({.event = scope.intern(transition.event)});
        });
        for (const Variable& variable : resolved.variables) {
            scope.variables.push_back({variable.name, variable.value, scope.slotCount++});
            rules.words.append(qt(variable.name));
        }
    }
    scopes.resize(std::max<std::size_t>(scopes.size(), 1));
    rules.words += commonWords(document);
    rules.words.removeDuplicates();
    rules.check = [scopes, shared, npc, isCondition, inputs, &document](const std::string& text) {
        std::optional<TextFault> fault;
        for (const Program& scope : scopes) {
            const auto probe = Probe::compile(text, {&scope, findNamed(shared->spawns, npc), *shared, inputs,
                                                     document.vocabulary(), scope.tickRate});
            const auto checked = isCondition ? probe.and_then(Probe::asCondition) : probe;
            if (checked)
                return std::optional<TextFault>();
            fault = fault.value_or(TextFault{checked.error().message, checked.error().offset});
        }
        return fault;
    };
    return rules;
}

TextRules assignmentRules(const std::string& variable, const Document& document)
{
    return rulesWith(
        {}, document,
        [variable](const std::string& text, const ExpressionScope& scope) -> std::optional<TextFault> {
            const CompiledVariable* target = findNamed(scope.program.variables, variable);
            return target != nullptr ? checkAs(typeOf(target->initial), text, scope)
                                     : TextFault{"there is no variable '" + variable + "'"};
        });
}

} // namespace waywright
