#include "core/behavior/checks/logic.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>

namespace waywright {

/// Tries, for each term in turn, one value from every stretch that its bounds cut the numbers into.
struct Logic::Search {
    enum Truth : std::uint8_t { False, True, Open };

    Search(const Logic& owner, Formula formula)
        : logic(owner), gates(owner.gatesUnder(formula)), truths(gates.size())
    {
        std::map<int, std::set<double>> bounds;
        for (const int index : gates) {
            if (const Gate& gate = logic.m_gates[index]; gate.kind >= Gate::Kind::Below)
                bounds[gate.a].insert(gate.bound);
        }
        for (const auto& [term, cuts] : bounds)
            candidates.emplace_back(term, candidatesOf(logic.m_terms[term], cuts));
        isFound = solve(0);
    }

    [[nodiscard]] std::vector<double> candidatesOf(const Coefficients& term,
                                                   const std::set<double>& cuts) const
    {
        const Unknown& first = logic.m_unknowns[term.begin()->first];
        if (first.type == Type::Boolean)
            return {1, 0};
        std::vector<double> tried;
        for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut)
            tried.push_back(*cut / 2 + *std::next(cut) / 2);
        const auto beyond = [](double cut) { return std::max(1.0, std::abs(cut) * 1e-9); };
        tried.insert(tried.end(),
                     {*cuts.begin() - beyond(*cuts.begin()), *cuts.rbegin() + beyond(*cuts.rbegin())});
        tried.insert(tried.end(), cuts.begin(), cuts.end());
        for (double& value : tried)
            value = term.size() == 1 ? std::max(value, first.lowest) : value;
        return tried;
    }

    Truth evaluate()
    {
        const auto truthOf = [this](int gate) {
            return truths[std::ranges::lower_bound(gates, gate) - gates.begin()];
        };
        for (std::size_t i = 0; i < gates.size(); ++i) {
            const Gate& gate = logic.m_gates[gates[i]];
            if (gate.kind == Gate::Kind::Constant) {
                truths[i] = static_cast<Truth>(gate.a);
            } else if (gate.kind == Gate::Kind::Not) {
                truths[i] = std::array{True, False, Open}[truthOf(gate.a)];
            } else if (gate.kind == Gate::Kind::And) {
                truths[i] = truthOf(gate.a) == False || truthOf(gate.b) == False
                                ? False
                                : std::max(truthOf(gate.a), truthOf(gate.b));
            } else if (const auto value = values.find(gate.a); value == values.end()) {
                truths[i] = Open;
            } else {
                const auto side = value->second < gate.bound ? Gate::Kind::Below : Gate::Kind::Above;
                truths[i] =
                    (value->second == gate.bound ? Gate::Kind::Equal : side) == gate.kind ? True : False;
            }
        }
        budget -= static_cast<std::int64_t>(gates.size());
        return truths.back();
    }

    bool solve(std::size_t depth)
    {
        if (const Truth truth = evaluate(); truth != Open || budget < 0)
            return truth == True;
        const auto& [term, tried] = candidates[depth];
        for (const double value : tried) {
            values[term] = value;
            if (solve(depth + 1))
                return true;
        }
        values.erase(term);
        return false;
    }

    const Logic& logic;
    std::vector<int> gates;
    std::vector<Truth> truths;
    std::vector<std::pair<int, std::vector<double>>> candidates;
    Assignment values;
    std::int64_t budget = 200000; ///< Checks run on every edit, so a hard case is given up.
    bool isFound = false;
};

Logic::Logic(const Program& program, const Vocabulary& vocabulary)
    : m_program(program), m_vocabulary(vocabulary)
{
}

Logic::Formula Logic::add(const Gate& gate)
{
    m_gates.push_back(gate);
    return static_cast<Formula>(m_gates.size() - 1);
}

Logic::Formula Logic::both(Formula a, Formula b)
{
    if (a == never || b == always)
        return a;
    return b == never || a == always ? b : add({Gate::Kind::And, a, b});
}

Logic::Formula Logic::negated(Formula a)
{
    return a <= always ? always - a : add({Gate::Kind::Not, a});
}

