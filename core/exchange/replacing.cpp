#include "core/exchange/replacing.h"

#include "core/base/hash.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/exchange/tiled/distinct_names.h"
#include "core/exchange/voxel_edits.h"
#include "core/storage/yaml/field.h"
#include "core/worlds/ground_changes.h"
#include "core/worlds/side/shape_format.h"
#include "core/worlds/side/side_ground.h"

#include <fmt/core.h>

namespace waywright {

namespace {

using ThingHashes = std::set<std::string>;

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

void addToHash(Hasher& hasher, const Data& data)
{
    hasher.addBytes(data.key).addInteger(std::ssize(data.children)).addBytes(data.text);
    for (const Data& child : data.children)
        addToHash(hasher, child);
}

std::string hashOfData(const Data& data)
{
    Hasher hasher;
    addToHash(hasher, data);
    return fmt::format("{:012x}", hasher.value() >> 16);
}

/// Without its name, whose number changes with the shapes before it.
std::string hashOfThing(SideShape shape)
{
    shape.name.clear();
    return hashOfData(writeShapes({shape}));
}

/// Of what a file says of a spawn or a place.
template <typename Point>
std::string hashOfThing(const Point& point)
{
    return hashOfData(
        Data::map().add(point.name, dataOfPoint(point.at)).addUnlessEmpty("properties", point.properties));
}

template <typename Thing>
ThingHashes hashesOf(const std::vector<Thing>& things)
{
    ThingHashes hashes;
    for (const Thing& thing : things)
        hashes.insert(hashOfThing(thing));
    return hashes;
}

/// A point follows the file until the designer moves or deletes it.
template <typename Point, typename IsInUse>
void mergePoints(std::vector<Point>& own, const std::vector<Point>& imported, const ThingHashes& before,
                 IsInUse isInUse)
{
    std::erase_if(own, [&](const Point& point) {
        return before.contains(hashOfThing(point)) && findNamed(imported, point.name) == nullptr &&
               !isInUse(point);
    });
    for (const Point& point : imported) {
        Point* known = findNamed(own, point.name);
        if (known == nullptr && !before.contains(hashOfThing(point)))
            own.push_back(point);
        else if (known != nullptr && before.contains(hashOfThing(*known)))
            std::tie(known->at, known->properties) = std::tie(point.at, point.properties);
    }
}

/// A shape that the designer has changed counts as one deleted and one drawn.
std::vector<SideShape> mergedShapes(const std::vector<SideShape>& own, const std::vector<SideShape>& imported,
                                    const ThingHashes& before)
{
    const ThingHashes remaining = hashesOf(own);
    DistinctNames names;
    std::vector<SideShape> drawn;
    for (const SideShape& shape : own) {
        if (!before.contains(hashOfThing(shape)))
            drawn.emplace_back(shape).name = names.take(shape.name);
    }
    std::vector<SideShape> shapes;
    for (const SideShape& shape : imported) {
        if (const std::string hash = hashOfThing(shape); !before.contains(hash) || remaining.contains(hash))
            shapes.emplace_back(shape).name = names.take(shape.name);
    }
    shapes.insert(shapes.end(), drawn.begin(), drawn.end());
    return shapes;
}

void keepTuning(Materials& imported, const Materials& own)
{
    for (Material& material : imported) {
        const Material* namesake = findNamed(own, material.name);
        if (const Material* tuned = namesake != nullptr ? namesake : findNamed(own, familyNameOf(material))) {
            material.walkable = tuned->walkable;
            material.cost = tuned->cost;
            material.properties = tuned->properties;
        }
    }
}

} // namespace

std::set<std::string> hashesOfThingsIn(const Level& imported)
{
    ThingHashes hashes = hashesOf(shapesIn(imported));
    hashes.merge(hashesOf(imported.spawns));
    hashes.merge(hashesOf(imported.places));
    return hashes;
}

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
    keepTuning(imported.materials, level.materials);
    const ThingHashes before = level.source ? level.source->things : ThingHashes();
    mergePoints(merged.spawns, imported.spawns, before,
                [](const Spawn& spawn) { return !spawn.behavior.empty() || !spawn.route.empty(); });
    mergePoints(merged.places, imported.places, before, [](const NamedPlace&) { return false; });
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

Result<Level> withLaterSource(const Level& level, Level imported)
{
    if (!level.source)
        return withGroundOf(level, std::move(imported));
    const LevelSource& before = *level.source;
    if (level.scale.size != before.voxelSize)
        setVoxelSize(imported, std::clamp(imported.scale.size * level.scale.size / before.voxelSize,
                                          VoxelScale::finest, VoxelScale::coarsest));
    auto merged = withGroundOf(level, std::move(imported));
    if (merged && isSideView(level) && isSideView(*merged))
        shapesToEdit(*merged) = mergedShapes(shapesIn(level), shapesIn(*merged), before.things);
    if (merged && level.hasVoxels() && merged->hasVoxels())
        repeatVoxelEdits(before.voxels, level, *merged);
    return merged;
}

} // namespace waywright
