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
};

const bool hasGameRecordingSuite = addSuite<GameRecordingTest>("game_recording");

} // namespace waywright

#include "game_recording_test.moc"
