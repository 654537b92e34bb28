#include "core/base/named.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/panels/outline.h"
#include "widgets/search/node_table.h"
#include "widgets/theme/theme.h"

#include <QLabel>
#include <QSlider>
#include <QSpinBox>
#include <QUndoStack>

namespace waywright {
namespace {

constexpr QRgb lawnGreen = 0x6f9e52;
constexpr QRgb wallGrey = 0xa9a69e;

/// A new project's lawn, seen from above.
void startOnLawn(Designer& designer)
{
    designer.press(Qt::Key_N, Qt::ControlModifier);
    designer.press(Qt::Key_2);
}

void findPathAcross(Designer& designer)
{
    designer.press(Qt::Key_P);
    designer.clickMap({14.5, 1, 24.5});
    designer.clickMap({34.5, 1, 24.5});
}

void buildWall(Designer& designer)
{
    designer.press(Qt::Key_B);
    auto* height = designer.window().findChild<QSpinBox*>("brushHeight");
    QTest::keyClick(height, Qt::Key_Up);
    QTest::keyClick(height, Qt::Key_Up);
    designer.dragMap({24.5, 1, 16.5}, {24.5, 1, 30.5});
}

} // namespace

class MainJobTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDesignerDoesTheWholeJob()
    {
        const Scratch scratch;
        Designer designer;
        SearchSession& search = designer.window().search();
        startOnLawn(designer);
        QTRY_VERIFY_WITH_TIMEOUT(looksLike(designer.colorAt({24.5, 1, 18.5}), lawnGreen), 30000);

        findPathAcross(designer);
        QVERIFY(search.result() != nullptr);
        QCOMPARE(search.result()->cost, 20.0);
        QTRY_VERIFY(looksLike(designer.colorAt({24.5, 1, 24.5}), search_colors::path));

        const std::size_t meshed = designer.window().map().terrain().meshedCount();
        buildWall(designer);
        QCOMPARE(designer.level().voxels.solidCount(), 48 * 48 + 15 * 3);
        QVERIFY(designer.window().map().terrain().meshedCount() > meshed);
        QCOMPARE(search.result()->cost, 6 + 14 * std::sqrt(2.0));
        QTRY_VERIFY(looksLike(designer.colorAt({24.5, 4, 24.5}), wallGrey));
        QTRY_VERIFY(looksLike(designer.colorAt({24.5, 1, 31.5}), search_colors::path));
        QTRY_VERIFY(looksLike(designer.colorAt({21.5, 1, 24.5}), search_colors::closed));

        designer.press(Qt::Key_P);
        const std::size_t last = search.cursor()->step();
        designer.press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(search.cursor()->step(), last - 1);
        const glm::dvec3 current = anchorOf(search.cursor()->trace().nodes[search.cursor()->current()].shape);
        QTRY_VERIFY(
            looksLike(designer.colorAt(current + glm::dvec3(-0.25, 0, -0.25)), search_colors::current));

        designer.press(Qt::Key_2, Qt::ControlModifier);
        designer.doubleClickGraph(designer.titleOf("patrol") + QPointF(0, 160));
        designer.type("rest\n");
        designer.dragGraph(designer.diagram().findNode("patrol")->port(), designer.titleOf("rest"));
        designer.type("health < 50\n");
        designer.dragGraph(designer.diagram().findNode("rest")->port(), designer.titleOf("patrol"));
        QCOMPARE(designer.state("rest")->transitions.size(), 1U);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.state("rest")->transitions.empty());

        const QString folder = qt(textOf(scratch.path("game")));
        designer.answerNextDialog("Save", folder);
        designer.press(Qt::Key_S, Qt::ControlModifier);
        QVERIFY(!designer.window().isWindowModified());
        const Behavior saved = *designer.document().resolvedBehavior();
        designer.press(Qt::Key_N, Qt::ControlModifier);
        QVERIFY(designer.state("rest") == nullptr);
        designer.press(Qt::Key_F, Qt::AltModifier);
        designer.type("r\n");
        QVERIFY(*designer.document().resolvedBehavior() == saved);
        QCOMPARE(designer.level().voxels.at({24, 3, 20}), 1);

