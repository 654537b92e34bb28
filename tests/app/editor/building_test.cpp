#include "core/base/named.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/voxel/palette.h"
#include "widgets/worlds/voxel/region_tool.h"

#include <QComboBox>
#include <QPainter>
#include <QSpinBox>
#include <QUndoStack>
#include <QWindow>

namespace waywright {
namespace {

constexpr std::int64_t lawnVoxels = 48 * 48;

/// A designer with a new project's lawn of grass, whose top is at y = 1.
class Builder : public Designer {
public:
    Builder()
    {
        press(Qt::Key_N, Qt::ControlModifier);
        window().map().setFocus();
    }

    void choose(const char* box, const QString& item)
    {
        window().findChild<QComboBox*>(box)->setCurrentText(item);
    }
    void setSize(const char* box, int size) { window().findChild<QSpinBox*>(box)->setValue(size); }
    [[nodiscard]] MaterialId at(const glm::ivec3& cell) { return level().voxels.at(cell); }
    [[nodiscard]] std::int64_t built() { return level().voxels.solidCount() - lawnVoxels; }

    /// How many voxels a drag with a shape adds. It must be one undo step, and is then undone.
    std::int64_t tryShape(const QString& shape, const glm::dvec3& from, const glm::dvec3& to)
    {
        choose("brushShape", shape);
        const std::int64_t before = built();
        dragMap(from, to);
        const std::int64_t added = built() - before;
        press(Qt::Key_Z, Qt::ControlModifier);
        return built() == before ? added : -1;
    }

    void build(const CellBox& box, MaterialId material)
    {
        document().editLevel("Set Up", [&](Level& edited) {
            VoxelEdit edit(edited.voxels);
            edit.fill(box, material);
            edited.voxels = std::move(edit).finish();
        });
        settle();
    }

    /// Drags the first handle of a kind and colour by as far as `travel` is on the screen.
    void dragHandle(Handle::Kind kind, int place, const glm::dvec3& from, const glm::dvec3& to)
    {
        std::vector<Handle> handles = window().map().handles();
        std::erase_if(handles, [&](const Handle& handle) { return handle.kind != kind; });
        const Camera& camera = window().map().camera();
        const glm::dvec2 travel = camera.pixelOf(to).value() - camera.pixelOf(from).value();
        const QPointF knob = handles.at(place).pixels.front();
        dragPixels(knob.toPoint(), (knob + QPointF(travel.x, travel.y)).toPoint());
    }
};

} // namespace

class BuildingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachShapeIsOneUndoStep()
    {
        Builder builder;
        builder.press(Qt::Key_B);
        const glm::dvec3 here(20.5, 1, 20.5);
        QCOMPARE(builder.tryShape("Cube", here, here), 125);
        QCOMPARE(builder.tryShape("Sphere", here, here),
                 81 - 21); // Less the layer that the lawn is in.
        builder.setSize("brushWidth", 1);
        builder.setSize("brushHeight", 4);
        QCOMPARE(builder.tryShape("Box", here, {25.5, 1, 24.5}), 6 * 4 * 5);
        QCOMPARE(builder.tryShape("Hollow box", here, {25.5, 1, 24.5}), 6 * 4 * 5 - 4 * 2 * 3);
        QCOMPARE(builder.tryShape("Line", here, {30.5, 1, 23.5}), 14 * 4);
        QCOMPARE(builder.tryShape("Stairs", here, {24.5, 1, 20.5}), 1 + 2 + 3 + 4 + 5);

        builder.build({{30, 1, 18}, {34, 4, 23}}, 3);
        QCOMPARE(builder.tryShape("Stairs", {24.5, 1, 20.5}, {29.5, 1, 20.5}), 21);
        QCOMPARE(builder.tryShape("Stairs", {24.5, 1, 20.5}, {30.5, 4, 20.5}), 1 + 1 + 1 + 2 + 2 + 3);
        QCOMPARE(builder.tryShape("Face", {32.5, 4, 20.5}, {32.5, 6, 20.5}), 4 * 2 * 5);
        builder.press(Qt::Key_E);
        QCOMPARE(builder.tryShape("Fill", {32.5, 4, 20.5}, {32.5, 4, 20.5}), -4 * 3 * 5);
    }

