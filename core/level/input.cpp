#include "core/level/input.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::string describeKeys(const Input& input)
{
    std::string keys;
    for (const auto& [isHeld, key] : {std::pair{input.run < 0, "left"},
                                      {input.run > 0, "right"},
                                      {input.climb > 0, "up"},
                                      {input.climb < 0, "down"},
                                      {input.jumps, "jump"}}) {
        if (isHeld)
            keys += std::string(keys.empty() ? "holds " : " and ") + key;
    }
    return keys.empty() ? "lets go" : keys;
}

} // namespace

std::string describe(const Input& input)
{
    const std::string to = input.isInDegrees
                               ? formatRounded(input.to.x) + "°, " + formatRounded(input.to.y) + "°"
                           : input.isFlat ? formatRounded(input.to.x) + ", " + formatRounded(input.to.y)
                                          : formatPoint(input.to);
    switch (input.kind) {
    case Input::Kind::Send: return "is sent to " + to;
    case Input::Kind::Walk:
        return fmt::format("{} toward {}°", input.sneaks ? "sneaks" : "walks",
                           formatRounded(input.heading, 0));
    case Input::Kind::Stand: return input.sneaks ? "crouches" : "stands";
    case Input::Kind::Throw: return "throws a noise to " + to;
    case Input::Kind::Build: return "is built at " + to;
    case Input::Kind::Remove: return "is removed";
    case Input::Kind::Hold: return describeKeys(input);
    case Input::Kind::Attack: return "attacks";
    case Input::Kind::Set: return fmt::format("has {} set to {}", input.name, formatLiteral(input.value));
    case Input::Kind::Open: return "is opened";
    case Input::Kind::Close: return "is closed";
    case Input::Kind::Wall:
        return fmt::format("is put up from {} to {}", formatPoint(input.from), formatPoint(input.to));
    case Input::Kind::Tell: break;
    }
    return "is told " + input.name;
}

} // namespace waywright
