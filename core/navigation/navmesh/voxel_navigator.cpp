#include "core/navigation/navmesh/voxel_navigator.h"

#include "core/base/text.h"
#include "core/navigation/grid/grid_navigator.h"
#include "core/navigation/navmesh/mesh_body.h"
#include "core/navigation/navmesh/mesh_paths.h"

namespace waywright {

VoxelNavigator::VoxelNavigator(NavSource source, const VoxelNavigator* earlier)
    : m_source(std::move(source)),
      m_latest(earlier != nullptr ? earlier->m_latest : std::make_shared<Latest>())
{
}

template <typename Built>
std::shared_ptr<const Built> VoxelNavigator::buildAfter(std::shared_ptr<const Built>& latest,
                                                        Progress* progress) const
{
    std::unique_lock lock(m_latest->mutex);
    const std::shared_ptr<const Built> earlier = latest;
    lock.unlock();
    auto made =
        earlier && earlier->source() == m_source ? earlier : Built::build(m_source, earlier.get(), progress);
    lock.lock();
    latest = made ? made : latest;
    return made;
}

const Navigator* VoxelNavigator::grid(Progress* progress) const
{
    return m_grid.get([&] {
        auto made = buildAfter(m_latest->grid, progress);
        return made ? std::make_shared<GridNavigator>(std::move(made)) : nullptr;
    });
}

const NavMesh* VoxelNavigator::builtMesh(Progress* progress) const
{
    return m_mesh.get([&] { return buildAfter(m_latest->mesh, progress); });
}

std::shared_ptr<const NavMesh> VoxelNavigator::mesh(Progress* progress) const
{
    return builtMesh(progress) != nullptr ? m_mesh.ifMade() : nullptr;
}

bool VoxelNavigator::prepare(const SearchSettings& settings, Progress* progress) const
{
    if (!settings.usesMesh())
        return grid(progress) != nullptr && (!hasLinks() || builtMesh(progress) != nullptr);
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

PathResult VoxelNavigator::findPath(const PathQuery& query) const
{
    if (!prepare(query.settings, query.progress))
        return {.reason = "the search was cancelled"};
    if (!query.settings.usesMesh()) {
        PathResult path = grid()->findPath(query);
        path.optimal = path.optimal && !(hasLinks() && mayLinkBeat(*builtMesh(), path.points.front(),
                                                                   path.points.back(), path.cost));
        return path;
    }
    for (const auto& [name, point] : {std::pair("the start ", query.from), {"the goal ", query.to}}) {
        if (isLeftOut(point))
            return {.reason = name + formatPoint(point) +
                              " is left out of the navmesh, since no spawn or seed leads there"};
    }
    return findMeshPath(*builtMesh(), query);
}

std::optional<glm::dvec3> VoxelNavigator::nearestReachable(const PathQuery& query) const
{
    if (!prepare(query.settings, query.progress))
        return std::nullopt;
    if (!query.settings.usesMesh())
        return grid()->nearestReachable(query);
    return isLeftOut(query.from) ? std::nullopt : nearestReachableOn(*builtMesh(), query.from, query.to);
}

Result<glm::dvec3> VoxelNavigator::standingPoint(const glm::dvec3& point) const
{
    return grid()->standingPoint(point);
}

std::vector<glm::dvec3> VoxelNavigator::standingPointsIn(const CellBox& box) const
{
    return grid()->standingPointsIn(box);
}

std::vector<glm::dvec3> VoxelNavigator::movesFrom(const glm::dvec3& point) const
{
    std::vector<glm::dvec3> ends = grid()->movesFrom(point);
    const glm::ivec3 cell = cellAt(point);
    if (!ends.empty() || point == footOf(cell) || grid()->standingPoint(point))
        return ends;
    // The mesh runs closer to props than the grid does, and one who stands there must be able to step off.
    for (const glm::dvec3& end : standingPointsIn(CellBox::ofCell(cell).grown(1))) {
        const PathResult way = findMeshPath(*builtMesh(), {point, end, {Algorithm::AnyAngle}});
        if (way.found && way.points.size() == 2 && way.crossings.empty())
            ends.push_back(end);
    }
    return ends;
}

bool VoxelNavigator::isObstructed(std::span<const glm::dvec3> path) const
{
    const MeshBody body(m_source.agent);
    return std::ranges::any_of(m_source.obstacles, [&](const Obstacle& obstacle) {
        const Aabb bounds = obstacle.box.bounds();
        return std::ranges::adjacent_find(path, [&](const glm::dvec3& from, const glm::dvec3& to) {
                   const Aabb sweep = body.spaceAt(from).united(body.spaceAt(to));
                   return sweep.overlaps(bounds) && separatingMove(obstacle.box, sweep);
               }) != path.end();
    });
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

std::shared_ptr<const Navigator> VoxelNavigator::withCosts(std::span<const CostArea> areas) const
{
    NavSource source = m_source;
    source.areas.assign(areas.begin(), areas.end());
    return std::make_shared<VoxelNavigator>(std::move(source), this);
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
    navigator->m_seeds = std::move(seeds);
    return navigator;
}

} // namespace waywright
