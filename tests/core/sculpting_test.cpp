#include "core/level/piece.h"
#include "core/voxel/sculpting/floods.h"
#include "core/voxel/sculpting/ground_stroke.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

#include <glm/geometric.hpp>

#include <set>

namespace waywright {
namespace {

using CellSet = std::set<std::uint64_t>;

/// It lies across the corner of eight chunks.
constexpr CellBox sculptedRoom{{-6, -4, -6}, {6, 4, 6}};

CellSet cellsOf(const Boxes& boxes)
{
    CellSet cells;
    for (const CellBox& box : boxes)
        box.forEachCell([&](const glm::ivec3& cell) { cells.insert(keyOf(cell)); });
    return cells;
}

glm::ivec3 randomCellOfRoom(Random& random)
{
    return {random.between(-6, 5), random.between(-4, 3), random.between(-6, 5)};
}

VoxelMap randomRoom(Random& random)
{
    VoxelEdit edit;
    edit.fill(sculptedRoom, 1);
    for (int i = 0; i < 14; ++i) {
        const glm::ivec3 corner = randomCellOfRoom(random);
        edit.fill(CellBox{corner, corner + random.between(1, 5)}.intersected(sculptedRoom),
                  static_cast<MaterialId>(random.between(0, 2)));
    }
    return std::move(edit).finish();
}

/// A cell at a time, within one cell of the room.
CellSet floodedByHand(const glm::ivec3& start, const std::function<bool(const glm::ivec3&)>& belongs)
{
    CellSet cells;
    for (std::vector<glm::ivec3> pending{start}; !pending.empty();) {
        const glm::ivec3 cell = pending.back();
        pending.pop_back();
        if (!sculptedRoom.grown(1).contains(cell) || !belongs(cell) || !cells.insert(keyOf(cell)).second)
            continue;
        for (const glm::ivec3& step : {glm::ivec3(1, 0, 0), {0, 1, 0}, {0, 0, 1}})
            pending.insert(pending.end(), {cell + step, cell - step});
    }
    return cells;
}

bool haveSameVoxels(const VoxelMap& a, const VoxelMap& b)
{
    bool isSame = true;
    a.bounds().united(b.bounds()).forEachCell([&](const glm::ivec3& cell) {
        isSame &= a.at(cell) == b.at(cell);
    });
    return isSame;
}

int heightAt(const VoxelMap& map, int x, int z)
{
    return map.solidAtOrBelow({x, 100, z}).value().y + 1;
}

} // namespace

class SculptingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void spheresAndShellsHoldTheCellsThatTheyShould()
    {
        for (int diameter = 1; diameter <= 12; ++diameter) {
            const CellBox cube =
                CellBox{glm::ivec3(0), glm::ivec3(diameter)}.moved(glm::ivec3(-(diameter - 1) / 2));
            CellSet ball;
            cube.forEachCell([&](const glm::ivec3& cell) {
                if (glm::distance(glm::dvec3(cell) + 0.5, glm::dvec3(cube.min + cube.max) / 2.0) <=
                    diameter / 2.0)
                    ball.insert(keyOf(cell));
            });
            QVERIFY(cellsOf(sphereAround({0, 0, 0}, diameter)) == ball);
            QCOMPARE(std::ssize(cellsOf(shellOf(cube))), cube.volume() - cube.grown(-1).volume());
        }
    }

    void linesHaveNoGapsAndStairsCanBeClimbed()
    {
        QVERIFY(holdsForRandom(100, [](Random& random) {
            const glm::ivec3 from = randomCellOfRoom(random);
            const glm::ivec3 to = randomCellOfRoom(random);
            const std::vector<glm::ivec3> line = cellsAlong(from, to);
            RC_ASSERT(line.front() == from && line.back() == to);
            for (std::size_t i = 1; i < line.size(); ++i)
                RC_ASSERT(glm::length(glm::dvec3(line[i] - line[i - 1])) == 1);
            int top = from.y;
            const Boxes steps = stairsBetween(from, to, 2);
            for (const CellBox& step : steps)
                RC_ASSERT(step.max.y - std::exchange(top, step.max.y) <= 1);
            RC_ASSERT(top == std::clamp(to.y + 1, from.y + 1, from.y + static_cast<int>(steps.size())));
        }));
    }

