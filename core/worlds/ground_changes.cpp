#include "core/worlds/ground_changes.h"

#include "core/worlds/level_checks.h"

#include <numeric>

namespace waywright {
namespace {

constexpr glm::ivec3 oneUp{0, 1, 0};

bool isOnGround(const glm::ivec3& cell, const VoxelMap& voxels)
{
    return voxels.at(cell) == air && voxels.at(cell - oneUp) != air;
}

/// How far the surface that `cell` was on has moved up; 0 if it was on none, or none is left.
int riseUnder(const glm::ivec3& cell, const VoxelMap& before, const VoxelMap& after)
{
    if (!isOnGround(cell, before))
        return 0;
    const int direction = after.at(cell) != air ? 1 : -1;
    for (glm::ivec3 at = cell; at.y >= after.bounds().min.y; at.y += direction) {
        if (isOnGround(at, after))
            return at.y - cell.y;
    }
    return 0;
}

glm::ivec3 cellAtFootOf(const Prop& prop, const VoxelScale& scale)
{
    return scale.voxelAt({prop.at.x, prop.box().bounds().min.y + scale.size / 2, prop.at.z});
}

/// From the lowest up, so that a stack moves as one.
int carryProps(Level& level, const Level& before)
{
    constexpr double touching = 0.1;
    std::vector<std::size_t> order(before.props.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return before.props[i].at.y; });
    std::vector<std::pair<Aabb, double>> risen;
    for (const std::size_t i : order) {
        const Prop& prop = before.props[i];
        const Aabb bounds = prop.box().bounds();
        double rise =
            level.scale.toUnits(riseUnder(cellAtFootOf(prop, level.scale), before.voxels, level.voxels));
        for (const auto& [support, itsRise] : risen) {
            if (std::abs(support.max.y - bounds.min.y) < touching && prop.at.x >= support.min.x &&
                prop.at.x <= support.max.x && prop.at.z >= support.min.z && prop.at.z <= support.max.z)
                rise = itsRise;
        }
        level.props[i].at.y = prop.at.y + rise;
        if (rise != 0)
            risen.emplace_back(bounds, rise);
    }
    return static_cast<int>(risen.size());
}

/// The volume of the solid voxels in a box.
std::int64_t solidVolumeIn(const CellBox& box, const VoxelMap& voxels)
{
    std::int64_t volume = 0;
    voxels.forEachSolidBox(
        box, [&](const CellBox& solid, MaterialId) { volume += solid.intersected(box).volume(); });
    return volume;
}

bool hasGroundIn(const Zone& zone, const Level& level)
{
    const CellBox box = level.scale.voxelsIn(zone.box);
    return solidVolumeIn({box.min - oneUp, box.max}, level.voxels) > 0;
}

} // namespace

bool isBuried(const Prop& prop, const Level& level)
{
    const Obb box = level.scale.toVoxels(prop.box());
    const VoxelMap& voxels = level.voxels;
    constexpr int samplesAlong = 4;
    constexpr int samples = samplesAlong * samplesAlong * samplesAlong;
    if (voxels.at(cellAt(box.centre)) == air)
        return false;
    int solid = 0;
    CellBox{glm::ivec3(0), glm::ivec3(samplesAlong)}.forEachCell([&](const glm::ivec3& sample) {
        const glm::dvec3 share = (glm::dvec3(sample) + 0.5) * (2.0 / samplesAlong) - 1.0;
        solid += voxels.at(cellAt(box.centre + box.axes * (share * box.halfSize))) != air ? 1 : 0;
    });
    return 4 * solid >= 3 * samples;
}

bool isSolidThroughout(const Zone& zone, const Level& level)
{
    const CellBox box = level.scale.voxelsIn(zone.box);
    const VoxelMap& voxels = level.voxels;
    // The top corners settle it for nearly every zone, without a walk through the octree.
    return !box.empty() && voxels.at(box.max - 1) != air &&
           voxels.at({box.min.x, box.max.y - 1, box.min.z}) != air &&
           solidVolumeIn(box, voxels) == box.volume();
}

