#include "core/voxel/mesher.h"
#include "core/voxel/ray_cast.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <set>

namespace waywright {
namespace {

CellBox randomBox(Random& random, int low, int high, int largest)
{
    const glm::ivec3 corner{random.between(low, high), random.between(low, high), random.between(low, high)};
    return {corner, corner + glm::ivec3{random.between(1, largest), random.between(1, largest),
                                        random.between(1, largest)}};
}

/// Round the origin, where eight chunks meet.
VoxelMap randomVoxels(Random& random, VoxelMap base = {}, int boxes = 12)
{
    VoxelEdit edit(std::move(base));
    for (int i = 0; i < boxes; ++i)
        edit.fill(randomBox(random, -8, 4, 7), static_cast<MaterialId>(random.between(0, 3)));
    return std::move(edit).finish();
}

struct PlainCube {
    std::vector<MaterialId> cells = std::vector<MaterialId>(std::size_t{64} * 64 * 64);

    MaterialId& at(const glm::ivec3& cell) { return cells[(cell.y * 64 + cell.z) * 64 + cell.x]; }

    /// The fewest nodes that an octree of this region can have.
    std::size_t leastNodes(const glm::ivec3& corner, int side)
    {
        bool isUniform = true;
        CellBox{corner, corner + side}.forEachCell(
            [&](const glm::ivec3& cell) { isUniform = isUniform && at(cell) == at(corner); });
        std::size_t nodes = 1;
        if (!isUniform)
            CellBox{glm::ivec3(0), glm::ivec3(2)}.forEachCell(
                [&](const glm::ivec3& child) { nodes += leastNodes(corner + child * (side / 2), side / 2); });
        return nodes;
    }
};

using Face = std::array<int, 6>; // Cell, axis, side and material.

std::multiset<Face> meshedFaces(const VoxelMap& map, const ChunkCoord& coord)
{
    std::multiset<Face> faces;
    for (const Quad& quad : meshChunk(map, coord)) {
        quad.cells().moved(coord.corner()).forEachCell([&](const glm::ivec3& cell) {
            faces.insert({cell.x, cell.y, cell.z, quad.axis, quad.positive ? 1 : -1, quad.material});
        });
    }
    return faces;
}

VoxelMap filledWith(const CellBox& box, MaterialId material, VoxelMap base = {})
{
    VoxelEdit edit(std::move(base));
    edit.fill(box, material);
    return std::move(edit).finish();
}

} // namespace

class VoxelTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void octreeAgreesWithAPlainArray()
    {
        QVERIFY(holdsForRandom(25, [](Random& random) {
            Octree tree;
            PlainCube plain;
            for (int edit = 0; edit < 30; ++edit) {
                const CellBox box = randomBox(random, -4, 63, edit % 3 == 0 ? 50 : 5);
                const auto material =
                    static_cast<MaterialId>(random.between(0, 2) * 127 + random.between(0, 1));
                const MaterialFilter replaced =
                    std::array{anyMaterial, onlyAir, onlySolid}[random.between(0, 2)];
                bool changed = false;
                box.intersected(Octree::extent).forEachCell([&](const glm::ivec3& cell) {
                    if (replaced[plain.at(cell)])
                        changed = std::exchange(plain.at(cell), material) != material || changed;
                });
                RC_ASSERT(tree.fill(box, material, replaced) == changed);
            }
            const Chunk reread(Octree::deserialize(tree.serialize()).value());
            std::int64_t wrong = 0;
            Octree::extent.forEachCell([&](const glm::ivec3& cell) {
                wrong += tree.at(cell) != plain.at(cell) || reread.octree().at(cell) != plain.at(cell);
            });
            RC_ASSERT(wrong == 0);
            RC_ASSERT(tree.nodeCount() == plain.leastNodes(glm::ivec3(0), 64));
            RC_ASSERT(reread.solidCount() ==
                      std::ranges::count_if(plain.cells, [](MaterialId id) { return id != air; }));
        }));
    }

    void anEditSplitsOneBranchWhichMergesAgain()
    {
        Octree tree;
        tree.fill(Octree::extent, 7);
        QCOMPARE(tree.nodeCount(), 1U);
        tree.fill(CellBox::ofCell({5, 40, 63}), 2);
        QCOMPARE(tree.nodeCount(), 1U + 6 * 8);
        tree.fill(CellBox::ofCell({5, 40, 63}), 7);
        QCOMPARE(tree.nodeCount(), 1U);
    }

