#pragma once

#include "core/debugger/scenarios/referee.h"

namespace waywright {

/// One seed of a scenario as it runs, with its expectations. A copy goes on by itself, on any thread.
class JudgedRun {
public:
    /// The referees of one expectation: one for each who is under it.
    using Jury = std::vector<Referee>;

    /// At tick 0. The scenario must have no faults.
    JudgedRun(std::shared_ptr<const Scenario> scenario, const std::shared_ptr<const LoadedLevel>& loaded,
              std::uint64_t seed);

    /// Gives the player an input for the next tick. It applies before the scenario's own of that tick.
    void give(const Input& input);

    /// Runs the next tick, and replaces `happenings` with what happened on it.
    void step(Happenings& happenings);

    [[nodiscard]] const Scenario& scenario() const { return *m_scenario; }
    [[nodiscard]] const World& world() const { return m_world; }
    [[nodiscard]] const Observers& observers() const { return m_observers; }
    [[nodiscard]] std::span<const Jury> juries() const { return m_juries; }
    [[nodiscard]] std::int64_t tick() const { return m_world.tick(); }
    [[nodiscard]] std::int64_t lastTick() const { return m_lastTick; }

    // Each of these is final, whatever comes later.
    [[nodiscard]] static bool hasFailed(const Jury& jury);
    [[nodiscard]] bool hasHeld(const Jury& jury) const;
    [[nodiscard]] bool hasFailed() const;
    [[nodiscard]] bool hasPassed() const;

    /// The earliest first.
    [[nodiscard]] std::vector<Failure> failures() const;

private:
    void judge(const Happenings& happenings);

    std::shared_ptr<const Scenario> m_scenario;
    World m_world;
    std::int64_t m_lastTick;
    Observers m_observers;
    std::vector<Jury> m_juries;
};

} // namespace waywright