    void floodsAgreeWithGoingCellByCell()
    {
        std::set<Flood::End> ends;
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            const VoxelMap map = randomRoom(random);
            const glm::ivec3 start = randomCellOfRoom(random);
            const MaterialId material = map.at(start);
            if (material == air) {
                const CellSet wet = floodedByHand(
                    start, [&](const glm::ivec3& cell) { return cell.y <= start.y && map.at(cell) == air; });
                const Flood basin = floodBasin(map, start, 10000);
                ends.insert(basin.end);
                RC_ASSERT((basin.end == Flood::End::Whole
                               ? cellsOf(basin.boxes) == wet
                               : !std::ranges::includes(cellsOf({map.bounds()}), wet)));
                return;
            }
            RC_ASSERT(cellsOf(floodSolid(map, start, 10000).boxes) ==
                      floodedByHand(start, [&](const glm::ivec3& cell) { return map.at(cell) == material; }));
            const int axis = random.between(0, 2);
            glm::ivec3 normal(0);
            normal[axis] = 2 * random.between(0, 1) - 1;
            RC_ASSERT(cellsOf(floodFace(map, start, normal, 10000).boxes) ==
                      floodedByHand(start, [&](const glm::ivec3& cell) {
                          return cell[axis] == start[axis] && map.at(cell) == material &&
                                 map.at(cell + normal) == air;
                      }));
        }));
        QVERIFY(ends.size() == 2 || skipsCases());
    }

    void piecesTurnMirrorAndPasteByMaterialName()
    {
        QVERIFY(haveSameVoxels(turned({.voxels = voxelsFrom({"12./..3"})}, {3, 1, 2}).voxels,
                               voxelsFrom({".3/2./1."})));
        QVERIFY(haveSameVoxels(mirrored({.voxels = voxelsFrom({"12./..3"})}, {3, 1, 2}, 0).voxels,
                               voxelsFrom({".21/3.."})));
        QVERIFY(holdsForRandom(20, [](Random& random) {
            const Level level{.materials = testMaterials(), .voxels = randomRoom(random)};
            Level piece = pieceOf(level, sculptedRoom);
            const glm::ivec3 size = sculptedRoom.size();
            piece = mirrored(mirrored(turned(turned(piece, size), size), size, 0), size, 2);
            Level again{.materials = testMaterials()};
            paste(again, piece, sculptedRoom.min);
            RC_ASSERT(haveSameVoxels(again.voxels, level.voxels));
        }));
        Level other{.materials = {{.name = "mud", .id = 1}}};
        paste(other, {.materials = testMaterials(), .voxels = voxelsFrom({"21"})}, {0, 0, 0});
        QVERIFY(other.voxels.at({0, 0, 0}) == 1 &&
                findMaterial(other.materials, other.voxels.at({1, 0, 0}))->name == "stone");
    }

    void propsTurnAndMirrorWithTheVoxelsThatTheyHold()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            const glm::ivec3 size{9, 5, 6};
            const glm::ivec3 cell{random.between(0, 8), random.between(0, 4), random.between(0, 5)};
            VoxelEdit edit;
            edit.set(cell, 1);
            const Level piece{
                .props = {{.at = glm::dvec3(size) * random.unit(),
                           .size = {7, 2, 4},
                           .rotation = glm::dvec3{random.unit(), random.unit(), random.unit()} * 360.0}},
                .voxels = std::move(edit).finish()};
            const auto placeInProp = [](const Level& each) {
                const Obb box = each.props[0].box();
                return glm::abs((glm::dvec3(each.voxels.bounds().min) + 0.5 - box.centre) * box.axes);
            };
            for (const Level& changed :
                 {turned(piece, size), mirrored(piece, size, 0), mirrored(piece, size, 2)})
                RC_ASSERT(glm::distance(placeInProp(changed), placeInProp(piece)) < 1e-9);
        }));
    }

    void aPitInThinGroundHasAFloorAndSides()
    {
        VoxelEdit lawn;
        lawn.fill({{-12, 0, -12}, {12, 1, 12}}, 2);
        const VoxelMap thin = std::move(lawn).finish();
        VoxelEdit dug(thin);
        GroundStroke(thin, GroundStroke::Mode::Lower, 7, 9).dab({0, 0, 0}, &dug);
        const VoxelMap carved = shiftGround(
            thin, {{-2, 0, -2}, {3, 1, 3}}, [](int, int) { return true; }, -9);
        for (const VoxelMap& pit : {std::move(dug).finish(), carved}) {
            QVERIFY(pit.at({0, -9, 0}) == 2 && pit.at({0, -8, 0}) == air);
            QVERIFY(floodBasin(pit, {0, 0, 0}, 100000).end == Flood::End::Whole);
        }
    }

    void theGroundBetweenTwoCellsLeadsOverHillsButNotUpstairs()
    {
        VoxelEdit edit;
        for (int layer = 0; layer < 8; ++layer)
            edit.fill({{layer, layer, 0}, {20 - layer, layer + 1, 4}}, 1);
        edit.fill({{0, 15, 0}, {20, 16, 4}}, 1);
        edit.fill({{9, 0, 1}, {10, 15, 2}}, 1);
        QVERIFY((groundBetween(std::move(edit).finish(), {0, 1, 0}, {19, 1, 3}) ==
                 CellBox{{0, 1, 0}, {20, 9, 4}}));
    }

    void theGroundRisesSinksAndSmoothsKeepingItsSurface()
    {
        VoxelEdit layers;
        layers.fill({{-12, 0, -12}, {12, 2, 12}}, 1);
        layers.fill({{-12, 2, -12}, {12, 3, 12}}, 2);
        const auto after = [](const VoxelMap& before, GroundStroke::Mode mode, int dabs) {
            GroundStroke stroke(before, mode, 11, 6);
            VoxelEdit edit(before);
            for (int dab = 0; dab < dabs; ++dab)
                stroke.dab({0, heightAt(before, 0, 0) - 1, 0}, &edit);
            return std::move(edit).finish();
        };
        const VoxelMap flat = std::move(layers).finish();
        const VoxelMap hill = after(flat, GroundStroke::Mode::Raise, 1);
        QVERIFY(heightAt(hill, 0, 0) == 9 && heightAt(hill, 6, 0) == 3 && hill.at({0, 8, 0}) == 2 &&
                hill.at({0, 2, 0}) == 1);
        QVERIFY(haveSameVoxels(hill, after(flat, GroundStroke::Mode::Raise, 5)));
        QVERIFY(haveSameVoxels(flat, after(hill, GroundStroke::Mode::Lower, 1)));
        QCOMPARE(heightAt(after(flat, GroundStroke::Mode::Lower, 1), 0, 0), -3);
        const VoxelMap smoothed = after(hill, GroundStroke::Mode::Smooth, 1);
        QVERIFY(heightAt(smoothed, 0, 0) < 9 && heightAt(smoothed, 5, 0) > heightAt(hill, 5, 0));
    }
};

const bool hasSculptingSuite = addSuite<SculptingTest>("sculpting");

} // namespace waywright

#include "sculpting_test.moc"
