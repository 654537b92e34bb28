#include "core/behavior/expression_compiler.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/behavior/tokens.h"

#include <fmt/core.h>

#include <array>

namespace waywright {
namespace {

using Op = ExpressionNode::Op;

constexpr std::size_t longestExpression = 4096;
constexpr int deepestExpression = 64;
constexpr int deepestDefault = 8;
constexpr std::size_t mostNodesWithDefaults = 65536;

/// Loosest first. `not` binds between `and` and the comparisons.
enum Level { OrLevel, AndLevel, NotLevel, ComparisonLevel, SumLevel, ProductLevel, UnaryLevel };

struct BinaryOperator {
    std::string_view name;
    Level level;
    Op op;
};

constexpr std::array<BinaryOperator, 13> binaryOperators{{
    {"or", OrLevel, Op::Or},
    {"and", AndLevel, Op::And},
    {"==", ComparisonLevel, Op::Equal},
    {"!=", ComparisonLevel, Op::NotEqual},
    {"<", ComparisonLevel, Op::Less},
    {"<=", ComparisonLevel, Op::LessOrEqual},
    {">", ComparisonLevel, Op::Greater},
    {">=", ComparisonLevel, Op::GreaterOrEqual},
    {"+", SumLevel, Op::Add},
    {"-", SumLevel, Op::Subtract},
    {"*", ProductLevel, Op::Multiply},
    {"/", ProductLevel, Op::Divide},
    {"%", ProductLevel, Op::Remainder},
}};

/// In the order of `builtInSenses`.
constexpr std::array builtInOps{Op::Constant,  Op::Constant,    Op::TimeInState,   Op::SubstateFinished,
                                Op::EventName, Op::EventSender, Op::EventPosition, Op::Min,
                                Op::Max,       Op::Abs};

std::string describeUnexpected(const Token& token, std::string_view expected)
{
    static const std::map<std::string_view, std::string_view> otherLanguages{
        {"=", "=="}, {"&", "and"}, {"|", "or"}, {"!", "not"}};
    if (const auto meant = otherLanguages.find(token.text); meant != otherLanguages.end())
        return fmt::format("'{}' is no operator here; write '{}'", token.text, meant->second);
    if (token.kind == Token::Kind::Invalid && (token.text.front() == '"' || token.text.front() == '\''))
        return "this text has no closing quote";
    if (token.kind == Token::Kind::End)
        return fmt::format("the expression ends too early; expected {}", expected);
    return fmt::format("unexpected '{}'; expected {}", token.text, expected);
}

/// Recursive descent. It throws `ExpressionError`, which `compileExpression` catches.
class ExpressionParser {
public:
    ExpressionParser(std::string_view text, const ExpressionScope& scope)
        : m_text(text), m_tokens(tokenize(text)), m_scope(scope), m_program(scope.program)
    {
    }

    int parseAll()
    {
        const int root = parse(OrLevel);
        if (peek().kind != Token::Kind::End)
            failAtToken("an operator");
        return root;
    }

private:
    [[nodiscard]] const Token& peek() const { return m_tokens[m_next]; }
    [[nodiscard]] Type typeAt(int node) const { return m_program.nodes[node].type; }

    bool take(std::string_view text)
    {
        const bool matches = peek().text == text;
        m_next += matches ? 1 : 0;
        return matches;
    }

    [[noreturn]] void failAtToken(std::string_view expected) const
    {
        throw ExpressionError{"syntax", describeUnexpected(peek(), expected), peek().offset};
    }

    [[noreturn]] void failOnType(int node, std::string_view user, std::string_view wanted) const
    {
        const ExpressionNode& part = m_program.nodes[node];
        throw ExpressionError{"type-mismatch",
                              fmt::format("'{}' needs {}, but '{}' is {}", user, wanted,
                                          m_text.substr(part.begin, part.end - part.begin),
                                          describe(part.type)),
                              part.begin};
    }

    void require(int node, Type type, std::string_view user) const
    {
        if (typeAt(node) != type)
            failOnType(node, user, describe(type));
    }

    int add(ExpressionNode node, std::size_t begin)
    {
        node.begin = static_cast<std::uint16_t>(begin);
        node.end = static_cast<std::uint16_t>(m_tokens[m_next - 1].end());
        m_program.nodes.push_back(node);
        return static_cast<int>(m_program.nodes.size() - 1);
    }

    int addConstant(const Value& value, std::size_t begin)
    {
        return add({.type = value.type, .constant = value.data.x}, begin);
    }

    int addWithOperands(ExpressionNode node, const std::vector<int>& operands, std::size_t begin)
    {
        node.right = static_cast<int>(m_program.operands.size());
        node.count = static_cast<std::uint16_t>(operands.size());
        m_program.operands.insert(m_program.operands.end(), operands.begin(), operands.end());
        return add(node, begin);
    }

    int parseNested(Level level)
    {
        if (++m_depth > deepestExpression)
            throw ExpressionError{"limit",
                                  fmt::format("an expression nests at most {} deep", deepestExpression),
                                  peek().offset};
        const int node = parse(level);
        --m_depth;
        return node;
    }