        designer.answerNextDialog("Export");
        designer.press(Qt::Key_E, Qt::ControlModifier);
        QVERIFY(scratch.read("game/export/game.yaml").find("- {to: rest, when: health < 50}") !=
                std::string::npos);
    }

    void rowsAndCellsSelectEachOtherAndTheScrubberSeeks()
    {
        Designer designer;
        SearchSession& search = designer.window().search();
        startOnLawn(designer);
        findPathAcross(designer);
        auto* open = static_cast<NodeTable*>(designer.window().findChild<QAbstractScrollArea*>("openList"));
        auto* closed =
            static_cast<NodeTable*>(designer.window().findChild<QAbstractScrollArea*>("closedList"));
        designer.clickMap({20.5, 1, 24.5});
        QCOMPARE(closed->textAt(closed->selectedRow(), NodeTable::GColumn), "6.00");
        QCOMPARE(closed->textAt(closed->selectedRow(), NodeTable::ParentColumn), "19,1,24");
        QTest::mouseClick(open->viewport(), Qt::LeftButton, {}, open->rectOfRow(2).center());
        QCOMPARE(search.selectedNode(), search.cursor()->openList()[2]);
        QCOMPARE(closed->selectedRow(), -1);

        auto* scrubber = designer.window().findChild<QSlider*>("searchScrubber");
        QTest::mousePress(scrubber, Qt::LeftButton, {},
                          scrubber->rect().center() + QPoint(scrubber->width() / 2 - 6, 0));
        QTest::mouseMove(scrubber, {0, scrubber->height() / 2});
        QTest::mouseRelease(scrubber, Qt::LeftButton, {}, {0, scrubber->height() / 2});
        QCOMPARE(designer.window().findChild<QLabel*>("stepSentence")->text(),
                 "Put the start, (14, 1, 24), on the open list with h = 20.");
        QTRY_VERIFY(looksLike(designer.colorAt({26.5, 1, 24.5}), lawnGreen));
        designer.press(Qt::Key_F10);
        QCOMPARE(open->rowCount(), 8);
        QTRY_VERIFY(looksLike(designer.colorAt({13.7, 1, 25.8}), search_colors::open));
        designer.press(Qt::Key_F5);
        QTRY_COMPARE(search.cursor()->step(), search.cursor()->trace().stepCount());
    }

    void everyToolIsOneUndoStep()
    {
        Designer designer;
        startOnLawn(designer);
        const Project before = designer.document().project();
        designer.press(Qt::Key_E);
        designer.dragMap({2.5, 1, 2.5}, {5.5, 1, 4.5}, Qt::ShiftModifier);
        QCOMPARE(designer.level().voxels.solidCount(), 48 * 48 - 12);
        designer.press(Qt::Key_C);
        designer.dragMap({10.5, 1, 10.5}, {20.5, 1, 10.5});
        QCOMPARE(designer.level().voxels.at({15, 0, 10}), 1);
        designer.press(Qt::Key_L);
        designer.clickMap({40.5, 1, 40.5});
        designer.press(Qt::Key_N);
        designer.dragMap({10.5, 1, 30.5}, {10.5, 1, 20.5});
        QCOMPARE(designer.level().spawns.back().facing, 90.0);
        designer.press(Qt::Key_R);
        designer.clickMap({20.5, 1, 30.5});
        designer.clickMap({20.5, 1, 40.5});
        designer.press(Qt::Key_V);
        designer.dragMap({20.5, 1, 30.5}, {25.5, 1, 30.5});
        QVERIFY(findNamed(designer.level().routes, designer.level().spawns.back().route)->waypoints[0].at ==
                glm::dvec3(25.5, 1, 30.5));
        designer.press(Qt::Key_Delete);

        const Project after = designer.document().project();
        QCOMPARE(designer.document().undoStack().count(), 8);
        for (int step = 0; step < 8; ++step)
            designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.document().project() == before);
        for (int step = 0; step < 8; ++step)
            designer.press(Qt::Key_Y, Qt::ControlModifier);
        QVERIFY(designer.document().project() == after);
    }

    void theSampleRunsAndTheGraphLightsTheSelectedNpc()
    {
        Designer designer;
        RunController& runs = designer.window().runs();
        QCOMPARE(designer.level().name, "castle");
        QVERIFY(designer.document().files().store()->folder() != castleFolder());
        designer.press(Qt::Key_3, Qt::ControlModifier);
        designer.press(Qt::Key_F10);
        designer.press(Qt::Key_F10);
        designer.press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(runs.run()->tick(), 1);
        const DiagramMarks& marks = designer.window().graph().canvas().marks();
        QCOMPARE(joined(marks.activity.leaves, ", "), "patrol");
        runs.seek(300);
        QCOMPARE(joined(marks.activity.leaves, ", "), "combat/attack");
        auto* outline = designer.window().findChild<Outline*>();
        QTest::mouseClick(
            outline->viewport(), Qt::LeftButton, {},
            outline->visualItemRect(outline->itemOf({Subject::Kind::Spawn, "castle", "Berta"})).center());
        QCOMPARE(joined(marks.activity.leaves, ", "), "patrol");

        designer.press(Qt::Key_Escape);
        designer.press(Qt::Key_2);
        designer.press(Qt::Key_G);
        designer.clickMap({0.5, 1, 38.5});
        QTRY_VERIFY(runs.run()->tick() > 305);
        designer.press(Qt::Key_F5);
        QVERIFY(!runs.isPlaying());
        QVERIFY(glm::distance(runs.run()->state().actors[runs.run()->loaded().player].order.goal,
                              glm::dvec3(0.5, 1, 38.5)) < 1.5);
    }

    void unsavedChangesAreNotLostByClosing()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("castle") / "behaviors" / "guard.yaml")));
        designer.fillIn("sight", "9");
        designer.answerNextDialog("Cancel");
        QVERIFY(!designer.window().close());
        designer.answerNextDialog("Save");
        QVERIFY(designer.window().close());
        QVERIFY(scratch.read("castle/behaviors/guard.yaml").find("  sight: 9\n") != std::string::npos);
    }
};

const bool hasMainJobSuite = addSuite<MainJobTest>("main_job");

} // namespace waywright

#include "main_job_test.moc"
