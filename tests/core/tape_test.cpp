#include "core/debugger/replay/recorded_run.h"
#include "core/debugger/why.h"
#include "core/formats/recordings/recording_format.h"
#include "core/formats/recordings/tape_format.h"
#include "core/storage/files/packed_file.h"
#include "tests/core/exported_game.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {

namespace {

/// What the game saw of each NPC after each tick, by tick and name.
using Sightings = std::map<std::pair<std::int64_t, std::string>, std::string>;

std::string describeNpc(const std::string& state, double count, double health)
{
    return state + " " + std::to_string(count) + " " + std::to_string(health);
}

/// A game that does all that it may: it begins to record late, makes and drops NPCs, skips their ticks, and
/// sets variables from within actions.
Sightings playAtRandom(const Project& project, Random& random, const Path& file)
{
    ExportedGame exported;
    exported.answerAtRandom(project, random, [&](const runtime::Call& call) {
        if (random.unit() < 0.1)
            call.npc().setVariable("health", random.between(1, 100));
        if (random.unit() < 0.05)
            call.npc().send(ExportedGame::randomEvent(random));
    });
    const runtime::Level level = exported.game.openLevel().value();
    std::map<std::string, runtime::Npc> npcs{{"npc0", *exported.game.spawn(level, "npc0")}};
    for (int tick = random.between(0, 30); tick > 0; --tick)
        npcs.at("npc0").tick();
    runtime::Recorder recorder(level);
    recorder.add(npcs.at("npc0"));
    Sightings seen;
    for (int tick = 1; tick <= 150 && recorder.nextTick(); ++tick) {
        const std::string guest = "guest" + std::to_string(random.between(0, 2));
        if (random.unit() < 0.05 && npcs.erase(guest) == 0)
            recorder.add(npcs.emplace(guest, *exported.game.spawn(guest, "two")).first->second);
        if (random.unit() < 0.02)
            std::ignore = exported.game.load(exported.folder(), runtime::Game::Missing::Allow);
        for (auto& [name, npc] : npcs) {
            if (random.unit() < 0.1)
                npc.send(ExportedGame::randomEvent(random));
            if (random.unit() < 0.9)
                npc.tick();
            if (random.unit() < 0.05)
                npc.setVariable("count", random.unit() * 5);
            recorder.place(npc.entity(), {tick * 0.1, 1, 3});
            seen[{tick, name}] =
                describeNpc(npc.state(), npc.variable("count").number(), npc.variable("health").number());
        }
    }
    RC_ASSERT(recorder.save(file).succeeded);
    return seen;
}

Run replayOf(const Recording& recording, const Project& project)
{
    NavigatorCache navigators;
    return {loadLevelFor(recording, project, recording.level.text, navigators).value(), 1};
}

constexpr const char* lookoutBehavior = R"yaml(
variables: {near: 3}
initial: calm
states:
  calm: {transitions: [{to: alarmed, when: "distance(player) < near and can_see(player)"}]}
  alarmed: {enter: [log: help]}
)yaml";

/// The player comes a voxel nearer on each tick, from 10 away. The NPC is not ticked on tick 2.
void recordLookout(const Project& project, const Path& file)
{
    ExportedGame exported;
    double gap = 10;
    exported.game.onSense("distance", [&](const runtime::Call&) { return gap; });
    exported.game.onSense("can_see", [](const runtime::Call&) { return true; });
    exported.load(project);
    runtime::Level level = exported.game.openLevel().value();
    runtime::Recorder recorder(level);
    runtime::Npc npc = exported.game.spawn(level, "npc").value();
    recorder.add(npc);
    recorder.place(npc.entity(), {10.5, 1, 10.5});
    for (int tick = 1; tick <= 9 && recorder.nextTick(); ++tick) {
        recorder.place(exported.game.entity("player"), {10.5 + --gap, 1, 10.5}, 180);
        level.setDoorOpen("hatch", tick >= 4);
        if (tick != 2)
            npc.tick();
    }
    QVERIFY(recorder.save(file));
}

Project lookoutProject()
{
    return lawnWith(lookoutBehavior, [](Level& level) {
        level.props = {{.name = "hatch", .at = {3, 2, 3}, .door = Door()}};
    });
}

} // namespace

class TapeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aReplayHasWhatTheGameSawOnEveryTick()
    {
        std::size_t transitions = 0;
        QVERIFY(holdsForRandom(25, [&](Random& random) {
            const Scratch scratch;
            const Project project = randomProject(random);
            const Sightings seen = playAtRandom(project, random, scratch.path("a.wwrun"));
            const Recording recording = loadRecording(scratch.path("a.wwrun")).value();
            Run run = replayOf(recording, project);
            run.seek(recording.ticks);
            RC_ASSERT(!differenceFrom(recording, run));
            for (auto each = seen.rbegin(); each != seen.rend(); ++each) {
                run.seek(each->first.first);
                const EntityId id = run.loaded().idOf(each->first.second);
                const Machine& machine = *run.state().actors[id].machine;
                const auto numberOf = [&](int index) {
                    return machine.variable(machine.program().variables[index]).number();
                };
                RC_ASSERT(describeNpc(stateOf(run, id), numberOf(1), numberOf(0)) == each->second);
                RC_ASSERT(run.state().actors[id].walker.position().x ==
                          static_cast<double>(run.tick()) * 0.1);
                RC_ASSERT(run.state().isPresent(id));
            }
            transitions += recording.transitions.size();
        }));
        QVERIFY(transitions > 300);
    }

    void theEditorSaysWhyAndWhoseAnswerItIs()
    {
        const Scratch scratch;
        recordLookout(lookoutProject(), scratch.path("a.wwrun"));
        Run run = replayOf(loadRecording(scratch.path("a.wwrun")).value(), lookoutProject());
        const EntityId npc = run.loaded().idOf("npc");
        World world = run.now();
        std::vector<std::string> causes{""};
        while (world.tick() < 8)
            causes.push_back(stepAndExplain(world, npc).verdicts[0].cause);
        QCOMPARE(causes[2], "not tested: the game did not tick npc");
        QCOMPARE(causes[7], "distance(player) was 3: the game said so; near was 3");
        QVERIFY(causes[8].ends_with("can_see(player) was true: the game said so"));
        run.seek(3);
        QVERIFY(!run.state().scenery->isOpen[0] && run.loaded().roles[run.loaded().player].firstTick == 1);
        run.seek(9);
        QVERIFY(run.state().scenery->isOpen[0]);
        QCOMPARE(describe(happeningsOf(run, Happening::Kind::Logged).back(), run.loaded()), "help");
    }

    void anEditedBehaviorDiffersFromTheRecordingAndTheEditorFillsIn()
    {
        const Scratch scratch;
        recordLookout(lookoutProject(), scratch.path("a.wwrun"));
        const Recording recording = loadRecording(scratch.path("a.wwrun")).value();
        Project edited = lookoutProject();
        Behavior keener = *edited.findBehavior("test");
        keener.variables[0].value = 6.0;
        edited.put(keener);
        Run run = replayOf(recording, edited);
        run.seek(4);
        World world = run.now();
        QVERIFY(stepAndExplain(world, run.loaded().idOf("npc"))
                    .verdicts[0]
                    .cause.ends_with("the game was not asked, so this is the editor's answer: player was 5 "
                                     "away, in plain view"));
        run.seek(9);
        QCOMPARE(differenceFrom(recording, run)->text,
                 "npc goes from calm to alarmed, and in the recording it did not");
        QCOMPARE(differenceFrom(recording, run)->tick, 5);
    }

    void aDifferenceBeforeAReloadSaysSo()
    {
        const auto waiting = [](const std::string& seconds) {
            return lawnWith("initial: a\nstates: {a: {transitions: [{to: b, for: " + seconds + "}]}, b: {}}");
        };
        ExportedGame exported;
        exported.load(waiting("2"));
        runtime::Recorder recorder(*exported.game.openLevel());
        runtime::Npc npc = exported.game.spawn("npc", "test").value();
        runtime::Npc namesake = exported.game.spawn("npc", "test").value();
        QVERIFY(recorder.add(npc) && recorder.add(npc) && !recorder.add(namesake));
        for (int tick = 1; tick <= 80 && recorder.nextTick(); ++tick) {
            if (tick == 70)
                exported.load(waiting("1"));
            npc.tick();
        }
        QVERIFY(recorder.save(exported.scratch.path("a.wwrun")));
        const Recording recording = loadRecording(exported.scratch.path("a.wwrun")).value();
        Run run = replayOf(recording, waiting("1"));
        run.seek(80);
        QVERIFY(
            differenceFrom(recording, run)->text.ends_with("; the game ran an older export until tick 70"));
    }

    void aDamagedFileIsRefusedOrPlays()
    {
        Scratch scratch;
        const Project project = lookoutProject();
        recordLookout(project, scratch.path("a.wwrun"));
        const std::string whole = scratch.read("a.wwrun");
        QVERIFY(errorOf(loadRecording(scratch.write("b.wwrun", whole.substr(0, whole.size() - 9))))
                    .find("b.wwrun: this recording is damaged") != std::string::npos);
        QVERIFY(errorOf(loadRecording(scratch.write("c.wwrun", "text")))
                    .ends_with("this is not a Waywright recording"));

        constexpr PackedFormat packed{"WWRN", "recording", largestTape};
        const std::string content = contentOfTape(*loadRecording(scratch.path("a.wwrun")).value().tape);
        NavigatorCache navigators;
        std::size_t played = 0;
        for (std::size_t at = 0; at < content.size(); ++at) {
            QVERIFY(!decodeTape(packed.pack(content.substr(0, at)), "a"));
            std::string changed = content;
            changed[at] = static_cast<char>(changed[at] ^ (at % 2 == 0 ? 0x7f : 1));
            const auto recording = decodeTape(packed.pack(changed), "a");
            if (const auto loaded = recording.and_then(
                    [&](const Recording& read) { return loadLevelFor(read, project, "lawn", navigators); }))
                played += World(*loaded, 1).runTo(9) ? 1 : 0;
        }
        QVERIFY(played > content.size() / 4 && played < content.size());
    }

    void theFirstReleasedRecordingStillReplays()
    {
        const Path frozen = sourceFolder() / "tests/frozen/game";
        const Recording recording = loadRecording(frozen / "yard.wwrun").value();
        Run run = replayOf(recording, readYamlFile(frozen / "game.yaml")
                                          .and_then([](const YamlFile& file) { return loadGame(file); })
                                          .value());
        run.seek(recording.ticks);
        QVERIFY(recording.ticks == 1800 && recording.transitions.size() > 5 &&
                !differenceFrom(recording, run));
        QVERIFY(runtime::Game().load(frozen, runtime::Game::Missing::Allow));
    }
};

const bool hasTapeSuite = addSuite<TapeTest>("tape");

} // namespace waywright

#include "tape_test.moc"
