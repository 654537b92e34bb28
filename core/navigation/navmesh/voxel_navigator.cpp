#include "core/navigation/navmesh/voxel_navigator.h"

#include "core/base/text.h"
#include "core/navigation/flight/flight_paths.h"
#include "core/navigation/grid/grid_navigator.h"
#include "core/navigation/navmesh/mesh_paths.h"
#include "core/navigation/navmesh/mesh_surface.h"
#include "core/search/trace.h"

#include <set>

namespace waywright {

VoxelNavigator::VoxelNavigator(NavSource source, const VoxelNavigator* earlier)
    : m_source(std::move(source)), m_frame(earlier != nullptr && earlier->m_frame->fits(m_source)
                                               ? earlier->m_frame
                                               : std::make_shared<VoxelFrame>(m_source)),
      m_inVoxels(m_frame->sourceInVoxels(m_source)),
      m_latest(earlier != nullptr ? earlier->m_latest : std::make_shared<Latest>())
{
}

template <typename Built>
std::shared_ptr<const Built> VoxelNavigator::buildAfter(std::shared_ptr<const Built>& latest,
                                                        const NavSource& source, Progress* progress) const
{
    std::unique_lock lock(m_latest->mutex);
    const std::shared_ptr<const Built> earlier = latest;
    lock.unlock();
    auto made =
        earlier && earlier->source() == source ? earlier : Built::build(source, earlier.get(), progress);
    lock.lock();
    latest = made ? made : latest;
    return made;
}

const Navigator* VoxelNavigator::grid(Progress* progress) const
{
    return m_grid.get([&] {
        auto made = buildAfter(m_latest->grid, m_inVoxels, progress);
        return made ? std::make_shared<GridNavigator>(std::move(made)) : nullptr;
    });
}

const NavMesh* VoxelNavigator::builtMesh(Progress* progress) const
{
    return m_mesh.get([&] { return buildAfter(m_latest->mesh, m_inVoxels, progress); });
}

const FreeSpace* VoxelNavigator::builtSpace(Progress* progress) const
{
    return m_space.get([&] { return buildAfter(m_latest->space, m_source, progress); });
}

std::shared_ptr<const NavMesh> VoxelNavigator::mesh(Progress* progress) const
{
    return builtMesh(progress) != nullptr ? m_mesh.ifMade() : nullptr;
}

bool VoxelNavigator::prepare(const SearchSettings& settings, Progress* progress) const
{
    if (flies())
        return builtSpace(progress) != nullptr;
    if (!settings.usesMesh())
        return grid(progress) != nullptr;
    return (!m_open || m_open->prepare(settings, progress)) && builtMesh(progress) != nullptr;
}

bool VoxelNavigator::isLeftOut(const glm::dvec3& point) const
{
    if (m_seeds.empty())
        return false;
    const NavMesh& open = *m_open->builtMesh();
    const std::vector<bool>& isKept = *m_isRegionKept.get(
        [&] { return std::make_shared<std::vector<bool>>(open.regionsReachedFrom(m_seeds)); });
    const auto place = open.place(point);
    return place && !isKept[open.polygons()[place->polygon].region];
}

PathQuery VoxelNavigator::inVoxels(PathQuery query) const
{
    query.from = m_frame->toVoxels(query.from);
    query.to = m_frame->toVoxels(query.to);
    query.toll = inVoxels(query.toll);
    return query;
}

Toll VoxelNavigator::inVoxels(const Toll& toll) const
{
    return toll ? Toll([this, toll](const glm::dvec3& point) { return toll(m_frame->toUnits(point)); })
                : toll;
}

PathCosts VoxelNavigator::findCosts(const CostQuery& query) const
{
    if (flies())
        return findFlightCosts(*builtSpace(), query);
    const double size = m_source.scale.size;
    const NavMesh& mesh = *builtMesh();
    CostQuery asked{
        .from = m_frame->toVoxels(query.from), .limit = query.limit / size, .toll = inVoxels(query.toll)};
    // One goal that is cut off would have the search flood all the rest. A wide agent's grid reaches farther
    // than its mesh.
    const auto start = m_inVoxels.agent.radius <= 0.5 || m_source.agent.search != Agent::Search::AStar
                           ? mesh.place(asked.from)
                           : failure({}, {});
    std::vector<std::size_t> places;
    for (std::size_t index = 0; index < query.goals.size(); ++index) {
        const glm::dvec3 goal = m_frame->toVoxels(query.goals[index]);
        if (const auto end = start && mesh.regionCount() > 1 ? mesh.place(goal) : start;
            start && end &&
            !mesh.leadsTo(mesh.polygons()[start->polygon].region, mesh.polygons()[end->polygon].region))
            continue;
        asked.goals.push_back(goal);
        places.push_back(index);
    }
    const PathCosts onGrid = grid()->findCosts(asked);
    PathCosts found{std::vector(query.goals.size(), HUGE_VAL), onGrid.expanded};
    for (std::size_t index = 0; index < places.size(); ++index)
        found.costs[places[index]] = onGrid.costs[index] * size;
    return found;
}

PathResult VoxelNavigator::findPathInVoxels(const PathQuery& query) const
{
    if (!query.settings.usesMesh())
        return grid()->findPath(query);
    for (const auto& [name, point] : {std::pair("the start ", query.from), {"the goal ", query.to}}) {
        if (isLeftOut(point))
            return {.reason = name + formatPoint(m_source.scale.toUnits(point)) +
                              " is left out of the navmesh, since no spawn or seed leads there"};
    }
    return findMeshPath(*builtMesh(), query);
}

PathResult VoxelNavigator::findPath(const PathQuery& query) const
{
    if (!prepare(query.settings, query.progress))
        return {.reason = "the search was cancelled"};
    if (flies())
        return findFlightPath(*builtSpace(), query);
    if (query.settings.algorithm == Algorithm::Octree)
        return {.reason = "the octree is searched only for an agent that flies"};
    PathResult path = findPathInVoxels(inVoxels(query));
    const double size = m_source.scale.size;
    if (size == 1 && !m_frame->hasPlatforms())
        return path;

    if (query.trace != nullptr && size != 1)
        scaleToUnits(*query.trace, size);
    return m_frame->toUnits(std::move(path));
}

std::optional<glm::dvec3> VoxelNavigator::nearestReachable(const PathQuery& query) const
{
    if (flies())
        return prepare(query.settings, query.progress) ? nearestInFlight(*builtSpace(), query) : std::nullopt;
    const PathQuery asked = inVoxels(query);
    if (!prepare(query.settings, query.progress) || (query.settings.usesMesh() && isLeftOut(asked.from)))
        return std::nullopt;
    const auto place = query.settings.usesMesh() ? nearestReachableOn(*builtMesh(), asked.from, asked.to)
                                                 : grid()->nearestReachable(asked);
    return place ? std::optional(m_frame->toUnits(*place)) : std::nullopt;
}

Result<glm::dvec3> VoxelNavigator::standingPoint(const glm::dvec3& point) const
{
    if (flies())
        return hoveringPoint(*builtSpace(), point);
    const glm::dvec3 asked = m_frame->toVoxels(point);
    return grid()->standingPoint(asked).map([&](const glm::dvec3& middle) {
        // Whole numbers name a cell only where a voxel is one unit.
        if (m_source.scale.size == 1)
            return m_frame->toUnits(middle);
        const auto place = builtMesh()->place({asked.x, middle.y, asked.z});
        return m_frame->toUnits(place ? place->point : middle);
    });
}

std::vector<glm::dvec3> VoxelNavigator::standingPointsIn(const CellBox& box) const
{
    std::vector<glm::dvec3> points;
    std::set<std::uint64_t> cellsTaken;
    for (const glm::dvec3& middle : grid()->standingPointsIn(m_source.scale.voxelsIn(box))) {
        const glm::dvec3 point = m_frame->toUnits(middle);
        if (m_source.scale.size >= 1 || cellsTaken.insert(keyOf(cellAt(point))).second)
            points.push_back(point);
    }
    return points;
}

const WalkSurface* VoxelNavigator::surface() const
{
    if (flies())
        return nullptr;
    return m_surface.get([this] { return std::make_shared<MeshSurface>(*builtMesh(), *m_frame); });
}

std::shared_ptr<const Navigator> VoxelNavigator::blockedBy(std::span<const Obstacle> obstacles) const
{
    NavSource source = m_source;
    source.obstacles.insert(source.obstacles.end(), obstacles.begin(), obstacles.end());
    const std::scoped_lock lock(m_blockedMutex);
    std::erase_if(m_blocked, [](const auto& known) { return known.expired(); });
    for (const std::weak_ptr<const VoxelNavigator>& known : m_blocked) {
        if (auto navigator = known.lock(); navigator && navigator->m_source.obstacles == source.obstacles)
            return navigator;
    }
    auto navigator = std::make_shared<VoxelNavigator>(std::move(source), this);
    m_blocked.push_back(navigator);
    return navigator;
}

std::shared_ptr<const Navigator> VoxelNavigator::flooded(std::shared_ptr<const VoxelNavigator> open,
                                                         std::span<const Obstacle> obstacles,
                                                         std::vector<glm::dvec3> seeds)
{
    if (obstacles.empty() && seeds.empty())
        return open;
    NavSource source = open->m_source;
    source.obstacles.insert(source.obstacles.end(), obstacles.begin(), obstacles.end());
    auto navigator = std::make_shared<VoxelNavigator>(std::move(source), open.get());
    navigator->m_open = std::move(open);
    for (glm::dvec3& seed : seeds)
        seed = navigator->m_frame->toVoxels(seed);
    navigator->m_seeds = std::move(seeds);
    return navigator;
}

} // namespace waywright
