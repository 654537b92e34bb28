#pragma once

#include "core/behavior/program.h"
#include "core/behavior/vocabulary.h"

#include <set>

namespace waywright {

/// Decides whether a program's conditions can hold together. A comparison that is linear becomes a
/// range of one term, and anything else a free boolean. So "impossible" is always right, and an
/// example is offered only where it is exact.
class Logic {
public:
    using Formula = int;
    static constexpr Formula never = 0;
    static constexpr Formula always = 1;

    Logic(const Program& program, const Vocabulary& vocabulary);

    /// -1, for no condition, is `always`.
    Formula of(int node);
    Formula both(Formula a, Formula b);
    Formula either(Formula a, Formula b) { return negated(both(negated(a), negated(b))); }
    Formula negated(Formula a);

    [[nodiscard]] bool isImpossible(Formula formula) const;

    /// Values that make it hold, such as "health = 30"; empty text if any do. Nothing unless there surely are
    /// some.
    [[nodiscard]] std::optional<std::string> exampleOf(Formula formula) const;

    /// Whether it depends only on variables and at most one sense that standing still leaves unchanged.
    /// Two senses might contradict each other in ways that are not known here.
    [[nodiscard]] bool isSteady(Formula formula) const;

    [[nodiscard]] std::set<std::string> variablesIn(Formula formula) const;

private:
    /// A variable, a sense, or a part that cannot be reasoned about.
    struct Unknown {
        enum class Kind { Variable, SteadySense, Fleeting, Opaque };

        Kind kind;
        std::string text;
        Type type;
        double lowest = -std::numeric_limits<double>::infinity();
        std::set<std::string> variables;
    };

    using Coefficients = std::map<int, double>; ///< By unknown.

    struct Sum {
        Coefficients parts;
        double constant = 0;
    };

    struct Gate {
        enum class Kind { Constant, Not, And, Below, Equal, Above };

        Kind kind;
        int a = 0; ///< An operand, or the term that is compared.
        int b = 0;
        double bound = 0;
    };

    using Assignment = std::map<int, double>; ///< By term.
    struct Search;

    Formula add(const Gate& gate);
    Formula compare(Sum sum, ExpressionNode::Op op);
    Sum sumOf(int node);
    int unknownOf(int node);
    std::string textOf(int node, Unknown& into) const;
    [[nodiscard]] std::vector<int> gatesUnder(Formula formula) const;
    [[nodiscard]] std::set<int> unknownsIn(Formula formula) const;
    [[nodiscard]] std::string describe(const Assignment& values) const;

    const Program& m_program;
    const Vocabulary& m_vocabulary;
    std::vector<Unknown> m_unknowns;
    std::vector<Coefficients> m_terms;
    std::map<std::string, int> m_unknownsByText;
    std::map<Coefficients, int> m_termsByCoefficients;
    std::vector<Gate> m_gates{{Gate::Kind::Constant, 0}, {Gate::Kind::Constant, 1}};
    std::map<int, Formula> m_formulas; ///< By node.
};

} // namespace waywright
