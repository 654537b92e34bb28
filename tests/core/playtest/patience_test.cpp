#include "core/debugger/scenarios/test_report.h"
#include "core/project/scenario_format.h"
#include "core/storage/yaml/yaml_parser.h"
#include "core/storage/yaml/yaml_writer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

Result<Scenario> readBack(const Project& project, const std::string& yaml)
{
    const std::string file = "s.yaml";
    const Data root = parseYaml(yaml, file).value();
    return readFields(root, file, [&](const Field& field) { return readScenarioIn(project, field, "s"); });
}

/// "passes", the tick of the failure, or the mistake.
std::string verdictOn(Project project, const std::string& expectation)
{
    const auto scenario = readBack(project, "format: 1\nlevel: " + project.firstLevelName() +
                                                "\nseconds: 10\nexpect: [{all: npcs, " + expectation + "}]");
    if (!scenario)
        return scenario.error().toString();
    if (readBack(project, writeYaml(writeScenario(*scenario, newDocument()))) != *scenario)
        return "it does not read back";
    project.put(*scenario);
    NavigatorCache navigators;
    const ScenarioResult result = runTests(project, {}, navigators).value().results.front();
    if (!result.faults.empty())
        return result.faults.front().message;
    return result.passed() ? "passes" : std::to_string(result.runs.front().failures.front().tick);
}

Project alternatingAfter(const std::string& inA, const std::string& inB)
{
    return lawnWith("initial: a\nstates:\n  a: {criteria: time_in_state >= " + inA +
                    ", next: b}\n  b: {criteria: time_in_state >= " + inB + ", next: a}");
}

} // namespace

/// The expectations that are about how long something takes.
class PatienceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eventuallyNeedsOneTickInItsStretch()
    {
        const Project project = alternatingAfter("2", "1");
        QCOMPARE(verdictOn(project, "eventually: state == 'b'"), "passes");
        QCOMPARE(verdictOn(project, "eventually: state == 'b', within: 1.5"), "45");
        QCOMPARE(verdictOn(project, "eventually: state == 'b', after: 3.2, within: 4.8"), "144");
        QCOMPARE(verdictOn(project, "eventually: health < 0"), "300");
    }

    void leavesCountsFromEachEntry()
    {
        const Project project = alternatingAfter("2", "1");
        QCOMPARE(verdictOn(project, "leaves: b, within: 1"), "passes");
        QCOMPARE(verdictOn(project, "leaves: b, within: 0.9"), "87");
        QCOMPARE(verdictOn(project, "leaves: b, within: 0.9, after: 4"), "177");
        QCOMPARE(verdictOn(project, "leaves: a, within: 1"), "30");
        QCOMPARE(verdictOn(lawnWith("initial: a\nstates: {a: {criteria: time_in_state >= 1, next: a}}"),
                           "leaves: a, within: 3"),
                 "90");
        QVERIFY(verdictOn(project, "leaves: b").starts_with("s.yaml:4:10: 'leaves' needs 'within'"));
        QVERIFY(verdictOn(project, "leaves: c, within: 1").starts_with("there is no state 'c'"));
        QVERIFY(verdictOn(project, "leaves: b, within: 10")
                    .ends_with("cannot fail, as the run ends at 10 s; make the run longer"));
    }

    void neverStuckFailsWhenThereIsNoPathForSoLong()
    {
        const std::string chase =
            "initial: a\nstates: {a: {execute: [move_to: {target: player, within: 2}]}}";
        const Project walled = lawnWith(chase, [](Level& level) {
            VoxelEdit edit(level.voxels);
            edit.fill(CellBox::spanning({15, 1, -50}, {15, 5, 100}), 1);
            level.voxels = std::move(edit).finish();
        });
        QCOMPARE(verdictOn(lawnWith(chase), "never_stuck: true"), "passes");
        QCOMPARE(verdictOn(walled, "never_stuck: true"), "150");
        QCOMPARE(verdictOn(walled, "never_stuck: 2"), "60");
        QVERIFY(verdictOn(walled, "never_stuck: false").find("true, or a number of seconds") !=
                std::string::npos);
    }

    void neverFlickersAllowsThreeTimesASecond()
    {
        QCOMPARE(verdictOn(alternatingAfter("0.2", "0.2"), "never_flickers: true"), "passes");
        QCOMPARE(verdictOn(alternatingAfter("0.1", "0.1"), "never_flickers: true"), "21");
    }
};

const bool hasPatienceSuite = addSuite<PatienceTest>("patience");

} // namespace waywright

#include "patience_test.moc"