    int parse(Level level)
    {
        const std::size_t begin = peek().offset;
        if ((level == NotLevel && take("not")) || (level == UnaryLevel && take("-"))) {
            const int operand = parseNested(level);
            const Type type = level == NotLevel ? Type::Boolean : Type::Number;
            require(operand, type, level == NotLevel ? "not" : "-");
            if (level == UnaryLevel && m_program.nodes[operand].op == Op::Constant)
                return addConstant(Value::ofNumber(-m_program.nodes[operand].constant), begin);
            return add({.op = level == NotLevel ? Op::Not : Op::Negate, .type = type, .left = operand},
                       begin);
        }
        if (level == UnaryLevel)
            return parsePrimary();

        const auto tighter = static_cast<Level>(level + 1);
        int left = parse(tighter);
        for (;;) {
            const BinaryOperator* found = findNamed(binaryOperators, peek().text);
            if (found == nullptr || found->level != level)
                return left;
            ++m_next;
            left = addBinary(*found, left, parse(tighter), begin);
        }
    }

    int addBinary(const BinaryOperator& binary, int left, int right, std::size_t begin)
    {
        const bool isEquality = binary.op == Op::Equal || binary.op == Op::NotEqual;
        const bool onPositions = typeAt(left) == Type::Position && (isEquality || binary.level == SumLevel);
        Type operands = binary.level < NotLevel ? Type::Boolean : Type::Number;
        if (isEquality || onPositions)
            operands = typeAt(left);
        require(left, operands, binary.name);
        require(right, operands, binary.name);
        if (isEquality && onPositions) {
            const int same =
                add({.op = Op::SamePosition, .type = Type::Boolean, .left = left, .right = right}, begin);
            return binary.op == Op::Equal ? same
                                          : add({.op = Op::Not, .type = Type::Boolean, .left = same}, begin);
        }
        const Type result = binary.level == ComparisonLevel ? Type::Boolean : operands;
        return add({.op = binary.op, .type = result, .left = left, .right = right}, begin);
    }

    std::vector<int> parseListUpTo(std::string_view closing)
    {
        std::vector<int> items;
        while (!take(closing)) {
            if (!items.empty() && !take(","))
                failAtToken(fmt::format("',' or '{}'", closing));
            items.push_back(parseNested(OrLevel));
        }
        return items;
    }

    int parsePrimary()
    {
        const Token token = peek();
        if (take("(")) {
            const int inner = parseNested(OrLevel);
            if (!take(")"))
                failAtToken("')'");
            return inner;
        }
        if (take("[")) {
            const std::vector<int> parts = parseListUpTo("]");
            if (parts.size() != 3)
                throw ExpressionError{"syntax", "a position has three numbers, as in [1, 2, 3]",
                                      token.offset};
            for (const int part : parts)
                require(part, Type::Number, "[x, y, z]");
            return addWithOperands({.op = Op::MakePosition, .type = Type::Position}, parts, token.offset);
        }
        if (take("true") || take("True") || take("false") || take("False"))
            return addConstant(Value::ofBoolean(*parseBoolean(token.text)), token.offset);
        if (token.kind == Token::Kind::Name && (isVariableName(token.text) || token.text.starts_with('`')))
            return parseName();
        if (token.kind == Token::Kind::Text) {
            ++m_next;
            return addConstant(Value::ofSymbol(m_program.intern(unquoted(token))), token.offset);
        }
        const auto number = parseNumber(token.text);
        if (!number)
            failAtToken("a number, a name or '('");
        ++m_next;
        return addConstant(Value::ofNumber(*number), token.offset);
    }

    int parseName()
    {
        const Token name = m_tokens[m_next++];
        const bool isCall = take("(");
        if (const CompiledVariable* variable = isCall ? nullptr : findNamed(m_program.variables, name.text))
            return add({.op = Op::Variable, .type = typeOf(variable->initial), .left = variable->slot},
                       name.offset);

        const int builtIn = indexOfNamed(builtInSenses(), name.text);
        const int sense = indexOfNamed(m_scope.vocabulary.senses, name.text);
        if (builtIn < 0 && sense < 0) {
            if (const auto truth = isCall ? std::nullopt : parseBoolean(name.text))
                return addConstant(Value::ofBoolean(*truth), name.offset);
            failOnName(name, isCall);
        }
        const SenseSpec& spec = builtIn >= 0 ? builtInSenses()[builtIn] : m_scope.vocabulary.senses[sense];
        std::vector<int> arguments = isCall ? parseListUpTo(")") : std::vector<int>();
        if (builtIn >= 0)
            return addBuiltIn(builtInOps[builtIn], spec, std::move(arguments), name.offset);
        complete(arguments, spec, name.offset);
        return addWithOperands({.op = Op::Sense, .type = spec.result, .left = sense}, arguments, name.offset);
    }

