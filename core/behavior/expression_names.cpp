#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/expression_parser.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr int deepestInlining = 8;
constexpr std::size_t mostNodesInlined = 65536;

[[noreturn]] void failOnCall(const SenseSpec& spec, std::string_view fault, std::size_t offset)
{
    throw ExpressionError{"type-mismatch",
                          fmt::format("{} {}; write {}({})", spec.name, fault, spec.name,
                                      joined(namesOf(spec.parameters), ", ")),
                          offset};
}

} // namespace

int ExpressionParser::parseName()
{
    const Token name = m_tokens[m_next++];
    if (name.text.starts_with(eventPrefix))
        return parseEventDatum(name);
    const bool isCall = take("(");
    if (const CompiledVariable* variable = isCall ? nullptr : findNamed(m_program.variables, name.text))
        return add({.op = Op::Variable, .type = typeOf(variable->initial), .left = variable->slot},
                   name.offset);
    if (const Argument* definition = isCall ? nullptr : findNamed(m_program.definitions, name.text)) {
        const auto root =
            inlined(fmt::format("'{}'", name.text), name.offset, [&](const ExpressionScope& inner) {
                return compileExpression(definition->value.text, inner);
            });
        if (!root)
            throw ExpressionError{root.error().code,
                                  fmt::format("in '{}': {}", name.text, root.error().message), name.offset};
        return *root;
    }
    const SenseSpec* spec = findSense(name.text, m_scope.vocabulary);
    if (spec == nullptr) {
        if (const auto truth = isCall ? std::nullopt : parseBoolean(name.text))
            return addConstant(Value::ofBoolean(*truth), name.offset);
        failOnName(name, isCall);
    }
    std::vector<int> arguments = isCall ? parseArguments(*spec) : std::vector<int>();
    const int sense = indexOfNamed(m_scope.vocabulary.senses, name.text);
    return sense >= 0
               ? addSense(sense, std::move(arguments), name.offset)
               : addBuiltIn(indexOfNamed(builtInSenses(), name.text), std::move(arguments), name.offset);
}

int ExpressionParser::parseEventDatum(const Token& name)
{
    const auto& known = m_scope.vocabulary.eventData;
    const std::string_view datum = name.text.substr(eventPrefix.size());
    const auto found = known.find(datum);
    if (found == known.end()) {
        std::string advice = suggestionFor(datum, keysOf(known));
        if (const std::string own = fmt::format("event_{}", datum);
            findNamed(builtInSenses(), own) != nullptr)
            advice = "; write " + own;
        throw ExpressionError{
            "unknown-name",
            fmt::format("no event carries '{}'{}", datum,
                        advice.empty() ? "; give it as data in a 'raise', or declare it for the game's events"
                                       : advice),
            name.offset};
    }
    return add({.op = Op::EventDatum,
                .type = found->second,
                .left = m_scope.state,
                .constant = Value::ofSymbol(m_program.intern(datum)).data.x},
               name.offset);
}

std::vector<int> ExpressionParser::parseArguments(const SenseSpec& spec)
{
    std::vector<int> arguments;
    bool hasLabels = false;
    while (!take(")")) {
        if (!arguments.empty() && !take(","))
            failAtToken("',' or ')'");
        const Token label = peek();
        if (!isLabel(m_tokens, m_next)) {
            if (hasLabels && label.kind != Token::Kind::End)
                throw ExpressionError{"syntax", "an argument that follows a named one needs its name too",
                                      label.offset};
            arguments.push_back(parseNested(OrLevel));
            continue;
        }
        hasLabels = true;
        const int place = indexOfNamed(spec.parameters, label.text);
        if (place < 0)
            throw ExpressionError{"unknown-name",
                                  fmt::format("'{}' has no parameter '{}'{}", spec.name, label.text,
                                              suggestionFor(label.text, namesOf(spec.parameters))),
                                  label.offset};
        arguments.resize(std::max(arguments.size(), spec.parameters.size()), -1);
        if (arguments[place] >= 0)
            failOnCall(spec, fmt::format("is given its '{}' twice", label.text), label.offset);
        m_next += 2;
        arguments[place] = parseNested(OrLevel);
    }
    return arguments;
}

void ExpressionParser::failOnName(const Token& name, bool isCall) const
{
    std::vector<std::string> known = isCall ? std::vector<std::string>() : namesOf(m_program.variables);
    for (const Argument& definition : isCall ? std::span<const Argument>() : std::span(m_program.definitions))
        known.push_back(definition.name);
    for (const auto* senses : {&builtInSenses(), &m_scope.vocabulary.senses}) {
        for (const SenseSpec& spec : *senses)
            known.push_back(spec.name);
    }
    std::string advice = suggestionFor(name.text, known);
    if (isCall && findNamed(m_program.definitions, name.text) != nullptr)
        advice = "; a named expression takes no brackets";
    if (advice.empty() && !isCall)
        advice = name.text.starts_with(teamPrefix)
                     ? "; add it to the behavior's variables under that whole name"
                     : "; add it to the behavior's variables, or put it in quotes if it is text";
    throw ExpressionError{
        "unknown-name",
        fmt::format("there is no {} '{}'{}", isCall ? "sense" : "variable or sense", name.text, advice),
        name.offset};
}

