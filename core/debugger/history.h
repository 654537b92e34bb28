#pragma once

#include "core/simulation/happening.h"

#include <algorithm>
#include <deque>

namespace waywright {

struct HistoryScope {
    std::size_t limit =
        1000000; ///< Past this many happenings, it forgets the oldest; transitions last of all.
    bool keepsOnlyNews = false;
};

/// What has happened in a run, in order and by actor.
class History {
public:
    using Scope = HistoryScope;

    /// For a report that must be whole, and has no timeline.
    static constexpr Scope onlyNews{std::numeric_limits<std::size_t>::max(), true};

    History(std::size_t actorCount, Scope scope) : m_lanes(actorCount + 1), m_scope(scope) {}

    /// Takes all that happened on one tick, later than any that it has.
    void append(const Happenings& happenings);
    void dropAfter(std::int64_t tick);
    void makeRoomFor(std::size_t actorCount) { m_lanes.resize(actorCount + 1); }

    [[nodiscard]] const std::deque<Happening>& all() const { return m_all; }

    /// Everybody's, from one tick through another.
    [[nodiscard]] auto between(std::int64_t from, std::int64_t through) const
    {
        return std::ranges::subrange(std::ranges::lower_bound(m_all, from, {}, &Happening::tick),
                                     std::ranges::upper_bound(m_all, through, {}, &Happening::tick));
    }

    /// The places in `all` of one actor's happenings, or for nobody those of the doors.
    [[nodiscard]] std::span<const std::uint32_t> laneOf(EntityId actor) const { return m_lanes[actor + 1]; }

    /// The part of a lane from one tick through another.
    [[nodiscard]] std::span<const std::uint32_t> laneOf(EntityId actor, std::int64_t from,
                                                        std::int64_t through) const;

    /// The latest of a kind up to `tick`, or the first after it; of anyone, if `actor` is nobody. Or null.
    [[nodiscard]] const Happening* latest(Happening::Kind kind, EntityId actor, std::int64_t tick) const;
    [[nodiscard]] const Happening* next(Happening::Kind kind, EntityId actor, std::int64_t tick) const;

    /// Transitions before the first of these ticks have been forgotten, and all else before the second.
    [[nodiscard]] std::int64_t firstTick() const { return m_firstTick; }
    [[nodiscard]] std::int64_t firstMarkTick() const { return m_firstMarkTick; }

    /// The places in `all` change when this does.
    [[nodiscard]] int timesThinned() const { return m_timesThinned; }

private:
    void forgetOldest();

    std::deque<Happening> m_all;
    std::vector<std::vector<std::uint32_t>> m_lanes;
    Scope m_scope;
    std::int64_t m_firstTick = 0;
    std::int64_t m_firstMarkTick = 0;
    int m_timesThinned = 0;
};

} // namespace waywright
