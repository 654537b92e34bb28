#include "core/behavior/compiler.h"
#include "core/behavior/state_path.h"
#include "core/debugger/trial.h"
#include "core/simulation/standard_vocabulary.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

/// At ten ticks a second.
Result<Trial> trialOf(const std::string& yaml)
{
    return behaviorFrom(yaml).and_then([](const Behavior& behavior) -> Result<Trial> {
        Problems problems;
        auto program = compile(behavior, standardVocabulary(), 10, problems);
        return program ? Result<Trial>(Trial(program)) : failure(problems.front().error);
    });
}

/// The state after each tick. A tick's words are `.`, `name=value` or `!event`, joined by commas.
std::string statesOf(Trial& trial, std::string_view script)
{
    std::vector<std::string> states;
    for (const std::string_view tick : splitIntoWords(script)) {
        for (const std::string_view word : splitAt(tick, ',')) {
            if (word.starts_with('!'))
                trial.raise(word.substr(1));
            else if (word != "." && !trial.set(splitAt(word, '=')[0], splitAt(word, '=')[1]))
                return "cannot set " + std::string(word);
        }
        trial.step();
        states.push_back(trial.machine().program().statePaths[trial.machine().innermostState()]);
    }
    return joined(states, " ");
}

std::string statesOf(const std::string& yaml, std::string_view script)
{
    auto trial = trialOf("variables: {x: 0, y: 0}\ninitial: a\n" + yaml);
    return trial ? statesOf(*trial, script) : errorOf(trial);
}

std::string firstVariableOf(const Trial& trial)
{
    return formatLiteral(trial.valueOf(trial.machine().program().variables.front()));
}

std::string evaluated(const std::string& blank, const std::string& expression)
{
    const auto trial = trialOf("variables: {out: " + blank +
                               ", n: 7, mood: calm}\ninitial: a\nstates:\n  a:\n    enter:\n      - set:\n   "
                               "       out: |-\n            " +
                               expression);
    return trial ? firstVariableOf(*trial) : trial.error().message;
}

} // namespace

class BehaviorTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void expressionsFollowPrecedence()
    {
        QCOMPARE(evaluated("0", "1 + 2 * 3 - 4 / 8"), "6.5");
        QCOMPARE(evaluated("0", "10 - 3 - 2"), "5");
        QCOMPARE(evaluated("0", "-n % 4"), "-3");
        QCOMPARE(evaluated("0", "min(n, 3, 5) + max(1, abs(-2)) * (1 + dt)"), "5.2");
        QCOMPARE(evaluated("false", "true or false and false"), "true");
        QCOMPARE(evaluated("true", "not n > 1 and true"), "false");
        QCOMPARE(evaluated("false", "mood == 'calm' and player != none and [1, n, 3] != [1, 2, 3]"), "true");
        QCOMPARE(evaluated("[0, 0, 0]", "[1, n, 3] - [1, 1, 1]"), "0, 6, 2");
    }

    void positionsHaveAxesAndScale()
    {
        QCOMPARE(evaluated("0", "[1, n, 3].y + ([1, 2, 3] * 2).z"), "13");
        QCOMPARE(evaluated("[0, 0, 0]", "-(2 * [1, 2, 3]) / 4"), "-0.5, -1, -1.5");
        QCOMPARE(evaluated("[0, 0, 0]", "direction([1, 1, 1], [4, 1, 5])"), "0.6, 0, 0.8");
        QCOMPARE(evaluated("[9, 9, 9]", "direction([1, 1, 1], [1, 1, 1])"), "0, 0, 0");
        QCOMPARE(evaluated("[0, 0, 0]", "lerp([0, 0, 0], [4, 8, 2], 0.25)"), "1, 2, 0.5");
        QCOMPARE(evaluated("0", "dot([1, 2, 3], [4, 5, 6]) + length([3, 0, 4])"), "37");
        QCOMPARE(evaluated("0", "angle([1, 0, 0], [0, 0, 5]) + angle([1, 0, 0], [-2, 0, 0])"), "270");
    }

    void numbersAreClampedMixedAndChosen()
    {
        QCOMPARE(evaluated("0", "clamp(n, 0, 5) + clamp(-n, -2, 5) + lerp(10, 20, 0.5)"), "18");
        QCOMPARE(evaluated("''", "if(n > 5, mood, 'wild')"), "calm");
        QCOMPARE(evaluated("0", "clamp(n, high = 3, low = 1)"), "3");
        QCOMPARE(evaluated("false", "random(3, 4) >= 3 and random(high = 2) < 2 and random != random"),
                 "true");
    }

    void aNamedExpressionIsWorkedOutWhereItIsUsed()
    {
        QCOMPARE(statesOf("define: {late: time_in_state >= limit, limit: x + 0.2}\nstates: {a: {criteria: "
                          "late, next: b}, b: {criteria: late, next: a}}",
                          ". . x=0.05 . ."),
                 "a b b b a");
        QVERIFY(statesOf("define: {p: q, q: p}\nstates: {a: {}}", "").find("leads back to itself") !=
                std::string::npos);
    }

    void aDelayCountsFromItsEventAndEndsWithItsState()
    {
        const std::string yaml = "states: {a: {transitions: [{to: b, event: go, delay: 1.5}, {to: c, when: x "
                                 "> 0}]}, b: {}, c: {transitions: [to: a]}}";
        QCOMPARE(statesOf(yaml, ". . !go . . . . . . . . . . . . . ."), "a a a a a a a a a a a a a a a a b");
        QCOMPARE(statesOf(yaml, "!go . . . . . . . . . . x=1 x=0 . . . ."),
                 "a a a a a a a a a a a c a a a a a");
    }

    void stepsTakeTheirTimeAndAFailureCanBeTested()
    {
        const std::string yaml = "states: {a: {steps: [wait: 0.2, move_to: player, wait: 0.1], next: b, "
                                 "transitions: [{to: c, when: step_failed}]}, b: {}, c: {}}";
        QCOMPARE(statesOf(yaml, ". . . . arrived=true . ."), "a a a a a a b");
        QCOMPARE(statesOf(yaml, ". . . path_failed=true ."), "a a a a c");
    }

    void aChoiceDoesNotDither()
    {
        QCOMPARE(statesOf("states: {a: {select: best, margin: 0.1, min_time: 0.3, states: {p: {score: x}, q: "
                          "{score: 0.5}}}}",
                          "x=1 . . x=0.41 . . x=0.39"),
                 "a/q a/q a/p a/p a/p a/p a/q");
    }

    void aDrawFollowsItsWeights()
    {
        auto trial =
            trialOf("variables: {n: 0}\nselect: random\nmin_time: 0\nstates: {p: {score: 3, steps: [set: {n: "
                    "n + 1}]}, q: {score: 1, criteria: true}, r: {score: 0, enter: [set: {n: -1e9}]}}")
                .value();
        for (int tick = 0; tick < 4000; ++tick)
            trial.step();
        // 4 standard deviations of the binomial are 110.
        QVERIFY(std::abs(parseNumber(firstVariableOf(trial)).value() - 3000) < 110);
    }

    void wrongExpressionsSayWhatWouldBeRight()
    {
        QCOMPARE(evaluated("0", "n + true"), "'+' needs a number, but 'true' is true or false");
        QCOMPARE(evaluated("0", "n > 1"), "'out' needs a number, but 'n > 1' is true or false");
        QCOMPARE(evaluated("0", "mod"), "there is no variable or sense 'mod'; did you mean 'mood'?");
        QCOMPARE(evaluated("true", "n = 1"), "'=' is no operator here; write '=='");
        QCOMPARE(evaluated("0", "distance()"), "distance lacks its 'target'; write distance(target)");
        QCOMPARE(evaluated("0", "(1 + 2"), "the expression ends too early; expected ')'");
        QCOMPARE(evaluated("0", std::string(500, '(')), "an expression nests at most 64 deep");
    }

    void mistakesNameTheirLineAndColumn()
    {
        QCOMPARE(statesOf("states:\n  a: {criteria: x > 1 + z, next: a}", ""),
                 "test.yaml:4:25: there is no variable or sense 'z'; add it to the behavior's variables, or "
                 "put it in quotes if it is text");
        QCOMPARE(statesOf("states:\n  a: {next: a}", ""),
                 "test.yaml:4:13: 'next' needs a 'criteria' that says when to go there, or steps or regions "
                 "that finish");
        QCOMPARE(statesOf("states:\n  a: {transitions: [to: fle]}\n  flee: {}", ""),
                 "test.yaml:4:25: there is no state 'fle' at the top level; did you mean 'flee'?");
    }

    void oneTransitionIsTakenATickAndAFinalStateStopsEverything()
    {
        auto trial = trialOf("variables: {n: 0}\ninitial: a\nglobal: {execute: [set: {n: n + 1}]}\nstates:\n "
                             " a: {transitions: [to: b]}\n"
                             "  b: {transitions: [to: c]}\n  c: {final: true, enter: [set: {n: n * 10}], "
                             "execute: [set: {n: 0}], transitions: [to: a]}")
                         .value();
        QCOMPARE(statesOf(trial, ". . . ."), "b c c c");
        QCOMPARE(firstVariableOf(trial), "20");
    }

    void aGlobalTransitionThatHoldsInItsTargetSkipsOnlyLaterGlobalOnes()
    {
        QCOMPARE(statesOf("global: {transitions: [{to: b, when: x > 0}, {to: c, when: x > 0}]}\nstates: {a: "
                          "{}, b: {criteria: y > 0, next: a}, c: {}}",
                          "x=1 . y=1"),
                 "b b a");
    }

    void previousUnwindsAndThenStartsTheInitialState()
    {
        QCOMPARE(statesOf("states:\n  a: {criteria: x == 1, next: b}\n  b: {criteria: x == 0, next: "
                          "previous, transitions: [{to: c, when: x == 2}]}\n"
                          "  c: {criteria: x == 0, next: previous}",
                          "x=1 x=2 x=0 . ."),
                 "b c b a a");
        auto trial = trialOf("variables: {n: 0}\ninitial: a\nstates: {a: {enter: [set: {n: n + 1}], "
                             "transitions: [to: previous]}}")
                         .value();
        QCOMPARE(statesOf(trial, ". ."), "a a");
        QCOMPARE(firstVariableOf(trial), "3");
    }

    void aTargetStartsFreshUnlessItResumes()
    {
        const auto withResume = [](const std::string& resume) {
            return "states:\n  a:\n    transitions: [{to: b, when: x == 1}, {to: a, when: x == 2, resume: "
                   "true}]\n    initial: p\n"
                   "    states: {p: {criteria: y == 1, next: q}, q: {}}\n  b: {transitions: [{to: a, when: x "
                   "== 0, resume: " +
                   resume + "}]}";
        };
        QCOMPARE(statesOf(withResume("false"), "y=1 y=0,x=1 x=0"), "a/q b a/p");
        QCOMPARE(statesOf(withResume("true"), "y=1 y=0,x=1 x=0 x=2"), "a/q b a/q a/p");
    }

    void holdTimeRestartsOnABreakAndCooldownOutlastsTheState()
    {
        QCOMPARE(statesOf("states: {a: {transitions: [{to: b, when: x > 0, for: 0.3}]}, b: {}}",
                          "x=1 . x=0 x=1 . ."),
                 "a a a a a b");
        QCOMPARE(statesOf("states: {a: {transitions: [{to: b, cooldown: 0.4}]}, b: {transitions: [to: a]}}",
                          ". . . . . ."),
                 "b a a a b a");
    }

    void resumingKeepsTheTimeInAState()
    {
        QCOMPARE(statesOf("global: {transitions: [{to: b, when: x > 0}]}\n"
                          "states: {a: {criteria: time_in_state >= 0.4, next: c}, b: {criteria: x == 0, "
                          "next: previous}, c: {}}",
                          ". x=1 . x=0 . ."),
                 "a b b a a c");
    }

    void aParentCanAskWhetherItsSubstateIsFinished()
    {
        QCOMPARE(statesOf("states: {a: {criteria: substate_finished, next: b, initial: p, states: {p: "
                          "{criteria: x > 0}}}, b: {}}",
                          ". x=1"),
                 "a/p b");
    }

    void anEventWaitsForASecondAndIsTakenOnce()
    {
        const std::string yaml =
            "states: {a: {transitions: [{to: b, event: go, when: x > 0}]}, b: {transitions: [{to: a}]}}";
        QCOMPARE(statesOf(yaml, "!go . . . . . . . . x=1 . ."), "a a a a a a a a a b a a");
        QCOMPARE(statesOf(yaml, "!go . . . . . . . . . x=1"), "a a a a a a a a a a a");
        QCOMPARE(
            statesOf(
                "global: {execute: [raise: go]}\nstates: {a: {transitions: [{to: b, event: go}]}, b: {}}",
                ". ."),
            "a b");
    }

    void theTargetReadsTheEvent()
    {
        auto trial = trialOf("variables: {heard: ''}\ninitial: a\nstates: {a: {transitions: [{to: b, event: "
                             "go, when: event_sender == self}]}, "
                             "b: {enter: [set: {heard: event_name}]}}")
                         .value();
        QCOMPARE(statesOf(trial, "!other !go"), "a b");
        QCOMPARE(firstVariableOf(trial), "go");
    }
};

const bool hasBehaviorSuite = addSuite<BehaviorTest>("behavior");

} // namespace waywright

#include "behavior_test.moc"
