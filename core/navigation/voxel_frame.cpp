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

/// A column is filled if the box covers its middle.
void fillWith(const Obb& box, MaterialId material, VoxelEdit& edit)
{
    const CellBox cells = box.bounds().cells().intersected(VoxelMap::limits);
    for (int z = cells.min.z; z < cells.max.z; ++z) {
        CellBox row;
        for (int x = cells.min.x; x <= cells.max.x; ++x) {
            CellBox column;
            if (const auto heights = x < cells.max.x ? heightsOf(box, x + 0.5, z + 0.5) : std::nullopt) {
                const int top = cellAt({0, heights->top + 0.5, 0}).y;
                column = {{x, std::min(cellAt({0, heights->bottom + 0.5, 0}).y, top - 1), z},
                          {x + 1, top, z + 1}};
            }
            if (!row.empty() && column.min.y == row.min.y && column.max.y == row.max.y) {
                ++row.max.x;
                continue;
            }
            if (const CellBox filled = std::exchange(row, column).intersected(VoxelMap::limits);
                !filled.empty())
                edit.fill(filled, material);
        }
    }
}

/// Voxels only come near to a prop's sides, so what is too low to step onto its top stays an obstacle.
std::optional<Obb> baseOf(const Obb& box, const Agent& agent)
{
    if (std::abs(box.axes[1].y) != 1)
        return std::nullopt;
    const double bottom = box.centre.y - box.halfSize.y;
    const double top = std::floor(box.centre.y + box.halfSize.y + 0.5) - std::floor(agent.stepUp);
    Obb base = box;
    base.centre.y = (bottom + top) / 2;
    base.halfSize.y = (top - bottom) / 2;
    return top > bottom ? std::optional(base) : std::nullopt;
}

} // namespace

VoxelFrame::VoxelFrame(const NavSource& level)
    : m_scale(level.scale), m_ground(level.voxels), m_materials(level.materials),
      m_platforms(level.platforms), m_withPlatforms(level.voxels)
{
    if (m_platforms.empty())
        return;
    while (m_platformMaterial < mostMaterials && findMaterial(m_materials, m_platformMaterial) != nullptr)
        ++m_platformMaterial;
    VoxelEdit edit(m_ground);
    std::vector<Aabb> bounds;
    for (const Obstacle& platform : m_platforms) {
        fillWith(m_boxes.emplace_back(m_scale.toVoxels(platform.box)), m_platformMaterial, edit);
        bounds.push_back(m_boxes.back().bounds());
    }
    m_withPlatforms = std::move(edit).finish();
    m_tree = BoxTree(bounds);
}

bool VoxelFrame::fits(const NavSource& level) const
{
    return m_scale == level.scale && m_ground == level.voxels && m_materials == level.materials &&
           m_platforms == level.platforms;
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
    for (std::size_t i = 0; i < m_boxes.size(); ++i) {
        if (const auto base = baseOf(m_boxes[i], level.agent))
            level.obstacles.push_back({*base, m_platforms[i].name});
    }
    return level;
}

template <typename Visit>
void VoxelFrame::forEachTopNear(const glm::dvec3& point, Visit visit) const
{
    m_tree.forEachOverlapping(Aabb{point, point}.grown(1), [&](int index) {
        if (const auto column =
                heightsOf(m_boxes[index], std::floor(point.x) + 0.5, std::floor(point.z) + 0.5))
            visit(heightsOf(m_boxes[index], point.x, point.z).value_or(*column).top,
                  std::floor(column->top + 0.5));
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
