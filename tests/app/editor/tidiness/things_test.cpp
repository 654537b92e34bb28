#include "core/base/named.h"
#include "core/exchange/opening.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/document/route_watcher.h"
#include "widgets/panels/outline.h"
#include "widgets/worlds/voxel/region_tool.h"

#include <QLineEdit>
#include <QTreeWidgetItemIterator>

namespace waywright {
namespace {

/// A lawn seen from above, with a guard post at one end and a lone NPC at the other.
class PostBuilder : public Designer {
public:
    PostBuilder()
    {
        press(Qt::Key_N, Qt::ControlModifier);
        document().editLevel("Set Up", [](Level& level) {
            level.spawns = {{.name = "sentry", .at = {10.5, 1, 10.5}, .route = "beat"},
                            {.name = "mate", .at = {12.5, 1, 10.5}},
                            {.name = "loner", .at = {40.5, 1, 40.5}}};
            level.routes = {{.name = "beat", .waypoints = {{{10.5, 1, 14.5}}, {{16.5, 1, 14.5}}}}};
            level.props = {{.name = "crate", .at = {14.5, 1.5, 12.5}}};
        });
        window().map().setFocus();
        press(Qt::Key_2);
        settle();
    }

    void selectPost() { dragMap({7, 1, 7}, {20, 1, 18}); }
    [[nodiscard]] glm::dvec3 placeOf(const char* npc) { return findNamed(level().spawns, npc)->at; }

    void fill(const CellBox& box, MaterialId material)
    {
        document().editLevel("Fill", [&](Level& edited) {
            VoxelEdit edit(edited.voxels);
            edit.fill(box, material);
            edited.voxels = std::move(edit).finish();
        });
        settle();
    }
};

} // namespace

class ThingsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBoxSelectsEveryKindAndTheyMoveTurnAndCopyTogether()
    {
        PostBuilder designer;
        const Level start = designer.level();
        designer.selectPost();
        QCOMPARE(designer.document().things().size(), 4U);
        designer.dragMap({10.5, 1.5, 10.5}, {20.5, 1.5, 10.5});
        QVERIFY(designer.placeOf("mate") == glm::dvec3(22.5, 1, 10.5));
        QVERIFY(designer.level().props[0].at == glm::dvec3(24.5, 1.5, 12.5));
        QVERIFY(designer.level().routes[0].waypoints[1].at == glm::dvec3(26.5, 1, 14.5));
        QVERIFY(designer.placeOf("loner") == glm::dvec3(40.5, 1, 40.5));
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.level() == start);

        designer.selectPost();
        designer.followLink("Turn them a quarter");
        QVERIFY(glm::distance(designer.placeOf("mate") - designer.placeOf("sentry"), {0, 0, -2}) < 1e-6);
        QCOMPARE(designer.level().spawns[0].facing, 90.0);
        designer.fillIn("Team", "watch");
        QCOMPARE(std::ranges::count(designer.level().spawns, "watch", &Spawn::team), 2);

