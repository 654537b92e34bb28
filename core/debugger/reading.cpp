#include "core/debugger/reading.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/standard_vocabulary.h"

#include <fmt/core.h>

namespace waywright {
namespace {

using NodeOp = ExpressionNode::Op;

/// From 0 up to 1, in the same order.
double squashed(double margin)
{
    return margin >= 0 && std::isfinite(margin) ? margin / (1 + margin) : 1;
}

template <typename Item>
void appendNew(std::vector<Item>& list, const std::vector<Item>& more)
{
    for (const Item& item : more) {
        if (std::ranges::count(list, item) == 0)
            list.push_back(item);
    }
}

/// `a and b and c` is one part with three.
ConditionPart joinedParts(const std::string& text, bool holds, ConditionPart left, ConditionPart right)
{
    ConditionPart whole{text, holds};
    for (ConditionPart* side : {&left, &right}) {
        if (side->text == text)
            std::ranges::move(side->parts, std::back_inserter(whole.parts));
        else
            whole.parts.push_back(std::move(*side));
    }
    std::ranges::stable_partition(whole.parts,
                                  [holds](const ConditionPart& part) { return part.holds == holds; });
    return whole;
}

/// Asks the senses in the machine's own order, so that chances fall as they did.
class ConditionReader {
public:
    ConditionReader(const Machine& machine, bool wantsFacts) : m_machine(machine), m_wantsFacts(wantsFacts) {}

    Reading read(int index, SenseContext& context) const
    {
        const ExpressionNode& node = nodeAt(index);
        if (node.op == NodeOp::And || node.op == NodeOp::Or)
            return readPair(node, context);
        if (node.op == NodeOp::Not) {
            Reading inner = read(node.left, context);
            inner.isTrue = !inner.isTrue;
            if (!inner.tree.parts.empty())
                inner.tree = {.text = "not", .parts = {inner.tree}};
            else if (m_wantsFacts)
                inner.tree.text.insert(0, "not ");
            inner.tree.holds = inner.isTrue;
            return inner;
        }
        Reading reading;
        SensePreview aside = SensePreview::after(context);
        if ((node.op >= NodeOp::Equal && node.op <= NodeOp::GreaterOrEqual) ||
            node.op == NodeOp::SamePosition)
            compare(node, aside, reading);
        else if (m_wantsFacts)
            reading.margin = squashed(tell(index, aside, 2, reading));
        else
            reading.margin = squashed(node.op == NodeOp::Sense ? evidenceOf(node, aside).margin : 1);
        reading.isTrue = m_machine.evaluate(index, context).boolean();
        reading.tree.holds = reading.isTrue;
        if (m_wantsFacts) {
            reading.tree.text = m_machine.program().sourceOf(index);
            reading.tree.lines = reading.lines;
        }
        return reading;
    }

    void tellOperands(int index, SenseContext& context, Reading& reading) const
    {
        const NodeOp op = nodeAt(index).op;
        if (op == NodeOp::Sense || op == NodeOp::MakePosition)
            return;
        for (const int operand : m_machine.program().operandsOf(index))
            tell(operand, context, 2, reading);
    }

private:
    [[nodiscard]] const ExpressionNode& nodeAt(int index) const { return m_machine.program().nodes[index]; }

    Reading readPair(const ExpressionNode& node, SenseContext& context) const
    {
        const bool settles = node.op == NodeOp::Or;
        Reading left = read(node.left, context);
        // The machine skips the right side once the left has settled it, but the designer wants both.
        SensePreview aside = SensePreview::after(context);
        Reading right = read(node.right, left.isTrue == settles ? aside : context);
        if (m_wantsFacts) {
            const bool holds = settles ? left.isTrue || right.isTrue : left.isTrue && right.isTrue;
            right.tree = left.tree = joinedParts(settles ? "any of" : "all of", holds, left.tree, right.tree);
        }
        if (left.isTrue != right.isTrue)
            return left.isTrue == settles ? left : right;
        left.margin =
            left.isTrue == settles ? left.margin + right.margin : std::min(left.margin, right.margin);
        appendNew(left.facts, right.facts);
        appendNew(left.lines, right.lines);
        return left;
    }

    void compare(const ExpressionNode& node, SenseContext& context, Reading& reading) const
    {
        constexpr int mostDecimals = 12;
        SensePreview aside = SensePreview::after(context);
        const Value left = m_machine.evaluate(node.left, aside);
        const Value right = m_machine.evaluate(node.right, aside);
        int decimals = 2;
        if (left.type == Type::Number) {
            reading.margin =
                squashed(std::abs(left.number() - right.number()) / std::fmax(std::abs(right.number()), 1));
            // Or 25.001 would read "needs health < 25; health was 25".
            while (m_wantsFacts && left != right && decimals < mostDecimals &&
                   formatRounded(left.number(), decimals) == formatRounded(right.number(), decimals))
                ++decimals;
        }
        if (!m_wantsFacts)
            return;
        constexpr std::array signs{"=", "≠", "<", "≤", ">", "≥"};
        const auto sign = node.op == NodeOp::SamePosition
                              ? 0
                              : static_cast<std::size_t>(node.op) - static_cast<std::size_t>(NodeOp::Equal);
        reading.tree.value = fmt::format("{}, needs {} {}", formatValue(left, context.loaded(), decimals),
                                         signs.at(sign), formatValue(right, context.loaded(), decimals));
        if (standardNameOf(nodeAt(node.left)) == "distance")
            reading.tree.range = right.number();
        tell(node.left, context, decimals, reading);
        tell(node.right, context, decimals, reading);
    }