    void theFullestOctreeFitsItsIndices()
    {
        Octree tree;
        Octree::extent.forEachCell([&](const glm::ivec3& cell) {
            tree.fill(CellBox::ofCell(cell), (cell.x + cell.y + cell.z) % 2 == 0 ? 255 : 1);
        });
        QCOMPARE(tree.nodeCount(), 1U + 8 * 37449);
        QCOMPARE(Octree::deserialize(tree.serialize())->at({63, 63, 62}), 255);
    }

    void anEditSharesUntouchedChunksAndLeavesTheSnapshot()
    {
        const VoxelMap before = filledWith({{-64, 0, 0}, {128, 1, 1}}, 1);
        const VoxelMap after = filledWith({{-64, 0, 0}, {0, 1, 1}}, air, before);
        QCOMPARE(before.solidCount(), 192);
        QCOMPARE(after.chunks().size(), 2U);
        QCOMPARE(after.chunkAt({1, 0, 0}), before.chunkAt({1, 0, 0}));
        QVERIFY(filledWith({{0, 0, 0}, {9, 1, 1}}, 1, after) == after);
    }

    void aSlabIsSixQuadsAndChunkBordersAreHidden()
    {
        QCOMPARE(countQuads(filledWith({{0, 0, 0}, {1, 4, 4}}, 1)), 6U);
        QCOMPARE(countQuads(filledWith({{0, 0, 0}, {64, 64, 64}}, 1)), 6U);
        QCOMPARE(countQuads(filledWith({{-2, 0, 0}, {2, 4, 4}}, 1)), 10U);
        QCOMPARE(countQuads(filledWith({{0, 0, 0}, {1, 4, 2}}, 2, filledWith({{0, 0, 0}, {1, 4, 4}}, 1))),
                 10U);
    }

    void quadsCoverEachExposedFaceOnce()
    {
        QVERIFY(holdsForRandom(60, [](Random& random) {
            const VoxelMap map = randomVoxels(random);
            std::multiset<Face> exposed;
            map.bounds().forEachCell([&](const glm::ivec3& cell) {
                for (int face = 0; face < 6 && map.at(cell) != air; ++face) {
                    glm::ivec3 beside = cell;
                    beside[face / 2] += face % 2 * 2 - 1;
                    if (map.at(beside) == air)
                        exposed.insert({cell.x, cell.y, cell.z, face / 2, face % 2 * 2 - 1, map.at(cell)});
                }
            });
            std::multiset<Face> meshed;
            for (const VoxelMap::Entry& entry : map.chunks())
                meshed.merge(meshedFaces(map, entry.coord));
            RC_ASSERT(meshed == exposed);
        }));
    }

    void onlyTouchedChunksAreRemeshed()
    {
        const VoxelMap floor = filledWith({{0, 0, 0}, {192, 2, 192}}, 1);
        QCOMPARE(chunksToRemesh(floor, filledWith(CellBox::ofCell({100, 2, 100}), 1, floor)).size(), 1U);
        QCOMPARE(chunksToRemesh(floor, filledWith(CellBox::ofCell({64, 1, 100}), air, floor)).size(), 2U);
        QCOMPARE(chunksToRemesh(floor, filledWith(CellBox::ofCell({64, 1, 100}), 2, floor)).size(), 1U);
        QVERIFY(holdsForRandom(60, [](Random& random) {
            const VoxelMap before = randomVoxels(random);
            const VoxelMap after = randomVoxels(random, before, 1);
            const auto stale = chunksToRemesh(before, after);
            forEachChunkIn(CellBox::ofCell(glm::ivec3(0)).grown(1), [&](const ChunkCoord& coord) {
                RC_ASSERT(std::ranges::count(stale, coord) == 1 ||
                          meshedFaces(before, coord) == meshedFaces(after, coord));
            });
        }));
    }

    void raysAgreeWithTestingEveryVoxel()
    {
        QVERIFY(holdsForRandom(150, [](Random& random) {
            const VoxelMap map = randomVoxels(random);
            const auto point = [&](double reach) {
                return (glm::dvec3{random.unit(), random.unit(), random.unit()} - 0.5) * reach;
            };
            const glm::dvec3 origin = point(40);
            const Ray ray{origin, point(12) - origin};
            double nearest = 1e9;
            map.bounds().forEachCell([&](const glm::ivec3& cell) {
                if (const auto span = map.at(cell) != air ? clipToBox(ray, cell, cell + 1) : std::nullopt)
                    nearest = std::min(nearest, span->enter);
            });
            const auto hit = castRay(map, ray);
            RC_ASSERT(std::abs((hit ? hit->distance : 1e9) - nearest) < 1e-9);
        }));
    }
};

const bool hasVoxelSuite = addSuite<VoxelTest>("voxel");

} // namespace waywright

#include "voxel_test.moc"
