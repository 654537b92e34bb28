#include "core/behavior/expression_parser.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {
namespace {

constexpr int deepestExpression = 64;

constexpr std::array<ExpressionParser::BinaryOperator, 13> binaryOperators{{
    {"or", ExpressionParser::OrLevel, Op::Or},
    {"and", ExpressionParser::AndLevel, Op::And},
    {"==", ExpressionParser::ComparisonLevel, Op::Equal},
    {"!=", ExpressionParser::ComparisonLevel, Op::NotEqual},
    {"<", ExpressionParser::ComparisonLevel, Op::Less},
    {"<=", ExpressionParser::ComparisonLevel, Op::LessOrEqual},
    {">", ExpressionParser::ComparisonLevel, Op::Greater},
    {">=", ExpressionParser::ComparisonLevel, Op::GreaterOrEqual},
    {"+", ExpressionParser::SumLevel, Op::Add},
    {"-", ExpressionParser::SumLevel, Op::Subtract},
    {"*", ExpressionParser::ProductLevel, Op::Multiply},
    {"/", ExpressionParser::ProductLevel, Op::Divide},
    {"%", ExpressionParser::ProductLevel, Op::Remainder},
}};

std::string describeUnexpected(const Token& token, std::string_view expected)
{
    static const std::map<std::string_view, std::string_view> otherLanguages{
        {"=", "=="}, {"&", "and"}, {"|", "or"}, {"!", "not"}, {"?", "if(condition, then, else)"}};
    if (const auto meant = otherLanguages.find(token.text); meant != otherLanguages.end())
        return fmt::format("'{}' is no operator here; write '{}'", token.text, meant->second);
    if (token.kind == Token::Kind::Invalid && (token.text.front() == '"' || token.text.front() == '\''))
        return "this text has no closing quote";
    if (token.kind == Token::Kind::End)
        return fmt::format("the expression ends too early; expected {}", expected);
    return fmt::format("unexpected '{}'; expected {}", token.text, expected);
}

} // namespace

ExpressionParser::ExpressionParser(std::string_view text, const ExpressionScope& scope)
    : m_tokens(tokenize(text)), m_scope(scope), m_program(scope.program),
      m_source(static_cast<int>(m_program.sources.size()))
{
    m_program.sources.emplace_back(text);
}

int ExpressionParser::parseAll()
{
    const int root = parse(OrLevel);
    if (peek().kind != Token::Kind::End)
        failAtToken("an operator");
    return root;
}

bool ExpressionParser::take(std::string_view text)
{
    const bool matches = peek().text == text;
    m_next += matches ? 1 : 0;
    return matches;
}

void ExpressionParser::failAtToken(std::string_view expected) const
{
    throw ExpressionError{"syntax", describeUnexpected(peek(), expected), peek().offset};
}

void ExpressionParser::failOnType(int node, std::string_view user, std::string_view wanted) const
{
    const ExpressionNode& part = m_program.nodes[node];
    throw ExpressionError{"type-mismatch",
                          fmt::format("'{}' needs {}, but '{}' is {}", user, wanted, m_program.sourceOf(node),
                                      describe(part.type)),
                          part.source == m_source ? part.begin : 0U};
}

void ExpressionParser::require(int node, Type type, std::string_view user) const
{
    if (typeAt(node) != type)
        failOnType(node, user, describe(type));
}

int ExpressionParser::add(ExpressionNode node, std::size_t begin)
{
    node.source = m_source;
    node.begin = static_cast<std::uint16_t>(begin);
    node.end = static_cast<std::uint16_t>(m_tokens[m_next - 1].end());
    m_program.nodes.push_back(node);
    return static_cast<int>(m_program.nodes.size() - 1);
}

int ExpressionParser::addConstant(const Value& value, std::size_t begin)
{
    return add({.type = value.type, .constant = value.data.x}, begin);
}

int ExpressionParser::addWithOperands(ExpressionNode node, const std::vector<int>& operands,
                                      std::size_t begin)
{
    node.right = static_cast<int>(m_program.operands.size());
    node.count = static_cast<std::uint16_t>(operands.size());
    m_program.operands.insert(m_program.operands.end(), operands.begin(), operands.end());
    return add(node, begin);
}

