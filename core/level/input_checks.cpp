#include "core/level/input_checks.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/level/planet_checks.h"
#include "core/navigation/planet/planet.h"

#include <fmt/core.h>

namespace waywright {

namespace {

std::optional<std::string> whyNotBuilt(const Input& input, const Level& level,
                                       const std::vector<std::string>& structures)
{
    if (!level.planet)
        return level.isSideView ? "only a planet has buildings"
                                : "only a planet has buildings; use 'wall' on this level";
    if (std::ranges::count(structures, input.actor) > 0)
        return "another structure has that name";
    if (auto fault = faultInShapeOf(buildingOf(input)))
        return fault;
    if (const glm::dvec3 direction = directionAt(input.to); level.planet->groundAt(direction).elevation <= 0)
        return formatDegrees(direction) + " is in the water";
    return std::nullopt;
}

std::optional<std::string> whyNotRemoved(const Input& input, const Level& level,
                                         const std::vector<std::string>& structures)
{
    if (!level.planet)
        return level.isSideView ? "only a planet has structures"
                                : "only a planet has structures; use 'open' for a door or a wall";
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
    const bool isPair = input.isInDegrees || input.isFlat;
    if (level.planet && !isPair)
        return "this level is a planet; write a place as [latitude, longitude]";
    if (level.isSideView && !isPair)
        return "this level is a side view; write a place as [x, y]";
    if (level.hasVoxels() && isPair)
        return "this level is not a planet; write a place as [x, y, z]";
    return std::nullopt;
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
    std::optional<std::string_view> noDoors;
    if (!level.hasVoxels())
        noDoors =
            level.planet ? "a planet has no doors; use 'build' and 'remove'" : "a side view has no doors";
    switch (input.kind) {
    case Input::Kind::Hold:
        return level.isSideView ? std::nullopt
                                : refusal("driven with 'hold'",
                                          std::optional("that is for a side view; use 'walk' on this level"));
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