Logic::Formula Logic::of(int node)
{
    using enum Op;
    if (node < 0)
        return always;
    if (const auto known = m_formulas.find(node); known != m_formulas.end())
        return known->second;
    const ExpressionNode& part = m_program.nodes[node];
    Formula formula = never;
    if (part.op == Not) {
        formula = negated(of(part.left));
    } else if (part.op == And || part.op == Or) {
        const Formula left = of(part.left);
        formula = part.op == And ? both(left, of(part.right)) : either(left, of(part.right));
    } else if (part.op < Equal || part.op > GreaterOrEqual) {
        formula = compare(sumOf(node), Greater);
    } else if (m_program.nodes[part.left].type == Type::Boolean) {
        const Formula left = of(part.left);
        const Formula right = part.op == Equal ? of(part.right) : negated(of(part.right));
        formula = either(both(left, right), both(negated(left), negated(right)));
    } else {
        Sum difference = sumOf(part.left);
        const Sum right = sumOf(part.right);
        difference.constant -= right.constant;
        for (const auto& [unknown, factor] : right.parts)
            difference.parts[unknown] -= factor;
        formula = compare(difference, part.op);
    }
    return m_formulas[node] = formula;
}

/// `sum op 0`
Logic::Formula Logic::compare(Sum sum, ExpressionNode::Op op)
{
    using enum Op;
    std::erase_if(sum.parts, [](const auto& part) { return part.second == 0; });
    const double scale = sum.parts.empty() ? 1 : sum.parts.begin()->second;
    for (auto& [unknown, factor] : sum.parts)
        factor /= scale;
    const int term = m_termsByCoefficients.try_emplace(sum.parts, std::ssize(m_terms)).first->second;
    if (term == std::ssize(m_terms))
        m_terms.push_back(sum.parts);

    const bool asksBelow = op == Less || op == GreaterOrEqual;
    const bool asksEqual = op == Equal || op == NotEqual;
    Formula strict = never;
    if (!sum.parts.empty()) {
        const auto side = asksBelow == (scale > 0) ? Gate::Kind::Below : Gate::Kind::Above;
        strict =
            add({.kind = asksEqual ? Gate::Kind::Equal : side, .a = term, .bound = -sum.constant / scale});
    } else if (asksEqual ? sum.constant == 0 : sum.constant * (asksBelow ? -1 : 1) > 0) {
        strict = always;
    }
    return op == Less || op == Greater || op == Equal ? strict : negated(strict);
}

Logic::Sum Logic::sumOf(int node)
{
    using enum Op;
    const ExpressionNode& part = m_program.nodes[node];
    if (part.op == Constant)
        return {.constant = part.constant};
    if ((part.op >= Add && part.op <= Divide) || part.op == Negate) {
        Sum left = sumOf(part.left);
        Sum right = part.op == Negate ? Sum{.constant = -1} : sumOf(part.right);
        if (part.op == Multiply && left.parts.empty())
            std::swap(left, right);
        const bool adds = part.op == Add || part.op == Subtract;
        const double factor = part.op == Divide ? 1 / right.constant : right.constant;
        const double sign = part.op == Add ? 1 : -1;
        left.constant = adds ? left.constant + sign * right.constant : left.constant * factor;
        for (auto& [unknown, coefficient] : adds ? right.parts : left.parts)
            left.parts[unknown] = adds ? left.parts[unknown] + sign * coefficient : coefficient * factor;
        const bool isFinite =
            std::isfinite(left.constant) &&
            std::ranges::all_of(left.parts, [](const auto& each) { return std::isfinite(each.second); });
        if (isFinite && (adds || right.parts.empty()))
            return left;
    }
    return {{{unknownOf(node), 1}}};
}

int Logic::unknownOf(int node)
{
    using enum Op;
    const ExpressionNode& part = m_program.nodes[node];
    Unknown unknown{.kind = Unknown::Kind::Opaque, .type = part.type};
    if (part.op == Variable) {
        unknown.kind = Unknown::Kind::Variable;
    } else if (part.op == Sense) {
        unknown.kind = Unknown::Kind::SteadySense;
        unknown.lowest = m_vocabulary.senses[part.left].lowest;
    } else if (part.op >= TimeInState) {
        unknown.kind = Unknown::Kind::Fleeting;
    }
    if (part.op == TimeInState || part.op == Abs || part.op == Length || part.op == Angle)
        unknown.lowest = 0;
    unknown.text = textOf(node, unknown);
    const auto [known, isNew] = m_unknownsByText.try_emplace(unknown.text, std::ssize(m_unknowns));
    if (isNew)
        m_unknowns.push_back(std::move(unknown));
    return known->second;
}

