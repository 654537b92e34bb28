#include "core/navigation/voxel_frame.h"

namespace waywright {

namespace {

struct Heights {
    double bottom;
    double top;
};

std::optional<Heights> heightsOf(const Obb& box, double x, double z)
{
    const double under = box.centre.y - glm::length(box.halfSize) - 1;
    const auto span = box.clip({{x, under, z}, {0, 1, 0}});
    // Rounded, so that a level top has one height all over.
    const auto heightAt = [under](double distance) {
        return std::round((under + distance) * 0x1p30) * 0x1p-30;
    };
    return span ? std::optional(Heights{heightAt(span->enter), heightAt(span->leave)}) : std::nullopt;
}

/// One that is thick enough to be a wall also fills the columns in whose middle a body would touch it.
Obb grownIfThick(Obb box)
{
    constexpr double reach = 0.4;
    if (std::abs(box.axes[1].y) == 1 && box.halfSize.y > 0.5)
        box.halfSize += glm::dvec3(reach, 0, reach);
    return box;
}

double headroomOf(const NavSource& level)
{
    return level.scale.toVoxels(level.agent.stepUp) >= 1 ? level.scale.toVoxels(level.agent.height)
                                                         : HUGE_VAL;
}

} // namespace

CellBox VoxelFrame::columnOf(const Obb& box, int x, int z) const
{
    const auto heights = heightsOf(box, x + 0.5, z + 0.5);
    if (!heights)
        return {};
    const int top = cellAt({0, heights->top + 0.5, 0}).y;
    const CellBox column{{x, std::min(cellAt({0, heights->bottom + 0.5, 0}).y, top - 1), z},
                         {x + 1, top, z + 1}};
    // A thin deck is raised by a voxel, where it would otherwise close the way under it.
    const auto ground = column.min.y < heights->bottom && column.size().y == 1
                            ? m_ground.solidAtOrBelow(column.min)
                            : std::nullopt;
    const bool closesWay = ground && ground->y + 1 + m_headroom <= heights->bottom + 1e-6 &&
                           ground->y + 1 + m_headroom > column.min.y;
    return closesWay ? column.moved({0, 1, 0}) : column;
}

void VoxelFrame::fillWith(const Obb& box, VoxelEdit& edit) const
{
    const CellBox cells = box.bounds().cells().intersected(VoxelMap::limits);
    for (int z = cells.min.z; z < cells.max.z; ++z) {
        CellBox row;
        for (int x = cells.min.x; x <= cells.max.x; ++x) {
            const CellBox column = x < cells.max.x ? columnOf(box, x, z) : CellBox();
            if (!row.empty() && column.min.y == row.min.y && column.max.y == row.max.y) {
                ++row.max.x;
                continue;
            }
            if (const CellBox filled = std::exchange(row, column).intersected(VoxelMap::limits);
                !filled.empty())
                edit.fill(filled, m_platformMaterial);
        }
    }
}

VoxelFrame::VoxelFrame(const NavSource& level)
    : m_scale(level.scale), m_headroom(headroomOf(level)), m_ground(level.voxels),
      m_materials(level.materials), m_platforms(level.platforms), m_withPlatforms(level.voxels)
{
    if (m_platforms.empty())
        return;
    while (m_platformMaterial < mostMaterials && findMaterial(m_materials, m_platformMaterial) != nullptr)
        ++m_platformMaterial;
    VoxelEdit edit(m_ground);
    std::vector<Aabb> bounds;
    for (const Obstacle& platform : m_platforms) {
        fillWith(m_boxes.emplace_back(grownIfThick(m_scale.toVoxels(platform.box))), edit);
        bounds.push_back(m_boxes.back().bounds());
    }
    m_withPlatforms = std::move(edit).finish();
    m_tree = BoxTree(bounds);
}

bool VoxelFrame::fits(const NavSource& level) const
{
    return m_scale == level.scale && m_ground == level.voxels && m_materials == level.materials &&
           m_platforms == level.platforms && (m_platforms.empty() || m_headroom == headroomOf(level));
}

Agent VoxelFrame::inVoxels(Agent agent) const
{
    for (double* length : {&agent.radius, &agent.height, &agent.stepUp, &agent.drop})
        *length = m_scale.toVoxels(*length);
    agent.radius = std::min(agent.radius, Agent::mostVoxelsInRadius);
    return agent;
}

NavSource VoxelFrame::sourceInVoxels(NavSource level) const
{
    level.agent = inVoxels(level.agent);
    level.settings.tolerance = m_scale.toVoxels(level.settings.tolerance);
    for (Obstacle& obstacle : level.obstacles)
        obstacle.box = m_scale.toVoxels(obstacle.box);
    for (CostArea& area : level.areas)
        area.box = m_scale.voxelsIn(area.box);
    for (NavLink& link : level.links) {
        link.from = toVoxels(link.from);
        link.to = toVoxels(link.to);
        if (link.cost)
            link.cost = m_scale.toVoxels(*link.cost);
    }

    level.voxels = m_withPlatforms;
    level.platforms.clear();
    if (hasPlatforms() && findMaterial(level.materials, m_platformMaterial) == nullptr)
        level.materials.push_back({.name = "a walkable prop", .id = m_platformMaterial});

    return level;
}

template <typename Visit>
void VoxelFrame::forEachTopNear(const glm::dvec3& point, Visit visit) const
{
    m_tree.forEachOverlapping(Aabb{point, point}.grown(1), [&](int index) {
        if (const auto column =
                heightsOf(m_boxes[index], std::floor(point.x) + 0.5, std::floor(point.z) + 0.5))
            visit(heightsOf(m_boxes[index], point.x, point.z).value_or(*column).top,
                  static_cast<double>(columnOf(m_boxes[index], cellAt(point).x, cellAt(point).z).max.y));
    });
}

glm::dvec3 VoxelFrame::toVoxels(const glm::dvec3& point) const
{
    const glm::dvec3 scaled = m_scale.toVoxels(point);
    glm::dvec3 lifted = scaled;
    forEachTopNear(scaled, [&](double /*top*/, double voxelTop) {
        if (scaled.y >= voxelTop - 1)
            lifted.y = std::max(lifted.y, voxelTop);
    });
    return lifted;
}

void VoxelFrame::drape(const glm::dvec3& from, const glm::dvec3& to, std::vector<glm::dvec3>& points) const
{
    constexpr double samplesAVoxel = 4;
    bool isNearPlatform = false;
    m_tree.forEachOverlapping(Aabb{from, from}.united({to, to}).grown(1),
                              [&](int) { isNearPlatform = true; });
    const int samples =
        isNearPlatform ? static_cast<int>(glm::length(flattened(to - from)) * samplesAVoxel) : 0;
    glm::dvec3 last = points.back();
    for (int sample = 0; sample < samples; ++sample) {
        glm::dvec3 point = glm::mix(from, to, (sample + 0.5) / samples);
        point.y = std::max(from.y, to.y);
        if (m_withPlatforms.at(cellAt(point) - glm::ivec3(0, 1, 0)) == air)
            point.y = std::min(from.y, to.y);
        const glm::dvec3 next = toUnits(point);
        if (next.y != last.y && points.back() != last)
            points.push_back(last);
        if (next.y != last.y)
            points.push_back(next);
        last = next;
    }
    if (points.back() != last && last.y != toUnits(to).y)
        points.push_back(last);
}

PathResult VoxelFrame::toUnits(PathResult path) const
{
    const std::vector<glm::dvec3> inVoxels = std::exchange(path.points, {});
    auto crossing = path.crossings.begin();
    for (std::size_t i = 0; i < inVoxels.size(); ++i) {
        if (crossing != path.crossings.end() && crossing->end == i)
            (crossing++)->end = path.points.size();
        else if (i > 0 && hasPlatforms())
            drape(inVoxels[i - 1], inVoxels[i], path.points);
        path.points.push_back(toUnits(inVoxels[i]));
    }
    path.cost *= m_scale.size;
    return path;
}

glm::dvec3 VoxelFrame::toUnits(const glm::dvec3& point) const
{
    std::optional<double> highest;
    forEachTopNear(point, [&](double top, double voxelTop) {
        if (voxelTop == point.y)
            highest = std::max(highest.value_or(top), top);
    });
    const bool isSunk =
        highest && *highest < point.y && m_ground.at(cellAt(point) - glm::ivec3(0, 1, 0)) != air;
    return m_scale.toUnits({point.x, isSunk ? point.y : highest.value_or(point.y), point.z});
}

} // namespace waywright
