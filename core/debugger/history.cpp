#include "core/debugger/history.h"

#include "core/level/input.h"

#include <algorithm>
#include <ranges>

namespace waywright {

void History::append(const Happenings& happenings)
{
    for (const Happening& happening : happenings) {
        if (m_scope.keepsOnlyNews && !happening.isNews())
            continue;
        m_lanes[happening.actor + 1].push_back(static_cast<std::uint32_t>(m_all.size()));
        if (auto* answer = std::get_if<QueryAnswer>(&m_all.emplace_back(happening).detail))
            answer->report.reset();
    }
    if (m_all.size() > m_scope.limit)
        forgetOldest();
}

void History::forgetOldest()
{
    // Up to half of the room stays with transitions, and a quarter with all else.
    std::size_t transitions = 0;
    std::size_t marks = 0;
    for (const Happening& happening : std::views::reverse(m_all)) {
        if (happening.transition() != nullptr && transitions++ == m_scope.limit / 2)
            m_firstTick = happening.tick + 1;
        else if (happening.transition() == nullptr && marks++ == m_scope.limit / 4)
            m_firstMarkTick = happening.tick + 1;
    }
    m_firstMarkTick = std::max(m_firstMarkTick, m_firstTick);
    std::erase_if(m_all, [this](const Happening& happening) {
        return happening.tick < (happening.transition() != nullptr ? m_firstTick : m_firstMarkTick);
    });
    ++m_timesThinned;
    for (std::vector<std::uint32_t>& lane : m_lanes)
        lane.clear();
    for (std::uint32_t place = 0; place < m_all.size(); ++place)
        m_lanes[m_all[place].actor + 1].push_back(place);
}

void History::dropAfter(std::int64_t tick)
{
    for (; !m_all.empty() && m_all.back().tick > tick; m_all.pop_back())
        m_lanes[m_all.back().actor + 1].pop_back();
    m_firstTick = std::min(m_firstTick, tick + 1);
    m_firstMarkTick = std::min(m_firstMarkTick, tick + 1);
}

std::span<const std::uint32_t> History::laneOf(EntityId actor, std::int64_t from, std::int64_t through) const
{
    const auto tickAt = [this](std::uint32_t place) { return m_all[place].tick; };
    const std::vector<std::uint32_t>& lane = m_lanes[actor + 1];
    const auto first = std::ranges::lower_bound(lane, from, {}, tickAt);
    return {first, std::ranges::upper_bound(first, lane.end(), through, {}, tickAt)};
}

const Happening* History::latest(Happening::Kind kind, EntityId actor, std::int64_t tick) const
{
    if (actor == nobody) {
        const auto end = std::ranges::upper_bound(m_all, tick, {}, &Happening::tick);
        const auto found =
            std::ranges::find(std::make_reverse_iterator(end), m_all.rend(), kind, &Happening::kind);
        return found == m_all.rend() ? nullptr : &*found;
    }
    const auto lane = laneOf(actor, 0, tick);
    const auto found = std::find_if(lane.rbegin(), lane.rend(),
                                    [&](std::uint32_t place) { return m_all[place].kind == kind; });
    return found == lane.rend() ? nullptr : &m_all[*found];
}

const Happening* History::next(Happening::Kind kind, EntityId actor, std::int64_t tick) const
{
    if (actor == nobody) {
        const auto begin = std::ranges::upper_bound(m_all, tick, {}, &Happening::tick);
        const auto found = std::ranges::find(begin, m_all.end(), kind, &Happening::kind);
        return found == m_all.end() ? nullptr : &*found;
    }
    const auto lane = laneOf(actor, tick + 1, lastTick);
    const auto found =
        std::ranges::find_if(lane, [&](std::uint32_t place) { return m_all[place].kind == kind; });
    return found == lane.end() ? nullptr : &m_all[*found];
}

} // namespace waywright
