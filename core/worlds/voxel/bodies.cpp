#include "core/worlds/voxel/bodies.h"

#include "core/simulation/sense_context.h"

namespace waywright {

Bodies::Bodies(const LoadedLevel& loaded, const WorldState& state) : m_loaded(loaded), m_state(state)
{
    m_held.reserve(state.actors.size());
    m_filed.reserve(state.actors.size());
    for (const Actor& actor : state.actors) {
        m_held.push_back(heldFor(static_cast<EntityId>(m_held.size()), actor.walker.position(),
                                 actor.walker.nextFooting()));
        m_filed.push_back(m_held.back().grown(1.01));
    }
    m_tree = BoxTree(m_filed);
}

Aabb Bodies::sweepOf(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const
{
    // Even a point gets some width, or two could share a cell. The hair off it lets neighbours touch.
    const Agent& agent = m_loaded.roles[id].agent;
    const double half = std::max(agent.radius, 0.25) - 1e-6;
    return {glm::min(from, to) - glm::dvec3(half, 0, half),
            glm::max(from, to) + glm::dvec3(half, agent.height, half)};
}

Aabb Bodies::heldFor(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const
{
    return sweepOf(id, from, to).united(spaceOf(id, footOf(cellAt(to))));
}

bool Bodies::isSolid(EntityId id) const
{
    return healthOf(m_loaded, m_state, id) > 0;
}

void Bodies::update(EntityId id)
{
    const Walker& walker = m_state.actors[id].walker;
    m_held[id] = heldFor(id, walker.position(), walker.nextFooting());
    if (!m_filed[id].encloses(m_held[id]) && std::ranges::count(m_strays, id) == 0)
        m_strays.push_back(id);
}

} // namespace waywright
