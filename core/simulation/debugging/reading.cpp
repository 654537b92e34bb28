#include "core/simulation/debugging/reading.h"

#include "core/base/text.h"
#include "core/level/places.h"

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

/// Asks the senses in the machine's own order, so that chances fall as they did.
class ConditionReader {
public:
    ConditionReader(const Machine& machine, std::string_view text) : m_machine(machine), m_text(text) {}

    Reading read(int index, Outlook& outlook) const
    {
        const ExpressionNode& node = nodeAt(index);
        if (node.op == NodeOp::And || node.op == NodeOp::Or)
            return readPair(node, outlook);
        if (node.op == NodeOp::Not) {
            Reading inner = read(node.left, outlook);
            inner.isTrue = !inner.isTrue;
            return inner;
        }
        Reading reading;
        Glance aside = Glance::after(outlook);
        if ((node.op >= NodeOp::Equal && node.op <= NodeOp::GreaterOrEqual) ||
            node.op == NodeOp::SamePosition)
            compare(node, aside, reading);
        else
            reading.margin = squashed(tell(index, aside, 2, reading));
        reading.isTrue = m_machine.evaluate(index, outlook).boolean();
        return reading;
    }

private:
    [[nodiscard]] const ExpressionNode& nodeAt(int index) const { return m_machine.program().nodes[index]; }

    Reading readPair(const ExpressionNode& node, Outlook& outlook) const
    {
        const bool settles = node.op == NodeOp::Or;
        Reading left = read(node.left, outlook);
        // The machine skips the right side once the left has settled it, but the designer wants both.
        Glance aside = Glance::after(outlook);
        Reading right = read(node.right, left.isTrue == settles ? aside : outlook);
        if (left.isTrue != right.isTrue)
            return left.isTrue == settles ? left : right;
        left.margin =
            left.isTrue == settles ? left.margin + right.margin : std::min(left.margin, right.margin);
        appendNew(left.facts, right.facts);
        appendNew(left.lines, right.lines);
        return left;
    }

    void compare(const ExpressionNode& node, Outlook& outlook, Reading& reading) const
    {
        constexpr int mostDecimals = 12;
        Glance aside = Glance::after(outlook);
        const Value left = m_machine.evaluate(node.left, aside);
        const Value right = m_machine.evaluate(node.right, aside);
        int decimals = 2;
        if (left.type == Type::Number) {
            reading.margin =
                squashed(std::abs(left.number() - right.number()) / std::fmax(std::abs(right.number()), 1));
            // Or 25.001 would read "needs health < 25; health was 25".
            while (left != right && decimals < mostDecimals &&
                   formatRounded(left.number(), decimals) == formatRounded(right.number(), decimals))
                ++decimals;
        }
        tell(node.left, outlook, decimals, reading);
        tell(node.right, outlook, decimals, reading);
    }

    /// Adds the value of a part, and of those that it is worked out from. Gives the margin of a sense.
    double tell(int index, Outlook& outlook, int decimals, Reading& reading) const
    {
        const ExpressionNode& node = nodeAt(index);
        if (node.op == NodeOp::Constant)
            return 1;
        const Evidence evidence = node.op == NodeOp::Sense ? evidenceOf(node, outlook) : Evidence();
        Glance aside = Glance::after(outlook);
        const std::string_view text = m_text.substr(node.begin, node.end - node.begin);
        const std::string value = formatValue(m_machine.evaluate(index, outlook), outlook.world(), decimals);
        if (text != value && node.op != NodeOp::MakePosition)
            appendNew(reading.facts, {fmt::format("{} was {}{}{}", text, value,
                                                  evidence.reason.empty() ? "" : ": ", evidence.reason)});
        if (evidence.line)
            appendNew(reading.lines, {*evidence.line});
        if (node.op >= NodeOp::Add && node.op <= NodeOp::Abs) {
            tell(node.left, aside, 2, reading);
            if (node.right >= 0)
                tell(node.right, aside, 2, reading);
        }
        return evidence.margin;
    }

    [[nodiscard]] Evidence evidenceOf(const ExpressionNode& sense, const Outlook& outlook) const
    {
        Glance aside = Glance::after(outlook);
        std::vector<Value> arguments(sense.count);
        for (int i = 0; i < sense.count; ++i)
            arguments[i] = m_machine.evaluate(m_machine.program().operands[sense.right + i], aside);
        if (aside.gamesAnswerTo(sense.left, arguments) != nullptr)
            return {"the game said so"};
        std::vector<Value> storage;
        Evidence evidence = evidenceFor(sense.left, aside.withWorldPoints(arguments, storage), aside);
        const std::string& name = outlook.world().vocabulary.senses[sense.left].name;
        if (outlook.world().tape && name != "self" && name != playerName)
            evidence.reason = "the game was not asked, so this is the editor's answer" +
                              (evidence.reason.empty() ? "" : ": " + evidence.reason);
        return evidence;
    }

    const Machine& m_machine;
    std::string_view m_text;
};

} // namespace

Reading readCondition(const Machine& machine, int root, std::string_view text, const Outlook& outlook)
{
    Glance glance = Glance::after(outlook);
    return ConditionReader(machine, text).read(root, glance);
}

std::string formatValue(const Value& value, const World& world, int decimals)
{
    if (value.type == Type::Number)
        return formatRounded(value.number(), decimals);
    if (value.type == Type::Position)
        return describePoint(*world.level, worldPointOf(*world.level, value.position()));
    const std::string text = formatLiteral(world.literalOf(value));
    return value.type == Type::Text ? "'" + text + "'" : text;
}

} // namespace waywright
