#include "core/base/named.h"
#include "core/debugger/approaches.h"
#include "tests/core/game/played_world.h"
#include "tests/core/language/squads.h"
#include "tests/support/suite.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

const std::string idler = "initial: a\nstates: {a: {}}";
const std::string alarmListener = "initial: a\nstates: {a: {transitions: [{to: b, event: alarm}]}, b: {}}";

std::string squadVariable(const Run& run, EntityId id, const std::string& name)
{
    const Machine& machine = *run.state().actors[id].machine;
    return formatLiteral(
        run.loaded().literalOf(machine.variable(*findNamed(machine.program().variables, name))));
}

/// Ann's value of an expression on tick 2, when she has had a tick to look.
std::string sensedByAnn(const std::string& blank, const std::string& expression,
                        const std::function<void(Level&)>& change = {}, const std::string& more = {})
{
    Run run = runOf(squadOf(more + "\nvariables: {out: " + blank +
                                "}\ninitial: a\nstates: {a: {execute: [set: {out: \"" + expression + "\"}]}}",
                            idler, change));
    run.seek(2);
    return squadVariable(run, 0, "out");
}

Decision wholeDecisionAt(const Project& project, EntityId npc, std::int64_t tick)
{
    Happenings atStart;
    World world(loadedLevelOf(project), 1, {}, &atStart);
    Approaches approaches(world, npc, atStart);
    while (world.tick() < tick - 1)
        approaches.follow(world);
    World aside = world;
    approaches.follow(world);
    return approaches.withBackstory(stepAndExplain(aside, npc), world.loaded());
}

/// What Why adds to "no such event was waiting" for Bob, if Ann raises the alarm on tick 3.
std::string storyOfAlarm(const std::string& arguments, const std::function<void(Level&)>& change = {},
                         const std::string& bob = alarmListener, std::int64_t tick = 60)
{
    const Project project = squadOf(
        "initial: a\nstates: {a: {transitions: [{to: b, for: 0.1}]}, b: {enter: [raise: {event: alarm, " +
            arguments + "}]}}",
        bob, change);
    const std::string sentence = wholeDecisionAt(project, 2, tick).verdicts[0].sentence;
    return sentence.substr(sentence.find("waiting: ") + 9);
}

} // namespace

class SquadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGuardAimsWhileItWalks()
    {
        Run run = runOf(lawnWith("parallel: true\nstates: {legs: {execute: [move_to: [10.5, 1, 28.5]]}, "
                                 "head: {execute: [face: player]}}"));
        run.seek(60);
        const Walker& walker = run.state().actors[0].walker;
        QVERIFY(walker.position().z > 15 && walker.status() == Walker::Status::Walking);
        QVERIFY(glm::dot(walker.facing(), glm::normalize(glm::dvec3(20.5, 1, 10.5) - walker.position())) >
                0.99);
    }

    void ofTwoRegionsThatWalkTheFirstWinsAndAWaitStopsNeither()
    {
        Run run = runOf(lawnWith("parallel: true\nstates: {clock: {execute: [wait: 9]}, one: {execute: "
                                 "[move_to: [10.5, 1, 16.5]]}, two: {execute: [move_to: [10.5, 1, 2.5]]}}"));
        run.seek(200);
        QVERIFY(glm::distance(run.state().actors[0].walker.position(), {10.5, 1, 16.5}) < 0.1);
    }

    void stepsWalkWaitAndWalkOn()
    {
        Run run = runOf(lawnWith("initial: a\nstates: {a: {steps: [move_to: [13.5, 1, 10.5], wait: 2, "
                                 "move_to: [13.5, 1, 14.5]], next: b}, b: {}}"));
        int ticksAtFirstStop = 0;
        while (run.tick() < 900 && stateOf(run, 0) == "a") {
            run.step();
            ticksAtFirstStop +=
                glm::distance(run.state().actors[0].walker.position(), {13.5, 1, 10.5}) < 1e-6 ? 1 : 0;
        }
        QVERIFY2(ticksAtFirstStop >= 60 && ticksAtFirstStop <= 63, std::to_string(ticksAtFirstStop).c_str());
        QVERIFY(stateOf(run, 0) == "b" &&
                glm::distance(run.state().actors[0].walker.position(), {13.5, 1, 14.5}) < 1e-6);
    }

    void aStepKeepsTheArgumentsThatItBeganWith()
    {
        Run run = runOf(lawnWith("initial: a\nstates: {a: {steps: [move_to: \"position_of(self) + [0, 0, "
                                 "3]\"], next: b}, b: {}}"));
        QVERIFY(runUntil(run, 0, "b"));
        QVERIFY(glm::distance(run.state().actors[0].walker.position(), {10.5, 1, 13.5}) < 1e-6);
    }

    void aStepThatIsEditedReadsItsArgumentsAgain()
    {
        const auto waiting = [](const std::string& seconds) {
            return lawnWith("initial: a\nstates: {a: {steps: [wait: " + seconds + "], next: b}, b: {}}");
        };
        for (const std::string after : {"1 + time_in_state", "2 + time_in_state"}) {
            WorldGame played;
            runtime::World world = played.open(waiting("1 + time_in_state"));
            stepTimes(world, 20);
            QCOMPARE(played.load(waiting(after)), "");
            stepTimes(world, 15);
            QCOMPARE(world.npc(world.find("npc"))->state(), after.starts_with('1') ? "b" : "a");
        }
    }

    void aChoiceGoesOnWhenAStepDeepInsideItFails()
    {
        Run run = runOf(lawnWith(
            "variables: {tries: 0}\nselect: best\nstates: {fetch: {score: 2 - tries, initial: go, states: "
            "{go: {steps: [move_to: none]}}, enter: [set: {tries: tries + 0.5}]}, rest: {score: 0.6}}"));
        QVERIFY(runUntil(run, 0, "rest"));
        QCOMPARE(squadVariable(run, 0, "tries"), "1.5");
    }

    void aRegionDoesNotTakeAnothersArrivalForItsOwn()
    {
        Run run = runOf(lawnWith(
            "parallel: true\nstates: {legs: {enter: [move_to: [11.5, 1, 10.5]]}, "
            "errand: {initial: go, states: {go: {enter: [move_to: [11.5, 1, 20.5]], criteria: arrived, next: "
            "there}, there: {}}}, "
            "voice: {initial: quiet, states: {quiet: {criteria: arrived, next: cheer}, cheer: {}}}}"));
        run.seek(90);
        QCOMPARE(run.state().actors[0].machine->describeState(), "legs, errand/go, voice/cheer");
    }

    void dataOutlastsAnEventWithoutItAndReachesEveryRegion()
    {
        Run run = runOf(lawnWith(
            "variables: {own: 0, other: 0}\nparallel: true\nstates: {legs: {initial: a, states: {"
            "a: {enter: [raise: {event: alarm, data: {n: 7}}], transitions: [{to: b, event: alarm}]}, "
            "b: {enter: [raise: ping], transitions: [{to: c, event: ping, when: event.n == 0}]}, "
            "c: {enter: [set: {own: event.n}]}}}, head: {execute: [set: {other: event.n}]}}"));
        run.seek(5);
        QCOMPARE(squadVariable(run, 0, "own") + " " + squadVariable(run, 0, "other"), "7 7");
    }

    void anEventCarriesAPlaceToTheTeam()
    {
        Run run = runOf(
            squadOf("initial: a\nstates: {a: {criteria: can_see(player), next: b}, b: {enter: [raise: "
                    "{event: alarm, to: team, data: {where: last_known_position(player), who: player}}]}}",
                    "variables: {foe: {entity: none}}\ninitial: a\nstates: {a: {transitions: [{to: b, event: "
                    "alarm}]}, b: {enter: [set: {foe: event.who}], steps: [move_to: {target: event.where, "
                    "within: 1.5}], next: c}, c: {}}"));
        QVERIFY(runUntil(run, 2, "c"));
        QCOMPARE(squadVariable(run, 2, "foe"), "player");
        QVERIFY(glm::distance(run.state().actors[2].walker.position(), {20.5, 1, 10.5}) < 1.6);
    }

    void aTeamSharesItsVariablesWithNoOtherTeam()
    {
        const std::string counter = "variables: {team.total: 0}\ninitial: a\nstates: {a: {execute: [set: "
                                    "{team.total: team.total + 1}]}}";
        Run together = runOf(squadOf(counter, counter));
        Run apart = runOf(squadOf(counter, counter, [](Level& level) { level.spawns[2].team = "thieves"; }));
        together.seek(10);
        apart.seek(10);
        QCOMPARE(squadVariable(together, 0, "team.total") + " " + squadVariable(together, 2, "team.total"),
                 "20 20");
        QCOMPARE(squadVariable(apart, 0, "team.total") + " " + squadVariable(apart, 2, "team.total"),
                 "10 10");
    }

    void aTeamKnowsWhereOneMemberSawThePlayer()
    {
        const auto bobsPlace = [](const std::string& team) {
            Run run = runOf(squadOf("initial: a\nstates: {a: {criteria: not can_see(player)}}\nglobal: "
                                    "{transitions: [{to: a, when: can_see(player)}]}",
                                    "variables: {out: [0, 0, 0]}\ninitial: a\nstates: {a: {execute: [set: "
                                    "{out: team_last_known_position(player)}]}}",
                                    [&](Level& level) { level.spawns[2].team = team; }));
            run.seek(3);
            return squadVariable(run, 2, "out");
        };
        QCOMPARE(bobsPlace("guards"), "20.5, 1, 10.5");
        QCOMPARE(bobsPlace("thieves"), "2.5, 1, 10.5");
    }

    void countsAndTheNearestGoByTeamAndBySight()
    {
        const auto walled = [](Level& level) { addWall(level, 3); };
        QCOMPARE(sensedByAnn("0", "count('guards') + 10 * count('guards', 7) + 100 * count_enemies"), "101");
        QCOMPARE(sensedByAnn("{entity: none}", "nearest_enemy"), "player");
        QCOMPARE(sensedByAnn("{entity: none}", "nearest_seen('guards')"), "Bob");
        QCOMPARE(sensedByAnn("0", "count_seen"), "1");
        QCOMPARE(sensedByAnn("0", "count_seen", walled), "0");
        QCOMPARE(sensedByAnn("false", "nearest_seen == none and nearest_enemy == player", walled), "true");
    }

    void onAPlanetADirectionIsATrueBearing()
    {
        // From 60° north the great circle to the far side of that parallel leads over the pole.
        const std::string yaml = "variables: {over: 0, across: [0, 0, 0]}\ninitial: a\nstates: {a: {enter: "
                                 "[set: {over: 'angle(direction([60, 0, 0], [60, 180, 0]), [1, 0, 0])', "
                                 "across: 'direction([0, 179, 0], [0, -179, 0])'}]}}";
        Project project = sampleProject("planet");
        Level level = *project.levels.begin()->second;
        level.spawns = {{.name = "npc", .behavior = "test", .at = level.spawns.front().at}};
        project.put(level);
        project.put(behaviorFrom(yaml).value());
        project.scenarios.clear();
        WorldGame played;
        const runtime::World world = played.open(project);
        runtime::Npc bare = played.game.spawn(played.game.openLevel().value(), "npc").value();
        bare.start();
        for (const runtime::Npc& npc : {bare, world.npc(world.find("npc")).value()})
            QVERIFY(npc.variable("over").number() < 1e-6 &&
                    gapBetween(npc.variable("across").position(), {0, 1, 0}) < 1e-9);
    }

    void perceptionGivesTheDefaultsAndACallOverridesThem()
    {
        QCOMPARE(sensedByAnn("true", "can_see(player)", {}, "perception: {range: 9}"), "false");
        QCOMPARE(sensedByAnn("false", "can_see(player, range = 11)", {}, "perception: {range: 9}"), "true");
        const auto turnedAway = [](Level& level) { level.spawns[0].facing = 180; };
        QCOMPARE(sensedByAnn("true", "can_see(player, 30)", turnedAway, "perception: {field_of_view: 110}"),
                 "false");
    }

    void whyFollowsAnEventToItsSender()
    {
        QCOMPARE(storyOfAlarm("to: team", [](Level& level) { level.spawns[2].team = ""; }),
                 "Ann raised alarm at tick 3 to the team guards; Bob is in none");
        QCOMPARE(storyOfAlarm("to: nearby, radius: 5"),
                 "Ann raised alarm at tick 3 to those within 5; Bob was 8 away");
        QCOMPARE(storyOfAlarm("to: self"), "Ann raised alarm at tick 3 to itself alone");
        QCOMPARE(storyOfAlarm("to: team", {}, alarmListener, 2),
                 "nobody had raised alarm; Ann raises it in b");
        QCOMPARE(
            storyOfAlarm("to: team", {}, "initial: a\nstates: {a: {transitions: [{to: a, event: alarm}]}}"),
            "Ann raised alarm at tick 3 to the team guards; Bob took it at tick 4, for a → a");
        QCOMPARE(
            storyOfAlarm("to: team", {},
                         "initial: b\nstates: {a: {transitions: [{to: b, event: alarm}]}, b: {transitions: "
                         "[{to: a, for: 1.5}]}}"),
            "Ann raised alarm at tick 3 to the team guards; it expired unheard at tick 34, with Bob in b");
    }

    void whyNamesWhatDroppedATransition()
    {
        const Project project =
            lawnWith("initial: p\nstates: {p: {parallel: true, states: {one: {initial: a, states: {a: "
                     "{transitions: [to: b]}, b: {}}}, two: {transitions: [to: /out]}}}, out: {}}");
        const Decision decision = wholeDecisionAt(project, 0, 1);
        QCOMPARE(decision.state, "p/one/a, p/two");
        QCOMPARE(decision.verdicts[1].cause, "true, but it was dropped: the transition from p/one/a to b, in "
                                             "an earlier region, leaves a state that it would leave too");
    }

    void whyTellsOfAFailedStep()
    {
        const Project project =
            lawnWith("initial: a\nstates: {a: {steps: [wait: 0.1, move_to: [99, 1, 99], wait: 1]}}");
        QCOMPARE(wholeDecisionAt(project, 0, 2).notes.at(0).sentence, "step 1 of 3, wait, was running");
        QCOMPARE(wholeDecisionAt(project, 0, 30).notes.at(0).sentence,
                 "step 2 of 3, move_to, failed at tick 4: it had no path to 99, 1, 99");
    }

    void whyGivesAllTheScoresOfAChoice()
    {
        const Project project =
            lawnWith("variables: {hunger: 0}\nglobal: {execute: [set: {hunger: hunger + 1}]}\nselect: "
                     "best\nstates: {eat: {score: hunger / 100}, chat: {score: 0.3}}");
        const Decision close = wholeDecisionAt(project, 0, 33);
        QCOMPARE(close.notes.at(0).sentence, "it stayed in chat; the scores were eat 0.33, chat 0.3");
        QCOMPARE(close.verdicts[0].sentence, "eat scored 0.33 by hunger / 100; hunger was 33; it needs more "
                                             "than 0.35: the 0.3 of chat, and a margin of 0.05");
        QCOMPARE(wholeDecisionAt(project, 0, 36).verdicts[1].sentence, "chat scored 0.3; eat was chosen");
    }

    void whyKnowsOfAnOptionThatWasTheChoiceFromTheStart()
    {
        World world(loadedLevelOf(lawnWith("select: best\nstates: {eat: {score: 1}, chat: {score: 0.3}}")),
                    1);
        Approaches approaches(world, 0);
        while (world.tick() < 20)
            approaches.follow(world);
        QCOMPARE(approaches.of(0).describeNear(20), "It was still the choice at tick 20");
    }

    void aGamesActionCanBeAStep()
    {
        Project project = lawnWith("initial: a\nstates: {a: {steps: [pick_lock, log: in], next: b, "
                                   "transitions: [{to: c, when: step_failed}]}, b: {}, c: {}}");
        project.settings.actions.push_back({"pick_lock"});
        for (const auto end : {runtime::Call::Status::Succeeded, runtime::Call::Status::Failed}) {
            WorldGame played;
            played.game.onAction("pick_lock", [end](const runtime::Call& call) {
                call.report(++call.memory()[0] < 5 ? runtime::Call::Status::Running : end);
            });
            runtime::World world = played.open(project);
            stepTimes(world, 5);
            QCOMPARE(world.npc(world.find("npc"))->state(), "a");
            stepTimes(world, 2);
            QCOMPARE(world.npc(world.find("npc"))->state(), end == runtime::Call::Status::Failed ? "c" : "b");
            QVERIFY(played.faults.empty());
        }
    }

    void aCallKeepsItsArgumentsWhenTheGameSetsAVariable()
    {
        WorldGame played;
        double heard = 0;
        played.game.onAction("wait", [&](const runtime::Call& call) {
            call.npc().setVariable("pause", 9);
            heard = call["seconds"].number();
        });
        played.load(lawnWith("variables: {pause: 2}\ninitial: a\nstates: {a: {execute: [wait: pause]}}"));
        runtime::Npc npc = played.game.spawn("npc", "test").value();
        npc.tick();
        QVERIFY(heard == 2 && npc.variable("pause").number() == 9);
        npc.tick();
        QCOMPARE(heard, 9.0);
    }

    void aReloadKeepsRegionsStepsAndTheTeamsValues()
    {
        const auto withRegions = [](const std::string& more) {
            const std::string yaml = "variables: {team.laps: 0}\nparallel: true\nstates: {" + more +
                                     "legs: {steps: [set: {team.laps: team.laps + 1}, wait: 1, set: "
                                     "{team.laps: team.laps + 10}]}}";
            return squadOf(yaml, "variables: {team.laps: 0}\n" + idler);
        };
        WorldGame played;
        runtime::World world = played.open(withRegions(""));
        stepTimes(world, 20);
        QCOMPARE(played.load(withRegions("voice: {}, ")), "");
        stepTimes(world, 12);
        QCOMPARE(world.npc(world.find("Ann"))->leaves(), (std::vector<std::string>{"voice", "legs"}));
        QCOMPARE(world.npc(world.find("Bob"))->variable("team.laps").number(), 11.0);
    }
};

const bool hasSquadSuite = addSuite<SquadTest>("squad");

} // namespace waywright

#include "squad_test.moc"
