#include "core/simulation/game_calls.h"

#include <bit>

namespace waywright {

namespace {

/// By their bits, so that an argument that is not a number still matches itself.
bool isSameArgument(const Value& a, const Value& b)
{
    using Bits = std::array<std::uint64_t, 3>;
    return a == b || (a.type == b.type && std::bit_cast<Bits>(a.data) == std::bit_cast<Bits>(b.data));
}

} // namespace

const GameAnswer* GameCalls::answerTo(Symbol sense, std::span<const Value> arguments, std::size_t& used) const
{
    const auto matches = [&](const GameAnswer& answer) {
        return answer.sense == sense && std::ranges::equal(answer.arguments, arguments, isSameArgument);
    };
    for (std::size_t index = used; index < answers.size(); ++index) {
        if (matches(answers[index])) {
            used = index + 1;
            return &answers[index];
        }
    }
    const auto last = std::find_if(answers.rbegin(), answers.rend(), matches);
    return last != answers.rend() ? &*last : nullptr;
}

GameAnswer questionOfRay(const Ray& ray, Blocks blocks)
{
    static const Symbol name = symbolOf("ray cast");
    const double passing = blocks == &Prop::blocksSight ? 0 : blocks == &Prop::blocksSound ? 1 : 2;
    return {name,
            {Value::ofPosition(ray.origin), Value::ofPosition(ray.direction), Value::ofNumber(passing)},
            Value::ofNumber(-1)};
}

} // namespace waywright
