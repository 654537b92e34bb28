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
    stepSimulation(*m_world, m_state, m_inputs, m_happenings);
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
    if (target < tick()) {
        std::erase_if(m_snapshots, [&](const SimulationState& snapshot) { return snapshot.tick > target; });
        m_state = m_snapshots.back();
        while (!m_happenings.empty() && m_happenings.back().tick > tick())
            m_happenings.pop_back();
    }
    while (tick() < target && proceed(progress, tick(), target))
        step();
}

void Run::send(const std::string& actor, const glm::dvec3& to)
{
    std::erase_if(m_inputs, [this](const SendInput& input) { return input.tick > tick(); });
    m_inputs.push_back({tick() + 1, actor, to});
}

} // namespace waywright
