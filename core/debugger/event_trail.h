#pragma once

#include "core/simulation/world.h"

namespace waywright {

/// Follows the events that one NPC awaits from their senders on, whether or not they reach it.
class EventTrail {
public:
    struct Story {
        std::string sentence; ///< Such as "Ann raised alarm at tick 212 to the team guards; Bob is in none".
        EntityId sender = nobody;
        std::int64_t raisedAt = 0;
    };

    EventTrail(const LoadedLevel& loaded, EntityId npc);

    /// Takes what happened on one tick, on which the NPC decided at `position`.
    void note(const Happenings& happenings, const World& world, const glm::dvec3& position);

    /// Why no event of this name was waiting on a tick.
    [[nodiscard]] Story storyOf(Symbol event, std::int64_t tick, const LoadedLevel& loaded) const;

private:
    struct Sending {
        std::int64_t tick = 0;
        EntityId sender = nobody;
        std::optional<Raising> raising; ///< A designer or a game sends without one.
        bool hasReached = false;
        bool wasPresent = true;
        double distance = 0;
    };

    /// How an event that had come went again.
    struct Ending {
        std::int64_t tick = 0;
        Happening::Kind kind = Happening::Kind::Transition;
        int index = 0; ///< The transition that took it, or else the NPC's innermost state.
    };

    struct Course {
        std::vector<Sending> sendings; ///< One a tick at the most.
        std::vector<Ending> endings;
    };

    void noteSending(Symbol event, const Sending& sending);
    [[nodiscard]] std::string whyMissed(const Sending& sending, const LoadedLevel& loaded) const;
    [[nodiscard]] std::string describeEnding(const Ending& ending, const LoadedLevel& loaded) const;

    EntityId m_npc;
    std::map<Symbol, Course> m_courses;
};

} // namespace waywright
