#include "core/level/zone_cut.h"

#include "core/base/named.h"

namespace waywright {

namespace {

/// In voxels.
CellBox storeyOf(const Level& level, const Zone& own)
{
    const CellBox zone = level.scale.voxelsIn(own.box);
    const CellBox columns{{zone.min.x, VoxelMap::limits.min.y, zone.min.z},
                          {zone.max.x, VoxelMap::limits.max.y, zone.max.z}};
    CellBox storey = columns;
    for (const Zone& each : level.zones) {
        const CellBox other = level.scale.voxelsIn(each.box);
        if (other.intersected(columns).empty())
            continue;
        if (other.min.y >= zone.max.y)
            storey.max.y = std::min(storey.max.y, other.min.y - 1);
        if (other.max.y <= zone.min.y)
            storey.min.y = zone.min.y - 1;
    }
    return storey.united(zone);
}

} // namespace

Level levelWithin(const Level& level, const Zone& zone)
{
    const CellBox box = storeyOf(level, zone);
    Level part = level;
    VoxelEdit edit;
    level.voxels.forEachSolidBox(
        box, [&](const CellBox& solid, MaterialId material) { edit.fill(solid, material); });
    part.voxels = std::move(edit).finish();
    part.plans.clear();
    const auto isInside = [&](const glm::dvec3& point) { return box.contains(level.scale.voxelAt(point)); };
    std::erase_if(part.props,
                  [&](const Prop& prop) { return !separatingMove(prop.box(), level.scale.toUnits(box)); });
    std::erase_if(part.zones, [&](const Zone& other) { return other.box.intersected(zone.box).empty(); });
    std::erase_if(part.spawns, [&](const Spawn& spawn) { return !isInside(spawn.at); });
    std::erase_if(part.routes, [&](const Route& route) {
        return std::ranges::count(part.spawns, route.name, &Spawn::route) == 0 &&
               std::ranges::none_of(route.waypoints, isInside, &Waypoint::at);
    });
    for (Spawn& spawn : part.spawns) {
        for (Variable& variable : spawn.variables) {
            if (auto* entity = std::get_if<EntityName>(&variable.value);
                entity && !findNamed(part.spawns, entity->name))
                entity->name.clear();
        }
    }
    return part;
}

} // namespace waywright
