#include "core/debugger/replay/recorded_run.h"
#include "core/exchange/opening.h"
#include "core/formats/recordings/recording_format.h"
#include "core/navigation/grid/footing.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr const char* idleBehavior = "initial: a\nstates: {a: {}}";

glm::dvec3 placeIn(const Run& run, EntityId id)
{
    return run.state().actors[id].walker.position();
}

std::vector<std::string> linesOf(const Run& run)
{
    std::vector<std::string> lines;
    for (const Happening& happening : run.history().all())
        lines.push_back(std::to_string(happening.tick) + run.loaded().nameOf(happening.actor) +
                        describe(happening, run.loaded()));
    return lines;
}

} // namespace

class ReplayTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void seekingGivesTheHashOfRunningOnRandomBehaviorsAndLevels()
    {
        std::size_t transitions = 0;
        QVERIFY(holdsForRandom(40, [&](Random& random) {
            constexpr int ticks = 300;
            const Project project = randomProject(random);
            const Inputs inputs = randomInputs(project, ticks, random);
            const std::uint64_t seed = random.next();
            std::vector<std::uint64_t> hashes;
            for (World unrecorded(loadedLevelOf(project), seed, inputs); unrecorded.tick() <= ticks;
                 unrecorded.step())
                hashes.push_back(unrecorded.state().hash());
            Run run = runOf(project, seed, inputs);
            for (int seek = 0; seek < 25; ++seek) {
                const int target = random.between(0, ticks);
                run.seek(target);
                RC_ASSERT(run.tick() == target);
                RC_ASSERT(run.state().hash() == hashes[target]);
            }
            transitions += happeningsOf(run, Happening::Kind::Transition).size();
        }));
        QVERIFY(transitions > 1000);
    }

    void inputsGivenWhileGoingBackAndForthReplayFromTheStart()
    {
        QVERIFY(holdsForRandom(25, [](Random& random) {
            const Project project = randomProject(random);
            Run run = runOf(project);
            for (const Input& input : randomInputs(project, 200, random)) {
                run.seek(random.between(0, 200));
                run.give({input});
            }
            run.seek(250);
            Run fresh = runOf(project, 1, run.inputs());
            fresh.seek(250);
            RC_ASSERT(fresh.state().hash() == run.state().hash());
            RC_ASSERT(linesOf(fresh) == linesOf(run));
            const Level& level = *run.loaded().level;
            const auto isFooting = [&](const glm::dvec3& point) {
                return findFooting(level.voxels, level.materials, GridBody({}), point) == cellAt(point);
            };
            // One may stand on the very edge of a step.
            for (const Actor& actor : run.state().actors)
                RC_ASSERT(isFooting(actor.walker.footing()) ||
                          isFooting(actor.walker.footing() - glm::dvec3(1e-6, 0, 1e-6)));
        }));
    }

    void aLongRunForgetsOldMarksButStillSeeks()
    {
        const auto loaded = loadedLevelOf(castleProject());
        Run run(loaded, 1, {}, {.limit = 100});
        run.seek(9000);
        QVERIFY(run.history().all().size() <= 100 && run.history().firstTick() > 0 &&
                run.history().firstMarkTick() > 4321);
        for (const std::uint32_t place : run.history().laneOf(1))
            QCOMPARE(run.history().all()[place].actor, 1);
        for (const std::int64_t tick : {4321, 77, 8999}) {
            World straight(loaded, 1);
            straight.runTo(tick);
            run.seek(tick);
            QCOMPARE(run.state().hash(), straight.state().hash());
        }
    }

    void thePlayerWalksSneaksAndStopsAtWalls()
    {
        const Project project = lawnWith(idleBehavior, [](Level& level) { addWall(level, 3); });
        const auto after = [&](int ticks, double heading, bool sneaks) {
            Run run =
                runOf(project, 1,
                      {{.kind = Input::Kind::Walk, .actor = "player", .heading = heading, .sneaks = sneaks}});
            run.seek(ticks);
            return placeIn(run, 1);
        };
        QVERIFY(glm::distance(after(60, 0, false), {26.5, 1, 10.5}) < 1e-6);
        QVERIFY(glm::distance(after(60, 0, true), {23.5, 1, 10.5}) < 1e-6);
        QVERIFY(glm::distance(after(200, 180, false), {16.4, 1, 10.5}) < 1e-6);
        QVERIFY(after(200, 225, false).x < 15); // It slides along the wall, and round its end.
    }

    void sneakingIsQuietAndLow()
    {
        const auto isNoticed = [](const std::string& condition, bool sneaks) {
            Run run =
                runOf(lawnWith("initial: a\nstates: {a: {criteria: \"" + condition + "\", next: b}, b: {}}",
                               [](Level& level) {
                                   addWall(level, 1);
                                   level.spawns[1].at.x = 16.5;
                               }),
                      1, {{.kind = Input::Kind::Walk, .actor = "player", .heading = 90, .sneaks = sneaks}});
            run.seek(30);
            return stateOf(run, 0) == "b";
        };
        QVERIFY(isNoticed("can_hear(player, 16)", false) && !isNoticed("can_hear(player, 16)", true));
        QVERIFY(isNoticed("can_see(player)", false) && !isNoticed("can_see(player)", true));
    }

    void aThrownNoiseIsHeardWhereItLandsAndABlowNeedsReach()
    {
        Run run = runOf(lawnWith("initial: a\nstates: {a: {transitions: [{to: b, event: noise}]}, b: "
                                 "{execute: [investigate], criteria: arrived, next: c}, c: {}}"));
        run.give({{.kind = Input::Kind::Throw, .actor = "player", .to = {10.5, 1, 21.5}},
                  {.kind = Input::Kind::Attack, .actor = "player"}});
        run.seek(10);
        QVERIFY(stateOf(run, 0) == "a" && healthOf(run.loaded(), run.state(), 0) == 100);
        run.give({{.kind = Input::Kind::Throw, .actor = "player", .to = {18.5, 1, 11.5}}});
        QVERIFY(runUntil(run, 0, "c") && glm::distance(placeIn(run, 0), {18.5, 1, 11.5}) <= 1.5);
        run.give(
            {{.kind = Input::Kind::Send, .actor = "player", .to = placeIn(run, 0) + glm::dvec3(1, 0, 0)}});
        run.seek(run.tick() + 60);
        run.give({{.kind = Input::Kind::Attack, .actor = "player"}});
        run.step();
        QCOMPARE(healthOf(run.loaded(), run.state(), 0), 75.0);
    }

    void aSentNpcGoesThereAndThenBackToItsOwnErrand()
    {
        for (const std::string list : {"enter", "execute"}) {
            Run run = runOf(lawnWith("initial: a\nstates: {a: {" + list +
                                     ": [move_to: [2, 1, 10]], criteria: arrived, next: b}, b: {}}"));
            run.seek(5);
            run.give({{.actor = "npc", .to = {10.5, 1, 20.5}}});
            double nearest = 100;
            for (; stateOf(run, 0) == "a" && run.tick() < 900; run.step())
                nearest = std::min(nearest, glm::distance(placeIn(run, 0), {10.5, 1, 20.5}));
            QCOMPARE(nearest, 0.0);
            QVERIFY(placeIn(run, 0) == glm::dvec3(2.5, 1, 10.5));
        }
    }

    void eventsThatNobodyTakesAndStuckNpcsAreNoted()
    {
        Run run = runOf(lawnWith(
            "initial: a\nstates: {a: {enter: [raise: late, raise: stray], execute: [move_to: [99, 1, 0]]}, "
            "b: {transitions: [{to: a, event: late}]}}"));
        run.seek(200);
        const auto only = [&](Happening::Kind kind) {
            const auto found = happeningsOf(run, kind);
            return found.size() == 1 ? std::to_string(found[0].tick) + " " + describe(found[0], run.loaded())
                                     : "not one";
        };
        QCOMPARE(only(Happening::Kind::EventReceived), "0 got the event late from npc");
        QCOMPARE(only(Happening::Kind::EventExpired),
                 "31 the event late from npc expired unheard: no transition took it");
        QCOMPARE(only(Happening::Kind::EventIgnored),
                 "0 the event stray from npc went unheard: no transition is waiting for it");
        QCOMPARE(only(Happening::Kind::Stuck), "60 is stuck at 10.5, 1, 10.5: for 2 s it has had no path");
    }

    void aRecordedRequestFindsThePathThatWasWalked()
    {
        Run run = runOf(castleProject());
        int compared = 0;
        while (run.tick() < 600) {
            for (const Happening& happening : run.step()) {
                if (happening.request() == nullptr ||
                    !run.state().actors[happening.actor].walker.path().isOnLine())
                    continue;
                const auto ahead = run.state().actors[happening.actor].walker.path().points();
                const PathRequest& request = *happening.request();
                const auto points =
                    request.navigator->findPath({request.from, request.to, {request.algorithm}}).points;
                // The walk has more points, since it follows the steps of the ground.
                for (const glm::dvec3& point : std::span(points).subspan(1))
                    QVERIFY(ahead.empty() || std::ranges::any_of(ahead, [&](const glm::dvec3& walked) {
                                return glm::distance(walked, point) < 0.01;
                            }));
                ++compared;
            }
        }
        QVERIFY(compared > 20);
    }

    void aRecordingOpensAndReplaysToItsHash()
    {
        const Scratch scratch;
        QVERIFY(holdsForRandom(10, [&](Random& random) {
            const Project project = randomProject(random);
            Run run = runOf(project, random.next(), randomInputs(project, 150, random));
            run.seek(150);
            run.seek(40);
            RC_ASSERT(errorOf(saveRecording(recordingOf(run, std::make_shared<Project>(project)),
                                            scratch.path("run.wwrun"), {})) == "no error");
            const Recording recording = loadRecording(scratch.path("run.wwrun")).value();
            RC_ASSERT(recording.inputs == run.inputs());
            RC_ASSERT(recording.samples.size() > 2U);
            Run replay = runOf(*recording.exported, recording.seed, recording.inputs);
            replay.seek(recording.ticks);
            RC_ASSERT(replay.tick() == 150);
            RC_ASSERT(!differenceFrom(recording, replay));
        }));
    }

    void aRecordingTellsWhereAChangedProjectPartsFromIt()
    {
        const auto waiting = [](const std::string& seconds) {
            Run run = runOf(lawnWith("initial: a\nstates: {a: {criteria: time_in_state >= " + seconds +
                                     ", next: b}, b: {}}"));
            run.seek(100);
            return run;
        };
        QCOMPARE(differenceFrom(recordingOf(waiting("2")), waiting("1")).value().tick, 30);
        QCOMPARE(differenceFrom(recordingOf(waiting("2")), waiting("3")).value().text,
                 "in the recording, npc went from a to b");
    }

    void aRecordingTellsWhereSomeoneStoodOtherwise()
    {
        const auto walking = [](const std::string& pace) {
            Run run = runOf(
                lawnWith("initial: a\nstates: {a: {enter: [move_to: {target: [40.5, 1, 30.5], pace: " + pace +
                         "}]}}"));
            run.seek(100);
            return run;
        };
        const Difference difference = differenceFrom(recordingOf(walking("1")), walking("0")).value();
        QCOMPARE(difference.tick, 32);
        QVERIFY2(difference.text.starts_with("in the recording, npc was at 13.") &&
                     difference.text.ends_with("here it is at 10.5, 1, 10.5"),
                 difference.text.c_str());
    }

    void aRecordingOfFormat1WithMoreTransitionsThanAFileMayParseStillOpens()
    {
        Scratch scratch;
        std::string text = "format: 1\nlevel: lawn\nticks: 50000\nhash: 0123456789abcdef\ntransitions:\n";
        for (int tick = 1; tick <= 50000; ++tick)
            text += "  - {tick: " + std::to_string(tick) + ", npc: npc, from: a, to: b}\n";
        const Recording loaded = loadRecording(scratch.write("long.yaml", text)).value();
        QVERIFY(loaded.ticks == 50000 && loaded.listedThrough + 1 == loaded.transitions.back().tick);
    }

    void theRecordingsOfFormat1OpenWholeAndSayWhereTheyNowDiffer()
    {
        for (const char* name : {"yard/recordings/plain.yaml", "yard/recordings/played.yaml",
                                 "yard/recordings/navmesh.yaml", "kinds/recordings/chased.yaml"}) {
            const Path file = sourceFolder() / "tests/frozen" / name;
            const Opened opened = openPath(file, OpenScope::WholeProject).value();
            const Recording& recording = *opened.recording;
            const std::string text = readFile(file, 1 << 16).value();
            std::size_t listed = 0;
            for (std::size_t at = text.find("tick: "); at != std::string::npos;
                 at = text.find("tick: ", at + 1))
                ++listed;
            QCOMPARE(recording.inputs.size() + recording.transitions.size(), listed);
            Run run(loadedLevelOf(opened.project), recording.seed, recording.inputs);
            run.seek(recording.ticks);
            const auto difference = differenceFrom(recording, run);
            QCOMPARE(!difference, transitionsOf(run) == recording.transitions);
            QVERIFY(!difference || (difference->tick > 0 && !difference->npc.empty()));
        }
    }

    /// A rule that improves changes these. Pin them again then, and count `simulationRevision` up.
    void eachSampleHasItsPinnedHash()
    {
        QCOMPARE(simulationRevision, 7);
        std::string hashes;
        for (const char* sample : {"castle", "planet", "caverns", "squad", "heist"}) {
            World world(
                loadedLevelOf(
                    openPath(sourceFolder() / "samples" / sample, OpenScope::WholeProject).value().project),
                1);
            world.runTo(1800);
            hashes += formatHash(world.state().hash()) + " ";
        }
        QCOMPARE(hashes,
                 "7f2b61edcea7f770 f71c95c8906df5bc b2349e83c65f4c5b 09cc1f05a2c9b1d9 1a665819eb0cc42f ");
    }
};

const bool hasReplaySuite = addSuite<ReplayTest>("replay");

} // namespace waywright

#include "replay_test.moc"
