#include "core/base/named.h"
#include "core/debugger/breakpoints.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/format.h>

namespace waywright {
namespace {

constexpr const char* idleBehavior = "initial: a\nstates: {a: {}}";

Run observedRun(const Project& project, const std::vector<Watch>& watches, const Inputs& inputs = {},
                std::uint64_t seed = 1)
{
    Run run = runOf(project, seed, inputs);
    run.setObservers(observersFor(watches, {}, run.now()));
    return run;
}

Value watchedIn(const Run& run, const Watch& watch)
{
    const BoundWatch bound = bindWatch(watch, run.now()).value();
    return run.observers().valueOf(bound.probe, bound.actor, run.now());
}

Input sendPlayer(std::int64_t tick, const glm::dvec3& to)
{
    return {.tick = tick, .actor = "player", .to = to};
}

} // namespace

class ObserversTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMeterFillsThoughTheBehaviorNeverAsks()
    {
        // At 10 of 20, in full view, it gains half of 1 / rise a second.
        const std::vector<Watch> watches{{"npc", "awareness(player)"},
                                         {"npc", "awareness(player, 20, 360, 5) - awareness(player, 5)"},
                                         {"player", "awareness(npc)"}};
        Run run = observedRun(lawnWith(idleBehavior), watches);
        run.seek(16);
        QVERIFY(std::abs(watchedIn(run, watches[0]).number() - 0.5) < 1e-9);
        QVERIFY(std::abs(watchedIn(run, watches[1]).number() - 0.05) < 1e-9);
        QVERIFY(std::abs(watchedIn(run, watches[2]).number() - 0.5) < 1e-9);
    }

    void aMeterIsTheOneThatABehaviorWouldKeep()
    {
        QVERIFY(holdsForRandom(12, [](Random& random) {
            const int range = random.between(6, 25);
            const std::string call =
                fmt::format("awareness(player, {}, {}, 2, 1)", range, random.between(60, 360));
            const auto wall = [](Level& level) { addWall(level, 2); };
            Inputs inputs;
            for (int tick = 1; tick < 400; tick += 80)
                inputs.push_back(
                    sendPlayer(tick, {random.between(2, 28) + 0.5, 1, random.between(17, 22) + 0.5}));
            Run asking = runOf(
                lawnWith(
                    fmt::format("variables: {{meter: 0}}\nglobal: {{execute: [set: {{meter: \"{}\"}}]}}\n{}",
                                call, idleBehavior),
                    wall),
                1, inputs);
            Run observed = observedRun(lawnWith(idleBehavior, wall), {{"npc", call}}, inputs);
            while (asking.tick() < 400) {
                asking.step();
                observed.step();
                RC_ASSERT(watchedIn(observed, {"npc", call}) == watchedIn(asking, {"npc", "meter"}));
            }
        }));
    }

    void aMeterIsKeptForWhoeverTheTargetTurnsOutToBe()
    {
        const Watch watch{"npc", "time_in_state > 2 and awareness(foe) == 1"};
        Run run =
            observedRun(lawnWith(std::string("variables: {foe: {entity: none}}\n") + idleBehavior), {watch},
                        {{.tick = 70,
                          .kind = Input::Kind::Set,
                          .actor = "npc",
                          .name = "foe",
                          .value = EntityName{"player"}}});
        run.seek(69);
        QVERIFY(!watchedIn(run, watch).boolean());
        run.step();
        QVERIFY(watchedIn(run, watch).boolean());
    }

    void theLastKnownPositionIsTheNpcsOwnIfItLooks()
    {
        const Watch watch{"npc", "last_known_position(player)"};
        const auto lastKnownTo = [&](const std::string& behavior) {
            Run run = observedRun(lawnWith(behavior), {watch}, {sendPlayer(1, {40.5, 1, 10.5})});
            run.seek(300);
            return watchedIn(run, watch).position().x;
        };
        QVERIFY(std::abs(lastKnownTo(idleBehavior) - 30.5) <= 1);
        const std::string looks = "initial: a\nstates: {a: {transitions: [{to: a, when: \"can_see(player, ";
        QVERIFY(std::abs(lastKnownTo(looks + "14)\"}]}}") - 24.5) <= 1);
        QCOMPARE(lastKnownTo(looks + "5)\"}]}}"), 10.5);
        const std::string looksAtAnother = "variables: {foe: {entity: npc}}\ninitial: a\nstates: {a: "
                                           "{transitions: [{to: a, when: \"can_see(foe, 1)\"}]}}";
        QCOMPARE(lastKnownTo(looksAtAnother), lastKnownTo(idleBehavior));
    }

    void chanceIsDrawnAnewOnEachTick()
    {
        Run run = runOf(lawnWith(idleBehavior));
        int hits = 0;
        for (; run.tick() < 1000; run.step())
            hits += watchedIn(run, {"npc", "chance(0.25)"}).boolean() ? 1 : 0;
        QVERIFY2(hits > 200 && hits < 300, std::to_string(hits).c_str());
    }

    void observingChangesNoRunAndSurvivesGoingBack()
    {
        QVERIFY(holdsForRandom(6, [](Random& random) {
            const Project project = randomProject(random);
            const Inputs inputs = randomInputs(project, 200, random);
            std::vector<Watch> watches;
            for (const Spawn& spawn : project.levels.begin()->second->spawns)
                watches.push_back(
                    {spawn.name, "awareness(player, 15, 200, 3) + distance(last_known_position(player))"});
            Run plain = runOf(project, 5, inputs);
            Run observed = observedRun(project, watches, inputs, 5);
            std::vector<Value> values;
            for (; observed.tick() < 200; observed.step(), plain.step()) {
                RC_ASSERT(observed.state().hash() == plain.state().hash());
                values.push_back(watchedIn(observed, watches.back()));
            }
            for (int jump = 0; jump < 10; ++jump) {
                observed.seek(random.between(0, 199));
                RC_ASSERT(watchedIn(observed, watches.back()) == values[observed.tick()]);
            }
        }));
    }

    void aBreakpointSeesItsOwnMeter()
    {
        const std::vector<Breakpoint> breakpoints{
            {.kind = Breakpoint::Kind::Expression, .expression = "awareness(player) > 0.51"}};
        Run run = runOf(lawnWith(idleBehavior));
        QVERIFY(!run.observers().covers(observersFor({}, breakpoints, run.now())));
        run.setObservers(observersFor({}, breakpoints, run.now()));
        ArmedBreakpoints armed(breakpoints, run);
        while (run.tick() < 100 && !armed.check(run, run.step())) {
        }
        QCOMPARE(run.tick(), 17);
    }
};

const bool hasObserversSuite = addSuite<ObserversTest>("observers");

} // namespace waywright

#include "observers_test.moc"
