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
    std::optional<Line> briefing; ///< The latest line of the first ally that has logged one.

    // These are oldest first.
    std::vector<Line> overheard;           ///< The recent lines of all the others.
    std::vector<std::string> zonesEntered; ///< Lately, and for the first time.

    [[nodiscard]] Exposure exposure() const
    {
        return alertness >= 1 ? Exposure::Seen : alertness > 0 ? Exposure::Noticed : Exposure::Hidden;
    }
};

/// An NPC of the player's own team.
bool isAllyOfPlayer(const World& world, EntityId npc);

/// From 0 to 1: its awareness of the player while it is looking, or with no meter, whether it sees the
/// player.
double alertnessToPlayer(const World& world, EntityId npc);

/// Each NPC's latest line, for as long as it takes to read, oldest first.
std::vector<PlayerStanding::Line> recentLinesOf(const Run& run);

/// The player must be present.
PlayerStanding standingOf(const Run& run);

/// The player, if it has fallen; or a living ally whose behavior has reached a final state; or nobody.
EntityId whoHasEndedPlay(const World& world);

/// What the player has done in a run, up to its present tick.
struct PlayTally {
    int blows = 0;
    int throws = 0;
};

PlayTally tallyOf(const Run& run);

} // namespace waywright
