#include "core/base/named.h"
#include "core/base/text.h"
#include "core/debugger/checks/route_checks.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/debugger/trial.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "core/simulation/standard_vocabulary.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/format.h>

namespace waywright {
namespace {

using LevelChange = std::function<void(Level&)>;

void furnishLawn(Level& level)
{
    level.zones = {{"field", {{0, 1, 0}, {5, 3, 5}}}};
    level.props = {{.name = "crate", .at = {3.5, 1.5, 20.5}},
                   {.name = "gate", .at = {6.5, 1.5, 20.5}, .door = Door()}};
    level.spawns[1].team = "intruders";
}

std::string codesIn(const Project& project)
{
    Problems problems = checkProject(project);
    addRouteProblems(project, problems);
    std::vector<std::string> codes;
    for (const Problem& problem : problems) {
        if (problem.code != "no-exit" && problem.code != "unused-variable")
            codes.push_back(problem.code);
    }
    return joined(codes, " ");
}

std::string codesOnLawn(const std::string& states, const LevelChange& change = furnishLawn)
{
    return codesIn(lawnWith("initial: a\n" + states, change));
}

std::string verdictOn(Project project, std::vector<Expectation> expectations, Inputs inputs = {})
{
    project.put(Scenario{.name = "s",
                         .level = {"lawn"},
                         .seconds = 1,
                         .inputs = std::move(inputs),
                         .expectations = std::move(expectations)});
    NavigatorCache navigators;
    const ScenarioResult result = runTests(project, {}, navigators).value().results.front();
    if (result.faults.empty())
        return result.passed() ? "passed" : "failed";
    const std::string& fault = result.faults.front().message;
    const std::string codes = codesIn(project);
    return codes.ends_with("scenario") || (fault.starts_with("npc: its behavior") && !codes.empty())
               ? fault
               : "check is silent";
}

Expectation npcAlways(std::string condition)
{
    return {"npc", Expectation::Kind::Always, {std::move(condition)}};
}

/// A pen of walls round 30, 30, with a door in its west side.
void addPen(Level& level, Door door)
{
    VoxelEdit edit(level.voxels);
    edit.fill({{27, 1, 27}, {34, 5, 34}}, 1);
    edit.fill({{28, 1, 28}, {33, 5, 33}}, air);
    edit.fill({{27, 1, 30}, {28, 5, 31}}, air);
    level.voxels = std::move(edit).finish();
    level.props = {{.name = "gate", .at = {27.5, 2.5, 30.5}, .size = {1, 3, 1}, .door = std::move(door)}};
    level.routes = {{.name = "round", .waypoints = {{{12.5, 1, 12.5}}, {{30.5, 1, 30.5}}}}};
    level.spawns[0].team = "guards";
}

} // namespace

class SilentMistakesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNameThatResolvesToNothingFailsAScenario()
    {
        const Project project = lawnWith("variables: {home: feild, foe: {entity: none}}\ninitial: a\n"
                                         "states: {a: {transitions: [{to: a, event: hit}]}}",
                                         furnishLawn);
        const auto verdict = [&](const char* condition) {
            return verdictOn(project, {npcAlways(condition)});
        };
        QCOMPARE(verdict("not in_zone('field') and not is_open('gate') and nearest('intruders') == player"),
                 "passed");
        QCOMPARE(verdict("not in_zone('feild')"), "there is no zone 'feild'; did you mean 'field'?");
        QCOMPARE(verdict("not in_zone(home)"), "there is no zone 'feild'; did you mean 'field'?");
        QCOMPARE(verdict("nearest('intruder') == none"),
                 "there is no team 'intruder'; did you mean 'intruders'?");
        QVERIFY(verdict("not in_zone('')").starts_with("there is no zone ''"));
        QVERIFY(verdict("not is_open('crate')").starts_with("there is no door 'crate'"));
        QVERIFY(verdict("event_name != 'hti'").starts_with("there is no awaited event 'hti'"));
        QCOMPARE(
            verdictOn(project, {npcAlways("true or is_open('wall')")},
                      {{.kind = Input::Kind::Wall, .actor = "wall", .to = {1, 1, 30}, .from = {1, 1, 30}}}),
            "passed");
        QVERIFY(
            verdictOn(project, {npcAlways("true")},
                      {{.kind = Input::Kind::Set, .actor = "npc", .name = "foe", .value = EntityName{"Bob"}}})
                .starts_with("there is no NPC 'Bob'"));
        QVERIFY(verdictOn(project, {}).starts_with("this scenario expects nothing"));

        const Project lonely =
            lawnWith("initial: a\nstates: {a: {}}", [](Level& level) { level.spawns.pop_back(); });
        QVERIFY(
            verdictOn(lonely, {npcAlways("not can_see(player)")}).starts_with("this level has no player"));
        QCOMPARE(verdictOn(lonely, {npcAlways("player == none")}), "passed");
    }