    void aBasinFillsWithThePalettesOrTheEyedroppersMaterial()
    {
        Builder builder;
        builder.build({{10, 1, 10}, {20, 3, 20}}, 3);
        builder.build({{11, 1, 11}, {19, 3, 19}}, air);
        builder.press(Qt::Key_B);
        auto* palette = static_cast<Palette*>(builder.window().findChild<QWidget*>("palette"));
        builder.click(palette, palette->swatchAt(4).center());
        builder.choose("brushShape", "Fill");
        builder.clickMap({15.5, 1, 13.5});
        QVERIFY(builder.at({11, 1, 18}) == 5 && builder.at({15, 2, 15}) == air);
        const std::int64_t built = builder.built();
        builder.clickMap({30.5, 1, 30.5});
        QCOMPARE(builder.built(), built); // It would run off the lawn.

        builder.press(Qt::Key_C);
        builder.press(Qt::Key_I);
        builder.clickMap({10.5, 3, 15.5});
        builder.clickMap({30.5, 1, 30.5});
        QVERIFY(builder.at({0, 0, 47}) == 3 && builder.at({15, 1, 15}) == 5);
    }

    void theGroundIsRaisedLoweredAndSmoothed()
    {
        Builder builder;
        builder.press(Qt::Key_U);
        builder.setSize("brushStrength", 6);
        builder.dragMap({15.5, 1, 24.5}, {30.5, 1, 24.5});
        QVERIFY(builder.at({22, 6, 24}) == 2 && builder.at({22, 7, 24}) == air &&
                builder.document().undoStack().count() == 1);
        const std::int64_t raised = builder.built();
        builder.build({{22, 1, 38}, {23, 6, 39}}, 2);
        builder.choose("groundMode", "Smooth");
        builder.clickMap({22.5, 6, 38.5});
        QCOMPARE(builder.built(), raised); // One column of 5 is a fifth of a voxel over the 25 round it.
        builder.choose("groundMode", "Lower");
        builder.clickMap({28.5, 7, 24.5});
        QVERIFY(builder.built() < raised - 100);
    }

    void aZoneIsDrawnOverAHillInOneUndoStep()
    {
        Builder builder;
        for (int layer = 1; layer <= 4; ++layer)
            builder.build({{12 + layer, layer, 12 + layer}, {26 - layer, layer + 1, 26 - layer}}, 2);
        builder.press(Qt::Key_2);
        builder.press(Qt::Key_Z);
        builder.dragMap({10.5, 1, 10.5}, {28.5, 1, 27.5});
        QCOMPARE(builder.level().zones.size(), 1U);
        QVERIFY((builder.level().zones[0].box == CellBox{{10, 1, 10}, {29, 8, 28}}));
        builder.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(builder.level().zones.empty());
    }

    void aRegionIsMovedTurnedMirroredPastedAndStamped()
    {
        Builder builder;
        builder.build({{10, 1, 10}, {14, 3, 11}}, 1);
        builder.build({{10, 1, 11}, {11, 2, 12}}, 3);
        builder.press(Qt::Key_2);
        builder.press(Qt::Key_M);
        builder.dragMap({9.5, 1, 9.5}, {14.5, 1, 12.5});
        const RegionTool& region = builder.window().map().tools().region();
        QVERIFY((region.box() == CellBox{{9, 1, 9}, {15, 3, 13}}));
        builder.dragHandle(Handle::Kind::Move, 0, {0, 1, 0}, {10, 1, 0});
        QVERIFY(builder.at({20, 1, 11}) == 3 && builder.at({10, 1, 11}) == air && builder.built() == 9);
        builder.press(Qt::Key_X);
        QCOMPARE(builder.at({23, 1, 11}), 3);
        builder.press(Qt::Key_R);
        QVERIFY(builder.at({22, 1, 9}) == 3 && builder.built() == 9 && builder.level().routes.empty());

        builder.press(Qt::Key_C, Qt::ControlModifier);
        builder.press(Qt::Key_V, Qt::ControlModifier);
        builder.clickMap({30.5, 1, 30.5});
        QCOMPARE(builder.built(), 18);
        builder.press(Qt::Key_Escape);
        builder.clickButton("Save as Stamp");
        builder.press(Qt::Key_Delete);
        QCOMPARE(builder.built(), 9);
        builder.followLink("Place it on the map");
        builder.clickMap({40.5, 1, 40.5});
        QVERIFY(builder.built() == 18 && builder.document().project().stamps.size() == 1);
    }

