#include "widgets/panels/expression_rules.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/compiler.h"
#include "core/behavior/queries/query_compiler.h"
#include "core/behavior/state_path.h"
#include "core/behavior/tokens.h"
#include "core/debugger/probe.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/level/query_questions.h"
#include "widgets/document/document.h"
#include "widgets/panels/signature_hint.h"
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
    for (const auto& [name, type] : document.vocabulary().eventData)
        words.append(qt(eventPrefix) + qt(name));
    return words + QStringList{"and", "or", "not", "true", "false"};
}

void offerNamesOf(const Program& declarations, const Document& document, TextRules& rules)
{
    for (const CompiledVariable& variable : declarations.variables)
        rules.words.append(qt(variable.name));
    for (const Argument& definition : declarations.definitions)
        rules.words.append(qt(definition.name));
    rules.hint = [&document, perception = declarations.perception](const std::string& text,
                                                                   std::size_t cursor) {
        return signatureHint(text, cursor, document.vocabulary(), perception);
    };
}

TextRules rulesWith(const QString& placeholder, const Document& document, const ExpressionCheck& check)
{
    TextRules rules{placeholder};
    const Program declarations = namesInScope(document);
    offerNamesOf(declarations, document, rules);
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

Program namesInQuery(const Query& query, const Document& document)
{
    const std::vector<Subject> users = usersOfQuery(document.project(), query.name);
    const Program asker = !users.empty() ? declarationsOf(resolvedIn(document.project(), users.front().owner))
                          : document.resolvedBehavior() != nullptr
                              ? declarationsOf(*document.resolvedBehavior())
                              : Program();
    return declarationsForQuery(query.generator.name == "actors" ? Generator::Actors : Generator::Grid,
                                query.name == "wander" ? Type::Position : Type::Entity, asker);
}

} // namespace

Program namesInScope(const Document& document)
{
    const Project& project = document.project();
    const Subject& selection = document.selection();
    if (selection.kind == Subject::Kind::Query)
        return namesInQuery(*project.allQueries().at(selection.name), document);
    if (selection.kind != Subject::Kind::LibraryState)
        return declarationsOf(*document.resolvedBehavior());
    const std::vector<Subject> users = usersOfLibraryState(project, selection.name);
    const auto first = std::ranges::find(users, Subject::Kind::State, &Subject::kind);
    Program names = first != users.end() ? declarationsOf(resolvedIn(project, first->owner)) : Program();
    for (Argument parameter : project.library.states.at(selection.name)->parameters) {
        if (parameter.value.empty() && first != users.end()) {
            if (const Argument* given = findNamed(
                    findState(project.findBehavior(first->owner)->global, first->name)->with, parameter.name))
                parameter = *given;
        }
        if (parameter.value.text == parameter.name)
            continue;
        eraseNamed(names.variables, parameter.name);
        putNamed(names.definitions, parameter);
    }
    return names;
}

TextRules expressionRules(std::optional<Type> type, const QString& placeholder, const Document& document)
{
    return rulesWith(placeholder, document, [type](const std::string& text, const ExpressionScope& scope) {
        return text.empty() ? std::nullopt
               : type       ? checkAs(*type, text, scope)
                            : faultOf(compileExpression(text, scope));
    });
}

TextRules rulesFor(const ParameterSpec& parameter, const Document& document)
{
    const QString placeholder =
        !parameter.fallback
            ? qt(parameter.describeKind())
            : qt(*parameter.fallback) + (parseNumber(*parameter.fallback) ? " " + qt(parameter.unit) : "");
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
    return expressionRules(Type::Boolean, placeholder, document);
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
        const Behavior resolved = resolvedIn(project, behavior);
        Program& scope = scopes.emplace_back(declarationsOf(resolved));
        forEachState(resolved.global, [&](const State& state, const std::string& path) {
            scope.statePaths.push_back(path);
            for (const Transition& transition : state.transitions)
                scope.transitions.push_back({.event = scope.intern(transition.event)});
        });
    }
    scopes.resize(std::max<std::size_t>(scopes.size(), 1));
    for (const Program& scope : scopes)
        offerNamesOf(scope, document, rules);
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
