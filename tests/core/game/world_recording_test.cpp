#include "core/base/named.h"
#include "core/debugger/replay/recorded_level.h"
#include "core/debugger/replay/recorded_run.h"
#include "core/debugger/why.h"
#include "core/formats/recordings/recording_format.h"
#include "tests/core/game/played_world.h"
#include "tests/support/suite.h"

namespace waywright {

namespace {

constexpr const char* spotterBehavior = R"yaml(
initial: calm
states:
  calm: {transitions: [{to: chase, when: "can_see(player, 12)"}]}
  chase: {execute: [move_to: player]}
)yaml";

Run runOfRecording(const Recording& recording)
{
    NavigatorCache navigators;
    return {loadLevelFor(recording, *recording.exported, recording.level.text, navigators).value(),
            recording.seed};
}

/// Functions whose answers and effects no replay could guess.
void registerWhims(runtime::Game& game, Random& dice)
{
    game.onSense("can_hear", [&dice](const runtime::Call& call) {
        return dice.unit() < 0.05 || call.standard().boolean();
    });
    game.onSense("chance", [&dice](const runtime::Call&) { return dice.unit() < 0.1; });
    game.onRayCast([&dice](auto...) {
        return dice.unit() < 0.3 ? std::optional(runtime::Game::RayHit{dice.unit(), "smoke"}) : std::nullopt;
    });
    for (const char* name : {"move_to", "wander", "attack", "follow_route"}) {
        game.onAction(name, [&dice](const runtime::Call& call) {
            runtime::World world = call.world().value();
            if (++call.memory()[0] > 2)
                call.standard();
            if (dice.unit() < 0.02)
                world.setHealth(call.npc().entity(), dice.between(30, 100));
            if (dice.unit() < 0.02)
                call.npc().send({"ping"});
            if (dice.unit() < 0.01)
                call.standard("make_noise", {6});
            if (dice.unit() < 0.002)
                world.spawn({.name = "summoned" + std::to_string(world.tick()),
                             .behavior = call.npc().behavior(),
                             .at = world.pose(call.npc().entity()).at});
        });
    }
}

/// Plays, and checks that every tick of every part replays to the hash that the game had.
void checkRandomGame(const Project& project, Random& random)
{
    WorldGame played;
    if (random.between(0, 2) > 0)
        registerWhims(played.game, random);
    runtime::World world = played.open(project, random.next());
    for (int tick = random.between(-20, 40); tick > 0; --tick) {
        world.step();
        meddle(world, random);
    }
    const Path file = played.scratch.path("run.wwrun");
    RC_ASSERT(world.startRecording(file).succeeded);
    const std::string saved = world.save();
    std::vector<std::uint64_t> hashes;
    for (int tick = 0; tick < 200; ++tick) {
        if (const int roll = random.between(0, 200); roll == 0)
            RC_ASSERT(world.restore(saved).succeeded);
        else if (roll == 1)
            RC_ASSERT(played.game.load(played.folder()).succeeded);
        meddle(world, random);
        world.step();
        // One who was spawned from an action arrives after the tick, and so in a replay with the next.
        hashes.push_back(world.find("summoned" + std::to_string(world.tick())) ? 0 : world.hash());
    }
    RC_ASSERT(world.stopRecording().succeeded);
    std::filesystem::remove_all(played.folder());

    std::vector<std::uint64_t> replayed;
    for (int part = 1, count = 1; part <= count; ++part) {
        const Recording recording = loadRecording(file, part).value();
        count = recording.partCount;
        Run run = runOfRecording(recording);
        while (run.tick() < recording.ticks) {
            run.step();
            replayed.push_back(hashes.at(replayed.size()) != 0 ? run.state().hash() : 0);
        }
        RC_ASSERT(differenceFrom(recording, run).value_or(Difference()).text == "");
    }
    const auto ticksAlike = std::ranges::mismatch(replayed, hashes).in2 - hashes.begin();
    RC_ASSERT(ticksAlike == std::ssize(hashes));
}

} // namespace

class WorldRecordingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whateverAGameDoesReplaysToItsHashes()
    {
        QVERIFY(holdsForRandom(25, [](Random& random) { checkRandomGame(randomProject(random), random); }));
        for (const char* sample : sampleNames) {
            const Project project = sampleProject(sample);
            QVERIFY2(holdsForRandom(2, [&](Random& random) { checkRandomGame(project, random); }), sample);
        }
    }

    void whyHasValuesRaysAndTheGamesReasons()
    {
        WorldGame played;
        played.game.onSense("can_see", [](const runtime::Call& call) {
            if (call.world()->tick() > 1)
                return call.standard().boolean();
            call.explain("the torch was out");
            return false;
        });
        runtime::World world =
            played.open(lawnWith(spotterBehavior, [](Level& level) { addWall(level, 4); }));
        QVERIFY(world.startRecording(played.scratch.path("run.wwrun")));
        stepTimes(world, 2);
        world.setPose(world.find("player"), {10.5, 1, 20.5}, 0);
        stepTimes(world, 3);
        QVERIFY(world.stopRecording());

        Run run = runOfRecording(loadRecording(played.scratch.path("run.wwrun")).value());
        World replay = run.replayFrom(0);
        const Verdict dark = stepAndExplain(replay, 0).verdicts[0];
        QVERIFY2(dark.cause.ends_with("the torch was out"), dark.cause.c_str());
        const Verdict walled = stepAndExplain(replay, 0).verdicts[0];
        QVERIFY2(walled.cause.find("the voxel at 15, ") != std::string::npos && !walled.lines.empty(),
                 walled.cause.c_str());
        run.seek(5);
        const PathRequest request = *happeningsOf(run, Happening::Kind::PathSought).at(0).request();
        QVERIFY(request.navigator->findPath({request.from, request.to, {request.algorithm}}).found);
    }

    void onlyThoseWhoWereThereAreShown()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(spotterBehavior));
        world.despawn(world.find("npc"));
        QVERIFY(world.startRecording(played.scratch.path("run.wwrun")));
        stepTimes(world, 4);
        const runtime::Entity guest = world.spawn({.name = "guest", .behavior = "test", .at = {3.5, 1, 3.5}});
        stepTimes(world, 3);
        world.despawn(guest);
        stepTimes(world, 2);
        QVERIFY(world.stopRecording());

        Run run = runOfRecording(loadRecording(played.scratch.path("run.wwrun")).value());
        QCOMPARE(namesOf(run.loaded().level->spawns), (std::vector<std::string>{"player", "guest"}));
        for (; run.tick() < 9; run.step())
            QCOMPARE(run.state().isPresent(1), run.tick() >= 5 && run.tick() <= 7);
    }

    void aRecordingReachesTheDiskAsItGoesAndOpensWhenCutShort()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(spotterBehavior));
        QVERIFY(world.startRecording(played.scratch.path("run.wwrun")));
        world.step();
        QCOMPARE(loadRecording(played.scratch.path("run.wwrun")).value().ticks, 1);
        stepTimes(world, 299);
        const std::string bytes = played.scratch.read("run.wwrun");
        QCOMPARE(loadRecording(played.scratch.path("run.wwrun")).value().ticks, 288);
        QCOMPARE(
            loadRecording(played.scratch.write("cut.wwrun", bytes.substr(0, bytes.size() - 5))).value().ticks,
            256);
    }

    void aGameThatGivesOnlyInputsCanBeKeptAsATest()
    {
        const Project project = lawnWith(spotterBehavior, [](Level& level) { level.spawns[1].at.x = 40.5; });
        for (const bool movesBody : {false, true}) {
            WorldGame played;
            runtime::World world = played.open(project);
            QVERIFY(world.startRecording(played.scratch.path("run.wwrun")));
            stepTimes(world, 5);
            QVERIFY(movesBody ? world.setPose(world.find("player"), {15, 1, 15}, 0)
                              : world.sendTo(world.find("player"), {15, 1, 15}));
            stepTimes(world, 300);
            QVERIFY(world.stopRecording());
            const Recording recording = loadRecording(played.scratch.path("run.wwrun")).value();
            const auto inputs = inputsOfGame(recording, runOfRecording(recording).loaded());
            QCOMPARE(errorOf(inputs), movesBody ? "the game moved a body itself at tick 6" : "no error");
            Run run = runOf(project, 1, inputs.value_or(Inputs()));
            run.seek(305);
            QCOMPARE(run.state().hash() == world.hash(), !movesBody);
        }
    }
};

const bool hasWorldRecordingSuite = addSuite<WorldRecordingTest>("world_recording");

} // namespace waywright

#include "world_recording_test.moc"
