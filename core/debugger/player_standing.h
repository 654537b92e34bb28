#pragma once

#include "core/debugger/run.h"

namespace waywright {

/// How the game stands for the player, as far as the level and its behaviors show it.
struct PlayerStanding {
    /// A zone whose event would do something if the player entered it now.
    struct Goal {
        Zone zone;
        bool isAwaitedByAlly = false;
        bool movesDoor = false; ///< With neither, somebody else awaits it.
    };

    struct Line {
        EntityId speaker = nobody;
        std::string text;
    };

    enum class Exposure : std::uint8_t { Hidden, Noticed, Seen };

    double health = 0;
    double fullHealth = 0;
    double alertness = 0; ///< From 0 to 1: the highest of those of other teams who are looking.
    std::vector<Goal> goals;
    std::optional<Line> briefing; ///< The latest that an ally has logged.

    // These are of the last `secondsOfNews`, oldest first.
    static constexpr double secondsOfNews = 3;
    std::vector<Line> overheard;           ///< The latest line of each who is not an ally.
    std::vector<std::string> zonesEntered; ///< For the first time.

    [[nodiscard]] Exposure exposure() const
    {
        return alertness >= 1 ? Exposure::Seen : alertness > 0 ? Exposure::Noticed : Exposure::Hidden;
    }
};

/// An NPC of the player's own team.
bool isAllyOfPlayer(const World& world, EntityId npc);

/// The player must be present.
PlayerStanding standingOf(const Run& run);

/// The player, if it has fallen; or a living ally whose behavior has reached a final state; or nobody.
EntityId whoHasEndedPlay(const World& world);

} // namespace waywright
