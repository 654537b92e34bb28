#include "core/debugger/run.h"

#include "core/level/input_checks.h"

#include <cassert>
#include <set>

namespace waywright {

Run::Run(std::shared_ptr<const LoadedLevel> loaded, std::uint64_t seed, Inputs inputs, History::Scope scope)
    : m_seed(seed), m_now(std::move(loaded), seed, std::move(inputs), &m_latest),
      m_history(state().actors.size(), scope), m_snapshots{std::make_shared<Snapshot>(Snapshot{m_now})}
{
    m_history.append(m_latest);
}

void Run::setObservers(Observers observers)
{
    assert(m_farthest == 0);
    m_observers = std::move(observers);
    m_snapshots = {std::make_shared<Snapshot>(Snapshot{m_now, m_observers})};
}

const Happenings& Run::step()
{
    constexpr std::size_t mostActorsKept = 96000;
    m_latest.clear();
    m_observers.step(m_now, &m_latest);
    if (tick() <= m_farthest)
        return m_latest;
    m_farthest = tick();
    m_history.append(m_latest);
    if (tick() % m_interval != 0)
        return m_latest;
    m_snapshots.push_back(std::make_shared<Snapshot>(Snapshot{m_now, m_observers}));
    if (m_snapshots.size() > std::clamp<std::size_t>(mostActorsKept / (state().actors.size() + 1), 8, 128)) {
        m_interval *= 2;
        std::erase_if(m_snapshots,
                      [this](const auto& snapshot) { return snapshot->tick() % m_interval != 0; });
    }
    return m_latest;
}

const Run::Snapshot& Run::snapshotBefore(std::int64_t target) const
{
    return **(std::ranges::upper_bound(m_snapshots, std::max<std::int64_t>(target, 0), {}, &Snapshot::tick) -
              1);
}

World Run::replayFrom(std::int64_t target) const
{
    World replay = snapshotBefore(target).world;
    replay.takeFutureOf(m_now);
    return replay;
}

std::shared_ptr<const QueryReport> Run::reportOf(const Happening& asked) const
{
    Happenings happenings;
    World replay = asked.tick == 0 ? m_now.restarted(m_seed, &happenings) : replayFrom(asked.tick - 1);
    if (asked.tick > 0) {
        replay.runTo(asked.tick - 1);
        replay.step(&happenings);
    }
    const auto found = std::ranges::find_if(happenings, [&](const Happening& each) {
        const QueryAnswer* answer = each.answer();
        return each.actor == asked.actor && answer != nullptr && answer->query == asked.answer()->query &&
               answer->point == asked.answer()->point;
    });
    return found != happenings.end() ? found->answer()->report : nullptr;
}

void Run::seek(std::int64_t target, Progress* progress)
{
    if (target < tick() || std::min(target, m_farthest) / m_interval > tick() / m_interval) {
        m_now = replayFrom(target);
        m_observers = snapshotBefore(target).observers;
    }
    while (tick() < target && proceed(progress, tick(), target))
        step();
}

void Run::give(Inputs added)
{

    std::set<std::string_view> steered;
    for (Input& input : added) {
        input.tick = tick() + 1;
        input.spellPlaceAs(hasPlace(input) ? loaded().level->traits().placeStyle : PlaceStyle::Coordinates);
        if (input.kind <= Input::Kind::Stand || input.kind == Input::Kind::Hold)
            steered.insert(input.actor);
    }
    // Those of the next tick stay if it has never run: they were given just now.
    const std::int64_t keptThrough = tick() == m_farthest ? tick() + 1 : tick();
    Inputs all = inputs();
    std::erase_if(all, [&](const Input& input) {
        return input.tick > keptThrough && isActorsDeed(input) && steered.contains(input.actor);
    });
    all.insert(std::ranges::upper_bound(all, tick() + 1, {}, &Input::tick), added.begin(), added.end());
    changeFuture(std::move(all));
}

void Run::recast(std::shared_ptr<const LoadedLevel> grown)
{
    m_now.recast(std::move(grown));
    m_history.makeRoomFor(state().actors.size());
}

void Run::followInputsOf(const Run& other)
{
    const auto firstLater = [this](const Inputs& list) {
        return std::ranges::upper_bound(list, tick(), {}, &Input::tick);
    };
    Inputs all(inputs().begin(), firstLater(inputs()));
    all.insert(all.end(), firstLater(other.inputs()), other.inputs().end());
    changeFuture(std::move(all));
}

void Run::changeFuture(Inputs inputs)
{
    m_history.dropAfter(tick());
    std::erase_if(m_snapshots, [this](const auto& snapshot) { return snapshot->tick() > tick(); });
    m_farthest = tick();
    m_now.setInputs(std::move(inputs));
}

} // namespace waywright
