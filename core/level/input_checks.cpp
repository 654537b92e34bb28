#include "core/level/input_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"

#include <algorithm>
#include <fmt/core.h>

namespace waywright {

namespace {

std::optional<std::string> whyNotBuilt(const Input& input, const Level& level,
                                       const std::vector<std::string>& structures)
{
    if (!level.traits().hasStructures)
        return fmt::format("a {} has no buildings{}", level.traits().noun,
                           level.hasVoxels() ? "; use 'wall'" : "");
    if (std::ranges::count(structures, input.actor) > 0)
        return "another structure has that name";
    if (auto fault = faultInShapeOf(buildingOf(input)))
        return fault;
    return level.ground->faultInSite(input.to);
}

std::optional<std::string> whyNotRemoved(const Input& input, const Level& level,
                                         const std::vector<std::string>& structures)
{
    if (!level.traits().hasStructures)
        return fmt::format("a {} has no structures{}", level.traits().noun,
                           level.hasVoxels() ? "; use 'open' for a door or a wall" : "");
    if (std::ranges::count(structures, input.actor) == 0)
        return "no structure has that name" + suggestionFor(input.actor, structures);
    return std::nullopt;
}

} // namespace

bool hasPlace(const Input& input)
{
    return input.kind == Input::Kind::Send || input.kind == Input::Kind::Throw ||
           input.kind == Input::Kind::Build;
}

bool isActorsDeed(const Input& input)
{
    return input.kind < Input::Kind::Set || input.kind == Input::Kind::Hold;
}

std::optional<std::string> faultInFormOfPlace(const Input& input, const Level& level)
{
    if (!hasPlace(input))
        return std::nullopt;
    // In the order of `PlaceStyle`.
    constexpr std::array spellings{"[x, y, z]", "[latitude, longitude]", "[x, y]"};
    const Ground::Traits& traits = level.traits();
    if ((input.isInDegrees || input.isFlat) == (traits.placeStyle != PlaceStyle::Coordinates))
        return std::nullopt;
    return fmt::format("this level is a {}; write a place as {}", traits.noun,
                       spellings[static_cast<std::size_t>(traits.placeStyle)]);
}

Structure buildingOf(const Input& input)
{
    Structure building = Structure::ofKind(Structure::Kind::Building);
    building.name = input.actor;
    building.points = {glm::dvec2(input.to)};
    building.length = input.size.x;
    building.height = input.size.y;
    building.width = input.size.z;
    building.facing = input.heading;
    return building;
}

std::optional<std::string> whyRefused(const Input& input, const Level& level,
                                      const std::vector<std::string>& structures)
{
    const auto refusal = [&](std::string_view verb, std::optional<std::string_view> reason) {
        return reason ? std::optional(fmt::format("{} cannot be {}: {}", input.actor, verb, *reason))
                      : std::nullopt;
    };
    const Ground::Traits& traits = level.traits();
    std::optional<std::string> noDoors;
    if (!traits.hasVoxels)
        noDoors = fmt::format("a {} has no doors{}", traits.noun,
                              traits.hasStructures ? "; use 'build' and 'remove'" : "");
    switch (input.kind) {
    case Input::Kind::Hold:
        return traits.hasGaits ? std::nullopt
                               : refusal("driven with 'hold'",
                                         fmt::format("a {} takes no keys; use 'walk'", traits.noun));
    case Input::Kind::Build: return refusal("built", whyNotBuilt(input, level, structures));
    case Input::Kind::Remove: return refusal("removed", whyNotRemoved(input, level, structures));
    case Input::Kind::Open: return refusal("opened", noDoors);
    case Input::Kind::Close: return refusal("closed", noDoors);
    case Input::Kind::Wall: return refusal("put up", noDoors);
    default: return std::nullopt;
    }
}

std::vector<std::optional<std::string>> refusalsOf(const Inputs& inputs, const Level& level)
{
    std::vector<std::string> structures = namesOf(level.structures);
    std::vector<std::optional<std::string>> refusals;
    for (const Input& input : inputs) {
        if (refusals.emplace_back(whyRefused(input, level, structures)))
            continue;
        if (input.kind == Input::Kind::Build)
            structures.push_back(input.actor);
        else if (input.kind == Input::Kind::Remove)
            std::erase(structures, input.actor);
    }
    return refusals;
}

} // namespace waywright
