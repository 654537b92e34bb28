#pragma once

#include "core/base/result.h"
#include "core/behavior/behavior.h"
#include "core/level/ground.h"

#include <array>
#include <vector>

namespace waywright {

/// Something that a designer does to a run. With the seed, these are all that it takes to replay one.
struct Input {
    enum class Kind : std::uint8_t {
        Send,
        Walk,
        Stand,
        Throw,
        Attack,
        Set,
        Tell,
        Hold,
        Open,
        Close,
        Wall,
        Build,
        Remove
    };
    static constexpr std::array<std::string_view, 13> kindNames{"send", "walk",  "stand", "throw", "attack",
                                                                "set",  "tell",  "hold",  "open",  "close",
                                                                "wall", "build", "remove"};

    std::int64_t tick = 1; ///< It applies at the start of this tick.
    Kind kind = Kind::Send;
    std::string actor;   ///< Or the door, the new wall or building, or the structure that is removed.
    glm::dvec3 to{0};    ///< Where it is sent, throws a noise, or is built: a place, as in places.h.
    double heading = 0;  ///< Which way it walks, or the building faces.
    bool sneaks = false; ///< While it walks or stands.
    std::string name;    ///< The variable that is set, or the event that it is told.
    Literal value;
    glm::dvec3 from{0}; ///< A wall fills the cells from here through `to`.
    Origin origin;
    bool isInDegrees = false; ///< Whether `to` is written as a latitude and a longitude.
    glm::dvec3 size{3, 3, 2}; ///< Of a building: its length, height and width.

    /// Whether `to` is written as x and y.
    bool isFlat = false;

    // The keys that `Hold` keeps down, until the actor's next `Hold` or `Send`.
    int run = 0;   ///< -1 for left, 1 for right.
    int climb = 0; ///< -1 for down, 1 for up.
    bool jumps = false;

    std::vector<Variable> data; ///< Of the event that it is told.

    void spellPlaceAs(PlaceStyle style)
    {
        isInDegrees = style == PlaceStyle::Degrees;
        isFlat = style == PlaceStyle::Flat;
    }

    [[nodiscard]] bool isForDoor() const { return kind >= Kind::Open; }

    bool operator==(const Input&) const = default;
};

/// In order of tick.
using Inputs = std::vector<Input>;

constexpr std::int64_t lastTick = 1000000000;

/// Without who or when: "is sent to 3, 1, 8".
std::string describe(const Input& input);

} // namespace waywright
