#pragma once

#include "core/debugger/observers.h"
#include "core/level/scenario.h"

namespace waywright {

/// An expectation that did not hold.
struct Failure {
    std::string npc;
    std::int64_t tick = 0; ///< Where it broke, or where its time ran out.
    std::string expected;
    std::string actual;
    SourceLocation where;
};

/// Follows one expectation of one actor through a run. It is a plain value, to be copied along with its
/// simulation.
class Referee {
public:
    /// `expectation` must outlive it. Its condition is added to `observers`.
    Referee(const Expectation& expectation, EntityId actor, const Scenario& scenario, const World& start,
            Observers& observers);

    /// After each tick, and at tick 0.
    void look(const World& world, const Observers& observers, const Happenings& happenings);

    [[nodiscard]] const std::optional<Failure>& failure() const { return m_failure; }

    /// The tick on which what was awaited, or feared, happened.
    [[nodiscard]] std::optional<std::int64_t> eventTick() const { return m_eventTick; }

    /// Whether a later tick could change its verdict.
    [[nodiscard]] bool isOpenAt(std::int64_t tick) const { return !m_eventTick && tick < m_last; }

    [[nodiscard]] const Expectation& expectation() const { return *m_expectation; }
    [[nodiscard]] EntityId actor() const { return m_actor; }
    [[nodiscard]] std::int64_t firstTick() const { return m_first; }
    [[nodiscard]] int patience() const { return m_patience; }

    /// The ticks for which it has been in the state of `leaves`, or -1. Entering that again from within is no
    /// new stay.
    [[nodiscard]] std::int64_t stay() const { return m_stay; }

    // Each is for the kinds that name one.
    [[nodiscard]] int state() const { return m_state; }
    [[nodiscard]] const Zone& zone() const { return *m_zone; }
    [[nodiscard]] const std::optional<Probe>& probe() const { return m_probe; }
    [[nodiscard]] std::span<const EntityId> watchers() const { return m_watchers; }

private:
    /// What happened, in words; nothing if it did not.
    using Occurrence = std::optional<std::string>;

    struct Firing {
        int transition = 0;
        std::int64_t tick = 0;
    };

    Occurrence findEvent(const World& world, const Observers& observers, const Happenings& happenings);
    [[nodiscard]] Occurrence findEntry(const World& world, const Happenings& happenings) const;
    [[nodiscard]] Occurrence findSighting(const World& world) const;
    [[nodiscard]] Occurrence findOverstay(const World& world) const;
    [[nodiscard]] Occurrence findHoldUp(const World& world) const;
    Occurrence findFlicker(const World& world, const Happenings& happenings);
    Occurrence findTrap(const World& world, const Happenings& happenings);
    [[nodiscard]] std::string describeCondition(const World& world, const Observers& observers) const;
    [[nodiscard]] std::string describeShortfall(const World& world, const Observers& observers) const;
    void fail(const World& world, const std::string& actual);

    const Expectation* m_expectation;
    EntityId m_actor;
    std::int64_t m_first;
    std::int64_t m_last;
    int m_patience;
    int m_state = -1;
    const Zone* m_zone = nullptr;
    std::vector<EntityId> m_watchers;
    std::optional<Probe> m_probe;

    std::int64_t m_stay = -1;
    std::vector<Firing> m_firings; ///< Of the last second.
    std::optional<std::int64_t> m_cutOffSince;
    std::optional<std::int64_t> m_eventTick;
    std::optional<Failure> m_failure;
};

} // namespace waywright
