#include "core/behavior/expression_compiler.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/expression_parser.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr std::size_t longestExpression = 4096;

tl::unexpected<ExpressionError> refusal(std::string code, std::string message)
{
    return tl::unexpected(ExpressionError{std::move(code), std::move(message)});
}

/// Whether a word is the name of something that gives text.
bool namesText(std::string_view word, const ExpressionScope& scope)
{
    if (const CompiledVariable* variable = findNamed(scope.program.variables, word))
        return typeOf(variable->initial) == Type::Text;
    if (!word.starts_with(eventPrefix) && findNamed(scope.program.definitions, word) == nullptr)
        return false;
    const std::size_t known = scope.program.nodes.size();
    const auto root = compileExpression(word, scope);
    const bool isText = root && scope.program.nodes[*root].type == Type::Text;
    scope.program.nodes.resize(known);
    return isText;
}

CompiledExpression compileWords(std::string_view text, const ParameterSpec& parameter,
                                const ExpressionScope& scope)
{
    if (const std::vector<Token> tokens = tokenize(text);
        tokens.size() == 2 && (tokens[0].kind == Token::Kind::Text || namesText(text, scope)))
        return compileExpression(text, scope);
    if (!parameter.choices.empty() && std::ranges::count(parameter.choices, text) == 0) {
        return refusal("unknown-name", fmt::format("'{}' cannot be '{}'{}", parameter.name, text,
                                                   suggestionFor(text, parameter.choices)));
    }
    scope.program.nodes.push_back(
        {.type = Type::Text, .constant = Value::ofSymbol(scope.program.intern(text)).data.x});
    return static_cast<int>(scope.program.nodes.size() - 1);
}

} // namespace

CompiledExpression compileExpression(std::string_view text, const ExpressionScope& scope)
{
    if (text.size() > longestExpression)
        return refusal("limit", fmt::format("an expression has at most {} characters", longestExpression));
    try {
        return ExpressionParser(text, scope).parseAll();
    } catch (const ExpressionError& error) {
        return tl::unexpected(error);
    }
}

CompiledExpression compileArgument(std::string_view text, const ParameterSpec& parameter,
                                   const ExpressionScope& scope)
{
    if (parameter.takesWords()) {
        auto words = compileWords(text, parameter, scope);
        const auto fault = words ? faultInQueryName(*words, parameter, scope) : std::nullopt;
        return fault ? refusal("unknown-name", *fault) : words;
    }
    auto root = compileExpression(text, scope);
    if (!root)
        return root;
    const ExpressionNode& node = scope.program.nodes[*root];
    if (!parameter.accepts(node.type)) {
        return refusal("type-mismatch", fmt::format("'{}' needs {}, but '{}' is {}", parameter.name,
                                                    parameter.describeKind(), text, describe(node.type)));
    }
    const bool isLow = node.constant < parameter.lowest;
    if (node.op == Op::Constant && node.type == Type::Number &&
        (isLow || node.constant > parameter.highest)) {
        return refusal("out-of-range",
                       fmt::format("'{}' is {}; it must be at {} {}", parameter.name, text,
                                   isLow ? "least" : "most",
                                   formatNumber(isLow ? parameter.lowest : parameter.highest)));
    }
    return root;
}

std::string defaultOf(const ParameterSpec& parameter, const Program& program)
{
    if (const Argument* own = findNamed(program.perception, parameter.perceptionKey))
        return own->value.text;
    const CompiledVariable* namesake =
        parameter.takesNamesake ? findNamed(program.variables, parameter.name) : nullptr;
    return namesake != nullptr && parameter.accepts(typeOf(namesake->initial)) ? parameter.name
                                                                               : *parameter.fallback;
}

std::optional<std::string> faultInQueryName(int node, const ParameterSpec& parameter,
                                            const ExpressionScope& scope)
{
    const std::vector<std::string>& known = scope.vocabulary.queries;
    const auto name =
        parameter.kind == ParameterSpec::Kind::Query ? scope.program.constantTextAt(node) : std::nullopt;
    if (!name || known.empty() || std::ranges::count(known, *name) > 0)
        return std::nullopt;
    return fmt::format("there is no query '{}'{}", *name, suggestionFor(*name, known));
}

const SenseSpec* findSense(std::string_view name, const Vocabulary& vocabulary)
{
    const SenseSpec* sense = findNamed(vocabulary.senses, name);
    return sense != nullptr ? sense : findNamed(builtInSenses(), name);
}

} // namespace waywright