    void aRegionCarriesItsPropsSparesItsNeighboursAndFollowsUndo()
    {
        Builder builder;
        builder.build({{10, 1, 20}, {21, 3, 21}}, 1);
        builder.build({{14, 1, 23}, {17, 3, 25}}, 3);
        builder.document().editLevel("Set Up", [](Level& level) {
            level.props = {{.name = "door", .at = {11.5, 1.5, 20.5}},
                           {.name = "crate", .at = {30.5, 1.5, 30.5}}};
        });
        builder.document().select({Subject::Kind::Level, builder.level().name});
        builder.press(Qt::Key_2);
        builder.press(Qt::Key_M);
        builder.dragMap({9.5, 1, 19.5}, {21.5, 1, 21.5});
        QVERIFY(builder.document().selection() == Subject());
        const RegionTool& region = builder.window().map().tools().region();
        const CellBox drawn = region.box();
        builder.press(Qt::Key_R);
        builder.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(region.box() == drawn);
        builder.press(Qt::Key_R);
        builder.press(Qt::Key_R);
        QVERIFY(builder.built() == 22 + 12 && builder.at({15, 2, 24}) == 3);
        QVERIFY(builder.level().props.size() == 2 &&
                builder.level().props[0].at == glm::dvec3(19.5, 1.5, 20.5));
    }

    void theSliceLetsToolsReachInsideAndTheOctreeShows()
    {
        Builder builder;
        builder.build({{10, 1, 10}, {30, 8, 30}}, 1);
        builder.build({{11, 1, 11}, {29, 7, 29}}, air);
        builder.press(Qt::Key_2);
        const QColor roof = builder.colorAt({20.5, 8, 20.5});
        builder.press(Qt::Key_H);
        QTRY_VERIFY(!looksLike(builder.colorAt({20.5, 1, 20.5}), roof));
        builder.press(Qt::Key_B);
        builder.clickMap({20.5, 1, 20.5});
        QVERIFY(builder.at({20, 1, 20}) == 1 && builder.at({20, 8, 20}) == air);

        const auto border = [&] { return builder.colorAt({0, 64, 40.5}); };
        const QColor plain = border();
        builder.chooseInMenu("Octree and Chunks");
        QTRY_VERIFY(!looksLike(border(), plain));
    }

    void aPropIsPlacedAndHandledWithSnapping()
    {
        Builder builder;
        builder.press(Qt::Key_2);
        builder.press(Qt::Key_O);
        builder.dragMap({10.5, 1, 10.5}, {15.5, 1, 13.5});
        const auto prop = [&] { return builder.level().props.at(0); };
        QVERIFY(prop().at == glm::dvec3(13, 2, 12) && prop().size == glm::dvec3(6, 2, 4));
        builder.dragHandle(Handle::Kind::Move, 0, {0, 1, 0}, {3.4, 1, 0});
        QVERIFY(prop().at == glm::dvec3(16.5, 2, 12));
        builder.dragHandle(Handle::Kind::Scale, 0, {0, 1, 0}, {2.1, 1, 0});
        QVERIFY(prop().at == glm::dvec3(17.5, 2, 12) && prop().size == glm::dvec3(8, 2, 4));
        builder.dragHandle(Handle::Kind::Turn, 0, {0, 1, 0}, {4, 1, 0});
        QVERIFY(prop().rotation.y != 0 && std::fmod(prop().rotation.y, 15) == 0);
        QCOMPARE(builder.document().undoStack().count(), 4);
        QTRY_VERIFY(looksLike(builder.colorAt({17.5, 3, 12}), QColor(prop().color)));
    }

