#include "core/simulation/crowd/crowd.h"

#include "core/base/parallel.h"
#include "core/level/places.h"
#include "core/navigation/flight/free_space.h"
#include "core/simulation/crowd/flight.h"
#include "core/simulation/crowd/right_of_way.h"
#include "core/simulation/crowd/stepping.h"
#include "core/simulation/crowd/surface_flood.h"
#include "core/simulation/crowd/take_offs.h"

#include <unordered_map>

namespace waywright {

namespace {

/// The bodies that have been given their places so far.
class PlacedBodies {
public:
    PlacedBodies(const LoadedLevel& loaded, const WorldState& state) : m_loaded(loaded), m_state(state)
    {
        for (const Role& role : loaded.roles)
            m_cellSize = std::max({m_cellSize, 3 * bodyRadiusOf(role.agent), role.agent.height});
    }

    void add(EntityId id)
    {
        m_cells.emplace(keyOf(cellAt(m_state.actors[id].walker.position() / m_cellSize)), id);
    }

    [[nodiscard]] bool leaveRoomFor(EntityId id, const glm::dvec3& point, double widths) const
    {
        const Agent& agent = m_loaded.roles[id].agent;
        const Walker& walker = m_state.actors[id].walker;
        bool isFree = true;
        CellBox::ofCell(cellAt(point / m_cellSize)).grown(1).forEachCell([&](const glm::ivec3& cell) {
            for (auto [each, end] = m_cells.equal_range(keyOf(cell)); isFree && each != end; ++each) {
                const Agent& other = m_loaded.roles[each->second].agent;
                const glm::dvec3 offset = m_state.actors[each->second].walker.position() - point;
                const double above = glm::dot(offset, walker.up());
                isFree = above >= agent.height || -above >= other.height ||
                         glm::length(walker.alongGround(offset)) >=
                             widths * (bodyRadiusOf(agent) + bodyRadiusOf(other));
            }
        });
        return isFree;
    }

private:
    const LoadedLevel& m_loaded;
    const WorldState& m_state;
    double m_cellSize = 0;
    std::unordered_multimap<std::uint64_t, EntityId> m_cells;
};

constexpr double widthsApart = 1.2;

/// The nearest free place in plain flight from its spawn, or else that.
glm::dvec3 roomInAir(const PlacedBodies& placed, EntityId id, const Agent& agent, const FreeSpace& space,
                     const glm::dvec3& spawn)
{
    constexpr int farthest = 12;
    const glm::dvec3 apart =
        glm::dvec3(2 * bodyRadiusOf(agent), agent.height, 2 * bodyRadiusOf(agent)) * 1.25;
    std::optional<glm::dvec3> found;
    for (int shell = 1; shell <= farthest && !found; ++shell) {
        CellBox::ofCell({0, 0, 0}).grown(shell).forEachCell([&](const glm::ivec3& cell) {
            if (const glm::dvec3 point = spawn + glm::dvec3(cell) * apart;
                (!found || glm::distance(point, spawn) < glm::distance(*found, spawn)) &&
                placed.leaveRoomFor(id, point, widthsApart) && space.canFly(spawn, point))
                found = point;
        });
    }
    return found.value_or(spawn);
}

} // namespace

void Crowd::partSpawns()
{
    constexpr int mostNodes = 200000;
    const SurfaceFlood::Toll noToll = [](const glm::dvec3&, const glm::dvec3&) { return 0.0; };
    PlacedBodies placed(m_loaded, m_state);
    // Those who share a spawn go on with one flood.
    std::map<std::tuple<double, double, double, int>, SurfaceFlood> floods;
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        if (healthOf(m_loaded, m_state, id) <= 0)
            continue;
        const Role& role = m_loaded.roles[id];
        Walker& walker = m_state.actors[id].walker;
        const glm::dvec3 spawn = walker.position();
        const Navigator& navigator = *m_state.scenery->navigators[role.passage];
        if (walker.flies()) {
            if (!placed.leaveRoomFor(id, spawn, 1))
                walker.moveTo(roomInAir(placed, id, role.agent, *navigator.freeSpace(), spawn));
            placed.add(id);
            continue;
        }
        const WalkSurface& surface = *navigator.surface();
        if (const auto start = placed.leaveRoomFor(id, spawn, 1) ? std::nullopt : surface.nearestTo(spawn)) {
            SurfaceFlood& flood = floods
                                      .try_emplace({spawn.x, spawn.y, spawn.z, role.passage}, surface, *start,
                                                   axesAt(*m_loaded.level, spawn),
                                                   1.25 * bodyRadiusOf(role.agent), role.agent.height)
                                      .first->second;
            for (int node = flood.next(noToll); node != SurfaceFlood::none && flood.size() < mostNodes;
                 node = flood.next(noToll)) {
                if (placed.leaveRoomFor(id, flood[node].at.point, widthsApart)) {
                    walker.moveTo(flood[node].at.point);
                    break;
                }
            }
        }
        placed.add(id);
    }
}

void Crowd::move(std::span<const double> strides)
{
    reviewYields(m_loaded, m_state, m_happenings);
    Bodies bodies(m_loaded, m_state, strides);
    beginLeaps(m_loaded, m_state, bodies);
    clearWays(m_loaded, m_state, bodies, m_happenings);
    const std::vector<EntityId> order = bodies.inOrderOfPlace();
    forEachIndex(static_cast<int>(order.size()), m_loaded.threads, [&](std::size_t index) {
        if (index + 3 < order.size()) {
            m_state.prefetchBodyOf(order[index + 3]);
            prefetch(&m_loaded.roles[order[index + 3]].agent.radius);
            prefetch(&m_loaded.roles[order[index + 3]].agent.acceleration);
            prefetch(&m_loaded.roles[order[index + 3]].passage);
            prefetch(&m_loaded.roles[order[index + 3]].cosineOfTurn);
            prefetch(&m_state.actors[order[index + 3]].control.steering);
            m_state.actors[order[index + 2]].walker.path().prefetchHeader();
            m_state.actors[order[index + 1]].walker.path().prefetchTarget();
        }
        takeStep(m_loaded, bodies, order[index], m_state.actors[order[index]], m_state.tick);
    });
    if (bodies.hasFlyers())
        moveFlyers(m_loaded, m_state, bodies, m_happenings);
}

} // namespace waywright
