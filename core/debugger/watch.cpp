#include "core/debugger/watch.h"

namespace waywright {

Result<BoundWatch> bindWatch(const Watch& watch, const World& world)
{
    const EntityId actor = world.loaded().idOf(watch.npc);
    if (actor == nobody)
        return failure({}, "this level has no '" + watch.npc + "'");
    const auto probe = Probe::compile(watch.expression, world, actor);
    if (!probe)
        return failure({}, probe.error().message);
    return BoundWatch{actor, *probe};
}

void Series::add(std::int64_t tick, double value)
{
    constexpr std::int64_t mostBuckets = 1 << 14;
    for (; tick / m_ticksInBucket >= mostBuckets; m_ticksInBucket *= 2) {
        std::vector<Bucket> coarser((m_buckets.size() + 1) / 2);
        for (std::size_t i = 0; i < m_buckets.size(); ++i)
            coarser[i / 2].include(m_buckets[i]);
        m_buckets = std::move(coarser);
    }
    m_buckets.resize(tick / m_ticksInBucket + 1);
    if (std::isfinite(value)) {
        m_buckets.back().include({value, value});
        m_overall.include({value, value});
    }
}

Series::Bucket Series::over(std::int64_t from, std::int64_t through) const
{
    Bucket all;
    for (std::int64_t i = std::max<std::int64_t>(from, 0) / m_ticksInBucket;
         i <= through / m_ticksInBucket && i < std::ssize(m_buckets); ++i)
        all.include(m_buckets[i]);
    return all;
}

WatchPlots::WatchPlots(const World& world, const std::vector<Watch>& watches)
{
    for (const Watch& watch : watches) {
        if (const auto bound = bindWatch(watch, world); bound && bound->probe.type() <= Type::Boolean) {
            m_plots.push_back({watch, *bound});
            m_observers.add(bound->probe, bound->actor);
        }
    }
}

void WatchPlots::follow(World& world)
{
    const auto sample = [&] {
        for (Plot& plot : m_plots)
            plot.series.add(world.tick(),
                            m_observers.valueOf(plot.bound.probe, plot.bound.actor, world).number());
    };
    if (world.tick() == 0)
        sample();
    m_observers.step(world);
    sample();
}

const Series* WatchPlots::of(const Watch& watch) const
{
    const auto found = std::ranges::find(m_plots, watch, &Plot::watch);
    return found == m_plots.end() ? nullptr : &found->series;
}

} // namespace waywright