int ExpressionParser::addBuiltIn(int index, std::vector<int> arguments, std::size_t begin)
{
    const SenseSpec& spec = builtInSenses()[index];
    const Op op = opOfBuiltIn(index);
    while ((spec.name == "min" || spec.name == "max") && arguments.size() > 2) {
        const std::vector<int> lastTwo(arguments.end() - 2, arguments.end());
        arguments.pop_back();
        arguments.back() = implied(addBuiltIn(index, lastTwo, begin));
    }
    if (op == Op::Direction && arguments.size() == 1)
        arguments.insert(arguments.begin(), -1);
    addDefaults(arguments, spec, begin);
    if (op == Op::If || op == Op::Lerp) {
        const int first = op == Op::If ? 1 : 0;
        const Type type =
            op == Op::If || typeAt(arguments[0]) == Type::Position ? typeAt(arguments[first]) : Type::Number;
        require(arguments[first], type, spec.name);
        require(arguments[first + 1], type, spec.name);
        require(arguments[op == Op::If ? 0 : 2], op == Op::If ? Type::Boolean : Type::Number, spec.name);
        return addWithOperands({.op = op, .type = type}, arguments, begin);
    }
    checkTypes(arguments, spec);
    if (op == Op::Constant)
        return addConstant(
            spec.name == "dt" ? Value::ofNumber(1 / m_program.tickRate) : Value::ofEntity(nobody), begin);
    if (op == Op::Direction)
        return addDirection(std::move(arguments), begin);
    if (spec.name == "clamp")
        arguments = {implied(add({.op = Op::Max, .left = arguments[0], .right = arguments[1]}, begin)),
                     arguments[2]};
    return add({.op = op,
                .type = spec.result,
                .left = arguments.empty() ? m_scope.state : arguments[0],
                .right = arguments.size() > 1 ? arguments[1] : -1},
               begin);
}

int ExpressionParser::addDirection(std::vector<int> places, std::size_t begin)
{
    const int locator = indexOfNamed(m_scope.vocabulary.senses, "position_of");
    for (int& place : places) {
        if (typeAt(place) == Type::Entity && locator >= 0)
            place = implied(addSense(locator, {place}, begin));
        require(place, Type::Position, "direction");
    }
    return add({.op = Op::Direction, .type = Type::Position, .left = places[0], .right = places[1]}, begin);
}

int ExpressionParser::addSense(int sense, std::vector<int> arguments, std::size_t begin)
{
    const SenseSpec& spec = m_scope.vocabulary.senses[sense];
    addDefaults(arguments, spec, begin);
    checkTypes(arguments, spec);
    return addWithOperands({.op = Op::Sense,
                            .type = spec.result,
                            .left = sense,
                            .constant = spec.fixedAnswer.value_or(0),
                            .isFixed = spec.fixedAnswer.has_value()},
                           arguments, begin);
}

void ExpressionParser::addDefaults(std::vector<int>& arguments, const SenseSpec& spec, std::size_t begin)
{
    if (arguments.size() > spec.parameters.size())
        failOnCall(spec, "has too many arguments", begin);
    arguments.resize(spec.parameters.size(), -1);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const ParameterSpec& parameter = spec.parameters[i];
        if (arguments[i] >= 0)
            continue;

        const auto compileDefault = [&](const ExpressionScope& inner) {
            return compileArgument(defaultOf(parameter, m_program), parameter, inner);
        };
        const auto fallback = parameter.fallback ? inlined(fmt::format("the default of '{}'", parameter.name),
                                                           begin, compileDefault)
                                                 : CompiledExpression(tl::unexpect, ExpressionError());
        if (!fallback)
            failOnCall(spec, fmt::format("lacks its '{}'", parameter.name), begin);
        arguments[i] = *fallback;
    }
}

void ExpressionParser::checkTypes(const std::vector<int>& arguments, const SenseSpec& spec) const
{
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        if (!spec.parameters[i].accepts(typeAt(arguments[i])))
            failOnType(arguments[i], spec.name, spec.parameters[i].describeKind());
        if (auto fault = faultInQueryName(arguments[i], spec.parameters[i], m_scope))
            throw ExpressionError{"unknown-name", std::move(*fault), m_program.nodes[arguments[i]].begin};
    }
}

CompiledExpression
ExpressionParser::inlined(const std::string& what, std::size_t begin,
                          const std::function<CompiledExpression(const ExpressionScope&)>& compile)
{
    ExpressionScope inner = m_scope;
    if (++inner.depth > deepestInlining)
        throw ExpressionError{
            "limit",
            fmt::format("{} leads back to itself, or through more than {} others", what, deepestInlining),
            begin};
    auto compiled = compile(inner);
    if (!compiled && compiled.error().code == "limit")
        throw ExpressionError{"limit", compiled.error().message, begin};
    if (m_program.nodes.size() - m_firstNode > mostNodesInlined)
        throw ExpressionError{
            "limit",
            fmt::format("with its defaults and names filled in, an expression has at most {} parts",
                        mostNodesInlined),
            begin};
    return compiled;
}

int ExpressionParser::implied(int node)
{
    m_program.nodes[node].end = m_program.nodes[node].begin;
    return node;
}

} // namespace waywright