    void aClickedDoorFillsItsDoorway()
    {
        Builder builder;
        builder.build({{20, 1, 5}, {21, 6, 25}}, 1);
        builder.build({{20, 1, 10}, {21, 5, 13}}, air);
        builder.press(Qt::Key_2);
        builder.window().map().setSlice(3);
        builder.press(Qt::Key_O);
        builder.choose("propKind", "Door");
        builder.clickMap({20.5, 1, 10.5});
        QVERIFY(builder.level().props.at(0).at == glm::dvec3(20.5, 3, 11.5));
        QVERIFY(builder.level().props.at(0).size == glm::dvec3(0.25, 4, 3));
        builder.clickMap({35.5, 1, 35.5});
        QVERIFY(builder.level().props.at(1).size == glm::dvec3(1, 3, 0.25));
    }

    void aZonesCornersStayAsTheyAreTyped()
    {
        Builder builder;
        builder.press(Qt::Key_Z);
        builder.dragMap({10.5, 1, 10.5}, {14.5, 1, 14.5});
        builder.fillIn("From", "30, 6, 2");
        builder.fillIn("To", "33, 8, 4");
        QVERIFY(builder.level().zones.at(0).box == (CellBox{{30, 6, 2}, {34, 9, 5}}));
    }

    void aWallGoesUpAndADoorOpensDuringARun()
    {
        Builder builder;
        builder.press(Qt::Key_2);
        builder.press(Qt::Key_O);
        builder.choose("propKind", "Door");
        builder.dragMap({10.5, 1, 10.5}, {14.5, 1, 10.5});
        builder.press(Qt::Key_K);
        builder.dragMap({20.5, 1, 5.5}, {21.5, 1, 15.5});
        builder.clickMap({12.5, 4, 10.5});
        const Scenery& scenery = *builder.window().runs().run()->state().scenery;
        QVERIFY(scenery.doors.at(1).size == glm::dvec3(1, 3, 11) &&
                (scenery.isOpen == std::vector{true, false}));
        QCOMPARE(builder.level().props.size(), 1U);
    }

    void aPlanLiesOnTheGroundAndRaisesIt()
    {
        const Scratch scratch;
        QImage drawing(480, 480, QImage::Format_RGB32);
        drawing.fill(QColor(0xff00ff).lighter(170));
        QPainter(&drawing).drawRect(105, 105, 90, 190);
        const QString file = qt(textOf(scratch.path("house.png")));
        QVERIFY(drawing.save(file));
        Builder builder;
        builder.press(Qt::Key_2);
        builder.answerNextDialog("Open", file);
        builder.chooseInMenu("Add Plan Image…");
        QTRY_VERIFY(builder.colorAt({40.5, 1, 40.5}).red() > builder.colorAt({40.5, 1, 40.5}).green());

        builder.answerNextDialog("OK");
        builder.followLink("Where it is dark");
        QCOMPARE(builder.built(), 3 * (10 * 20 - 8 * 18));
        builder.press(Qt::Key_Z, Qt::ControlModifier);
        builder.answerNextDialog("OK");
        builder.followLink("Inside its outlines");
        QCOMPARE(builder.built(), 3 * 10 * 20);
    }

    void terrainIsGenerated()
    {
        Builder builder;
        builder.answerNextDialog("Generate");
        builder.chooseInMenu("Generate Terrain…");
        QVERIFY(builder.level().name == "terrain" && builder.level().voxels.bounds().size().x == 128);
    }
};

const bool hasBuildingSuite = addSuite<BuildingTest>("building");

} // namespace waywright

#include "building_test.moc"
