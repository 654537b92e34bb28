#include "core/playtest/exploration.h"

#include "core/base/workers.h"
#include "core/playtest/rollout.h"

namespace waywright {
namespace {

class Explorer {
public:
    Explorer(const Quest& quest, const SearchEffort& effort, Progress* progress)
        : m_effort(effort), m_progress(progress), m_repertoire(quest), m_compass(quest), m_novelty(quest),
          m_frontier(quest.start.world().loaded().ticksIn(1.5)), m_random(effort.seed),
          m_root(std::make_shared<const Foothold>(Foothold{std::make_shared<const JudgedRun>(quest.start)})),
          m_setting{quest,     m_repertoire, m_compass,
                    m_novelty, nullptr,      mostSnapshotsOf(quest.start.world()),
                    progress}
    {
    }

    Exploration run() &&
    {
        const bool hasPlayer = m_root->snapshot->world().loaded().player != nobody;
        if (hasPlayer && !m_effort.playsAtRandom) {
            learnWhatIsUsual();
            m_setting.frontier = &m_frontier;
        }
        take(Rollout(m_setting, *m_root, 0).playInputs({}));
        for (const Inputs& hint : m_effort.hints) {
            if (hasPlayer && goesOn())
                take(Rollout(m_setting, *m_root, 0).playInputs(hint));
        }
        while (hasPlayer && goesOn()) {
            playRound();
            if (m_effort.onTracks)
                m_effort.onTracks(m_found.tracks);
        }
        return std::move(m_found);
    }

private:
    /// About half a gigabyte of them.
    static std::size_t mostSnapshotsOf(const World& world)
    {
        return 200000 / (world.state().actors.size() + 1);
    }

    void learnWhatIsUsual()
    {
        World world = m_root->snapshot->world();
        for (m_novelty.takeAsUsual(world); world.tick() < m_root->snapshot->lastTick() && goesOn();
             ++m_found.ticks) {
            world.step();
            m_novelty.takeAsUsual(world);
        }
    }

    [[nodiscard]] bool goesOn() const
    {
        return (m_found.finds.empty() || m_setting.quest.wantsAll) && m_found.runs < m_effort.runs &&
               m_found.ticks < m_effort.ticks && proceed(m_progress, m_found.runs, m_effort.runs);
    }

    /// Its runs see the frontier as it was when it began, and are taken in order, so threads change nothing.
    void playRound()
    {
        constexpr int mostMoves = 5;
        const std::size_t count =
            std::min(std::clamp<std::uint64_t>(m_found.runs / 32, 6, 96), m_effort.runs - m_found.runs);
        const auto footholds =
            m_frontier.isEmpty() ? std::vector(count, m_root) : m_frontier.pick(count, m_random);
        const std::uint64_t seed = m_random.next();
        std::vector<Rollout::Result> results(count);
        shareOut(count, m_effort.threads, [&](std::size_t index) {
            Random random(mixed(seed, index));
            const int moves =
                m_effort.playsAtRandom ? std::numeric_limits<int>::max() : random.between(2, mostMoves);
            results[index] = Rollout(m_setting, *footholds[index], random.next()).playMoves(moves);
        });
        for (const Rollout::Result& result : results) {
            if (m_found.finds.empty() || m_setting.quest.wantsAll)
                take(result);
        }
    }

    void take(const Rollout::Result& result)
    {
        ++m_found.runs;
        m_found.ticks += result.ticks;
        for (const Footfall& footfall : result.footfalls)
            m_frontier.add(footfall);
        for (const Rollout::Find& find : result.finds) {
            if (const auto known = m_found.finds.find(find.clue);
                known == m_found.finds.end() || find.tick < known->second.tick)
                m_found.finds[find.clue] = {inputsOf(find.played.get()), find.tick, find.clue};
        }
        for (const glm::dvec3& point : result.steps)
            mark(point, m_found.tracks.visited);
        if (result.caughtAt)
            mark(*result.caughtAt, m_found.tracks.caught);
    }

    void mark(const glm::dvec3& point, std::map<std::uint64_t, Tracks::Spot>& spots) const
    {
        ++spots.try_emplace(m_novelty.placeOf(point, Chapter::Kind::Story), Tracks::Spot{point})
              .first->second.count;
    }

    const SearchEffort& m_effort;
    Progress* m_progress;
    Repertoire m_repertoire;
    Compass m_compass;
    Novelty m_novelty;
    Frontier m_frontier;
    Random m_random;
    std::shared_ptr<const Foothold> m_root;
    Rollout::Setting m_setting;
    Exploration m_found;
};

} // namespace

void Tracks::add(const Tracks& other)
{
    for (const auto spots : {&Tracks::visited, &Tracks::caught}) {
        for (const auto& [key, spot] : other.*spots)
            (this->*spots).try_emplace(key, Spot{spot.point}).first->second.count += spot.count;
    }
}

Exploration explore(const Quest& quest, const SearchEffort& effort, Progress* progress)
{
    return Explorer(quest, effort, progress).run();
}

} // namespace waywright
