#include "core/base/named.h"
#include "core/debugger/scenarios/keeping.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/exchange/opening.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "core/project/scenario_format.h"
#include "core/simulation/standard_vocabulary.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/core/language/squads.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

Result<Scenario> scenarioFrom(const std::string& yaml)
{
    const std::string file = "s.yaml";
    return parseYaml(yaml, file).and_then([&](const Data& root) {
        return readFields(root, file, [](const Field& field) { return readScenarioIn({}, field, "s"); });
    });
}

TestReport reportOn(const Project& project, const TestOptions& options = {})
{
    NavigatorCache navigators;
    return runTests(project, options, navigators).value();
}

/// An NPC that walks east from x = 10 after one second, and loses 10 health a second. Lines count from the
/// first of `yaml`.
std::string outcomeOf(const std::string& yaml)
{
    Project project = lawnWith(
        "variables: {health: 100}\ninitial: a\nglobal: {execute: [set: {health: health - 10 * dt}]}\n"
        "states: {a: {criteria: time_in_state >= 1, next: b}, b: {enter: [move_to: [19, 1, 10]]}, c: {}}",
        [](Level& level) {
            level.zones = {{"east", {{17, 1, 0}, {30, 3, 30}}}};
        });
    const auto scenario = scenarioFrom(yaml + "\nformat: 1\nlevel: lawn\nseconds: 5");
    if (!scenario)
        return errorOf(scenario);
    project.put(*scenario);
    const ScenarioResult result = reportOn(project).results.front();
    if (!result.faults.empty())
        return result.faults.front().toString();
    if (result.passed())
        return "passed";
    const Failure& failure = result.runs.front().failures.front();
    return std::to_string(failure.tick) + " " + failure.expected + ": " + failure.actual;
}

/// Ann and Bob are guards, and the player stands behind a wall. Only Ann walks to where she sees it.
std::string outcomeForTeam(const std::string& expectation)
{
    Project project =
        squadOf("initial: go\nstates: {go: {enter: [move_to: [17.5, 1, 17.5]], criteria: \"can_see(player, "
                "20, 360)\", next: saw}, saw: {}}",
                "initial: rest\nstates: {rest: {criteria: \"can_see(player, 30, 360)\", next: saw}, saw: {}}",
                [](Level& level) {
                    addWall(level, 3);
                    level.zones = {{"east", {{14, 1, 0}, {30, 3, 30}}}};
                });
    project.put(scenarioFrom("format: 1\nlevel: lawn\nseconds: 5\nexpect: [{" + expectation + "}]").value());
    const ScenarioResult result = reportOn(project).results.front();
    return !result.faults.empty() ? result.faults.front().message
           : result.passed()      ? "passed"
                                  : result.runs.front().failures.front().actual;
}

std::string outcomeOfExpecting(const std::string& expectation)
{
    return outcomeOf("expect: [{npc: npc, " + expectation + "}]");
}

} // namespace

class ScenarioTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExpectationCanNameATeamOrAnyNpc()
    {
        for (const char* holding :
             {"any: guards, enters: saw", "any: npcs, reaches: east", "all: guards, enters: go",
              "all: npcs, always: distance(player) > 3", "any: guards, never_enters: saw",
              "npc: player, never_seen_by: Bob", "npc: player, never_seen_by: guards, within: 1"})
            QCOMPARE(outcomeForTeam(holding), "passed");
        QCOMPARE(outcomeForTeam("all: guards, enters: saw"), "at 5 s, Bob was in rest");
        QVERIFY(outcomeForTeam("any: guards, always: distance(player) < 1")
                    .ends_with("it failed for 1 other too"));
        QVERIFY(
            outcomeForTeam("npc: player, never_seen_by: guards").find("Ann saw player at 20.5, 1, 10.5") !=
            std::string::npos);
        QVERIFY(outcomeForTeam("all: gaurds, enters: saw").ends_with("did you mean 'guards'?"));
        QVERIFY(outcomeForTeam("npc: guards, enters: saw").starts_with("'guards' is a team"));
        QVERIFY(outcomeForTeam("all: guards, enters: sow").starts_with("there is no state 'sow'"));
        QVERIFY(outcomeForTeam("npc: Ann, never_seen_by: player").starts_with("'player' never looks"));
    }

    void expectationsPassOrStateExpectedAndActual()
    {
        for (const char* holding :
             {"enters: b, within: 1", "enters: a", "never_enters: c", "never_enters: b, within: 0.9",
              "never_enters: b, after: 2", "reaches: east, within: 4", "always: health > 45",
              "always: state == 'b', after: 1"})
            QCOMPARE(outcomeOfExpecting(holding), "passed");
        QCOMPARE(outcomeOfExpecting("enters: b, within: 0.5"),
                 "15 npc enters b within 0.5 s: at 0.5 s, npc was in a; it got there only at 1 s");
        QCOMPARE(outcomeOfExpecting("enters: b, after: 2"),
                 "150 npc enters b after 2 s: at 5 s, npc was still in b");
        QCOMPARE(outcomeOfExpecting("never_enters: b"),
                 "30 npc never enters b: at 1 s, npc took a → b: time_in_state >= 1");
        QCOMPARE(outcomeOfExpecting("reaches: east, within: 0.5"),
                 "15 npc reaches east within 0.5 s: at 0.5 s, npc was at 10.5, 1, 10.5, 6.5 outside it; it "
                 "got there only at 3.13 s");
        QCOMPARE(outcomeOfExpecting("always: health > 79.9"),
                 "61 npc always has health > 79.9: at 2.03 s, health was 79.67");
    }

    void mistakesNameTheirPlace()
    {
        QCOMPARE(outcomeOfExpecting("enter: b"), "s.yaml:1:21: unknown key 'enter'; did you mean 'enters'?");
        QCOMPARE(outcomeOfExpecting("enters: b, reaches: east"),
                 "s.yaml:1:10: this needs exactly one of: enters, never_enters, reaches, always, "
                 "never_seen_by, eventually, leaves, never_stuck, never_flickers, never_trapped");
        QVERIFY(outcomeOfExpecting("enters: bb").starts_with("s.yaml:1:29: there is no state 'bb'"));
        QVERIFY(
            outcomeOfExpecting("always: state != 'bb'").starts_with("s.yaml:1:38: there is no state 'bb'"));
        QVERIFY(outcomeOf("inputs: [{tick: 1, tell: npc, event: alrm}]")
                    .starts_with("s.yaml:1:10: there is no awaited event 'alrm'"));
        QCOMPARE(outcomeOfExpecting("always: health"),
                 "s.yaml:1:29: a condition needs true or false, but 'health' is a number");
        QCOMPARE(outcomeOfExpecting("enters: b, within: 6"),
                 "s.yaml:1:10: 'npc enters b within 6 s' cannot be judged, as the run ends at 5 s; make the "
                 "run longer");
        QCOMPARE(outcomeOf("inputs: [{tick: 1, attack: playr}]"),
                 "s.yaml:1:10: there is no NPC 'playr'; did you mean 'player'?");
        QCOMPARE(outcomeOf("inputs: [{tick: 1, set: npc, variable: health, value: low}]"),
                 "s.yaml:1:10: 'health' needs a number, not 'low'");
        QCOMPARE(outcomeOf("inputs: [{tick: 5, stand: player}, {tick: 4, stand: player}]"),
                 "s.yaml:1:43: tick 4 comes after tick 5; list the inputs in order");
    }

    void aKeptRunPassesAfterBeingWrittenAndRead()
    {
        QVERIFY(holdsForRandom(15, [](Random& random) {
            Project project = randomProject(random);
            Run run = runOf(project, random.next(), randomInputs(project, 200, random));
            run.seek(random.between(1, 250));
            Scenario kept = scenarioOf(run);
            kept.name = "kept";
            kept.expectations = suggestExpectations(kept, run.replayFrom(0), {0, 1, 2});
            RC_ASSERT(!kept.expectations.empty());
            const Scenario read = scenarioFrom(writeYaml(writeScenario(kept, newDocument()))).value();
            RC_ASSERT(read == kept);
            project.put(read);
            RC_ASSERT(reportOn(project).passed() == 1U);
        }));
    }

    void theCastlePassesAndABrokenGuardFails()
    {
        const Project castle = castleProject();
        QVERIFY(castle.scenarios.size() >= 5);
        QCOMPARE(reportOn(castle).failed(), 0U);
        const std::vector<std::function<void(Behavior&)>> breakages{
            [](Behavior& guard) { findNamed(guard.variables, "sight")->value = 2.0; },
            [](Behavior& guard) { guard.global.transitions[1].when.text = "health < 5"; },
            [](Behavior& guard) { std::swap(guard.global.transitions[0], guard.global.transitions[1]); },
            [](Behavior& guard) { findNamed(guard.global.states, "patrol")->transitions.pop_back(); }};
        for (const auto& breakage : breakages) {
            Project broken = castle;
            editResolved(broken, "guard", breakage);
            QVERIFY(reportOn(broken, {.seeds = 1}).failed() > 0);
        }
    }

    void hashesAndCoverageAgreeAcrossThreadCounts()
    {
        const auto summaryWith = [](int threads) {
            const TestReport report = reportOn(castleProject(), {.seeds = 4, .threads = threads});
            std::vector<std::uint64_t> hashes;
            for (const ScenarioResult& result : report.results)
                std::ranges::transform(result.runs, std::back_inserter(hashes), &ScenarioRun::hash);
            return std::pair(hashes, report.describeCoverage());
        };
        const auto alone = summaryWith(1);
        QCOMPARE(std::set(alone.first.begin(), alone.first.end()).size(),
                 4 * castleProject().scenarios.size());
        QVERIFY(summaryWith(2) == alone && summaryWith(7) == alone);
    }

    void coverageListsWhatNoScenarioReached()
    {
        Project project = lawnWith("initial: a\nstates: {a: {transitions: [{to: c, event: call}, {to: b, "
                                   "when: time_in_state > 1}]}, b: {}, c: {}}");
        const std::vector<Expectation> survives{{"npc", Expectation::Kind::Always, {"health > 0"}}};
        project.put(Scenario{.name = "idle", .level = {"lawn"}, .seconds = 2, .expectations = survives});
        const TestReport report = reportOn(project);
        QCOMPARE(report.describeCoverage(), "reached 2 of 3 states and 1 of 2 transitions");
        QVERIFY(report.unreached[0].title == "c" && report.unreached[1].title == "a → c: on call");
        project.put(Scenario{.name = "called",
                             .level = {"lawn"},
                             .inputs = {{.kind = Input::Kind::Tell, .actor = "npc", .name = "call"}},
                             .expectations = survives});
        QVERIFY(reportOn(project).unreached.empty());
    }

    void scenariosFollowRenames()
    {
        Project project = castleProject();
        renameState(project, "guard", "combat", "fight");
        renameSpawn(project, "castle", "Aldric", "Alfred", standardVocabulary());
        renameZone(project, "castle", "field", "meadow");
        renameLevel(project, "castle", "fort");
        QCOMPARE(std::ranges::count(checkProject(project), "scenario", &Problem::code), 0);
    }

    void aStrayFileAmongTheScenariosOnlyWarns()
    {
        Scratch scratch;
        const Path folder = scratch.copySample("castle");
        scratch.write("castle/scenarios/notes.yaml", "todo: more");
        const Opened opened = openPath(folder, OpenScope::WholeProject).value();
        QVERIFY(opened.unreadable.size() == 1 && firstError(opened.unreadable) == nullptr);
        QVERIFY(opened.store->changesToSave(opened.project).written.empty());
    }
};

const bool hasScenarioSuite = addSuite<ScenarioTest>("scenario");

} // namespace waywright

#include "scenario_test.moc"
