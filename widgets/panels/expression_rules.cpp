#include "widgets/panels/expression_rules.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/expression_compiler.h"
#include "widgets/document/document.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

using ExpressionCheck = std::function<std::optional<TextFault>(const std::string&, const ExpressionScope&)>;

TextRules rulesWith(const QString& placeholder, const Document& document, const ExpressionCheck& check)
{
    TextRules rules{placeholder};
    Program declarations;
    for (const Variable& variable : document.resolvedBehavior()->variables) {
        declarations.variables.push_back({variable.name, variable.value});
        rules.words.append(qt(variable.name));
    }
    for (const auto* senses : {&document.vocabulary().senses, &builtInSenses()}) {
        for (const SenseSpec& sense : *senses)
            rules.words.append(qt(sense.parameters.empty()
                                      ? sense.name
                                      : sense.name + "(" + joined(namesOf(sense.parameters), ", ") + ")"));
    }
    rules.words += QStringList{"and", "or", "not", "true", "false"};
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
    const QString placeholder =
        parameter.fallback ? qt(*parameter.fallback + " " + parameter.unit) : qt(parameter.describeKind());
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
