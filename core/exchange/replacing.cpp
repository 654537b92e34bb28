#include "core/exchange/replacing.h"

#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/exchange/merging.h"
#include "core/exchange/voxel_edits.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

namespace waywright {

namespace {

bool hasPlacedThings(const Level& level)
{
    return !(level.spawns.empty() && level.routes.empty() && level.zones.empty() && level.props.empty() &&
             level.links.empty() && level.seeds.empty() && level.plans.empty() && level.structures.empty() &&
             level.places.empty());
}

/// An importer's own properties say how the new ground was made, so they replace those of the old.
Data mergedProperties(Data own, const Data& imported)
{
    std::erase_if(own.children, [&](const Data& child) {
        return child.key == importOffsetKey || imported.find(child.key) != nullptr;
    });
    if (own.kind == Data::Kind::Map)
        own.children.insert(own.children.end(), imported.children.begin(), imported.children.end());
    return own.children.empty() && own.text.empty() ? imported : own;
}

} // namespace

Result<Level> withGroundOf(const Level& level, Level imported)
{
    imported.properties = mergedProperties(level.properties, imported.properties);
    if (!level.ground.isOfKindOf(imported.ground)) {
        if (hasPlacedThings(level))
            return failure(
                {level.origin.file},
                fmt::format("'{}' is a {} and the new ground is a {}, so what stands in it would be lost; "
                            "import the ground as a new level",
                            level.name, level.traits().noun, imported.traits().noun));
        imported.name = level.name;
        imported.origin = level.origin;
        return imported;
    }
    // Only a mesh has a size of its own.
    if (imported.hasVoxels() && imported.scale.size == 1 && !isFromMesh(imported))
        setVoxelSize(imported, level.scale.size);

    Level merged = level;
    const ThingHashes before = level.source ? level.source->things : ThingHashes();
    keepTuning(imported.materials, level.materials, before);
    mergePoints(merged, imported, before);
    merged.materials = std::move(imported.materials);
    merged.voxels = std::move(imported.voxels);
    merged.ground = std::move(imported.ground);
    merged.scale = imported.scale;
    merged.source = std::move(imported.source);
    merged.properties = std::move(imported.properties);
    if (imported.airspace)
        merged.airspace = imported.airspace;
    return merged;
}

Result<Level> withLaterSource(const Level& level, Level imported, std::vector<Error>& warnings)
{
    if (!level.source)
        return withGroundOf(level, std::move(imported));
    const LevelSource& before = *level.source;
    if (level.scale.size != before.voxelSize)
        setVoxelSize(imported, std::clamp(imported.scale.size * level.scale.size / before.voxelSize,
                                          VoxelScale::finest, VoxelScale::coarsest));
    auto merged = withGroundOf(level, std::move(imported));
    if (merged && isSideView(level) && isSideView(*merged))
        shapesToEdit(*merged) = mergedShapes(shapesIn(level), shapesIn(*merged), before.things, warnings);
    if (merged && level.hasVoxels() && merged->hasVoxels())
        repeatVoxelEdits(before.voxels, level, *merged);
    return merged;
}

} // namespace waywright
