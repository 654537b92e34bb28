#include "core/simulation/run.h"

namespace waywright {

Run::Run(std::shared_ptr<const World> world, std::uint64_t seed, std::vector<SendInput> inputs)
    : m_world(std::move(world)), m_seed(seed), m_inputs(std::move(inputs)),
      m_state(startSimulation(*m_world, seed, m_happenings)), m_snapshots{m_state}
{
}

void Run::step()
{
    constexpr std::size_t mostSnapshots = 128;
    if (tick() < m_farthest) {
        Happenings alreadyKnown;
        stepSimulation(*m_world, m_state, m_inputs, alreadyKnown);
        return;
    }
    stepSimulation(*m_world, m_state, m_inputs, m_happenings);
    m_farthest = tick();
    if (tick() % m_interval != 0)
        return;
    m_snapshots.push_back(m_state);
    if (m_snapshots.size() > mostSnapshots) {
        m_interval *= 2;
        std::erase_if(m_snapshots,
                      [this](const SimulationState& snapshot) { return snapshot.tick % m_interval != 0; });
    }
}

void Run::seek(std::int64_t target, Progress* progress)
{
    target = std::max<std::int64_t>(target, 0);
    const SimulationState& nearest =
        *(std::ranges::upper_bound(m_snapshots, target, {}, &SimulationState::tick) - 1);
    if (target < tick() || nearest.tick > tick())
        m_state = nearest;
    while (tick() < target && proceed(progress, tick(), target))
        step();
}

void Run::send(const std::string& actor, const glm::dvec3& to)
{
    const auto isLater = [this](const auto& item) { return item.tick > tick(); };
    std::erase_if(m_inputs, isLater);
    std::erase_if(m_happenings, isLater);
    std::erase_if(m_snapshots, isLater);
    m_farthest = tick();
    m_inputs.push_back({tick() + 1, actor, to});
}

} // namespace waywright
