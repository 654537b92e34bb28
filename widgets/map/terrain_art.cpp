#include "widgets/map/terrain_art.h"

#include "core/voxel/mesher.h"

#include <cstring>

namespace waywright {
namespace {

Bytes4 packed(const glm::ivec3& direction)
{
    return {direction * 127 + 128, 0};
}

void appendQuad(std::vector<TerrainVertex>& vertices, const Quad& quad, const glm::ivec3& chunkCorner,
                QRgb color)
{
    const CellBox cells = quad.cells().moved(chunkCorner);
    const int u = (quad.axis + (quad.positive ? 1 : 2)) % 3;
    const int v = (quad.axis + (quad.positive ? 2 : 1)) % 3;
    glm::ivec3 normal(0);
    normal[quad.axis] = quad.positive ? 1 : -1;
    for (const glm::ivec2 corner :
         {glm::ivec2(-1, -1), glm::ivec2(1, -1), glm::ivec2(1, 1), glm::ivec2(-1, 1)}) {
        glm::ivec3 outward(0);
        outward[u] = corner.x;
        outward[v] = corner.y;
        const glm::ivec3 position =
            glm::mix(cells.min, cells.max, glm::greaterThan(outward + normal, glm::ivec3(0)));
        vertices.push_back(
            {position, {qRed(color), qGreen(color), qBlue(color), 255}, packed(normal), packed(outward)});
    }
}

} // namespace

ChunkMesh buildChunkMesh(const VoxelMap& voxels, const Materials& materials, const ChunkCoord& coord)
{
    ChunkMesh mesh{coord};
    std::array<QRgb, mostMaterials + 1> colors{};
    for (const Material& material : materials)
        colors[material.id] = material.color;
    CellBox exposed;
    for (const Quad& quad : meshChunk(voxels, coord)) {
        appendQuad(mesh.vertices, quad, coord.corner(), colors[quad.material]);
        exposed = exposed.united(quad.cells());
    }
    if (mesh.vertices.empty())
        return mesh;

    mesh.solidsBox = exposed.moved(coord.corner()).grown(1);
    const glm::ivec3 size = mesh.solidsBox.size();
    mesh.solids.fill(0, mesh.solidsBox.volume());
    char* const texels = mesh.solids.data();
    voxels.forEachSolidBox(mesh.solidsBox, [&](const CellBox& solid, MaterialId) {
        const CellBox box = solid.moved(-mesh.solidsBox.min);
        for (int z = box.min.z; z < box.max.z; ++z) {
            for (int y = box.min.y; y < box.max.y; ++y)
                std::memset(texels + (z * size.y + y) * size.x + box.min.x, 0xff, box.size().x);
        }
    });
    return mesh;
}

std::vector<CellBox> silhouetteOf(const VoxelMap& voxels)
{
    constexpr std::size_t mostChunksSplit = 32;
    const int side = voxels.chunks().size() <= mostChunksSplit ? 8 : Chunk::side;
    std::vector<CellBox> boxes;
    for (const VoxelMap::Entry& entry : voxels.chunks()) {
        if (side == Chunk::side) {
            boxes.push_back(entry.chunk->bounds().moved(entry.coord.corner()));
            continue;
        }
        CellBox{glm::ivec3(0), {Chunk::side / side, 1, Chunk::side / side}}.forEachCell(
            [&](const glm::ivec3& column) {
                CellBox box;
                voxels.forEachSolidBox(
                    CellBox{column * side, column * side + glm::ivec3(side, Chunk::side, side)}.moved(
                        entry.coord.corner()),
                    [&](const CellBox& solid, MaterialId) { box = box.united(solid); });
                if (!box.empty())
                    boxes.push_back(box);
            });
    }
    return boxes;
}

ShadowMap buildShadowMap(const VoxelMap& voxels)
{
    constexpr int widest = 2048;
    constexpr int preferredTexels = 1024;
    ShadowMap shadows{.bounds = voxels.bounds().grown(voxels.bounds().empty() ? 0 : 1)};
    const glm::ivec3 size = shadows.bounds.size();
    if (shadows.bounds.empty() || std::max(size.x, size.z) > widest)
        return shadows;

    const float nothing = shadows.heights.front();
    std::vector<float> skyline(static_cast<std::size_t>(size.x) * size.z, nothing);
    voxels.forEachSolidBox(voxels.bounds(), [&](const CellBox& solid, MaterialId) {
        const CellBox box = solid.moved(-shadows.bounds.min);
        for (int z = box.min.z; z < box.max.z; ++z)
            std::fill_n(&skyline[z * size.x + box.min.x], box.size().x, static_cast<float>(solid.max.y));
    });

    const int fineness = std::clamp(preferredTexels / std::max(size.x, size.z), 1, 8);
    const float fall = towardSun.y / towardSun.z / static_cast<float>(fineness);
    shadows.size = glm::ivec2(size.x, size.z) * fineness;
    shadows.heights.assign(static_cast<std::size_t>(shadows.size.x) * shadows.size.y, nothing);
    for (int z = shadows.size.y - 2; z >= 0; --z) {
        for (int x = 1; x < shadows.size.x; ++x) {
            const float sunward = skyline[(z + 1) / fineness * size.x + (x - 1) / fineness];
            shadows.heights[z * shadows.size.x + x] =
                std::max(sunward, shadows.heights[(z + 1) * shadows.size.x + x - 1]) - fall;
        }
    }
    return shadows;
}

} // namespace waywright