/// Parts that always have the same value get the same text. Only variables and senses are shown to people.
std::string Logic::textOf(int node, Unknown& into) const
{
    using enum Op;
    const ExpressionNode& part = m_program.nodes[node];
    if (part.op == Constant)
        return part.type == Type::Text
                   ? "'" +
                         waywright::textOf(Value{part.type, glm::dvec3(part.constant)}.symbol(),
                                           m_program.texts) +
                         "'"
                   : formatNumber(part.constant);
    if (part.op == Variable)
        return *into.variables
                    .insert(std::ranges::find(m_program.variables, part.left, &CompiledVariable::slot)->name)
                    .first;
    if (part.op >= TimeInState) {
        into.kind = into.kind == Unknown::Kind::Opaque ? into.kind : Unknown::Kind::Fleeting;
        return fmt::format("#{}@{} {}", static_cast<int>(part.op),
                           part.op >= EventName ? m_program.states[part.left].region : part.left,
                           part.constant);
    }
    std::vector<std::string> texts;
    for (const int operand : m_program.operandsOf(node))
        texts.push_back(textOf(operand, into));
    if (part.op != Sense)
        return fmt::format("#{}({})", static_cast<int>(part.op), joined(texts, ", "));
    const SenseSpec& spec = m_vocabulary.senses[part.left];
    if (spec.steadiness != SenseSpec::Steady && into.kind == Unknown::Kind::SteadySense)
        into.kind = Unknown::Kind::Fleeting;
    const std::string call =
        texts.empty() ? spec.name : fmt::format("{}({})", spec.name, joined(texts, ", "));
    return spec.steadiness == SenseSpec::Random ? fmt::format("{}#{}", call, node) : call;
}

std::vector<int> Logic::gatesUnder(Formula formula) const
{
    // Operands are added before what uses them, so going down the indices meets each gate once.
    std::set<int> found{formula};
    for (auto index = found.end(); index != found.begin();) {
        const Gate& gate = m_gates[*--index];
        if (gate.kind == Gate::Kind::Not || gate.kind == Gate::Kind::And)
            found.insert({gate.a, gate.kind == Gate::Kind::And ? gate.b : gate.a});
    }
    return {found.begin(), found.end()};
}

std::set<int> Logic::unknownsIn(Formula formula) const
{
    std::set<int> unknowns;
    for (const int index : gatesUnder(formula)) {
        if (m_gates[index].kind < Gate::Kind::Below)
            continue;
        for (const auto& [unknown, factor] : m_terms[m_gates[index].a])
            unknowns.insert(unknown);
    }
    return unknowns;
}

bool Logic::isImpossible(Formula formula) const
{
    const Search search(*this, formula);
    return !search.isFound && search.budget >= 0;
}

std::optional<std::string> Logic::exampleOf(Formula formula) const
{
    const Search search(*this, formula);
    // Terms were searched as if independent, which they are only if no two share an unknown.
    std::set<int> seen;
    for (const auto& [term, value] : search.values) {
        for (const auto& [unknown, factor] : m_terms[term]) {
            const Unknown& part = m_unknowns[unknown];
            if (!seen.insert(unknown).second || part.kind == Unknown::Kind::Opaque ||
                (m_terms[term].size() > 1 &&
                 (part.kind != Unknown::Kind::Variable || part.type != Type::Number)))
                return std::nullopt;
        }
    }
    return search.isFound ? std::optional(describe(search.values)) : std::nullopt;
}

std::string Logic::describe(const Assignment& values) const
{
    std::vector<std::string> parts;
    for (const auto& [term, assigned] : values) {
        double value = assigned;
        for (const auto& [index, factor] : m_terms[term]) {
            const Unknown& unknown = m_unknowns[index];
            std::string text = formatNumber(value);
            if (unknown.type == Type::Boolean) {
                text = value != 0 ? "true" : "false";
            } else if (unknown.type == Type::Entity) {
                text = value == nobody ? "none" : "someone";
            } else if (unknown.type == Type::Text) {
                const auto known = std::ranges::find_if(m_program.texts, [&](const auto& entry) {
                    return static_cast<double>(entry.first) == value;
                });
                text = known == m_program.texts.end() ? "some other text" : "'" + known->second + "'";
            }
            if (unknown.text.find('#') == std::string::npos)
                parts.push_back(unknown.text + " = " + text);
            value = 0; // The first unknown has the factor 1, and carries the whole of the term.
        }
    }
    return joined(parts, ", ");
}

bool Logic::isSteady(Formula formula) const
{
    int senses = 0;
    for (const int unknown : unknownsIn(formula)) {
        if (m_unknowns[unknown].kind > Unknown::Kind::SteadySense)
            return false;
        senses += m_unknowns[unknown].kind == Unknown::Kind::SteadySense ? 1 : 0;
    }
    return senses <= 1;
}

std::set<std::string> Logic::variablesIn(Formula formula) const
{
    std::set<std::string> names;
    for (const int unknown : unknownsIn(formula))
        names.insert(m_unknowns[unknown].variables.begin(), m_unknowns[unknown].variables.end());
    return names;
}

} // namespace waywright
