#include "core/project/navmesh/detour_file.h"

#include "core/base/bytes.h"
#include "core/project/navmesh/detour_tile.h"

namespace waywright {

Result<DetourFile> encodeDetourFile(const GameMesh& mesh, const Progress* progress, std::size_t mostVertices)
{
    const auto detour = detourMeshOf(mesh, progress);
    if (!detour)
        return failure({}, "cancelled");
    const auto layout = layOutForDetour(*detour, mostVertices);
    if (!layout)
        return failure(layout.error());
    const DetourAreas areas(*detour);

    // A reference starts with a salt of 1.
    const auto referenceOf = [&](const DetourLayout::Slot& slot) {
        return ((1U << layout->tileBits) | slot.tile) << layout->polygonBits | slot.index;
    };
    std::vector<std::vector<std::uint32_t>> doors(mesh.doors.size());
    for (PolygonId piece = 0; piece < detour->pieces.size(); ++piece) {
        for (const std::size_t door : detour->pieces[piece].doors)
            doors[door].push_back(referenceOf(layout->slots[piece]));
    }

    constexpr int setVersion = 1;
    ByteWriter file{"TESM"}; // 'MSET', as a little-endian word.
    file.put32(setVersion, layout->tiles.size());
    file.putFloats(layout->origin.x, 0, layout->origin.y, layout->cellSize, layout->cellSize);
    file.put32(1 << layout->tileBits, 1 << layout->polygonBits);
    for (std::uint32_t tile = 0; tile < layout->tiles.size(); ++tile) {
        if (progress != nullptr && progress->cancelled())
            return failure({}, "cancelled");
        const std::string bytes = encodeDetourTile(*detour, *layout, areas, tile);
        file.put32(referenceOf({tile, 0}), bytes.size());
        file.bytes += bytes;
    }
    return DetourFile{std::move(file.bytes), areas.costs, areas.isExact, std::move(doors)};
}

} // namespace waywright