int ExpressionParser::addBinary(const BinaryOperator& binary, int left, int right, std::size_t begin)
{
    const bool isPosition = typeAt(left) == Type::Position;
    if ((binary.op == Op::Multiply || binary.op == Op::Divide) &&
        (isPosition || (binary.op == Op::Multiply && typeAt(right) == Type::Position))) {
        require(isPosition ? right : left, Type::Number, binary.name);
        return add({.op = binary.op, .type = Type::Position, .left = left, .right = right}, begin);
    }
    const bool isEquality = binary.op == Op::Equal || binary.op == Op::NotEqual;
    Type operands = binary.level < NotLevel ? Type::Boolean : Type::Number;
    if (isEquality || (isPosition && binary.level == SumLevel))
        operands = typeAt(left);
    require(left, operands, binary.name);
    require(right, operands, binary.name);
    if (isEquality && isPosition) {
        const int same =
            add({.op = Op::SamePosition, .type = Type::Boolean, .left = left, .right = right}, begin);
        return binary.op == Op::Equal ? same
                                      : add({.op = Op::Not, .type = Type::Boolean, .left = same}, begin);
    }
    const Type result = binary.level == ComparisonLevel ? Type::Boolean : operands;
    return add({.op = binary.op, .type = result, .left = left, .right = right}, begin);
}

int ExpressionParser::parseNested(Level level)
{
    if (++m_depth > deepestExpression)
        throw ExpressionError{"limit", fmt::format("an expression nests at most {} deep", deepestExpression),
                              peek().offset};
    const int node = parse(level);
    --m_depth;
    return node;
}

int ExpressionParser::parse(Level level)
{
    const std::size_t begin = peek().offset;
    if ((level == NotLevel && take("not")) || (level == UnaryLevel && take("-")))
        return parseUnary(level, begin);
    if (level == UnaryLevel)
        return parseAxis();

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

int ExpressionParser::parseUnary(Level level, std::size_t begin)
{
    const int operand = parseNested(level);
    if (level == NotLevel) {
        require(operand, Type::Boolean, "not");
        return add({.op = Op::Not, .type = Type::Boolean, .left = operand}, begin);
    }
    if (typeAt(operand) != Type::Position)
        require(operand, Type::Number, "-");
    if (m_program.nodes[operand].op == Op::Constant)
        return addConstant(Value::ofNumber(-m_program.nodes[operand].constant), begin);
    return add({.op = Op::Negate, .type = typeAt(operand), .left = operand}, begin);
}

int ExpressionParser::parseAxis()
{
    const std::size_t begin = peek().offset;
    const int whole = parsePrimary();
    if (!take("."))
        return whole;
    for (const auto& [axis, op] : {std::pair("x", Op::X), {"y", Op::Y}, {"z", Op::Z}}) {
        if (!take(axis))
            continue;
        if (typeAt(whole) == Type::Entity)
            failOnType(whole, fmt::format(".{}", axis), "a position, as position_of gives");
        require(whole, Type::Position, fmt::format(".{}", axis));
        return add({.op = op, .left = whole}, begin);
    }
    failAtToken("x, y or z");
}

int ExpressionParser::parsePrimary()
{
    const Token token = peek();
    if (take("(")) {
        const int inner = parseNested(OrLevel);
        if (!take(")"))
            failAtToken("')'");
        return inner;
    }
    if (take("[")) {
        std::vector<int> parts;
        while (!take("]")) {
            if (!parts.empty() && !take(","))
                failAtToken("',' or ']'");
            parts.push_back(parseNested(OrLevel));
        }
        if (parts.size() != 3)
            throw ExpressionError{"syntax", "a position has three numbers, as in [1, 2, 3]", token.offset};
        for (const int part : parts)
            require(part, Type::Number, "[x, y, z]");
        return addWithOperands({.op = Op::MakePosition, .type = Type::Position}, parts, token.offset);
    }
    if (take("true") || take("True") || take("false") || take("False"))
        return addConstant(Value::ofBoolean(*parseBoolean(token.text)), token.offset);
    if (token.kind == Token::Kind::Name && token.text != "and" && token.text != "or" && token.text != "not")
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

} // namespace waywright