    void aMisspeltNameInTheBehaviorUnderTestFailsAScenario()
    {
        const auto verdict = [](const std::string& condition, const LevelChange& change = furnishLawn) {
            return verdictOn(lawnWith("initial: a\nstates: {a: {transitions: [{to: b, when: \"" + condition +
                                          "\"}]}, b: {}}",
                                      change),
                             {npcAlways("state == 'a'")});
        };
        QCOMPARE(verdict("in_zone('feild')"),
                 "npc: its behavior names the zone 'feild', which no level has; did you mean 'field'?");
        QVERIFY(verdict("can_see(player)", [](Level& level) {
                    level.spawns[1].name = "Player";
                }).ends_with("did you mean 'Player'?"));
        QCOMPARE(verdict("nearest('summoned') != none"), "passed");
    }

    void aNameThatResolvesToNothingIsAProblemInABehavior()
    {
        const auto asking = [](const std::string& condition, const std::string& more = {}) {
            return codesOnLawn(more + "states: {a: {transitions: [{to: b, when: \"" + condition +
                               "\"}]}, b: {}}");
        };
        QCOMPARE(asking("in_zone('field') or is_open('gate') or nearest('intruders') == none"), "");
        QCOMPARE(asking("in_zone('feild')"), "unknown-place");
        QCOMPARE(asking("is_open('crate')"), "unknown-place");
        QCOMPARE(asking("event_name == 'nosie'"), "unawaited-event");
        QCOMPARE(asking("nearest('garrison') == none"), "unknown-team");
        QCOMPARE(asking("can_see(boss)", "variables: {boss: {entity: Aldric}}\n"), "unknown-spawn");
        QCOMPARE(asking("in_zone(home)",
                        "variables: {home: field}\nglobal: {enter: [set: {home: \"'feild'\"}]}\n"),
                 "unknown-place");
        QCOMPARE(codesOnLawn("states: {a: {execute: [follow_route: lost]}}",
                             [](Level& level) { level.spawns.erase(level.spawns.begin()); }),
                 "unknown-place");
        QCOMPARE(
            codesOnLawn("states: {a: {}}",
                        [](Level& level) {
                            level.zones = {{.name = "z", .box = {{0, 1, 0}, {2, 3, 2}}, .team = "nobody"}};
                        }),
            "unknown-team");
    }

    void aRenamedNpcIsStillTheOneMeant()
    {
        Project project = lawnWith("variables: {boss: {entity: Aldric}}\ninitial: a\n"
                                   "states: {a: {transitions: [{to: b, when: distance(boss) < 3}]}, b: {}}",
                                   [](Level& level) {
                                       level.spawns.push_back({.name = "Aldric", .at = {12.5, 1, 10.5}});
                                   });
        project.put(Scenario{
            .name = "s",
            .level = {"lawn"},
            .seconds = 1,
            .inputs =
                {{.kind = Input::Kind::Set, .actor = "npc", .name = "boss", .value = EntityName{"Aldric"}}},
            .expectations = {npcAlways("distance(Aldric) == 2"), {"npc", Expectation::Kind::Enters, {"b"}}}});
        Project twoLevels = project;
        Level other = *project.findLevel("lawn");
        other.name = "other";
        twoLevels.put(other);
        for (Project* each : {&project, &twoLevels}) {
            std::string name = "Aldric";
            for (const std::string next : {"Alfred", "Sir Alfred", "boss", "distance", "Al"}) {
                renameSpawn(*each, "lawn", std::exchange(name, next), next, standardVocabulary());
                NavigatorCache navigators;
                QCOMPARE(codesIn(*each), "");
                QCOMPARE(runTests(*each, {}, navigators)->passed(), 1U);
            }
        }
        QVERIFY(project.findBehavior("test")->variables[0].value == Literal(EntityName{"Al"}));
        QCOMPARE(project.findScenario("s")->expectations[0].what.text, "distance(Al) == 2");
        QVERIFY(*twoLevels.findLevel("other") == other);
    }

    void aRenamedStateReachesConditions()
    {
        Project project = lawnWith("initial: a\nstates: {a: {initial: x, states: {x: {}}}}");
        project.put(Scenario{
            .name = "s", .level = {"lawn"}, .expectations = {npcAlways("state == 'a/x' or \"a\" != state")}});
        renameState(project, "test", "a", "idle");
        QCOMPARE(project.findScenario("s")->expectations[0].what.text,
                 "state == 'idle/x' or \"idle\" != state");
    }

    void aSpawnThatIsNearlyThePlayerIsAProblem()
    {
        for (const char* name : {"Player", "PLAYER", "player ", "playr"})
            QCOMPARE(codesOnLawn("states: {a: {}}", [&](Level& level) { level.spawns[1].name = name; }),
                     "no-player");
        QCOMPARE(codesOnLawn("states: {a: {}}", [](Level& level) { level.spawns[0].name = "Player"; }), "");
    }

