#pragma once

#include "core/playtest/quest.h"
#include <mutex>

namespace waywright {

/// How far a run is from what a quest wants. It only guides the search, so it need not be exact.
struct Bearing {
    double miss = 0;              ///< About 1 for each thing that must still happen.
    std::int64_t ticksToWait = 0; ///< Where only holding out brings it nearer.
    bool awaitsNothing = false;   ///< To pass, it need only keep out of trouble.
};

class Compass {
public:
    explicit Compass(const Quest& quest);

    [[nodiscard]] Bearing read(const JudgedRun& run) const;

private:
    [[nodiscard]] Bearing towardPassing(const JudgedRun& run) const;
    [[nodiscard]] Bearing towardFailing(const JudgedRun& run) const;
    /// Of what the referee awaits, or fears.
    [[nodiscard]] double missOf(const Referee& referee, const JudgedRun& run) const;
    [[nodiscard]] double missOfState(const Referee& referee, const World& world) const;

    /// Whether the doors, as they are, leave no way from its actor's spawn to its zone.
    [[nodiscard]] bool isShutOff(const Referee& referee, const World& world) const;

    Aim m_aim;
    /// For a state that is named: how many transitions lie between each of its program's and it.
    std::map<std::pair<const Program*, int>, std::vector<int>> m_stepsAfter;

    mutable std::mutex m_mutex;
    /// By the zone, the actor and which doors are open.
    mutable std::map<std::tuple<std::string, EntityId, std::vector<bool>>, bool> m_isShutOff;
};

} // namespace waywright