int carryWithGround(Level& level, const Level& before)
{
    // From the start each time, so that a stroke that goes up and then down again leaves nothing behind.
    std::tie(level.props, level.spawns, level.seeds, level.links, level.routes, level.places) =
        std::tie(before.props, before.spawns, before.seeds, before.links, before.routes, before.places);
    int moved = carryProps(level, before);
    const auto carry = [&](glm::dvec3& place) {
        const int rise = riseUnder(level.scale.voxelAt(place), before.voxels, level.voxels);
        if (rise != 0)
            place.y = level.scale.toUnits(level.scale.toVoxels(place.y) + rise);
        moved += rise != 0 ? 1 : 0;
    };
    for (Spawn& spawn : level.spawns)
        carry(spawn.at);
    for (NamedPlace& place : level.places)
        carry(place.at);
    for (Seed& seed : level.seeds)
        carry(seed.at);
    for (NavLink& link : level.links) {
        carry(link.from);
        carry(link.to);
    }
    for (Route& route : level.routes) {
        for (Waypoint& waypoint : route.waypoints)
            carry(waypoint.at);
    }
    return moved;
}

void setVoxelSize(Level& level, double size)
{
    const VoxelScale growth{size / std::exchange(level.scale.size, size)};
    const auto carry = [&](glm::dvec3& place) { place = growth.toUnits(place); };
    for (Spawn& spawn : level.spawns) {
        carry(spawn.at);
        for (Variable& variable : spawn.variables) {
            if (auto* place = std::get_if<glm::dvec3>(&variable.value))
                carry(*place);
        }
    }
    for (NamedPlace& place : level.places)
        carry(place.at);
    for (Seed& seed : level.seeds)
        carry(seed.at);
    for (NavLink& link : level.links) {
        carry(link.from);
        carry(link.to);
    }
    for (Route& route : level.routes) {
        for (Waypoint& waypoint : route.waypoints)
            carry(waypoint.at);
    }
    for (Prop& prop : level.props) {
        carry(prop.at);
        prop.size = glm::clamp(growth.toUnits(prop.size), Prop::thinnest, Prop::largest);
        for (NamedPlace& place : prop.places)
            carry(place.at);
    }
    if (level.airspace)
        level.airspace = growth.unitsRound(*level.airspace);
    for (Zone& zone : level.zones)
        zone.box = growth.unitsRound(zone.box);
    for (Plan& plan : level.plans) {
        plan.corner *= growth.size;
        plan.size = glm::max(plan.size * growth.size, 1.0);
    }
}

Problems thingsWithoutFooting(const Level& level, const Level& before, const Project& project)
{
    Problems problems;
    checkLevel(level, project, problems);
    std::erase_if(problems, [](const Problem& problem) {
        return problem.code != "no-footing" && problem.code != "buried" && problem.code != "in-water" &&
               problem.code != "blocked-road";
    });
    const auto add = [&](Subject::Kind kind, const std::string& name, const Origin& origin,
                         const char* what) {
        problems.push_back(
            {Severity::Warning, "no-footing", {origin, name + what}, {kind, level.name, name}});
    };
    for (const Prop& prop : level.props) {
        if (const glm::ivec3 foot = cellAtFootOf(prop, level.scale);
            isOnGround(cellAtFootOf(prop, before.scale), before.voxels) && level.voxels.at(foot) == air &&
            !isOnGround(foot, level.voxels))
            add(Subject::Kind::Prop, prop.name, prop.origin, ": this prop now hangs in the air");
    }
    for (const Zone& zone : level.zones) {
        if (hasGroundIn(zone, before) && !hasGroundIn(zone, level))
            add(Subject::Kind::Zone, zone.name, level.origin, ": this zone now has no ground in it");
    }
    return problems;
}

} // namespace waywright
