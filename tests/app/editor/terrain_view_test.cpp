#include "core/base/random.h"
#include "core/level/terrain_generator.h"
#include "tests/app/editor/designer.h"
#include "tests/support/suite.h"
#include "widgets/worlds/voxel/terrain_shadows.h"

namespace waywright {
namespace {

constexpr MaterialId starterStone = 1;
constexpr MaterialId starterWater = 5;

void fillInLevel(Designer& designer, const CellBox& box, MaterialId material)
{
    designer.document().editLevel("Fill", [&](Level& level) {
        VoxelEdit edit(level.voxels);
        edit.fill(box, material);
        level.voxels = std::move(edit).finish();
    });
    designer.settle();
}

void lookDownOnNewLevel(Designer& designer)
{
    designer.press(Qt::Key_N, Qt::ControlModifier);
    designer.window().map().lookFrom(MapView::Viewpoint::Top);
    designer.settle();
}

float shadowTopAt(const ShadowMap& shadows, const glm::ivec3& cell)
{
    const glm::ivec3 texel = (cell - shadows.bounds.min) * (shadows.size.x / shadows.bounds.size().x);
    // Below the ground, it makes no difference where a shadow ends.
    return std::max(shadows.heights[texel.z * shadows.size.x + texel.x], 0.0F);
}

} // namespace

class TerrainViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aSliceShowsTheInsideAndTakesItsShadowAway()
    {
        Designer designer;
        lookDownOnNewLevel(designer);
        const glm::dvec3 beside(27.5, 1, 17.5);
        const glm::dvec3 middle(22.5, 1, 22.5);
        QTRY_VERIFY(looksLike(designer.colorAt(beside), 0x6f9e52));
        const QColor lit = designer.colorAt(beside);
        fillInLevel(designer, {{20, 1, 20}, {25, 20, 25}}, starterStone);
        fillInLevel(designer, {{21, 1, 21}, {24, 10, 24}}, starterWater);
        fillInLevel(designer, {{-70, 0, 0}, {-69, 1, 1}}, starterStone);
        QTRY_VERIFY(designer.colorAt(beside).green() < lit.green() - 25);

        MapView& map = designer.window().map();
        const TerrainUpdater& terrain = map.terrain();
        const std::size_t meshed = terrain.meshedCount();
        map.setSlice(2);
        QTRY_VERIFY(looksLike(designer.colorAt(middle), 0x3f86b8));
        QTRY_VERIFY(designer.colorAt(beside).green() > lit.green() - 12);
        QCOMPARE(terrain.meshedCount(), meshed + 1);
        fillInLevel(designer, {{5, 8, 5}, {9, 9, 9}}, starterStone);
        QCOMPARE(terrain.meshedCount(), meshed + 1);

        map.setSlice(std::nullopt);
        QTRY_VERIFY(looksLike(designer.colorAt(middle), 0xa9a69e));
        QTRY_VERIFY(designer.colorAt(beside).green() < lit.green() - 25);
    }

    void aPlanLiesOnItsAreaTheRightWayRound()
    {
        Designer designer;
        lookDownOnNewLevel(designer);
        QImage plan(16, 16, QImage::Format_ARGB32_Premultiplied);
        plan.fill(Qt::transparent);
        CellBox{{8, 0, 0}, {16, 1, 8}}.forEachCell(
            [&](const glm::ivec3& cell) { plan.setPixel(cell.x, cell.z, 0xffc00000); });
        Scene& scene = designer.window().map().scene();
        scene.setPlan(plan, {8, 16, 32, 16});
        QTRY_VERIFY(looksLike(designer.colorAt({32.5, 1, 20.5}), 0xc00000));
        for (const glm::dvec3 bare :
             {glm::dvec3(16.5, 1, 20.5), {32.5, 1, 28.5}, {44.5, 1, 20.5}, {32.5, 1, 12.5}})
            QVERIFY(looksLike(designer.colorAt(bare), 0x6f9e52));
        scene.setPlan({}, {});
        QTRY_VERIFY(looksLike(designer.colorAt({32.5, 1, 20.5}), 0x6f9e52));
    }

    void patchedShadowsAreThoseCastAfresh()
    {
        VoxelMap voxels = generateTerrain({.size = {300, 24, 70}}).value().voxels;
        ShadowCaster caster;
        auto shown = std::get<ShadowMap>(caster.update(voxels));
        Random random(1);
        for (int stroke = 0; stroke < 30; ++stroke) {
            const glm::ivec3 corner(random.between(-5, 100), random.between(1, 20), random.between(-5, 70));
            VoxelEdit edit(voxels);
            edit.fill({corner, corner + glm::ivec3(6, 25, 9)}, stroke % 2 == 0 ? starterStone : air);
            voxels = std::move(edit).finish();
            const auto patch = std::get<ShadowPatch>(caster.update(voxels));
            QVERIFY(patch.heights.size() < shown.heights.size() / 8);
            for (int z = 0; z < patch.size.y; ++z)
                std::copy_n(&patch.heights[z * patch.size.x], patch.size.x,
                            &shown.heights[(patch.corner.y + z) * shown.size.x + patch.corner.x]);
        }
        const auto fresh = std::get<ShadowMap>(ShadowCaster().update(voxels));
        int wrong = 0;
        CellBox{glm::ivec3(0), {300, 1, 70}}.forEachCell(
            [&](const glm::ivec3& cell) { wrong += shadowTopAt(shown, cell) != shadowTopAt(fresh, cell); });
        QCOMPARE(wrong, 0);
    }

    void aLargeLevelIsMeshedAFewChunksAtATime()
    {
        const Level level = generateTerrain({.size = {640, 8, 512}}).value();
        TerrainMeshing meshing;
        std::size_t meshed = meshing.advance(level, {})->size();
        QVERIFY(!meshing.isDoneWith(level, {}));
        meshed += meshing.advance(level, {})->size();
        QVERIFY(meshing.isDoneWith(level, {}));
        QCOMPARE(meshed, level.voxels.chunks().size());
    }
};

const bool hasTerrainViewSuite = addSuite<TerrainViewTest>("terrain_view");

} // namespace waywright

#include "terrain_view_test.moc"
