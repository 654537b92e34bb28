#include "core/base/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

constexpr const char* gateBehavior =
    "initial: down\nstates:\n  down: {transitions: [{to: up, event: lift}]}\n"
    "  up: {transitions: [{to: down, event: lower}]}";

Input telling(std::int64_t tick, std::string event)
{
    return {.tick = tick, .kind = Input::Kind::Tell, .actor = "npc", .name = std::move(event)};
}

/// Such as "up down".
std::string statesEntered(const std::string& behavior, const Inputs& inputs)
{
    Run run = runOf(lawnWith(behavior), 1, inputs);
    run.seek(120);
    std::vector<std::string> states;
    for (const Happening& happening : happeningsOf(run, Happening::Kind::Transition))
        states.push_back(run.loaded().roles[0].program->statePaths[happening.transition()->to]);
    return joined(states, " ");
}

} // namespace

class EventOrderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGateEndsAsItWasLastTold()
    {
        const Project project = lawnWith(gateBehavior);
        const auto loaded = loadedLevelOf(project);
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            Inputs inputs;
            for (int count = random.between(1, 8), tick = 1; count > 0; --count)
                inputs.push_back(telling(tick += random.between(0, 1) * random.between(0, 20),
                                         random.between(0, 1) == 0 ? "lift" : "lower"));
            Run run(loaded, 1, inputs);
            run.seek(inputs.back().tick + 60);
            RC_ASSERT(stateOf(run, 0) == (inputs.back().name == "lift" ? "up" : "down"));
        }));
    }

    void theLogSaysWhyAnEventWasDropped()
    {
        Run run = runOf(lawnWith(gateBehavior), 1, {telling(5, "lower"), telling(15, "lift")});
        run.seek(90);
        const auto dropped = happeningsOf(run, Happening::Kind::EventSuperseded);
        QCOMPARE(dropped.size(), 1U);
        QCOMPARE(describe(dropped[0], run.loaded()),
                 "the event lower from the designer was dropped: it would have undone a newer event");
        QVERIFY(happeningsOf(run, Happening::Kind::EventExpired).empty());
    }

    void everyWayBackCounts()
    {
        const Inputs inputs{telling(5, "lower"), telling(15, "lift")};
        QCOMPARE(statesEntered("initial: down\nstates: {down: {transitions: [{to: up, event: lift}]}, "
                               "up: {transitions: [{to: previous, event: lower}]}}",
                               inputs),
                 "up");
        QCOMPARE(
            statesEntered(
                "initial: down\nglobal: {transitions: [{to: up, event: lift}, {to: down, event: lower}]}\n"
                "states: {down: {}, up: {}}",
                inputs),
            "up");
        QCOMPARE(
            statesEntered("initial: gate\nstates: {gate: {initial: down, states: {down: {transitions: [{to: "
                          "up, event: lift}]}, "
                          "up: {initial: x, states: {x: {}}, transitions: [{to: down, event: lower}]}}}}",
                          inputs),
            "gate/up/x");
    }

    void anOlderEventThatLeadsElsewhereStillWaits()
    {
        // The alarm is newer, and comes first by priority.
        QCOMPARE(
            statesEntered(
                "initial: a\nstates:\n  a: {transitions: [{to: b, event: alarm}, {to: c, event: noise}]}\n"
                "  b: {transitions: [{to: c, event: noise}]}\n  c: {}",
                {telling(5, "noise"), telling(5, "alarm")}),
            "b c");
    }

    void aFloodPushesOutOnlyItsOwnKind()
    {
        Inputs inputs{telling(5, "alarm")};
        inputs.insert(inputs.end(), 70, telling(5, "noise"));
        Run run = runOf(lawnWith("initial: a\nstates: {a: {transitions: [{to: b, event: alarm}, {to: a, "
                                 "event: noise}]}, b: {}}"),
                        1, inputs);
        run.seek(10);
        QCOMPARE(stateOf(run, 0), "b");
        const auto dropped = happeningsOf(run, Happening::Kind::EventPushedOut);
        QCOMPARE(dropped.size(), 6U);
        QCOMPARE(describe(dropped[0], run.loaded()),
                 "the event noise from the designer was dropped: 64 newer ones of that name were waiting");
    }
};

const bool hasEventOrderSuite = addSuite<EventOrderTest>("event_order");

} // namespace waywright

#include "event_order_test.moc"