    /// Adds the value of a part, and of those that it is worked out from. Gives the margin of a sense.
    double tell(int index, SenseContext& context, int decimals, Reading& reading) const
    {
        const ExpressionNode& node = nodeAt(index);
        if (node.op == NodeOp::Constant)
            return 1;
        const Evidence evidence = node.op == NodeOp::Sense ? evidenceOf(node, context) : Evidence();
        SensePreview aside = SensePreview::after(context);
        const std::string_view text = m_machine.program().sourceOf(index);
        const std::string value = formatValue(m_machine.evaluate(index, context), context.loaded(), decimals);
        if (!text.empty() && text != value && node.op != NodeOp::MakePosition)
            appendNew(reading.facts, {fmt::format("{} was {}{}{}", text, value,
                                                  evidence.reason.empty() ? "" : ": ", evidence.reason)});
        if (evidence.line)
            appendNew(reading.lines, {*evidence.line});
        if (!evidence.reason.empty())
            appendNew(reading.tree.reasons, {evidence.reason});
        if (node.op == NodeOp::Sense)
            markArguments(node, SensePreview::after(aside), reading.tree);
        tellOperands(index, aside, reading);
        return evidence.margin;
    }

    void markArguments(const ExpressionNode& sense, SensePreview&& context, ConditionPart& part) const
    {
        const auto& parameters = context.loaded().vocabulary.senses[sense.left].parameters;
        for (int i = 0; i < std::min<int>(sense.count, static_cast<int>(parameters.size())); ++i) {
            const Value value = m_machine.evaluate(m_machine.program().operands[sense.right + i], context);
            if (value.type == Type::Position)
                part.points.push_back(worldPointOf(context.level(), value.position()));
            else if (value.type == Type::Entity && context.state().isPresent(value.entity()))
                part.points.push_back(*context.placeOf(value));
            else if (value.type == Type::Text && context.loaded().zones.contains(value.symbol()))
                part.zone = context.loaded().zones.at(value.symbol())->name;
            else if (value.type == Type::Number && parameters[i].name == "range")
                part.range = value.number();
        }
    }

    [[nodiscard]] Evidence evidenceOf(const ExpressionNode& sense, const SenseContext& context) const
    {
        SensePreview aside = SensePreview::after(context);
        std::vector<Value> arguments(sense.count);
        for (int i = 0; i < sense.count; ++i)
            arguments[i] = m_machine.evaluate(m_machine.program().operands[sense.right + i], aside);
        const LoadedLevel& loaded = context.loaded();
        const std::string& name = loaded.vocabulary.senses[sense.left].name;
        const GameAnswer* answer = aside.gamesAnswerTo(sense.left, arguments);
        const auto asksTheSame = [&](const Effect& effect) {
            const auto* call = std::get_if<StandardCall>(&effect);
            return call != nullptr && call->name == symbolOf(name) && call->arguments == arguments;
        };
        // One that only passes on the standard answer has the standard reasons.
        if (answer != nullptr &&
            (std::ranges::none_of(answer->effects, asksTheSame) ||
             SensePreview::after(aside).standardSense(sense.left, arguments) != answer->value))
            return {answer->reason.empty() ? "the game said so" : answer->reason};
        std::vector<Value> storage;
        Evidence evidence = evidenceFor(sense.left, aside.withWorldPoints(arguments, storage), aside);
        if (answer != nullptr && !answer->reason.empty())
            evidence.reason = answer->reason;
        if (answer == nullptr && loaded.isSenseReplaced[sense.left] && name != "self" && name != playerName)
            evidence.reason = "the game was not asked, so this is the editor's answer" +
                              (evidence.reason.empty() ? "" : ": " + evidence.reason);
        return evidence;
    }

    const Machine& m_machine;
    bool m_wantsFacts;
};

} // namespace

Reading readCondition(const Machine& machine, int root, const SenseContext& context)
{
    SensePreview preview = SensePreview::after(context);
    return ConditionReader(machine, true).read(root, preview);
}

Reading weighCondition(const Machine& machine, int root, const SenseContext& context)
{
    SensePreview preview = SensePreview::after(context);
    return ConditionReader(machine, false).read(root, preview);
}

std::vector<std::string> factsBehind(const Machine& machine, int root, const SenseContext& context)
{
    SensePreview preview = SensePreview::after(context);
    Reading reading;
    ConditionReader(machine, true).tellOperands(root, preview, reading);
    return std::move(reading.facts);
}

std::string formatValue(const Value& value, const LoadedLevel& loaded, int decimals)
{
    if (value.type == Type::Number)
        return formatRounded(value.number(), decimals);
    if (value.type == Type::Position)
        return describePoint(*loaded.level, worldPointOf(*loaded.level, value.position()));
    const std::string text = formatLiteral(loaded.literalOf(value));
    return value.type == Type::Text ? "'" + text + "'" : text;
}

} // namespace waywright
