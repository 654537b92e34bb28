#include "core/navigation/navmesh/path_inspector.h"

#include "core/base/text.h"

#include <fmt/core.h>

namespace waywright {
namespace {

/// A mesh keeps its vertices to a thousandth of a voxel.
constexpr double roundingAllowed = 2.5e-3;

constexpr std::array<glm::ivec3, 4> straightWays{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};

/// The shares of the way at which the middle, or a side of the body, passes from one column to the next.
std::vector<double> sharesAtColumns(const glm::dvec3& from, const glm::dvec3& to, double reach)
{
    std::vector<double> shares{0, 1};
    for (const int axis : {0, 2}) {
        for (const double offset : {-reach, 0.0, reach}) {
            const double start = from[axis] + offset;
            const double end = to[axis] + offset;
            for (auto line = static_cast<int>(std::floor(std::min(start, end))) + 1;
                 line < std::max(start, end); ++line)
                shares.push_back((line - start) / (end - start));
        }
    }
    std::ranges::sort(shares);
    return shares;
}

bool isInProp(const Obstacle& prop, const glm::dvec3& foot, double height, double reach)
{
    if (reach > 0)
        return prop.gapInPlan(foot, height) < reach;
    const auto push = separatingMove(prop.box, Aabb{foot, foot + glm::dvec3(0, height, 0)}.grown(1e-6));
    return push && glm::length(*push) > roundingAllowed;
}

} // namespace

PathInspector::PathInspector(const NavSource& source)
    : m_source(source), m_reach(std::max(0.0, source.agent.radius - roundingAllowed))
{
    for (const Obstacle& obstacle : source.obstacles)
        m_propBounds.push_back(obstacle.box.bounds());
}

PathInspector::Columns PathInspector::columnsWithin(double reach, const glm::dvec3& point)
{
    return {{point.x, point.z}, reach};
}

const std::vector<PathInspector::Gap>& PathInspector::gapsIn(int x, int z)
{
    const auto [known, isNew] = m_gaps.try_emplace(keyOf({x, 0, z}));
    std::vector<Gap>& gaps = known->second;
    if (!isNew)
        return gaps;
    constexpr int sky = std::numeric_limits<int>::max() / 2;
    m_source.voxels.forEachSolidBox({{x, VoxelMap::limits.min.y, z}, {x + 1, VoxelMap::limits.max.y, z + 1}},
                                    [&](const CellBox& solid, MaterialId id) {
                                        if (!gaps.empty() && gaps.back().ceiling == sky)
                                            gaps.back().ceiling = solid.min.y;
                                        if (const Material* material = findMaterial(m_source.materials, id);
                                            material != nullptr && material->walkable)
                                            gaps.push_back({solid.max.y, sky});
                                    });
    std::erase_if(gaps, [this](const Gap& gap) { return gap.ceiling - gap.floor < m_source.agent.height; });
    return gaps;
}

bool PathInspector::canStep(const glm::ivec3& from, const glm::ivec3& to)
{
    const auto ceilingOver = [this](const glm::ivec3& cell) {
        return std::ranges::find(gapsIn(cell.x, cell.z), cell.y, &Gap::floor)->ceiling;
    };
    const Agent& agent = m_source.agent;
    return to.y - from.y <= agent.stepUp && from.y - to.y <= agent.drop &&
           std::min(ceilingOver(from), ceilingOver(to)) - std::max(from.y, to.y) >= agent.height;
}

/// All that can be reached from the cells by straight moves within the columns.
PathInspector::Cells PathInspector::spread(Cells cells, const Columns& columns)
{
    std::erase_if(cells, [&](const glm::ivec3& cell) { return !columns.hold(cell); });
    for (std::size_t next = 0; next < cells.size(); ++next) {
        const glm::ivec3 cell = cells[next];
        for (const glm::ivec3& way : straightWays) {
            if (!columns.hold(cell + way))
                continue;
            for (const Gap& gap : gapsIn(cell.x + way.x, cell.z + way.z)) {
                if (const glm::ivec3 other(cell.x + way.x, gap.floor, cell.z + way.z);
                    canStep(cell, other) && std::ranges::count(cells, other) == 0)
                    cells.push_back(other);
            }
        }
    }
    return cells;
}

/// Whether all the ground that a body in this cell could touch is within one step, as most is.
bool PathInspector::isInTheOpen(const glm::ivec3& cell)
{
    const auto [known, isNew] = m_isInTheOpen.try_emplace(keyOf(cell), false);
    if (!isNew)
        return known->second;
    const double step = std::min(m_source.agent.stepUp, m_source.agent.drop);
    const int reach = static_cast<int>(m_reach + roundingAllowed) + 1;
    int lowest = cell.y;
    Gap common{cell.y, std::numeric_limits<int>::max() / 2};
    for (int z = cell.z - reach; z <= cell.z + reach; ++z) {
        for (int x = cell.x - reach; x <= cell.x + reach; ++x) {
            const std::vector<Gap>& gaps = gapsIn(x, z);
            const auto gap = std::ranges::min_element(
                gaps, {}, [&](const Gap& each) { return std::abs(each.floor - cell.y); });
            if (gap == gaps.end())
                return false;
            lowest = std::min(lowest, gap->floor);
            common = {std::max(common.floor, gap->floor), std::min(common.ceiling, gap->ceiling)};
        }
    }
    return known->second =
               common.floor - lowest <= step && common.ceiling - common.floor >= m_source.agent.height;
}

/// Whether the body stands on floors with no wall or ledge between any two.
bool PathInspector::hasRoom(const Cells& underfoot, const glm::dvec3& point)
{
    if (isInTheOpen(underfoot.front()))
        return true;
    const Columns columns = columnsWithin(m_reach, point);
    Cells sound = spread(underfoot, columns);
    const auto isCutOff = [&](const glm::ivec3& cell) {
        return std::ranges::any_of(straightWays, [&](const glm::ivec3& way) {
            return columns.holdBetween(cell, cell + way) &&
                   std::ranges::none_of(sound, [&](const glm::ivec3& other) {
                       return other.x == cell.x + way.x && other.z == cell.z + way.z &&
                              canStep(cell, other) && canStep(other, cell);
                   });
        });
    };
    for (auto cut = std::ranges::find_if(sound, isCutOff); cut != sound.end();
         cut = std::ranges::find_if(sound, isCutOff))
        sound.erase(cut);
    return !sound.empty();
}

const Obstacle* PathInspector::propAt(const glm::dvec3& foot) const
{
    const double half = std::max(m_reach, 1e-6);
    const Aabb body{foot - glm::dvec3(half, 0, half), foot + glm::dvec3(half, m_source.agent.height, half)};
    for (std::size_t i = 0; i < m_propBounds.size(); ++i) {
        if (m_propBounds[i].overlaps(body) &&
            isInProp(m_source.obstacles[i], foot, m_source.agent.height, m_reach))
            return &m_source.obstacles[i];
    }
    return nullptr;
}

std::optional<std::string> PathInspector::faultInWalk(const glm::dvec3& from, const glm::dvec3& to,
                                                      bool isOverLedge)
{
    const auto fault = [this](std::string_view what, const glm::dvec3& at) {
        return fmt::format("the path {} at {}", what,
                           formatPoint(glm::round(m_source.scale.toUnits(at) * 100.0) / 100.0));
    };
    // On the line between two columns, the feet may be in either.
    Cells underfoot;
    const glm::dvec3 hair(roundingAllowed, 0, roundingAllowed);
    Aabb{from - hair, from + hair}.cells().forEachCell([&](const glm::ivec3& cell) {
        if (std::ranges::count(gapsIn(cell.x, cell.z), from.y, &Gap::floor) > 0)
            underfoot.push_back(cell);
    });
    const double length = glm::length(flattened(to - from));
    double reached = 0;
    for (const double share : sharesAtColumns(from, to, m_reach)) {
        // Between two of the shares a body can still brush a corner or a prop.
        const int parts =
            m_propBounds.empty() && m_reach == 0 ? 2 : 2 + static_cast<int>((share - reached) * length * 10);
        for (int part = 1; part <= parts; ++part) {
            const glm::dvec3 point =
                glm::mix(from, to, glm::mix(reached, share, static_cast<double>(part) / parts));
            underfoot = spread(std::move(underfoot), columnsWithin(roundingAllowed, point));
            if (underfoot.empty())
                return fault("leaves the ground", point);
            if (part < parts && !isOverLedge && m_reach > roundingAllowed && !hasRoom(underfoot, point))
                return fault("comes within the agent's radius of a wall or a ledge", point);
            const auto propOver = [&](const glm::ivec3& cell) { return propAt({point.x, cell.y, point.z}); };
            if (std::ranges::all_of(underfoot, propOver))
                return fault("runs into the prop " + propOver(underfoot.front())->name, point);
        }
        reached = share;
    }
    if (std::ranges::none_of(underfoot, [&](const glm::ivec3& cell) { return cell.y == to.y; }))
        return fault("is not at the height of the ground", to);
    return std::nullopt;
}

bool PathInspector::isLink(const glm::dvec3& from, const glm::dvec3& to, NavLink::Kind kind) const
{
    // An end falls to the ground, and is moved out from a wall.
    const auto endsAt = [this](const glm::dvec3& end, const glm::dvec3& point) {
        const double reach = 1.5 * m_source.agent.radius + m_source.settings.tolerance + 0.06;
        const auto ground = m_source.voxels.solidAtOrBelow(cellAt(end));
        return ground && glm::length(flattened(point - end)) <= reach &&
               std::abs(ground->y + 1 - point.y) <= m_source.agent.stepUp * (reach + 1);
    };
    return std::ranges::any_of(m_source.links, [&](const NavLink& link) {
        return link.kind == kind && ((endsAt(link.from, from) && endsAt(link.to, to)) ||
                                     (link.isTwoWay && endsAt(link.to, from) && endsAt(link.from, to)));
    });
}

std::optional<std::string> PathInspector::faultIn(const PathResult& path)
{
    for (std::size_t end = 0; end < path.points.size(); ++end) {
        const glm::dvec3& from = path.points[std::max<std::size_t>(end, 1) - 1];
        const auto crossing = std::ranges::find(path.crossings, end, &Crossing::end);
        const bool isCrossing = crossing != path.crossings.end();
        if (isCrossing && crossing->kind != NavLink::Kind::Ledge) {
            if (!isLink(from, path.points[end], crossing->kind))
                return "the path takes a link that is not there, at " +
                       formatPoint(m_source.scale.toUnits(from));
        } else if (auto fault = faultInWalk(from, path.points[end], isCrossing)) {
            return fault;
        }
    }
    return std::nullopt;
}

} // namespace waywright
