#include "core/exchange/opening.h"
#include "core/project/game_export.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "waywright/runtime.h"
#include "widgets/theme/theme.h"

namespace waywright {

namespace {

/// The level's Wat patrols throughout. The game makes a Relief on tick 30, who sees the player on tick 40.
void recordYard(const Project& project, const Scratch& scratch)
{
    QVERIFY(exportGame(project, scratch.path("export")));
    int tick = 0;
    runtime::Game game;
    game.onSense("can_see",
                 [&](const runtime::Call& call) { return tick >= 40 && call.npc().name() == "Relief"; });
    game.onSense("distance", [](const runtime::Call&) { return 7; });
    QVERIFY(game.load(scratch.path("export"), runtime::Game::Missing::Allow));
    const runtime::Level level = game.openLevel().value();
    runtime::Recorder recorder(level);
    std::vector<runtime::Npc> npcs{game.spawn(level, "Wat").value()};
    recorder.add(npcs.back());
    while (tick < 60 && recorder.nextTick()) {
        if (++tick == 30)
            recorder.add(npcs.emplace_back(game.spawn("Relief", "watchman").value()));
        for (runtime::Npc& npc : npcs) {
            npc.tick();
            recorder.place(npc.entity(), {npc.name() == "Wat" ? 20.5 : 4.5, 1, 13.5});
        }
    }
    QVERIFY(recorder.save(scratch.path("yard.wwrun")));
}

/// The game spawns a guest on tick 10, raises a pillar on tick 20, and sends the player away on tick 30.
void recordWorld(const Project& project, const Scratch& scratch, bool hasGuest)
{
    QVERIFY(exportGame(project, scratch.path("export")));
    runtime::Game game;
    game.onAction("say", [](const runtime::Call&) {});
    QVERIFY(game.load(scratch.path("export")));
    runtime::World world = game.openWorld().value();
    QVERIFY(world.startRecording(scratch.path("world.wwrun")));
    while (world.tick() < 90) {
        if (hasGuest && world.tick() == 10)
            QVERIFY(world.spawn({.name = "Relief", .behavior = "watchman", .at = {4.5, 1, 13.5}}));
        if (hasGuest && world.tick() == 20)
            QVERIFY(world.fillVoxels({2, 1, 2}, {2, 4, 2}, 1));
        if (world.tick() == 30)
            QVERIFY(world.sendTo(world.find("player"), {10.5, 1, 10.5}));
        world.step();
    }
    QVERIFY(world.stopRecording());
    std::filesystem::remove_all(scratch.path("export"));
}

} // namespace

class GameRecordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGamesRecordingOpensInTheTimelineAndIsExplained()
    {
        const Scratch scratch;
        std::filesystem::copy(sourceFolder() / "samples/game/project", scratch.path("project"),
                              std::filesystem::copy_options::recursive);
        Designer designer(qt(textOf(scratch.path("project"))));
        recordYard(designer.document().project(), scratch);
        designer.answerNextDialog("Open", qt(textOf(scratch.path("yard.wwrun"))));
        designer.chooseInMenu("Open Recording…");
        designer.settle();
        RunController& runs = designer.window().runs();
        QVERIFY(runs.showsGame() && runs.run()->farthestTick() == 60 && !runs.difference());

        designer.clickMap({4.5, 2, 13.5});
        QVERIFY(!designer.document().showsGuest());
        runs.seek(40);
        designer.settle();
        designer.clickMap({4.5, 2, 13.5});
        QVERIFY(designer.document().showsGuest() && designer.document().focus().npc == "Relief");
        designer.press(Qt::Key_F7);
        designer.settle();
        QVERIFY(designer.shownIn("why").startsWith("Relief at tick 40"));
        QVERIFY(designer.shownIn("why").contains("the game said so"));

        designer.press(Qt::Key_F5);
        QTRY_VERIFY(!runs.isPlaying());
        runs.give({{.kind = Input::Kind::Tell, .actor = "Wat", .name = "noise"}});
        QVERIFY(runs.run()->tick() == 60 && runs.run()->inputs().empty());

        designer.document().editState("Blind", "patrol", [](State& state) { state.transitions.clear(); });
        designer.settle();
        QVERIFY(runs.showsGame() && runs.difference()->tick == 40);

        runs.stop();
        QVERIFY(!designer.document().showsGuest() && designer.document().focus().npc == "Wat");
    }

    void aWorldsRecordingOpensByItselfWithWhatTheGameAdded()
    {
        const Scratch scratch;
        recordWorld(
            openPath(sourceFolder() / "samples/game/project", OpenScope::WholeProject).value().project,
            scratch, true);
        QVERIFY(isFile(scratch.path("world.wwrun")));
        Designer designer(qt(textOf(scratch.path("world.wwrun"))));
        RunController& runs = designer.window().runs();
        QTRY_VERIFY(runs.showsGame());
        QVERIFY(runs.run()->farthestTick() == 90 && !runs.difference() && !runs.replaysInOtherProject());

        const EntityId guest = runs.run()->loaded().idOf("Relief");
        runs.seek(10);
        QVERIFY(!runs.run()->state().isPresent(guest));
        runs.seek(25);
        designer.settle();
        designer.clickMap(runs.run()->state().actors[guest].walker.position() + glm::dvec3(0, 1, 0));
        QVERIFY(designer.document().showsGuest() && designer.document().focus().npc == "Relief");
        designer.press(Qt::Key_F7);
        designer.settle();
        QVERIFY(designer.shownIn("why").startsWith("Relief at tick 25"));
        QVERIFY(!designer.shownIn("why").contains("the game said so"));
        QCOMPARE(designer.level().voxels.at({2, 4, 2}), MaterialId{0});
    }

    void aWorldsRecordingIsKeptAsATestThatPasses()
    {
        const Scratch scratch;
        std::filesystem::copy(sourceFolder() / "samples/game/project", scratch.path("project"),
                              std::filesystem::copy_options::recursive);
        Designer designer(qt(textOf(scratch.path("project"))));
        recordWorld(designer.document().project(), scratch, false);
        designer.answerNextDialog("Open", qt(textOf(scratch.path("world.wwrun"))));
        designer.chooseInMenu("Open Recording…");
        designer.answerNextDialog("Keep and Save", "played");
        designer.chooseInMenu("Keep as Test…");
        QTRY_VERIFY(isFile(scratch.path("project/scenarios/played.yaml")));
        QVERIFY(scratch.read("project/scenarios/played.yaml").find("10.5, 1, 10.5") != std::string::npos);
        designer.chooseInMenu("Run All Tests");
        QVERIFY(designer.shownIn("testSummary").contains(", 0 failed"));
    }
};

const bool hasGameRecordingSuite = addSuite<GameRecordingTest>("game_recording");

} // namespace waywright

#include "game_recording_test.moc"