        designer.window().map().setFocus();
        designer.press(Qt::Key_D, Qt::ControlModifier);
        QVERIFY(designer.level().spawns.size() == 5 && designer.level().props.size() == 2);
        QCOMPARE(
            std::ranges::count(designer.level().spawns, designer.level().routes.at(1).name, &Spawn::route),
            1);
        QVERIFY(designer.level().routes[1].waypoints[0].at.x > designer.placeOf("sentry").x + 4);
        designer.press(Qt::Key_Delete);
        QVERIFY(designer.level().spawns.size() == 3 && designer.level().routes.size() == 1);
    }

    void whatIsHiddenOrLockedIsLeftAlone()
    {
        PostBuilder designer;
        designer.clickMap({12.5, 1.5, 10.5});
        designer.press(Qt::Key_L, Qt::ControlModifier);
        designer.clickMap({14.5, 2, 12.5});
        designer.press(Qt::Key_H, Qt::ControlModifier);
        QVERIFY(designer.document().shownLevel()->props.empty() && designer.level().props.size() == 1);
        designer.press(Qt::Key_Escape);
        designer.selectPost();
        const ThingNames free{{Subject::Kind::Spawn, "sentry"}, {Subject::Kind::Route, "beat"}};
        QVERIFY(designer.document().things() == free);
        designer.press(Qt::Key_G, Qt::ControlModifier);
        QVERIFY(designer.level().arrangement.groups.at(0).members == free);
        designer.press(Qt::Key_H, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(designer.document().shownLevel()->props.size(), 1U);
    }

    void theArrangementAndTheGraphsLooksAreSavedInTheBackground()
    {
        Scratch scratch;
        const Path folder = scratch.copySample("castle");
        Designer designer(qt(textOf(folder)));
        const Arrangement arrangement{{{"no: watch", {{Subject::Kind::Spawn, "Aldric"}}}},
                                      {{Subject::Kind::Route, "lurk"}},
                                      {{Subject::Kind::Spawn, "Maud"}}};
        designer.document().editLevel("Arrange", [&](Level& level) { level.arrangement = arrangement; });
        designer.document().select({Subject::Kind::State, "guard", "patrol"});
        GraphEditor& graph = designer.window().graph().editor();
        graph.toggleCollapsed("combat");
        graph.setColor("patrol", 0x123456);
        graph.setLabel({Subject::Kind::Transition, "guard", "patrol", 0}, "true");
        graph.addNote({900, 900}, "# two\nlines");
        designer.press(Qt::Key_S, Qt::ControlModifier);
        designer.settle();

        Designer later(qt(textOf(folder)));
        QVERIFY(later.level().arrangement == arrangement);
        later.document().select({Subject::Kind::State, "guard", "patrol"});
        later.settle();
        QVERIFY(later.diagram().findNode("combat")->isCollapsed);
        QCOMPARE(later.diagram().findNode("patrol")->color, QColor(0x123456));
        QCOMPARE(later.document().colorsOf("guard").of("patrol"), QColor(0x123456));
        QCOMPARE(later.diagram().findEdge("patrol", 0)->label, "true");
        QCOMPARE(later.diagram().notes.at(0).lines, QStringList({"# two", "lines"}));
    }

    void theOutlineNarrowsAndThePaletteFindsThingsAndCommands()
    {
        Designer designer;
        designer.window().findChild<QLineEdit*>("outlineSearch")->setText("BERT");
        QStringList shown;
        for (QTreeWidgetItemIterator row(&designer.window().outline(), QTreeWidgetItemIterator::NotHidden);
             *row != nullptr; ++row) {
            if ((*row)->parent() != nullptr)
                shown << (*row)->text(0);
        }
        QCOMPARE(shown, QStringList({"Berta", "Cuthbert"}));

        const auto find = [&](const QString& text) {
            designer.press(Qt::Key_P, Qt::ControlModifier);
            designer.type(text);
            designer.press(Qt::Key_Return);
        };
        find("maud");
        QCOMPARE(designer.document().selection().name, "Maud");
        const std::size_t npcs = designer.level().spawns.size();
        find("duplicate");
        QCOMPARE(designer.level().spawns.size(), npcs + 1);
    }

    void anEditOfOneLinkedStampReachesATurnedCopyAndTheNextOne()
    {
        PostBuilder designer;
        designer.fill({{20, 1, 20}, {24, 3, 21}}, 1);
        designer.press(Qt::Key_M);
        designer.dragMap({19.5, 1, 19.5}, {24.5, 1, 22.5});
        designer.clickButton("Save as Linked Stamp");
        designer.followLink("Place it on the map");
        designer.press(Qt::Key_R);
        designer.clickMap({32.5, 1, 30.5});
        designer.press(Qt::Key_Escape);
        designer.press(Qt::Key_Escape);
        QCOMPARE(designer.level().arrangement.stamps.size(), 2U);
        const StampLink copy = designer.level().arrangement.stamps[1];
        QCOMPARE(copy.turns, 1);
        const Level before = designer.level();

        // Its east end, which a quarter turn takes to the north.
        designer.fill(CellBox::ofCell({23, 3, 20}), 3);
        QCOMPARE(designer.level().voxels.solidCount(), before.voxels.solidCount() + 2);
        const glm::ivec3 top(copy.box.min.x + 1, 3, copy.box.min.z + 1);
        QVERIFY(designer.level().voxels.at(top) == 3 &&
                designer.level().voxels.at(top - glm::ivec3(0, 1, 0)) == 1);
        QCOMPARE(designer.document().project().stamps.begin()->second->voxels.solidCount(), 9);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.level() == before);
    }

    void aRouteIsDrawnRoundAWallAndALegThatIsShutInIsMarked()
    {
        PostBuilder designer;
        const auto firstLeg = [&] {
            const auto* legs =
                designer.document().routes().legsOf(designer.level().name, designer.level().routes[0]);
            return legs != nullptr ? legs->front() : RouteLeg();
        };
        designer.fill({{13, 1, 13}, {14, 5, 19}}, 1);
        QTRY_VERIFY(firstLeg().isWalkable && firstLeg().points.size() > 2);
        designer.fill({{13, 1, 0}, {14, 5, 48}}, 1);
        QTRY_VERIFY(!firstLeg().isWalkable && firstLeg().points.size() == 2);
    }
};

const bool hasThingsSuite = addSuite<ThingsTest>("things");

} // namespace waywright

#include "things_test.moc"
