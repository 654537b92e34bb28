#include "tests/support/storeys.h"

#include "core/navigation/grid/grid_navigator.h"
#include "tests/support/fixtures.h"

namespace waywright {

CellBox storeysOfSide(int side)
{
    return {{-side / 2, -2, -side / 2}, {side - side / 2, 20, side - side / 2}};
}

VoxelMap withRandomEdit(const VoxelMap& voxels, Random& random, int side, bool hasCosts)
{
    const CellBox level = storeysOfSide(side);
    VoxelEdit edit(voxels);
    const auto fill = [&](const glm::ivec3& corner, const glm::ivec3& size, int material) {
        edit.fill(CellBox{corner, corner + size}.intersected(level), static_cast<MaterialId>(material));
    };
    const glm::ivec3 at{random.between(level.min.x - 1, level.max.x - 1), 0,
                        random.between(level.min.z - 1, level.max.z - 1)};
    const int material = hasCosts ? random.between(1, 3) : 1;
    const glm::ivec3 patch{random.between(1, 4), 1, random.between(1, 4)};
    const glm::ivec3 way =
        std::array<glm::ivec3, 4>{{{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}}[random.between(0, 3)];
    const int width = random.between(1, 2);
    switch (random.between(0, 7)) {
    case 0: fill(at, {width, random.between(1, 5), 1}, 4); break;
    case 1: fill(at + glm::ivec3(0, random.between(-2, 4), 0), patch, air); break;
    case 2: fill(at + glm::ivec3(0, random.between(-1, 1), 0), patch, material); break;
    case 3: fill(at + glm::ivec3(0, random.between(2, 3), 0), patch + glm::ivec3(2, 0, 2), material); break;
    case 4:
        for (int step = 0, top = random.between(2, 3); step < 8; ++step)
            fill(at + way * step + glm::ivec3(0, std::min(step, top), 0), {width, 1, width}, material);
        break;
    case 5:
        for (int step = 0, steps = random.between(4, 10); step < steps; ++step)
            fill(at + glm::ivec3((step + 1) / 2 % 2 * width, step, step / 2 % 2 * width), {width, 1, width},
                 material);
        break;
    case 6: fill(at + glm::ivec3(0, random.between(-1, 3), 0), {1, 1, 1}, material); break;
    default: fill(at - glm::ivec3(0, 1, 0), patch, material);
    }
    return std::move(edit).finish();
}

VoxelMap randomStoreys(Random& random, int side, bool hasCosts)
{
    const CellBox level = storeysOfSide(side);
    VoxelEdit ground;
    ground.fill({level.min, {level.max.x, 0, level.max.z}}, 1);
    VoxelMap voxels = std::move(ground).finish();
    for (int edits = random.between(2, side * side / 6); edits > 0; --edits)
        voxels = withRandomEdit(voxels, random, side, hasCosts);
    return voxels;
}

std::vector<Obstacle> randomObstacles(Random& random, int side, int count)
{
    std::vector<Obstacle> obstacles;
    for (int i = 0; i < count; ++i) {
        const int kind = random.between(0, 3);
        const auto upTo = [&](double most) {
            return kind == 0 ? std::round(2 * most * random.unit()) / 2 : most * random.unit();
        };
        const glm::dvec3 centre{upTo(side) - side / 2.0, upTo(4), upTo(side) - side / 2.0};
        const glm::dvec3 half{0.25 + upTo(2), 0.25 + upTo(1), 0.025 + upTo(0.7)};
        const glm::dvec3 turn{kind == 3 ? upTo(90) : 0, kind >= 2 ? upTo(180) : 0, 0};
        obstacles.push_back({{centre, half, rotationOf(turn)}, "crate" + std::to_string(i)});
    }
    return obstacles;
}

NavSource randomMeshSource(Random& random, int side)
{
    return {randomStoreys(random, side, true),
            testMaterials(),
            {.radius = std::array{0.0, 0.0, 0.25, 0.4, 0.5, 0.8, 1.2}[random.between(0, 6)]},
            {static_cast<MeshSettings::Fill>(random.between(0, 1))},
            randomObstacles(random, side, random.between(0, 1) * 6)};
}

std::shared_ptr<const GridNavigator> gridOver(const VoxelMap& voxels, const Materials& materials,
                                              const Agent& agent)
{
    return std::make_shared<GridNavigator>(NavGrid::build({voxels, materials, agent}));
}

std::vector<glm::dvec3> cellMiddlesOf(const NavSource& source)
{
    return gridOver(source.voxels, source.materials, source.agent)->standingPointsIn(VoxelMap::limits);
}

} // namespace waywright
