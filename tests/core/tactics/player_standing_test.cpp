#include "core/base/text.h"
#include "core/debugger/player_standing.h"
#include "core/debugger/sense_fields.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

const std::string briefer = R"(
initial: first
states:
  first: {enter: [log: {message: Find the key.}], transitions: [{to: second, event: got_key}]}
  second: {enter: [log: {message: Now leave.}], transitions: [{to: won, event: left}]}
  won: {final: true}
)";

/// Three zones along z = 10, from x = 24 on, and a fourth that only another team sets off.
Project errandOf(const std::string& team)
{
    return lawnWith(briefer, [&](Level& level) {
        level.spawns[0].team = team;
        level.spawns[1].team = "crew";
        const auto zoneAt = [](const std::string& name, int x, const std::string& event,
                               const std::string& only) {
            return Zone{.name = name, .box = {{x, 1, 9}, {x + 1, 3, 12}}, .event = event, .team = only};
        };
        level.zones = {zoneAt("coin", 24, "got_coin", ""), zoneAt("key", 28, "got_key", "crew"),
                       zoneAt("exit", 32, "left", ""), zoneAt("staff", 40, "got_coin", "staff")};
        level.props = {{.name = "coin", .at = {24.5, 1.5, 14}, .door = Door{.opensOn = "got_coin"}}};
    });
}

/// Main goals are marked with a star.
std::string goalsOf(const Run& run)
{
    std::vector<std::string> names;
    for (const PlayerStanding::Goal& goal : standingOf(run).goals)
        names.push_back(goal.zone.name + (goal.isAwaitedByAlly ? "*" : ""));
    return joined(names, " ");
}

const Inputs walkEast{{.kind = Input::Kind::Walk, .actor = "player"}};

} // namespace

class PlayerStandingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void goalsAndTheBriefingFollowTheAllyAndGoBackWithTheRun()
    {
        Run run = runOf(errandOf("crew"), 1, walkEast);
        for (const int tick : {1, 60, 100, 1}) {
            run.seek(tick);
            QCOMPARE(goalsOf(run), tick == 1 ? "coin key*" : tick == 60 ? "key*" : "exit*");
            QCOMPARE(standingOf(run).briefing.value().text, tick < 100 ? "Find the key." : "Now leave.");
            QCOMPARE(whoHasEndedPlay(run.now()), nobody);
        }
        run.seek(140);
        QCOMPARE(whoHasEndedPlay(run.now()), 0);
        QCOMPARE(goalsOf(run), "");
    }

    void whatHasJustHappenedIsNewsForThreeSeconds()
    {
        Run run = runOf(errandOf("guards"), 1,
                        {walkEast.front(), {.tick = 90, .kind = Input::Kind::Stand, .actor = "player"}});
        run.seek(85);
        QCOMPARE(joined(standingOf(run).zonesEntered, " "), "coin key");
        QVERIFY(standingOf(run).overheard.size() == 1 && standingOf(run).overheard[0].text == "Now leave.");
        run.seek(180);
        QVERIFY(standingOf(run).zonesEntered.empty() && standingOf(run).overheard.empty());
    }

    void aSecondAllyIsOverheardForAsLongAsItsLineTakesToRead()
    {
        const std::string tip(78, 'a');
        Run run = runOf(
            lawnWith("initial: a\nstates: {a: {enter: [log: {message: " + tip + "}]}}", [](Level& level) {
                level.spawns.push_back(level.spawns[0]);
                level.spawns[2].name = "lookout";
                level.spawns[2].at.z += 3;
                for (Spawn& spawn : level.spawns)
                    spawn.team = "crew";
            }));
        run.seek(170);
        QCOMPARE(standingOf(run).briefing.value().speaker, 0);
        QVERIFY(standingOf(run).overheard.size() == 1 && standingOf(run).overheard[0].speaker == 2);
        run.seek(190);
        QVERIFY(standingOf(run).briefing && standingOf(run).overheard.empty());
    }

    void theTallyCountsWhatThePlayerHasDoneSoFar()
    {
        Run run = runOf(lawnWith(briefer, [](Level& level) { level.spawns[1].at.x = 12.5; }), 1,
                        {{.tick = 5, .kind = Input::Kind::Throw, .actor = "player", .to = {15, 1, 10}},
                         {.tick = 10, .kind = Input::Kind::Attack, .actor = "player"},
                         {.tick = 40, .kind = Input::Kind::Attack, .actor = "player"}});
        run.seek(50);
        QVERIFY(tallyOf(run).throws == 1 && tallyOf(run).blows == 2);
        run.seek(4);
        QVERIFY(tallyOf(run).throws == 0 && tallyOf(run).blows == 0);
    }

    void aStrangerNeitherBriefsNorEndsThePlay()
    {
        Run run = runOf(errandOf("guards"), 1, walkEast);
        run.seek(1);
        QCOMPARE(goalsOf(run), "coin key");
        run.seek(140);
        QCOMPARE(stateOf(run, 0), "won");
        QVERIFY(!standingOf(run).briefing && whoHasEndedPlay(run.now()) == nobody);
    }

    void thePlayEndsWhenThePlayerFalls()
    {
        Run run = runOf(lawnWith(keepsDoing("attack: {target: player, damage: 60, range: 20}")));
        run.seek(5);
        QVERIFY(standingOf(run).health == 40 && standingOf(run).fullHealth == 100);
        QCOMPARE(whoHasEndedPlay(run.now()), nobody);
        run.seek(40);
        QCOMPARE(whoHasEndedPlay(run.now()), 1);
    }

    void onlyOneWhoIsLookingExposesThePlayer()
    {
        using enum PlayerStanding::Exposure;
        Run run = runOf(lawnWith(R"(
initial: watch
states:
  watch: {transitions: [{to: asleep, when: awareness(player) >= 1, for: 1}]}
  asleep: {})"));
        QVERIFY(standingOf(run).exposure() == Hidden);
        run.seek(15);
        QVERIFY(standingOf(run).exposure() == Noticed);
        run.seek(45);
        QVERIFY(standingOf(run).exposure() == Seen);
        run.seek(90);
        QVERIFY(stateOf(run, 0) == "asleep" && standingOf(run).exposure() == Hidden);
    }

    void aConeThatAVariableSwitchesOffIsNotDrawn()
    {
        Run run = runOf(lawnWith(R"(
variables: {boss: {entity: none}}
initial: a
states:
  a:
    transitions:
      - {to: b, when: 'distance(player) < 1 and can_see(player, 5, 100)'}
      - {to: b, when: 'boss != none and can_see(player, 5, 240)'}
    steps: [wait: {seconds: 1}, set: {boss: self}]
  b: {})"));
        run.seek(1);
        QVERIFY((senseFieldsOf(run.now(), 0).cones == std::vector<SightCone>{{5, 100}}));
        run.seek(40);
        QVERIFY((senseFieldsOf(run.now(), 0).cones == std::vector<SightCone>{{5, 240}}));
    }

    /// The cells are checked against what the NPC's own `can_see` says of a player who crouches in each.
    void theGroundThatIsWatchedShrinksForOneWhoCrouches()
    {
        const auto lawnWithPlayerAt = [](const glm::dvec3& place) {
            return lawnWith("initial: a\nstates: {a: {transitions: [{to: b, when: can_see(player)}]}, b: {}}",
                            [&](Level& level) {
                                fillBox(level, {{15, 1, 5}, {16, 2, 16}});
                                level.spawns[1].at = place;
                            });
        };
        const Run start = runOf(lawnWithPlayerAt({20.5, 1, 10.5}));
        const std::vector<glm::dvec3> crouching = placesSeen(start.now(), 0, {{20}}, true);
        QVERIFY(crouching.size() < placesSeen(start.now(), 0, {{20}}).size());
        for (int x = 12; x < 24; ++x) {
            const glm::dvec3 place(x + 0.5, x == 15 ? 2 : 1, 10.5);
            Run run = runOf(lawnWithPlayerAt(place), 1,
                            {{.kind = Input::Kind::Stand, .actor = "player", .sneaks = true}});
            run.seek(2);
            QCOMPARE(std::ranges::count(crouching, place) > 0, stateOf(run, 0) == "b");
        }
    }
};

const bool hasPlayerStandingSuite = addSuite<PlayerStandingTest>("player_standing");

} // namespace waywright

#include "player_standing_test.moc"
