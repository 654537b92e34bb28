#include "core/debugger/approaches.h"
#include "core/debugger/breakpoints.h"
#include "core/debugger/difference.h"
#include "core/debugger/sense_fields.h"
#include "core/debugger/watch.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

Decision decisionAt(const Project& project, std::int64_t tick, const Inputs& inputs = {})
{
    World world(loadedLevelOf(project), 1, inputs);
    world.runTo(tick - 1);
    return stepAndExplain(world, 0);
}

Project lawnWaitingFor(const std::string& trigger, const std::function<void(Level&)>& change = {})
{
    return lawnWith("variables: {health: 34, top: 200}\ninitial: a\nstates: {a: {transitions: [{to: flee, " +
                        trigger + "}]}, flee: {transitions: [to: a]}}",
                    change);
}

std::string causeOf(const std::string& trigger, std::int64_t tick = 1,
                    const std::function<void(Level&)>& change = {})
{
    return decisionAt(lawnWaitingFor(trigger, change), tick).verdicts[0].cause;
}

/// The ticks on which a breakpoint stops a run.
std::vector<std::int64_t> stopsOf(const Breakpoint& breakpoint, const Project& project, std::int64_t ticks)
{
    Run run = runOf(project);
    ArmedBreakpoints armed({breakpoint}, run);
    std::vector<std::int64_t> stops;
    while (run.tick() < ticks) {
        const Happenings& happenings = run.step();
        if (armed.check(run, happenings))
            stops.push_back(run.tick());
    }
    return stops;
}

} // namespace

class WhyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aVerdictIsATreeWithTheDecidingPartFirst()
    {
        const auto partsOf = [](const std::string& condition) {
            return decisionAt(lawnWaitingFor("when: '" + condition + "'"), 1).verdicts[0].parts;
        };
        const auto parts = partsOf("top > 5 and (health < 25 or distance(player) < 4)");
        QCOMPARE(parts.size(), 2U);
        QVERIFY(parts[0].text == "any of" && !parts[0].holds && parts[1].text == "top > 5" && parts[1].holds);
        QCOMPARE(parts[0].parts.at(0).value, "34, needs < 25");
        const ConditionPart& near = parts[0].parts.at(1);
        QVERIFY(near.value == "10, needs < 4" && near.range == 4 && !near.points.empty());
        QCOMPARE(partsOf("health < 25 or top > 5").at(0).parts.at(0).text, "top > 5");
    }

    void theVerdictsAgreeWithWhatTheMachineDoesAndChangeNothing()
    {
        std::set<TransitionTest::Outcome> seen;
        QVERIFY(holdsForRandom(80, [&](Random& random) {
            const Project project = randomProject(random);
            Run run = runOf(project, random.next(), randomInputs(project, 200, random));
            World watched = run.now();
            const EntityId npc = 2;
            while (run.tick() < 200) {
                std::set<int> taken;
                for (const Happening& happening : run.step()) {
                    if (happening.actor == npc && happening.transition() != nullptr)
                        taken.insert(happening.transition()->transition);
                }
                const Decision decision = stepAndExplain(watched, npc);
                for (int index = 0; index < std::ssize(decision.verdicts); ++index) {
                    seen.insert(decision.verdicts[index].outcome);
                    RC_ASSERT((decision.verdicts[index].outcome == TransitionTest::Outcome::Fires) ==
                              taken.contains(index));
                }
                RC_ASSERT(watched.state().hash() == run.state().hash());
            }
        }));
        // None of these behaviors stops.
        QVERIFY(seen.size() == TransitionTest::outcomeNames.size() - 1 || skipsCases());
    }

    void aConditionIsToldWithItsRealValues()
    {
        QCOMPARE(decisionAt(lawnWaitingFor("when: health < 25"), 1).verdicts[0].sentence,
                 "flee needs health < 25; health was 34");
        QCOMPARE(causeOf("when: health > 30 and top < 100"), "top was 200");
        QCOMPARE(causeOf("when: health < 30 or not top > 100"), "health was 34; top was 200");
        QCOMPARE(causeOf("when: health / top > 0.5"), "health / top was 0.17; health was 34; top was 200");
        QCOMPARE(causeOf("when: health + 0.001 < 34"), "health + 0.001 was 34.001; health was 34");
        QCOMPARE(causeOf("when: health > 30, for: 2", 15), "true, but for only 0.5 s; health was 34");
        QCOMPARE(causeOf("when: health > 30, cooldown: 2", 31),
                 "true, but its cooldown had 1 s to go; health was 34");
        QCOMPARE(causeOf("when: health > 30", 2), "not tested: npc was in flee, not a");
        QCOMPARE(causeOf("event: alarm"), "no such event was waiting");
    }

    void aTransitionThatLosesNamesTheWinner()
    {
        const Project project = lawnWith(
            "variables: {health: 0}\ninitial: a\nglobal: {transitions: [{to: dead, when: health <= 1}]}\n"
            "states: {a: {transitions: [{to: flee, when: health < 25}]}, flee: {}, dead: {final: true}}");
        QCOMPARE(decisionAt(project, 1).verdicts[1].cause,
                 "true, but the global transition to dead came first; health was 0");
        QCOMPARE(decisionAt(project, 2).verdicts[1].cause, "not tested: npc had stopped in dead");
    }

    void sightNamesWhatBlockedIt()
    {
        const Verdict blocked =
            decisionAt(lawnWaitingFor("when: can_see(player)", [](Level& level) { addWall(level, 3); }), 1)
                .verdicts[0];
        QCOMPARE(blocked.cause, "can_see(player) was false: blocked by the voxel at 15, 2, 10");
        QVERIFY(blocked.lines.size() == 1 && blocked.lines[0].blockedAt.x == 15 &&
                blocked.lines[0].to.x == 20.5);
        QCOMPARE(causeOf("when: 'can_see(player, 8)'"),
                 "can_see(player, 8) was false: player was 10 away, beyond the range of 8");
        QCOMPARE(
            causeOf("when: 'can_see(player, 20, 90)'", 1, [](Level& level) { level.spawns[0].facing = 60; }),
            "can_see(player, 20, 90) was false: player was 60° to the side, and the view reaches 45°");
    }

    void theClosestTickIsThatOfTheSmallestGap()
    {
        QVERIFY(holdsForRandom(10, [](Random& random) {
            const Project project = lawnWaitingFor("when: distance(player) < 0.5");
            const glm::dvec3 goal{random.between(1, 8) + 0.5, 1, random.between(18, 25) + 0.5};
            World world(loadedLevelOf(project), 1, {{.actor = "player", .to = goal}});
            Approaches approaches(world, 0);
            std::vector<double> gaps{1e9};
            while (world.tick() < 300) {
                gaps.push_back(world.previewOf(0).distanceTo(Value::ofEntity(1)));
                approaches.follow(world);
            }
            RC_ASSERT(approaches.of(0).firings.empty());
            RC_ASSERT(std::abs(gaps[approaches.of(0).closestTick] - std::ranges::min(gaps)) < 1e-9);
        }));
    }

    void anEventThatCameInAnotherStateIsTheClosestMiss()
    {
        World world(
            loadedLevelOf(lawnWith(
                "initial: a\nstates: {a: {transitions: [{to: b, event: call}, {to: b, for: 1}]}, b: {}}")),
            1, {{.tick = 40, .kind = Input::Kind::Tell, .actor = "npc", .name = "call"}});
        Approaches approaches(world, 0);
        while (world.tick() < 90)
            approaches.follow(world);
        QCOMPARE(approaches.of(0).describeNear(1),
                 "It came closest at tick 40: its event was waiting, but npc was in b, not a");
    }

    void eachKindOfBreakpointStopsOnItsTick()
    {
        using enum Breakpoint::Kind;
        using Ticks = std::vector<std::int64_t>;
        const Project project = lawnWith("initial: a\nstates:\n  a: {transitions: [{to: b, when: 'false'}, "
                                         "{to: b, when: time_in_state >= 1}]}\n"
                                         "  b: {criteria: time_in_state >= 2, next: c, initial: x, states: "
                                         "{x: {criteria: time_in_state >= 1, next: y}, y: {}}}\n"
                                         "  c: {execute: [move_to: [99, 1, 0]]}");
        const auto stops = [&](const Breakpoint& breakpoint) { return stopsOf(breakpoint, project, 200); };
        QCOMPARE(stops({.kind = Enter, .behavior = "test", .state = "b"}), Ticks{30});
        QCOMPARE(stops({.kind = Enter, .behavior = "test", .state = "b/y"}), Ticks{60});
        QCOMPARE(stops({.kind = Leave, .behavior = "test", .state = "b"}), Ticks{90});
        QCOMPARE(stops({.kind = Leave, .npc = "other", .behavior = "test", .state = "b"}), Ticks{});
        QCOMPARE(stops({.kind = Leave, .isEnabled = false, .behavior = "test", .state = "b"}), Ticks{});
        const Behavior& behavior = *project.findBehavior("test");
        const Subject second{Subject::Kind::Transition, "test", "a", 1};
        QCOMPARE(stops(breakpointOn({Subject::Kind::Transition, "test", "a", 0}, behavior)), Ticks{});
        QCOMPARE(stops(breakpointOn(second, behavior)), Ticks{30});
        QVERIFY(subjectOf(breakpointOn(second, behavior), behavior) == second);
        QCOMPARE(stops({.kind = Expression, .expression = "state == 'b/x' or state == 'c'"}),
                 (Ticks{30, 90}));
        QCOMPARE(stops({.kind = Expression, .expression = "state != 'a' and 'b' != state"}), Ticks{90});
        QCOMPARE(stops({.kind = FailedPath}), Ticks{90});
        QCOMPARE(stops({.kind = Stuck}), Ticks{149});
    }

    void aWatchPlotsItsRangeAndLeavesTheRunAlone()
    {
        const auto loaded = loadedLevelOf(castleProject());
        const std::vector<Watch> watches{
            {"player", "health"}, {"Maud", "chance(0.5) and can_see(Aldric, 99)"}, {"Maud", "state"}};
        World watched(loaded, 1);
        WatchPlots plots(watched, watches);
        World plain = watched;
        while (watched.tick() < 400)
            plots.follow(watched);
        plain.runTo(400);
        QCOMPARE(watched.state().hash(), plain.state().hash());
        QCOMPARE(plots.of(watches[0])->overall().lowest, healthOf(*loaded, plain.state(), loaded->player));
        QCOMPARE(plots.of(watches[0])->over(0, 200).lowest, 200.0);
        QVERIFY(plots.of(watches[1]) != nullptr && plots.of(watches[2]) == nullptr);
        QCOMPARE(errorOf(bindWatch({"Maud", "nerv"}, plain)),
                 "there is no variable or sense 'nerv'; did you mean 'nerve'?");

        Series series;
        for (int tick = 0; tick < 200000; ++tick)
            series.add(tick, tick == 70001 ? 5 : 0);
        QVERIFY(series.over(70001, 70001).highest == 5 && series.over(0, 69900).highest == 0);
    }

    void theCellsDrawnAsSeenAreThoseWhereThePlayerIsSeen()
    {
        QVERIFY(holdsForRandom(4, [](Random& random) {
            Project project = randomProject(random);
            Behavior behavior =
                behaviorFrom("initial: a\nstates: {a: {criteria: 'can_see(player, 9, 140)', next: b}, b: {}}")
                    .value();
            behavior.name = "one";
            project.put(behavior);
            const auto loaded = loadedLevelOf(project);
            const World start(loaded, 1);
            const auto seen = placesSeen(start, 0, senseFieldsOf(start, 0).cones);
            for (const glm::dvec3& place : loaded->roles[1].navigator->standingPointsIn(VoxelMap::limits)) {
                WorldState state = start.state();
                state.actors[1].walker = Walker(place, {1, 0, 0});
                SensePreview preview(*loaded, state, 0);
                const bool sees =
                    state.actors[0]
                        .machine->evaluate(loaded->roles[0].program->states[1].criteria, preview)
                        .boolean();
                RC_ASSERT(sees == (std::ranges::count(seen, place) > 0));
            }
        }));
    }

    void theHeatMapCountsSecondsInSight()
    {
        World world(loadedLevelOf(lawnWaitingFor("when: 'can_see(player, 8, 90)'",
                                                 [](Level& level) { addWall(level, 3); })),
                    1);
        for (HeatMap heat; world.tick() < 90;) {
            heat.follow(world);
            QVERIFY(std::abs(heat.secondsAt({13, 1, 10}) - static_cast<double>(world.tick()) / 30) < 0.2);
            QVERIFY(heat.secondsAt({17, 1, 10}) == 0 && heat.secondsAt({8, 1, 10}) == 0);
        }
    }

    void aChangedThresholdDiffersWhenItFirstMatters()
    {
        const auto waiting = [](const std::string& seconds) {
            return World(
                loadedLevelOf(lawnWith(
                    "variables: {patience: " + seconds +
                    "}\ninitial: a\nstates: {a: {criteria: time_in_state >= patience, next: b}, b: {}}")),
                1);
        };
        World before = waiting("2");
        World now = waiting("1");
        for (; now.tick() < 100 && !differenceBetween(before, now); now.step())
            before.step();
        QCOMPARE(now.tick(), 30);
        QCOMPARE(differenceBetween(before, now).value().text, "npc is in b; before, in a");
    }
};

const bool hasWhySuite = addSuite<WhyTest>("why");

} // namespace waywright

#include "why_test.moc"
