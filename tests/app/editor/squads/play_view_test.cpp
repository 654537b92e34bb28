#include "app/editor/workspaces.h"
#include "core/base/named.h"
#include "core/debugger/player_standing.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/happening_overlay.h"
#include "widgets/map/play_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/map/tools/drive_tool.h"
#include "widgets/theme/theme.h"

#include <QAction>
#include <QDockWidget>
#include <QWindow>

namespace waywright {
namespace {

/// With the Drive tool in hand, in a copy of the heist.
class Thief {
public:
    Thief() { designer.press(Qt::Key_F6); }

    [[nodiscard]] RunController& runs() { return designer.window().runs(); }
    [[nodiscard]] const Run& run() { return *runs().run(); }
    [[nodiscard]] MapView& map() { return designer.window().map(); }
    [[nodiscard]] glm::dvec3 place() { return run().state().actors[run().state().player].walker.position(); }

    void watch(const std::string& name, std::int64_t tick)
    {
        const Scenario scenario = *designer.document().project().findScenario(name);
        runs().open(scenario, scenario.seed, tick);
        designer.settle();
    }

    Scratch scratch;
    Designer designer{qt(textOf(scratch.copySample("heist")))};
};

QStringList textsOf(const Overlay& overlay)
{
    QStringList texts;
    std::ranges::transform(overlay.labels, std::back_inserter(texts), &Label::text);
    return texts;
}

} // namespace

class PlayViewTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theCameraClosesInFollowsAndGoesBack()
    {
        Thief thief;
        thief.designer.press(Qt::Key_V);
        const Camera before = thief.map().camera();
        thief.designer.press(Qt::Key_F6);
        QVERIFY(thief.map().camera().distance < before.distance);
        QTest::keyPress(thief.map().scene().window(), Qt::Key_W);
        QTRY_VERIFY(thief.runs().run() != nullptr && thief.place().z < 33);
        QTest::keyRelease(thief.map().scene().window(), Qt::Key_W);
        QCOMPARE(thief.place().x, 5.0); // Straight through the breach in the wall.
        // The level's west edge is near, so the camera stays further in.
        QTRY_VERIFY(std::abs(thief.map().camera().target.z - thief.place().z) < 0.1);
        QVERIFY(thief.map().camera().target.x > 5 && thief.map().camera().shows(thief.place(), 0.1));

        thief.designer.press(Qt::Key_F5, Qt::ShiftModifier);
        thief.designer.press(Qt::Key_V);
        QVERIFY(thief.map().camera().target == before.target && thief.map().camera().yaw == before.yaw);
    }

    void itShowsTheGoalsUntilItIsTurnedOff()
    {
        Thief thief;
        thief.runs().seek(5);
        QTRY_VERIFY(thief.map().standing());
        QVERIFY(thief.map().standing()->briefing.value().text.starts_with("First pull the fuse"));
        const std::vector<PlayerStanding::Goal>& goals = thief.map().standing()->goals;
        QCOMPARE(std::ranges::find(goals, true, &PlayerStanding::Goal::isAwaitedByAlly)->zone.name, "fuse");
        thief.designer.chooseInMenu("Play View");
        QTRY_VERIFY(!thief.map().standing());
    }

    void f5PausesAndResumesWhileShiftIsHeldToSneak()
    {
        Thief thief;
        thief.runs().seek(1);
        thief.designer.settle();
        QWindow* map = thief.map().scene().window();
        QTest::keyPress(map, Qt::Key_Shift);
        QTest::keyEvent(QTest::Press, map, Qt::Key_W);
        QTRY_VERIFY(thief.runs().isPlaying());
        for (const bool plays : {false, true}) {
            QKeyEvent asked(QEvent::ShortcutOverride, Qt::Key_F5, Qt::ShiftModifier);
            asked.ignore();
            QCoreApplication::sendEvent(map, &asked);
            QVERIFY(asked.isAccepted());
            QKeyEvent pressed(QEvent::KeyPress, Qt::Key_F5, Qt::ShiftModifier);
            QCoreApplication::sendEvent(map, &pressed);
            QVERIFY(thief.runs().run() != nullptr && thief.runs().isPlaying() == plays);
        }
    }

    void aFallPausesTheRunAndKeysGoBackOrStartAgain()
    {
        Thief thief;
        thief.runs().open(
            {.inputs =
                 {{.tick = 200, .kind = Input::Kind::Set, .actor = "player", .name = "health", .value = 0.0}},
             .ticks = 195,
             .shownTick = 195});
        thief.runs().setPlaying(true);
        QTRY_VERIFY(thief.runs().run() != nullptr && thief.run().tick() >= 200 && !thief.runs().isPlaying());
        const std::int64_t end = thief.run().tick();
        thief.designer.press(Qt::Key_W);
        QVERIFY(!thief.runs().isPlaying());

        thief.designer.press(Qt::Key_Backspace);
        QCOMPARE(thief.run().tick(), end - 150);
        thief.designer.press(Qt::Key_Return);
        QCOMPARE(thief.run().tick(), end - 150);

        thief.runs().seek(end);
        thief.designer.press(Qt::Key_Return);
        QTRY_VERIFY(thief.runs().isPlaying());
        QVERIFY(thief.run().inputs().empty());
    }