    void goingToAnEventThatNeverCameIsAProblem()
    {
        const auto entered = [](const std::string& trigger, const std::string& action) {
            return codesOnLawn("states: {a: {transitions: [{to: b, " + trigger +
                               "}]}, b: {transitions: [{to: c, for: 1}]}, "
                               "c: {execute: [" +
                               action + "]}}");
        };
        QCOMPARE(entered("when: can_see(player)", "investigate"), "no-event");
        QCOMPARE(entered("when: can_see(player)", "move_to: event_position"), "no-event");
        QCOMPARE(entered("when: can_see(player)", "investigate: player"), "");
        QCOMPARE(entered("event: noise", "investigate"), "");
    }

    void twoWalkingOrdersAreAProblem()
    {
        QCOMPARE(codesOnLawn("states: {a: {execute: [wander, log: hi, move_to: player]}}"), "rival-orders");
        QCOMPARE(codesOnLawn("states: {a: {enter: [move_to: player], execute: [wait]}}"), "rival-orders");
        QCOMPARE(codesOnLawn("states: {a: {execute: [wander], initial: x, states: {x: {execute: [wait]}}}}"),
                 "rival-orders");
        for (const char* state : {"{enter: [move_to: self], execute: [move_to: player]}",
                                  "{execute: [wander], initial: x, states: {x: {enter: [move_to: player]}}}",
                                  "{enter: [move_to: player], initial: x, states: {x: {execute: [wander]}}}"})
            QCOMPARE(codesOnLawn("states: {a: " + std::string(state) + "}"), "rival-orders");
        QCOMPARE(codesOnLawn("states: {a: {enter: [move_to: player], execute: [move_to: player]}}"), "");
        QCOMPARE(codesOnLawn("states: {a: {enter: [stop], execute: [move_to: player, face: player]}}"), "");
    }

    void eventsThatCannotDoTheirJobAreProblems()
    {
        const std::string shouts = "states: {a: {enter: [raise: {event: alarm, to: team}]}}";
        QCOMPARE(codesOnLawn(shouts), "no-team");
        QCOMPARE(codesOnLawn(shouts, [](Level& level) { level.spawns[0].team = "guards"; }), "");
        const auto waiting = [](const std::string& lifetime, const std::string& hold) {
            return codesOnLawn("states: {a: {enter: [raise: {event: go, lifetime: " + lifetime +
                               "}], transitions: [{to: b, event: go, for: " + hold + "}]}, b: {}}");
        };
        QCOMPARE(waiting("1", "2"), "event-too-brief");
        QCOMPARE(waiting("3", "2"), "");
        QCOMPARE(codesOnLawn("states: {a: {transitions: [{to: b, event: hit, for: 1.5}]}, b: {}}"),
                 "event-too-brief");
    }

    void aWaypointOutOfReachIsAProblem()
    {
        const auto walking = [](const std::string& action, const Door& door) {
            return codesOnLawn("states: {a: {execute: [" + action + "]}}", [&](Level& level) {
                addPen(level, door);
                level.spawns[0].route = action == "follow_route" ? "round" : "";
            });
        };
        QCOMPARE(walking("follow_route", {}), "unreachable-waypoint");
        QCOMPARE(walking("follow_route: round", {}), "unreachable-waypoint");
        QCOMPARE(walking("follow_route", {.admits = {"guards"}}), "");
        QCOMPARE(walking("follow_route", {.opensOn = "hit"}), "");
    }

    void aRingIsReportedExactlyWhenARunGoesRoundOnEveryTick()
    {
        int rings = 0;
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            // Each state leads only to the next, so the ring is the one cycle.
            const int count = random.between(3, 5);
            std::string yaml = "variables: {x: 0}\ninitial: s0\nstates:\n";
            for (int state = 0; state < count; ++state) {
                const char* comparison = random.between(0, 1) == 0 ? "<" : ">";
                yaml += fmt::format("  s{}: {{transitions: [{{to: s{}, when: x {} {}}}]}}\n", state,
                                    (state + 1) % count, comparison, random.between(-2, 2));
            }
            Project project;
            project.put(behaviorFrom(yaml).value());
            Problems none;
            const auto program = compileInProject(*project.findBehavior("test"), project, none);
            bool goesRound = false;
            for (int half = -5; half <= 5; ++half) {
                Trial trial(program, project);
                RC_ASSERT(trial.set("x", formatNumber(half / 2.0)).has_value());
                int taken = 0;
                while (taken < 2 * count && !trial.step().empty())
                    ++taken;
                goesRound = goesRound || taken == 2 * count;
            }
            rings += goesRound ? 1 : 0;
            RC_ASSERT(codesIn(project) == (goesRound ? "ping-pong" : ""));
        }));
        QVERIFY(rings > 30 || skipsCases());
    }
};

const bool hasSilentMistakesSuite = addSuite<SilentMistakesTest>("silent_mistakes");

} // namespace waywright

#include "silent_mistakes_test.moc"
