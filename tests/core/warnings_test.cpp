#include "core/base/text.h"
#include "core/debugger/trial.h"
#include "core/project/project_checks.h"
#include "core/simulation/loaded_level.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

Project projectOf(const std::string& yaml)
{
    Project project;
    project.put(behaviorFrom(yaml).value());
    return project;
}

Problems warningsAbout(const std::string& yaml)
{
    Problems problems = checkProject(projectOf("variables: {x: 0, y: 0, on: false}\ninitial: a\n" + yaml));
    std::erase_if(problems, [](const Problem& problem) { return problem.code == "unused-variable"; });
    return problems;
}

std::string codesOf(const std::string& yaml)
{
    std::vector<std::string> codes;
    for (const Problem& problem : warningsAbout(yaml))
        codes.push_back(problem.code);
    return joined(codes, " ");
}

std::string twoStates(const std::string& there, const std::string& back, const std::string& more = {})
{
    return "states:\n  a: {transitions: [{to: b, when: \"" + there +
           "\"}]}\n  b: {transitions: [{to: a, when: \"" + back + "\"" + more + "}]}";
}

std::string twoExits(const std::string& first, const std::string& second, const std::string& more = {})
{
    return "states:\n  a: {transitions: [{to: b, when: \"" + first + "\"" + more + "}, {to: c, when: \"" +
           second + "\"}]}\n  b: {final: true}\n  c: {final: true}";
}

std::string randomCondition(Random& random, int depth)
{
    static const std::array terms{"x", "y", "x + 1", "-y", "2 * x - x"};
    static const std::array comparisons{" < ", " <= ", " > ", " >= ", " == ", " != "};
    const int kind = random.between(0, depth == 0 ? 2 : 7);
    if (kind == 0)
        return "on";
    const std::string first =
        kind <= 2 ? pickFrom(terms, random) : "(" + randomCondition(random, depth - 1) + ")";
    if (kind <= 2) {
        const std::string comparison = pickFrom(comparisons, random);
        return first + comparison + std::to_string(random.between(-1, 1));
    }
    return kind == 3 ? "not " + first
                     : first + (kind == 4 ? " or (" : " and (") + randomCondition(random, depth - 1) + ")";
}

/// The states that the real machine is in over four ticks, for every value that the conditions can tell
/// apart.
std::set<std::string> everyRunOf(const std::string& yaml)
{
    const Project project = projectOf("variables: {x: 0, y: 0, on: false}\ninitial: a\n" + yaml);
    Problems none;
    const Trial fresh(compileInProject(*project.findBehavior("test"), project, none));
    std::set<std::string> runs;
    CellBox::spanning({-5, -3, 0}, {3, 3, 1}).forEachCell([&](const glm::ivec3& values) {
        Trial trial = fresh;
        std::string run = trial.set("x", formatNumber(values.x / 2.0)) &&
                                  trial.set("y", formatNumber(values.y / 2.0)) &&
                                  trial.set("on", values.z == 1 ? "true" : "false")
                              ? ""
                              : "?";
        for (int tick = 0; tick < 4; ++tick) {
            trial.step();
            run += trial.machine().program().statePaths[trial.machine().innermostState()];
        }
        runs.insert(run);
    });
    return runs;
}

} // namespace

class WarningsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void conditionsAreJudgedAsTheMachineRunsThem()
    {
        QVERIFY(holdsForRandom(250, [](Random& random) {
            const std::string first = randomCondition(random, 2);
            const std::string second = randomCondition(random, 2);
            RC_LOG() << first << "\n" << second;
            const auto exits = everyRunOf(twoExits(first, second));
            const bool firstCanHold = exits.contains("bbbb");
            const bool secondCanHold = everyRunOf(twoExits("false", second)).contains("cccc");
            std::vector<std::string> expected((firstCanHold ? 0 : 1) + (secondCanHold ? 0 : 1), "never-true");
            if (secondCanHold && !exits.contains("cccc"))
                expected.emplace_back("shadowed-transition");
            RC_ASSERT(codesOf(twoExits(first, second)) == joined(expected, " "));
            RC_ASSERT((codesOf(twoStates(first, second)) == "ping-pong") ==
                      everyRunOf(twoStates(first, second)).contains("baba"));
        }));
    }

    void warningsGiveALineAnExampleAndAFix()
    {
        const Problem problem = warningsAbout(twoStates("x < 50", "x > 30")).at(0);
        QCOMPARE(problem.error.where.line, 5);
        QVERIFY(problem.error.message.starts_with(
            "'a' and 'b' hand over to each other on every tick, as with x = 40;"));
        QCOMPARE(suggestedFix(problem),
                 "leave a gap between 'x < 50' and 'x > 30', or add a hold time or a cooldown");
        QVERIFY(warningsAbout(twoExits("x < 50", "x < 20")).at(0).error.message.find("as with x = 19") !=
                std::string::npos);
    }

    void pingPongIsFoundThroughGlobalsAndPrevious()
    {
        QCOMPARE(codesOf("global: {transitions: [{to: b, when: x < 25}]}\nstates: {a: {}, b: {criteria: x > "
                         "10, next: previous}}"),
                 "ping-pong");
        QCOMPARE(codesOf("global: {transitions: [{to: b, when: x < 25}]}\nstates: {a: {}, b: {criteria: x > "
                         "60, next: previous}}"),
                 "");
        QCOMPARE(codesOf("states: {a: {criteria: x > 0, next: b}, b: {criteria: y > 0, next: previous}}"),
                 "ping-pong");
        QCOMPARE(codesOf(twoStates("distance(player) <= 2", "distance(player) > 1.5")), "ping-pong");
    }

    void whatCannotBeDecidedIsNotReported()
    {
        QCOMPARE(codesOf(twoStates("can_see(player, x)", "not can_see(player, x * 1.5)")), "");
        QCOMPARE(codesOf(twoStates("x * y > 0", "x * x < 0")), "");
        QCOMPARE(codesOf(twoStates("time_in_state > 1", "time_in_state > 1")), "");
        QCOMPARE(codesOf(twoStates("x > 0", "x > 0", ", cooldown: 1")), "");
        QCOMPARE(
            codesOf(
                "states: {a: {criteria: x > 0, next: b}, b: {enter: [set: {x: 0}], transitions: [to: a]}}"),
            "");
        QCOMPARE(codesOf(twoExits("x < 50", "x < 20", ", for: 2")), "");
        QCOMPARE(codesOf(twoExits("chance(0.5)", "chance(0.5)")), "");
    }

    void structureAndNamesAreChecked()
    {
        QCOMPARE(codesOf("states: {a: {transitions: [to: b]}, b: {}, c: {final: true}}"),
                 "no-exit unreachable-state");
        QCOMPARE(codesOf("states: {a: {transitions: [{to: b, event: bell}]}, b: {final: true}}"),
                 "unraised-event");
        QCOMPARE(
            codesOf(
                "states: {a: {enter: [raise: bell], transitions: [{to: b, event: bell}]}, b: {final: true}}"),
            "");
        QCOMPARE(checkProject(projectOf("variables: {spare: 1}\ninitial: a\nstates: {a: {}}")).at(0).code,
                 "unused-variable");
        QCOMPARE(codesOf("extends: test\nstates: {a: {}}"), "cycle");
    }
};

const bool hasWarningsSuite = addSuite<WarningsTest>("warnings");

} // namespace waywright

#include "warnings_test.moc"
