#include "core/exchange/voxel_edits.h"

#include "core/base/named.h"
#include "core/exchange/encoding/srgb.h"

#include <glm/geometric.hpp>

namespace waywright {

namespace {

/// Its namesake; or else a copy; or with no room for that, the nearest in colour.
MaterialId counterpartIn(Materials& materials, Material material)
{
    if (const Material* namesake = findNamed(materials, material.name))
        return namesake->id;
    for (int id = 1; id <= mostMaterials; ++id) {
        material.id = static_cast<MaterialId>(id);
        if (findMaterial(materials, material.id) == nullptr)
            return materials.emplace_back(material).id;
    }
    return std::ranges::min_element(materials, {},
                                    [&](const Material& other) {
                                        return glm::distance(channelsOf(other.color),
                                                             channelsOf(material.color));
                                    })
        ->id;
}

} // namespace

void repeatVoxelEdits(const VoxelMap& original, const Level& edited, Level& other)
{
    MaterialFilter wasImported;
    for (const VoxelMap::Entry& entry : original.chunks())
        wasImported |= entry.chunk->materials();
    std::map<MaterialId, MaterialId> counterparts{{air, air}};
    const auto counterpartOf = [&](MaterialId id) {
        const auto [known, isNew] = counterparts.try_emplace(id);
        if (const Material* material = isNew ? findMaterial(edited.materials, id) : nullptr)
            known->second = counterpartIn(other.materials, *material);
        return known->second;
    };
    VoxelEdit edit(other.voxels);
    for (const CellBox& changed : changedBoxes(original, edited.voxels)) {
        changed.forEachCell([&](const glm::ivec3& cell) {
            const MaterialId material = edited.voxels.at(cell);
            if (material == original.at(cell))
                return;
            const Aabb box = edited.scale.toUnits(CellBox::ofCell(cell));
            edit.fill({other.scale.voxelAt(box.min), -other.scale.voxelAt(-box.max)},
                      counterpartOf(material));
        });
    }
    other.voxels = std::move(edit).finish();
    for (const Material& material : edited.materials) {
        // One that the file no longer has stays if it was tuned, since the artist may only have renamed it.
        const bool isTuned = material.cost != 1 || material.properties != Data();
        if ((isTuned || !wasImported[material.id]) && familyNameOf(material) == material.name)
            counterpartOf(material.id);
    }
}

} // namespace waywright