    void anEndingIsScoredAndKeptForTheNextAttempt()
    {
        Thief thief;
        const DriveTool& drive = thief.map().tools().driveTool();

        thief.runs().seek(1);
        thief.designer.settle();
        thief.designer.press(Qt::Key_Backspace);
        thief.runs().give({{.kind = Input::Kind::Throw, .actor = "player", .to = {8, 1, 38}}});
        for (const char* event : {"power_cut", "unlock", "looted", "at_van"}) {
            thief.runs().stepBy(15);
            thief.runs().give({{.kind = Input::Kind::Tell, .actor = "Driver", .name = event}});
        }
        thief.runs().stepBy(15);
        QTRY_VERIFY(drive.ending() != nullptr);
        QCOMPARE(drive.ending()->ending, "Clean getaway");
        QCOMPARE(describe(*drive.ending()), "0:02, 1 throw, went back once");
        QVERIFY(drive.earlierEndings().empty());

        thief.designer.press(Qt::Key_Return);
        QVERIFY(drive.ending() == nullptr && drive.earlierEndings().size() == 1);
    }

    void hiddenPanelsComeBackAsTheyWere()
    {
        Thief thief;
        MainWindow& window = thief.designer.window();
        const auto shownDocks = [&] {
            return std::ranges::count_if(window.findChildren<QDockWidget*>(), &QWidget::isVisible);
        };
        window.findChild<QDockWidget*>("Outline")->hide();
        thief.designer.settle();
        const auto before = shownDocks();
        const int width = thief.map().width();
        thief.designer.press(Qt::Key_Space, Qt::ControlModifier);
        QVERIFY(shownDocks() == 0 && thief.runs().run() == nullptr);
        QTRY_VERIFY(thief.map().width() > width);
        thief.designer.press(Qt::Key_Space, Qt::ControlModifier);
        QCOMPARE(shownDocks(), before);

        thief.designer.press(Qt::Key_Space, Qt::ControlModifier);
        window.workspaces().switchTo(Workspaces::DebugSpace);
        window.workspaces().switchTo(Workspaces::LevelSpace);
        QVERIFY(shownDocks() == before && !window.workspaces().panelsHider()->isChecked());
    }

    void goingBackGivesUpTheOldWalk()
    {
        Thief thief;
        thief.runs().open(
            {.inputs = {{.tick = 100, .kind = Input::Kind::Walk, .actor = "player", .heading = 90}},
             .ticks = 160,
             .shownTick = 160});
        thief.designer.settle();
        thief.designer.press(Qt::Key_Backspace);
        QCOMPARE(thief.run().tick(), 10);
        QCOMPARE(std::ranges::count(thief.run().inputs(), Input::Kind::Walk, &Input::kind), 0);
    }

    void theHouseIsCutAwayWhileItHidesThePlayer()
    {
        Thief thief;
        const auto isCutWithPlayerAt = [&](const glm::dvec3& place) {
            thief.designer.document().editLevel(
                "Move", [&](Level& level) { findNamed(level.spawns, playerName)->at = place; });
            thief.runs().seek(1);
            thief.designer.settle();
            return thief.map().terrain().slice() == 6;
        };
        QVERIFY(isCutWithPlayerAt({15, 1, 4.5}));
        QVERIFY(!isCutWithPlayerAt({15, 1, 26}));
    }

    void aNoiseIsThrownOnlyAsFarAsThePlaytesterThrowsOne()
    {
        Thief thief;
        thief.designer.clickMap({22.25, 1, 41.25});
        QVERIFY(thief.runs().run() == nullptr);
        thief.designer.clickMap({17.25, 1, 41.25});
        QTRY_VERIFY(thief.runs().run() != nullptr && thief.run().inputs().size() == 1);
    }

    void hitsAndLinesAreDrawnAndOtherFloorsAreOnlyNamed()
    {
        Thief thief;
        thief.watch("guards_take_cover_and_flank", 600);
        const auto happeningsAt = [&](Happening::Kind kind, std::int64_t later) {
            thief.runs().seek(thief.run().history().next(kind, thief.run().loaded().idOf("Ash"), 0)->tick +
                              later);
            Overlay overlay;
            drawHappenings(overlay, *surfaceOf(thief.designer.document()), thief.run(), true);
            return overlay;
        };
        QVERIFY(textsOf(happeningsAt(Happening::Kind::Attack, 0)).contains("−8"));
        QVERIFY(!happeningsAt(Happening::Kind::Attack, 0).lines.empty());
        QVERIFY(!textsOf(happeningsAt(Happening::Kind::Attack, -1)).contains("−8"));
        QVERIFY(textsOf(happeningsAt(Happening::Kind::Logged, 0)).contains("“Is somebody there?”"));

        thief.runs().seek(1);
        const Overlay indoors = drawEntitiesInPlay(thief.designer.document(), thief.run(), 3);
        QVERIFY(textsOf(indoors).contains("▲ Cy") && textsOf(indoors).contains("Bo"));
        QCOMPARE(std::ranges::find(indoors.labels, "Ivy", &Label::text)->detail, "playing");
        // Under its roof, the house's curtains and furniture are not drawn.
        QVERIFY(drawEntitiesInPlay(thief.designer.document(), thief.run(), {}).boxes.size() <
                indoors.boxes.size());
        QVERIFY(indoors.pins.size() < drawEntities(thief.designer.document(), &thief.run()).pins.size());
    }
};

const bool hasPlayViewSuite = addSuite<PlayViewTest>("play_view");

} // namespace waywright

#include "play_view_test.moc"
