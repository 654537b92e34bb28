#include "widgets/worlds/voxel/terrain_art.h"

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

using MaterialColors = std::array<QRgb, mostMaterials + 1>;

std::vector<TerrainVertex> verticesOf(const std::vector<Quad>& quads, const ChunkCoord& coord,
                                      const MaterialColors& colors)
{
    std::vector<TerrainVertex> vertices;
    vertices.reserve(4 * quads.size());
    for (const Quad& quad : quads)
        appendQuad(vertices, quad, coord.corner(), colors[quad.material]);
    return vertices;
}

std::vector<CoarseMesh> coarseMeshesOf(const VoxelMap& voxels, const ChunkCoord& coord,
                                       const MaterialColors& colors, std::size_t quadCount)
{
    constexpr std::size_t fewestWorthCoarsening = 64;
    std::vector<CoarseMesh> meshes;
    for (int grain = 2; grain <= 8 && quadCount >= fewestWorthCoarsening; grain *= 2) {
        if (const std::vector<Quad> quads = meshChunkCoarsely(voxels, coord, grain);
            quads.size() < quadCount) {
            meshes.push_back({grain, verticesOf(quads, coord, colors)});
            quadCount = quads.size();
        }
    }
    return meshes;
}

} // namespace

ChunkMesh buildChunkMesh(const VoxelMap& voxels, const Materials& materials, const ChunkCoord& coord)
{
    ChunkMesh mesh{coord};
    MaterialColors colors{};
    for (const Material& material : materials)
        colors[material.id] = material.color;
    const std::vector<Quad> quads = meshChunk(voxels, coord);
    if (quads.empty())
        return mesh;
    mesh.vertices = verticesOf(quads, coord, colors);
    mesh.coarser = coarseMeshesOf(voxels, coord, colors, quads.size());

    CellBox exposed;
    for (const Quad& quad : quads)
        exposed = exposed.united(quad.cells());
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

} // namespace waywright
