#include "core/base/named.h"
#include "core/level/project_edits.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/debugger/watch_panel.h"
#include "widgets/document/subjects.h"
#include "widgets/panels/form.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/timeline/timeline_view.h"

#include <QApplication>
#include <QComboBox>
#include <QTreeWidget>
#include <QWindow>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr EntityId aldric = 1;

void startDebugging(Designer& designer, std::int64_t tick)
{
    designer.press(Qt::Key_3, Qt::ControlModifier);
    designer.window().runs().seek(tick);
    designer.settle();
}

const Run& runIn(Designer& designer)
{
    return *designer.window().runs().run();
}

void clickInTimeline(Designer& designer, const Happening& happening)
{
    const TimelineView& view = designer.window().timeline().view();
    designer.click(view.viewport(), view.pixelOf(happening));
}

void playUntilPaused(Designer& designer)
{
    designer.window().runs().setSpeed(8);
    designer.press(Qt::Key_F5);
    QTRY_VERIFY_WITH_TIMEOUT(!designer.window().runs().isPlaying(), 60000);
    designer.settle();
}

} // namespace

class DebuggerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fromTheTimelineToATransitionToAStepOfItsSearch()
    {
        Designer designer;
        startDebugging(designer, 400);
        const Happening sighting = *runIn(designer).history().next(Happening::Kind::Transition, aldric, 0);
        clickInTimeline(designer, sighting);
        QCOMPARE(runIn(designer).tick(), sighting.tick);
        QVERIFY(
            (designer.document().selection() == Subject{Subject::Kind::Transition, "guard", "patrol", 0}));
        QCOMPARE(joined(designer.window().graph().canvas().marks().activity.leaves, ", "), "combat/chase");
        const QString why = designer.shownIn("why").simplified();
        QVERIFY2(why.contains("patrol → combat It fired. ✔ can_see(player, sight, view)"), qPrintable(why));
        QVERIFY(why.contains("any state → flee ✘ health < 25 100, needs < 25"));

        designer.followLink("open the search");
        const SearchSession& search = designer.window().search();
        QCOMPARE(designer.shownIn("searchOrigin"), QString("Aldric's search at tick %1").arg(sighting.tick));
        const auto walked = runIn(designer).state().actors[aldric].walker.pathAhead();
        // The walker cuts each straight stretch into short moves.
        QVERIFY(search.searched()->isOnMesh() && walked.back() == search.result()->points.back());
        for (const glm::dvec3& bend : std::span(search.result()->points).subspan(1))
            QVERIFY(std::ranges::count(walked, bend) == 1);
        designer.press(Qt::Key_F10, Qt::ShiftModifier);
        QCOMPARE(search.step(), search.lastStep() - 1);
        QCOMPARE(runIn(designer).tick(), sighting.tick);
        QVERIFY(designer.shownIn("stepSentence").startsWith("Closed "));

        designer.window().findChild<QComboBox*>("algorithm")->setCurrentText("A*");
        designer.settle();
        designer.press(Qt::Key_2);
        designer.press(Qt::Key_F);
        designer.hoverMap(anchorOf(search.cursor()->trace().nodes[search.cursor()->current()].shape));
        QVERIFY(designer.window().map().pointedHistory().at(0).text.starts_with("opened from"));

        const Happening bertas = *runIn(designer).history().next(Happening::Kind::PathSought, 2, 10);
        clickInTimeline(designer, bertas);
        QCOMPARE(designer.shownIn("searchOrigin"), QString("Berta's search at tick %1").arg(bertas.tick));
    }

    void aSearchAnswersWhyNotThisWayAndIsComparedAndExported()
    {
        const Scratch scratch;
        Designer designer;
        SearchSession& search = designer.window().search();
        designer.press(Qt::Key_2);
        designer.press(Qt::Key_P);
        search.setEnds(glm::dvec3(-3.5, 1, 48.5), glm::dvec3(-14.5, 1, -11.5));
        designer.settle();
        designer.dragMap({27.5, 1, 42.5}, {27.5, 1, 42.5}, Qt::ShiftModifier);
        QVERIFY2(search.detour()->cost > search.result()->cost &&
                     designer.shownIn("detour").endsWith("more."),
                 search.detour()->verdict.c_str());
        designer.clickButton("Compare");
        search.setRival(SearchSettings{.weight = 3});
        designer.settle();
        QVERIFY(search.rival()->result.cost > search.result()->cost);
        QVERIFY(
            designer.shownIn("comparison").contains(QString(">%L1<").arg(search.rival()->result.expanded)));
        QVERIFY(designer.shownIn("comparison").contains("Weight 3 gave up the shortest path"));

        const glm::ivec3 onTheWay = cellAt(search.result()->points.at(20));
        QVERIFY(search.selectCell(onTheWay));
        designer.press(Qt::Key_F9);
        search.seek(0);
        designer.clickButton("Last step, or the next breakpoint");
        QCOMPARE(search.step(), historyOf(search.cursor()->trace(), onTheWay).at(0).step);

        designer.answerNextDialog("Save", qt(textOf(scratch.path("way.trace.yaml"))));
        designer.chooseInMenu("Export Search for Posthoc…");
        QVERIFY(scratch.read("way.trace.yaml").starts_with("version: 1.4.0"));
    }

    void jumpPointSearchIsSteppedOrSaysThatItFellBack()
    {
        Designer designer;
        SearchSession& search = designer.window().search();
        designer.press(Qt::Key_P);
        designer.window().findChild<QComboBox*>("algorithm")->setCurrentText("JPS");
        search.setEnds(glm::dvec3(-3.5, 1, 48.5), glm::dvec3(-14.5, 1, -11.5));
        designer.settle();
        QVERIFY(designer.shownIn("searchWarnings").startsWith("Jump point search fell back to A*"));

        designer.press(Qt::Key_N, Qt::ControlModifier);
        search.setEnds(glm::dvec3(2.5, 1, 2.5), glm::dvec3(40.5, 1, 12.5));
        designer.settle();
        QVERIFY(search.result()->fallback.empty() && search.result()->points.size() == 39);
        QCOMPARE(search.cursor()->trace().stepCount(), 2U);
    }

    void transitionsAreSteppedBothWaysAndBreakpointsSurviveReloading()
    {
        Designer designer;
        startDebugging(designer, 0);
        designer.press(Qt::Key_F11);
        QTRY_VERIFY(!designer.window().runs().isPlaying());
        const std::int64_t first = runIn(designer).tick();
        QCOMPARE(runIn(designer).history().next(Happening::Kind::Transition, aldric, 0)->tick, first);
        designer.press(Qt::Key_F10);
        designer.press(Qt::Key_F11, Qt::ShiftModifier);
        QCOMPARE(runIn(designer).tick(), first);

        designer.clickGraph(designer.titleOf("combat/attack"));
        designer.press(Qt::Key_F9);
        designer.chooseInMenu("Add Watch");
        designer.type("distance(player) + 0\n");
        renameSubject({Subject::Kind::State, "guard", "combat"}, "fight", designer.document());
        QVERIFY(designer.window().files().save());
        designer.window().files().open(qt(textOf(designer.document().files().store()->folder())));
        designer.settle();
        QVERIFY(designer.window().runs().run() == nullptr);
        QCOMPARE(designer.window().graph().canvas().marks().breakpoints.at(0).name, "fight/attack");

        playUntilPaused(designer);
        QVERIFY(designer.shownIn("runNotice").contains("Breakpoint: Aldric"));
        QCOMPARE(runIn(designer).history().latest(Happening::Kind::Transition, aldric, lastTick)->tick,
                 runIn(designer).tick());
        const Series* distance =
            designer.window().insights().plots().study()->of({"Aldric", "distance(player) + 0"});
        QVERIFY(distance != nullptr && distance->overall().lowest <= 1.5 && distance->overall().highest > 40);
    }

    void anEditReplaysTheRunAndKeepsTheOldOneAsGhosts()
    {
        Designer designer;
        RunController& runs = designer.window().runs();
        startDebugging(designer, 400);
        const std::int64_t sighting =
            runIn(designer).history().next(Happening::Kind::Transition, aldric, 0)->tick;
        runs.seek(260);
        const glm::dvec3 before = runIn(designer).state().actors[aldric].walker.position();
        designer.document().select({Subject::Kind::Spawn, "castle", "Aldric"});
        designer.settle();
        designer.fillIn("sight", "5");
        QVERIFY(runIn(designer).tick() == 260 && runIn(designer).farthestTick() == 400);
        QCOMPARE(runs.difference().value().tick, sighting);
        QVERIFY(runs.oldRun()->state().actors[aldric].walker.position() == before);
        designer.followLink("First differs");
        QCOMPARE(runIn(designer).tick(), sighting);
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!runs.difference() && runs.oldRun() == nullptr);
    }

    void thePlayerIsDrivenAndTheRecordingOpensAgain()
    {
        const Scratch scratch;
        Designer designer;
        startDebugging(designer, 0);
        designer.press(Qt::Key_2);
        designer.press(Qt::Key_F6);
        designer.chooseInMenu("Play View"); // Off, to throw across the whole level.
        QWindow* map = designer.window().map().scene().window();
        const auto player = [&] { return runIn(designer).state().actors[0].walker.position(); };
        QTest::keyPress(designer.window().windowHandle(), Qt::Key_D); // The map need not have the focus.
        QTRY_VERIFY(player().x > -2);
        QTest::keyRelease(QGuiApplication::focusWindow(), Qt::Key_D);
        QTest::keyPress(map, Qt::Key_Shift);
        QTRY_VERIFY(runIn(designer).state().actors[0].control.sneaks);
        QTest::keyRelease(map, Qt::Key_Shift);
        designer.clickMap({27.5, 1, 42.5});
        QTRY_VERIFY(runIn(designer).history().next(Happening::Kind::Transition, 3, 0) != nullptr);
        designer.press(Qt::Key_F5);
        QCOMPARE(player().z, 48.5);

        const Recording played = recordingOf(runIn(designer));
        const QString file = qt(textOf(scratch.path("mine.run.yaml")));
        designer.answerNextDialog("Save", file);
        designer.chooseInMenu("Save Recording…");
        designer.window().files().open(file);
        designer.settle();
        QVERIFY(runIn(designer).tick() == 0 && runIn(designer).inputs() == played.inputs &&
                !designer.window().runs().difference());
        QCOMPARE(recordingOf(runIn(designer)).samples.back().hash, played.samples.back().hash);
    }

    void aRectangleSelectsNpcsToSend()
    {
        Designer designer;
        startDebugging(designer, 1);
        designer.press(Qt::Key_2);
        designer.dragMap({-30, 1, 35}, {38, 1, 45});
        QCOMPARE(designer.document().group(), (std::vector<std::string>{"Cuthbert", "Maud"}));
        designer.press(Qt::Key_G);
        designer.clickMap({0.5, 1, 42.5});
        QTRY_VERIFY(runIn(designer).tick() > 2);
        const std::vector<Actor>& actors = runIn(designer).state().actors;
        QVERIFY(actors[3].order.goal != actors[5].order.goal);
        for (const EntityId id : {3, 5})
            QVERIFY(glm::distance(actors[id].order.goal, {0.5, 1, 42.5}) < 2);
    }

    void aKeptRunFailsWhenTheGuardBreaksAndOpensAtItsTick()
    {
        Designer designer;
        startDebugging(designer, 300);
        designer.answerNextDialog("Keep and Save", "gate");
        designer.chooseInMenu("Keep as Test…");
        QVERIFY(isFile(designer.document().files().store()->folder() / "scenarios" / "gate.yaml"));
        designer.chooseInMenu("Run All Tests");
        QVERIFY(designer.shownIn("testSummary").contains(", 0 failed"));

        designer.document().editBehavior(
            "Blind", [](Behavior& guard) { findNamed(guard.global.states, "patrol")->transitions.clear(); });
        designer.chooseInMenu("Run All Tests");
        auto* tree = designer.window().findChild<QTreeWidget*>("tests");
        QTreeWidgetItem* failure = tree->topLevelItem(0)->child(0);
        QVERIFY(failure->text(1).startsWith(
            "Expected: Aldric enters combat within 9 s\nActual: at 9 s, Aldric was in patrol"));
        tree->setCurrentItem(failure);
        QTest::keyClick(tree, Qt::Key_Return);
        designer.settle();
        QCOMPARE(runIn(designer).tick(), 270);
        QVERIFY(designer.shownIn("why").startsWith("Aldric at tick 270"));
    }
};

const bool hasDebuggerSuite = addSuite<DebuggerTest>("debugger");

} // namespace waywright

#include "debugger_test.moc"
