#pragma once

#include "core/behavior/expression_compiler.h"
#include "core/behavior/tokens.h"

namespace waywright {

/// Recursive descent, with types checked on the way. It throws `ExpressionError`.
class ExpressionParser {
public:
    /// Loosest first. `not` binds between `and` and the comparisons.
    enum Level { OrLevel, AndLevel, NotLevel, ComparisonLevel, SumLevel, ProductLevel, UnaryLevel };

    struct BinaryOperator {
        std::string_view name;
        Level level;
        Op op;
    };

    ExpressionParser(std::string_view text, const ExpressionScope& scope);

    int parseAll();

private:
    [[nodiscard]] const Token& peek() const { return m_tokens[m_next]; }
    [[nodiscard]] Type typeAt(int node) const { return m_program.nodes[node].type; }
    bool take(std::string_view text);

    [[noreturn]] void failAtToken(std::string_view expected) const;
    [[noreturn]] void failOnType(int node, std::string_view user, std::string_view wanted) const;
    void require(int node, Type type, std::string_view user) const;

    /// Its text runs from `begin` through the last token taken.
    int add(ExpressionNode node, std::size_t begin);
    int addConstant(const Value& value, std::size_t begin);
    int addWithOperands(ExpressionNode node, const std::vector<int>& operands, std::size_t begin);
    int addBinary(const BinaryOperator& binary, int left, int right, std::size_t begin);

    // Operators, in expression_parser.cpp.
    int parseNested(Level level);
    int parse(Level level);
    int parseUnary(Level level, std::size_t begin);
    int parseAxis();
    int parsePrimary();

    // Names and calls, in expression_names.cpp.
    int parseName();
    int parseEventDatum(const Token& name);
    /// In the order of the parameters, with -1 for those that are left out.
    std::vector<int> parseArguments(const SenseSpec& spec);
    [[noreturn]] void failOnName(const Token& name, bool isCall) const;
    int addBuiltIn(int index, std::vector<int> arguments, std::size_t begin);
    int addDirection(std::vector<int> places, std::size_t begin);
    int addSense(int sense, std::vector<int> arguments, std::size_t begin);
    void addDefaults(std::vector<int>& arguments, const SenseSpec& spec, std::size_t begin);
    void checkTypes(const std::vector<int>& arguments, const SenseSpec& spec) const;
    /// A default or a definition, which is written elsewhere. `what` names it in a message.
    CompiledExpression inlined(const std::string& what, std::size_t begin,
                               const std::function<CompiledExpression(const ExpressionScope&)>& compile);
    /// Gives the node, which no text stands for.
    int implied(int node);

    std::vector<Token> m_tokens;
    const ExpressionScope& m_scope;
    Program& m_program;
    int m_source;
    std::size_t m_firstNode = m_program.nodes.size();
    std::size_t m_next = 0;
    int m_depth = 0;
};

} // namespace waywright
