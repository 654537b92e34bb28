#pragma once

#include "core/playtest/quest.h"

namespace waywright {

/// One input, and how long nothing else is pressed.
struct PlayerMove {
    std::optional<Input> input; ///< None lets the one before go on.
    int ticks = 1;
};

/// Makes up what a player might do next.
class Repertoire {
public:
    explicit Repertoire(const Quest& quest);

    [[nodiscard]] PlayerMove draw(const World& world, Random& random) const;

    /// Stands where it is.
    [[nodiscard]] PlayerMove rest(const World& world, int ticks) const;

    /// To a point of the world, rounded as a designer would write it.
    [[nodiscard]] static Input inputTo(Input::Kind kind, const glm::dvec3& point, const Level& level,
                                       std::int64_t tick);

private:
    enum class Kind : std::uint8_t {
        Visit,
        Stroll,
        Walk,
        Sneak,
        Keys,
        Stand,
        Crouch,
        Throw,
        Attack,
        CarryOn
    };

    [[nodiscard]] std::optional<PlayerMove> tryMove(Kind kind, const World& world, Random& random) const;
    [[nodiscard]] glm::dvec3 drawLandmark(const World& world, Random& random) const;
    [[nodiscard]] double drawHeading(const World& world, Random& random) const;

    std::vector<Kind> m_kinds;           ///< Each as often as it is to be drawn,
    std::vector<glm::dvec3> m_landmarks; ///< and likewise.
    bool m_hasKeys;
};

} // namespace waywright
