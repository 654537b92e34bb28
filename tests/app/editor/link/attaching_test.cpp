#include "core/project/game_export.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "waywright/runtime.h"
#include "widgets/theme/theme.h"

#include <QMenu>

namespace waywright {

namespace {

/// The castle, in a game that ticks while the window runs.
struct TickingGame {
    Scratch scratch;
    runtime::Game game;
    std::optional<runtime::World> world;
    QTimer timer;

    TickingGame()
    {
        QVERIFY(exportGame(openPath(castleFolder(), OpenScope::WholeProject).value().project,
                           scratch.path("export")));
        QVERIFY(game.load(scratch.path("export")));
        world = game.openWorld();
        world->advance(2);
        QVERIFY(world->listen());
        QObject::connect(&timer, &QTimer::timeout, [this] { world->step(); });
        timer.start(15);
    }

    [[nodiscard]] runtime::Npc npc(const char* name) const { return world->npc(world->find(name)).value(); }
};

void attachTo(Designer& designer)
{
    QMenu games;
    designer.window().link().listGames(games);
    QCOMPARE(games.actions().front()->text(), "Castle, in castle");
    games.actions().front()->trigger();
    QTRY_VERIFY_WITH_TIMEOUT(
        designer.window().runs().isCurrent() && designer.window().runs().run()->tick() > 5, 60000);
}

} // namespace

class AttachingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theRunFollowsTheGameAndGoesBackWhileItPlaysOn()
    {
        Designer designer;
        TickingGame played;
        RunController& runs = designer.window().runs();
        attachTo(designer);
        QVERIFY(played.world->spawn({.name = "Relief",
                                     .behavior = "guard",
                                     .at = played.world->pose(played.world->find("Aldric")).at}));
        QTRY_VERIFY(runs.run()->state().isPresent(runs.run()->loaded().idOf("Relief")));
        QVERIFY2(designer.shownIn("runNotice").endsWith("is playing"),
                 qPrintable(designer.shownIn("runNotice")));

        runs.seek(2);
        designer.document().select({Subject::Kind::Spawn, "castle", "Aldric"});
        const std::int64_t before = played.world->tick();
        QTRY_VERIFY(played.world->tick() > before + 40);
        QCOMPARE(runs.run()->tick(), 2);
        QVERIFY(designer.shownIn("runNotice").contains("plays on"));

        designer.press(Qt::Key_F5);
        designer.press(Qt::Key_F5);
        QTRY_VERIFY(played.world->isPaused() && runs.run()->state().hash() == played.world->hash());
        const std::int64_t paused = played.world->tick();
        designer.press(Qt::Key_F10);
        QTRY_COMPARE(runs.run()->state().tick, paused + 1);
        QVERIFY(played.world->tick() == paused + 1 && !runs.difference());

        const std::uint64_t hash = played.world->hash();
        played.timer.stop();
        played.world.reset();
        QTRY_VERIFY(designer.shownIn("runNotice").startsWith("What was watched"));
        designer.answerNextDialog("Save", qt(textOf(played.scratch.path("seen.wwrun"))));
        designer.chooseInMenu("Save Recording…");
        designer.window().files().open(qt(textOf(played.scratch.path("seen.wwrun"))));
        QTRY_VERIFY_WITH_TIMEOUT(!runs.liveGame() && runs.isCurrent(), 60000);
        runs.seek(lastTick);
        QCOMPARE(runs.run()->state().hash(), hash);
    }

    void aBreakpointPausesTheGameAndAnEditIsPushed()
    {
        Designer designer;
        TickingGame played;
        RunController& runs = designer.window().runs();
        attachTo(designer);
        designer.document().debugging().toggle(
            {.kind = Breakpoint::Kind::Expression, .npc = "Aldric", .expression = "health < 80"});
        runs.give({{.kind = Input::Kind::Set, .actor = "Aldric", .name = "health", .value = 77.0}});
        QTRY_VERIFY(played.world->isPaused() && runs.flag());
        QVERIFY(played.npc("Aldric").variable("health").number() < 100);

        designer.document().select({Subject::Kind::Spawn, "castle", "Aldric"});
        designer.document().editBehavior("Add", [](Behavior& guard) {
            guard.variables.push_back({"mood", 3.0});
        });
        QTRY_VERIFY(designer.shownIn("runNotice").contains("Breakpoint") && runs.liveGame()->lacksEdits);
        designer.press(Qt::Key_F5, Qt::ControlModifier);
        QTRY_VERIFY_WITH_TIMEOUT(runs.isCurrent() && !runs.liveGame()->lacksEdits, 60000);
        QCOMPARE(played.npc("Aldric").variable("mood").number(), 3);
        QVERIFY(played.world->isPaused());

        designer.press(Qt::Key_F5, Qt::ShiftModifier);
        QTRY_VERIFY(!played.world->isAttached() && !played.world->isPaused());
    }

    void anotherProjectsGameOpensByItself()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("caverns"))));
        const TickingGame played;
        attachTo(designer);
        designer.settle();
        QCOMPARE(designer.document().project().settings.name, "Castle");
        QVERIFY(!designer.window().runs().liveGame()->lacksEdits);
    }
};

const bool hasAttachingSuite = addSuite<AttachingTest>("attaching");

} // namespace waywright

#include "attaching_test.moc"
