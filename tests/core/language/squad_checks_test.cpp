#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "tests/core/language/squads.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

const std::string quietBob = "initial: a\nstates: {a: {}}";

std::string codesIn(const Project& project)
{
    std::vector<std::string> codes;
    for (const Problem& problem : checkProject(project))
        codes.push_back(problem.code);
    return joined(codes, " ");
}

std::string linesOfProblems(const Problems& problems)
{
    std::string lines;
    for (const Problem& problem : problems)
        lines += problem.subject.owner + " " + problem.subject.name + " " + problem.error.toString() + "\n";
    return lines;
}

std::vector<std::string> pathsIn(const Behavior& behavior)
{
    std::vector<std::string> paths;
    forEachState(behavior.global, [&](const State&, const std::string& path) { paths.push_back(path); });
    paths.erase(paths.begin());
    return paths;
}

/// Each transition's two ends, by the notes that its states carry.
std::multiset<std::string> wiringOf(const Behavior& behavior)
{
    std::multiset<std::string> wires;
    forEachState(behavior.global, [&](const State& source, const std::string& path) {
        forEachTarget(source, [&](const std::string& written) {
            const State* target = findState(behavior.global, pathOfTarget(path, written));
            wires.insert(source.note + " > " + (target != nullptr ? target->note : written));
        });
    });
    return wires;
}

/// Many of these break something.
void editCarelessly(Project& project, Random& random)
{
    const std::string name = pickFrom(project.library.behaviors, random).first;
    Behavior behavior = *project.findBehavior(name);
    Level level = *project.levels.begin()->second;
    State& state = *findState(
        behavior.global, behavior.global.states.empty() ? "" : pickFrom(behavior.global.states, random).name);
    switch (random.between(0, 10)) {
    case 0: state.transitions.push_back({.to = {"previous"}, .event = "whistle"}); break;
    case 1:
        state.enter = {
            {"raise", {{"event", {"whistle"}}, {"data.pitch", {random.between(0, 1) == 0 ? "1" : "true"}}}}};
        break;
    case 2: state.criteria.text = random.between(0, 1) == 0 ? "event.pitch > 1" : ""; break;
    case 3:
        std::erase_if(behavior.variables, [&](const Variable&) { return random.between(0, 3) == 0; });
        break;
    case 4:
        behavior.extends.text =
            random.between(0, 1) == 0 ? "" : pickFrom(project.library.behaviors, random).first;
        break;
    case 5: pickFrom(level.spawns, random).team = ""; return project.put(std::move(level));
    case 6: pickFrom(level.spawns, random).behavior = name; return project.put(std::move(level));
    case 7: project.settings.events = {random.between(0, 1) == 0 ? "whistle" : "dawn"}; return;
    case 8: {
        auto& shared = pickFrom(project.library.states, random).second;
        shared = std::make_shared<LibraryState>(
            LibraryState{.state = {.name = shared->state.name,
                                   .criteria = {random.between(0, 1) == 0 ? "oops" : "arrived"}}});
        return;
    }
    case 9: {
        Scenario scenario = *pickFrom(project.scenarios, random).second;
        scenario.seconds = random.between(1, 60);
        return project.put(std::move(scenario));
    }
    default: behavior.name = "copy"; break;
    }
    project.put(std::move(behavior));
}

} // namespace

class SquadChecksTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachNewMistakeHasItsCheck()
    {
        const auto codesOfAnn = [](const std::string& yaml) { return codesIn(squadOf(yaml, quietBob)); };
        QCOMPARE(codesOfAnn("parallel: true\nstates: {legs: {execute: [wander]}, head: {execute: [face: "
                            "player, wait: 1]}}"),
                 "");
        QCOMPARE(codesOfAnn(
                     "parallel: true\nstates: {legs: {execute: [wander]}, head: {steps: [move_to: player]}}"),
                 "rival-orders");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {steps: [move_to: player, wait: 1, move_to: self]}}"),
                 "");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {execute: [wander], steps: [move_to: player]}}"),
                 "rival-orders");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {criteria: step_failed}}"), "no-steps");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {score: 1}}"), "unused-score");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {steps: [move_to: player], initial: x, states: {x: "
                            "{execute: [wander]}}}}"),
                 "rival-orders");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {steps: [wander, log: hi]}}"), "unreachable-step");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {final: true, steps: [log: hi]}}"), "unreachable-step");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {steps: [wander], next: a}}"), "never-finishes");
        QCOMPARE(
            codesOfAnn(
                "initial: a\nstates: {a: {parallel: true, next: a, states: {x: {steps: [wait: 1]}, y: {}}}}"),
            "never-finishes");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {transitions: [{to: /b/x, when: can_see(player)}]}, b: "
                            "{initial: x, states: {x: {transitions: [{to: ../a, when: can_see(player)}]}}}}"),
                 "ping-pong");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {transitions: [{to: /a/y, for: 1}], initial: x, states: "
                            "{x: {}, y: {transitions: [{to: x, for: 0.5}]}}}}"),
                 "");
        QCOMPARE(codesOfAnn("select: best\nstates: {a: {}}"), "no-score");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {transitions: [{to: a, delay: 1}]}}"),
                 "delay-without-event");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {enter: [raise: ping, raise: {event: pong, data: {n: "
                            "1}}], transitions: [{to: a, event: ping, when: event.n > 0}]}}"),
                 "missing-data");
        QCOMPARE(codesOfAnn("initial: a\nstates: {a: {enter: [raise: {event: p, data: {n: 1}}, raise: "
                            "{event: p, data: {n: self}}]}}"),
                 "type-mismatch");
    }

    void aTeamsVariableNeedsATeamAndOneStartingValue()
    {
        const auto counting = [](const std::string& start) {
            return "variables: {team.n: " + start + "}\ninitial: a\nstates: {a: {enter: [set: {team.n: 3}]}}";
        };
        QCOMPARE(codesIn(squadOf(counting("0"), counting("0"))), "");
        QCOMPARE(codesIn(squadOf(counting("0"), counting("1"))), "team-mismatch");
        const auto setting = [](const std::string& name) {
            return "variables: {" + name + ": 0}\ninitial: a\nstates: {a: {enter: [set: {" + name + ": 3}]}}";
        };
        QCOMPARE(codesIn(squadOf(setting("team.alert"), setting("team.alret"))), "team-mismatch");
        QCOMPARE(codesIn(squadOf(setting("team.alert"), setting("team.losses"))), "");
        QCOMPARE(
            codesIn(squadOf(counting("0"), counting("1"), [](Level& level) { level.spawns[2].team = ""; })),
            "no-team");
    }

    void anHeirOverridesTheNewKeysOneByOne()
    {
        const Project project =
            squadOf("perception: {range: 9, hearing: 2}\ndefine: {near: distance(player) < 3, far: not "
                    "near}\nselect: best\nmargin: 1\nstates: {a: {score: 1, steps: [wait: 1]}}",
                    "extends: test\nperception: {range: 20}\ndefine: {near: 'true'}\nselect: random\nstates: "
                    "{a: {score: 2}}");
        const Behavior heir = resolvedIn(project, "other");
        QCOMPARE(heir.perception, (std::vector<Argument>{{"range", {"20"}}, {"hearing", {"2"}}}));
        QCOMPARE(heir.definitions, (std::vector<Argument>{{"near", {"true"}}, {"far", {"not near"}}}));
        QVERIFY(heir.global.selection == Selection::Random && heir.global.margin == 1);
        QVERIFY(heir.global.states[0].score.text == "2" && heir.global.states[0].steps.size() == 1);
    }

    void movingAStateKeepsBothEndsOfEveryTransition()
    {
        QVERIFY(holdsForRandom(200, [](Random& random) {
            Behavior behavior = *randomProject(random).findBehavior("one");
            forEachState(behavior.global, [](State& state, const std::string& path) { state.note = path; });
            const auto before = wiringOf(behavior);
            for (int move = 0; move < 4; ++move) {
                const std::vector<std::string> paths = pathsIn(behavior);
                const std::string path = pickFrom(paths, random);
                if (const std::string parent = random.between(0, 3) == 0 ? "" : pickFrom(paths, random);
                    !isWithin(parent, path))
                    moveState(behavior, path, parent);
            }
            RC_ASSERT(wiringOf(behavior) == before);
        }));
    }

    void aStateMovedIntoAChoiceIsNotChosenUnasked()
    {
        Behavior behavior =
            behaviorFrom(
                "initial: idle\nstates: {idle: {select: best, states: {walk: {score: 0.5}}}, shout: {}}")
                .value();
        QVERIFY(findState(behavior.global, moveState(behavior, "shout", "idle"))->score.empty());
    }

    void libraryEditsLeaveEveryBehaviorAsItResolved()
    {
        Project project = castleProject();
        const std::string shared = project.library.states.begin()->first;
        const std::string parameter = project.library.states.at(shared)->parameters.at(0).name;
        const State before = resolvedIn(project, "thief").global;
        renameLibraryParameter(project, shared, parameter, "renamed");
        renameLibraryState(project, shared, "other");
        QVERIFY(resolvedIn(project, "thief").global == before &&
                !usersOfLibraryState(project, "other").empty());
        Project without = project;
        for (const Argument& each : project.library.states.at("other")->parameters)
            removeLibraryParameter(without, "other", each.name);
        QVERIFY(resolvedIn(without, "thief").global == before && codesIn(without).empty());
        removeLibraryState(project, "other");
        QVERIFY(resolvedIn(project, "thief").global == before && project.library.states.empty());
        QCOMPARE(codesIn(project), "");
    }

    void aSharedStateKeepsItsInnerEdgesUnderAnotherName()
    {
        Project project = squadOf("initial: fight\nstates: {fight: {initial: near, states: {near: {initial: "
                                  "swing, states: {swing: {transitions: [{to: /fight/far, for: 1}]}}}, far: "
                                  "{transitions: [{to: /fight/near/swing, for: 1}]}}}}",
                                  quietBob);
        shareState(project, "test", "fight");
        useLibraryState(project, "other", "a", "fight");
        QCOMPARE(codesIn(project), "");
        Run run = runOf(project);
        QVERIFY(runUntil(run, 2, "a/far") && runUntil(run, 2, "a/near/swing"));
    }

    void aCheckAfterAnEditFindsWhatAFreshOneDoes()
    {
        const Project castle = castleProject();
        QVERIFY(holdsForRandom(40, [&](Random& random) {
            Project project = castle;
            ProjectChecker checker;
            for (int edit = 0; edit < 10; ++edit) {
                RC_ASSERT(linesOfProblems(checker.check(project)) == linesOfProblems(checkProject(project)));
                editCarelessly(project, random);
            }
        }));
    }

    void aCheckLooksOnlyAtWhatAnEditTouched()
    {
        Project project = castleProject();
        project.put(Behavior{.name = "spare", .extends = {"guard"}});
        ProjectChecker checker;
        const auto examined = [&] {
            checker.check(project);
            std::vector<std::string> names;
            for (const Subject& subject : checker.examined())
                names.push_back(subject.kind == Subject::Kind::Scenario ? "scenario" : subject.owner);
            names.erase(std::unique(names.begin(), names.end()), names.end());
            return joined(names, " ");
        };
        QCOMPARE(examined(), "guard spare thief villager castle scenario");
        QCOMPARE(examined(), "");
        project.put(Behavior(*project.findBehavior("spare")));
        QCOMPARE(examined(), "spare");
        project.put(Behavior(*project.findBehavior("guard")));
        QCOMPARE(examined(), "guard spare thief castle scenario");
        project.put(Scenario(*project.scenarios.begin()->second));
        QCOMPARE(examined(), "scenario");
    }
};

const bool hasSquadChecksSuite = addSuite<SquadChecksTest>("squad_checks");

} // namespace waywright

#include "squad_checks_test.moc"