    [[noreturn]] void failOnName(const Token& name, bool isCall) const
    {
        std::vector<std::string> known = isCall ? std::vector<std::string>() : namesOf(m_program.variables);
        for (const auto* senses : {&builtInSenses(), &m_scope.vocabulary.senses}) {
            for (const SenseSpec& spec : *senses)
                known.push_back(spec.name);
        }
        std::string advice = suggestionFor(name.text, known);
        if (advice.empty() && !isCall)
            advice = "; add it to the behavior's variables, or put it in quotes if it is text";
        throw ExpressionError{
            "unknown-name",
            fmt::format("there is no {} '{}'{}", isCall ? "sense" : "variable or sense", name.text, advice),
            name.offset};
    }

    int addBuiltIn(Op op, const SenseSpec& spec, std::vector<int> arguments, std::size_t begin)
    {
        const bool folds = op == Op::Min || op == Op::Max;
        while (folds && arguments.size() > 2) {
            const std::vector<int> lastTwo(arguments.end() - 2, arguments.end());
            arguments.pop_back();
            arguments.back() = addBuiltIn(op, spec, lastTwo, begin);
        }
        complete(arguments, spec, begin);
        if (op == Op::Constant)
            return addConstant(
                spec.name == "dt" ? Value::ofNumber(1 / m_program.tickRate) : Value::ofEntity(nobody), begin);
        return add({.op = op,
                    .type = spec.result,
                    .left = arguments.empty() ? m_scope.state : arguments[0],
                    .right = folds ? arguments[1] : -1},
                   begin);
    }

    CompiledExpression compileDefault(const ParameterSpec& parameter, std::size_t begin)
    {
        ExpressionScope inner = m_scope;
        if (++inner.depthInDefaults > deepestDefault)
            throw ExpressionError{
                "limit",
                fmt::format(
                    "the default of '{}' leads back to itself, or through more than {} other defaults",
                    parameter.name, deepestDefault),
                begin};
        auto compiled = compileArgument(*parameter.fallback, parameter, inner);
        if (!compiled && compiled.error().code == "limit")
            throw ExpressionError{"limit", compiled.error().message, begin};
        if (m_program.nodes.size() - m_firstNode > mostNodesWithDefaults)
            throw ExpressionError{
                "limit",
                fmt::format("with its defaults filled in, an expression has at most {} parts",
                            mostNodesWithDefaults),
                begin};
        return compiled;
    }

    /// Checks the arguments given, and adds the fallbacks of the others.
    void complete(std::vector<int>& arguments, const SenseSpec& spec, std::size_t begin)
    {
        const auto failOnCount = [&](std::string_view fault) {
            throw ExpressionError{"type-mismatch",
                                  fmt::format("{} {}; write {}({})", spec.name, fault, spec.name,
                                              joined(namesOf(spec.parameters), ", ")),
                                  begin};
        };
        if (arguments.size() > spec.parameters.size())
            failOnCount("has too many arguments");
        for (std::size_t i = 0; i < spec.parameters.size(); ++i) {
            const ParameterSpec& parameter = spec.parameters[i];
            if (i < arguments.size()) {
                if (!parameter.accepts(typeAt(arguments[i])))
                    failOnType(arguments[i], spec.name, parameter.describeKind());
                continue;
            }
            const auto fallback = parameter.fallback ? compileDefault(parameter, begin)
                                                     : CompiledExpression(tl::unexpect, ExpressionError());
            if (!fallback)
                failOnCount(fmt::format("lacks its '{}'", parameter.name));
            arguments.push_back(*fallback);
        }
    }

    std::string_view m_text;
    std::vector<Token> m_tokens;
    const ExpressionScope& m_scope;
    Program& m_program;
    std::size_t m_firstNode = m_program.nodes.size();
    std::size_t m_next = 0;
    int m_depth = 0;
};

tl::unexpected<ExpressionError> refusal(std::string code, std::string message)
{
    return tl::unexpected(ExpressionError{std::move(code), std::move(message)});
}

CompiledExpression compileWords(std::string_view text, const ParameterSpec& parameter,
                                const ExpressionScope& scope)
{
    const CompiledVariable* variable = findNamed(scope.program.variables, text);
    const std::vector<Token> tokens = tokenize(text);
    if ((variable != nullptr && typeOf(variable->initial) == Type::Text) ||
        (tokens.size() == 2 && tokens[0].kind == Token::Kind::Text))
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
    if (parameter.takesWords())
        return compileWords(text, parameter, scope);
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

const std::vector<SenseSpec>& builtInSenses()
{
    static const std::vector<SenseSpec> senses{
        {"dt", "Seconds in one tick.", Type::Number},
        {"none", "No entity.", Type::Entity},
        {"time_in_state", "Seconds that this state has been active; in the global state, the current one.",
         Type::Number},
        {"substate_finished", "Whether the active substate is final, or its criteria holds.", Type::Boolean},
        {"event_name", "The name of the event being tested, or else of the last one taken.", Type::Text},
        {"event_sender", "Who raised that event.", Type::Entity},
        {"event_position", "Where that event happened.", Type::Position},
        {"min", "The lowest of two or more numbers.", Type::Number, {{"a"}, {"b"}}},
        {"max", "The highest of two or more numbers.", Type::Number, {{"a"}, {"b"}}},
        {"abs", "A number without its sign.", Type::Number, {{"a"}}},
    };
    return senses;
}

} // namespace waywright
