#include "core/worlds/side/navigation/reach_trials.h"

#include "core/worlds/side/navigation/take_offs.h"

#include <set>

namespace waywright {

namespace {

glm::dvec2 middleOf(const BodySpace& space, int span)
{
    return space.pointOf({span, (space.spans()[span].first + space.spans()[span].last) / 2});
}

/// Grows the set of spans that lead to the goal, until one that the start leads to is among them.
class BackwardFlood {
public:
    BackwardFlood(const BodySpace& space, std::span<const glm::dvec2> reached)
        : m_space(space), m_spans(space.spans().size())
    {
        for (int span = 0; span < std::ssize(m_spans); ++span)
            m_spans[span].bounds = SideShape{.rings = {lineAlong(space, {span, space.spans()[span].first},
                                                                 {span, space.spans()[span].last})}}
                                       .bounds();
        for (const glm::dvec2& point : reached) {
            if (const auto place = space.place(point))
                m_spans[place->span].isReached = true;
        }
    }

    bool meetsStart(std::span<const glm::dvec2> leadingOn, Progress* progress)
    {
        for (const glm::dvec2& point : leadingOn) {
            if (const auto place = m_space.place(point))
                join(place->span);
        }
        while (!m_hasMet && !m_open.empty() && proceed(progress, 0, 0)) {
            const int span = m_open.extract(m_open.begin()).value().second;
            if (m_spans[span].leadsOn || std::exchange(m_spans[span].isTried, true))
                continue;
            for (const SideMove& move : findMovesFrom(m_space, span)) {
                if (m_spans[move.to.span].leadsOn) {
                    join(span);
                    break;
                }
                if (std::vector<int>& sources = m_spans[move.to.span].sources;
                    sources.empty() || sources.back() != span)
                    sources.push_back(span);
            }
        }
        return m_hasMet;
    }

    [[nodiscard]] bool leadsOn(int span) const { return m_spans[span].leadsOn; }

private:
    struct Known {
        FlatSegment bounds;
        bool isReached = false;
        bool leadsOn = false;
        bool isTried = false;
        double leastGap = HUGE_VAL;
        std::vector<int> sources; ///< Those tried so far that have a move to it.
    };

    /// Nothing if no move could cross it.
    [[nodiscard]] std::optional<double> gapBetween(const FlatSegment& from, const FlatSegment& to) const
    {
        const Mover& mover = m_space.mover();
        const double across = std::max({to.from.x - from.to.x, from.from.x - to.to.x, 0.0});
        const double rise = to.from.y - from.to.y;
        const double drop = from.from.y - to.to.y;
        if (rise > mover.gait.jumpHeight + 2 * highestLip || drop > mover.gait.safeFall + 1)
            return std::nullopt;
        Gait fall = mover.gait;
        fall.safeFall = std::min(fall.safeFall, std::max(0.0, from.to.y + fall.jumpHeight - to.from.y));
        // A slide down a steep slope carries it farther than the air does.
        if (across > mover.speed * secondsInAir(fall) + fall.safeFall + 1)
            return std::nullopt;
        return across + std::max(rise, 0.0);
    }

    void join(int first)
    {
        for (std::vector pending{first}; !pending.empty();) {
            Known& joined = m_spans[pending.back()];
            pending.pop_back();
            if (std::exchange(joined.leadsOn, true))
                continue;
            m_hasMet |= joined.isReached;
            pending.insert(pending.end(), joined.sources.begin(), joined.sources.end());
            for (int span = 0; span < std::ssize(m_spans); ++span) {
                Known& other = m_spans[span];
                if (const auto gap = other.leadsOn || other.isTried ? std::nullopt
                                                                    : gapBetween(other.bounds, joined.bounds);
                    gap && *gap < other.leastGap) {
                    other.leastGap = *gap;
                    m_open.insert({{!other.isReached, *gap}, span});
                }
            }
        }
    }

    const BodySpace& m_space;
    std::vector<Known> m_spans;
    std::set<std::pair<std::pair<bool, double>, int>> m_open; ///< Those that would end the search come first.
    bool m_hasMet = false;
};

} // namespace

ReachTrials::ReachTrials(const SideNavigator& navigator, const glm::dvec2& from, const glm::dvec2& to,
                         Progress* progress)
    : m_from(from), m_to(to), m_progress(progress), m_reached{from}, m_leadingOn{to}
{
    const BodySpace& space = navigator.space();
    const auto start = space.place(from);
    const auto goal = space.place(to);
    const MoveGraph* graph = start && goal && !space.mover().gait.flies ? navigator.graph(progress) : nullptr;
    if (graph == nullptr)
        return;
    for (const MoveGraph::Reached& reached : graph->reachFrom(start->span))
        m_reached.push_back(middleOf(space, reached.span));

    std::vector<std::vector<int>> sources(space.spans().size());
    for (const SideMove& move : graph->moves())
        sources[move.to.span].push_back(move.from.span);
    std::vector<bool> isListed(sources.size());
    for (std::vector pending{goal->span}; !pending.empty();) {
        const int span = pending.back();
        pending.pop_back();
        if (isListed[span])
            continue;
        isListed[span] = true;
        m_leadingOn.push_back(middleOf(space, span));
        pending.insert(pending.end(), sources[span].begin(), sources[span].end());
    }
}

bool ReachTrials::succeedsOrLearns(std::span<const SideShape> shapes, const Mover& mover)
{
    if (mover.gait.flies)
        return SideNavigator({{shapes.begin(), shapes.end()}, mover})
            .findPlan({.from = {m_from, 0}, .to = {m_to, 0}, .progress = m_progress})
            .result.found;
    const BodySpace space(shapes, mover);
    if (!space.place(m_from) || !space.place(m_to))
        return false;
    BackwardFlood flood(space, m_reached);
    if (flood.meetsStart(m_leadingOn, m_progress))
        return true;
    m_leadingOn.assign({m_to});
    for (int span = 0; span < std::ssize(space.spans()); ++span) {
        if (flood.leadsOn(span))
            m_leadingOn.push_back(middleOf(space, span));
    }
    return false;
}

} // namespace waywright
