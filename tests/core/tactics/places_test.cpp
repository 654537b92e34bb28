#include "core/base/text.h"
#include "core/debugger/waiting.h"
#include "core/level/level_places.h"
#include "core/level/project_edits.h"
#include "core/project/project_checks.h"
#include "tests/core/game/played_world.h"
#include "tests/core/tactics/tactics.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/side_worlds.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

const std::string sitsForASecond = "initial: sit\nstates: {sit: {steps: [occupy: seat, wait: 1], next: go}, "
                                   "go: {enter: [move_to: \"position_of(self) + [0, 0, 5]\"]}}";

void addSeat(Level& level)
{
    level.places = {{.name = "stool", .at = {6.5, 1, 15.5}, .facing = 90, .tags = {"seat"}}};
}

std::string messagesOfProblems(const Project& project)
{
    std::string text;
    for (const Problem& problem : checkProject(project))
        text += problem.error.message + "\n";
    return text;
}

} // namespace

class PlacesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anOccupantWalksThereAndTurnsToItsFacing()
    {
        Run run = runOf(lawnWith(keepsDoing("occupy: seat"), addSeat));
        run.seek(120);
        QCOMPARE(heldBy(run, 0), "stool");
        QVERIFY(glm::distance(feetOf(run, 0), {6.5, 1, 15.5}) < 1e-6);
        QVERIFY(glm::distance(run.state().actors[0].walker.facing(), directionOfHeading(90)) < 1e-6);
    }

    void thoseWhoWaitAreServedInTurnAndWhySaysSo()
    {
        const std::string late = "initial: a\nstates: {a: {criteria: time_in_state > 0.2, next: sit}, " +
                                 sitsForASecond.substr(sitsForASecond.find("sit: {"));
        Run run = runOf(squadOf(sitsForASecond, late, [](Level& level) {
            addSeat(level);
            level.spawns.push_back({.name = "Cid", .behavior = "test", .at = {14.5, 1, 15.5}});
        }));
        run.seek(20);
        QCOMPARE(describeOccupancy(run.loaded(), run.state(), 0), "is on its way to its place, stool");
        QCOMPARE(describeOccupancy(run.loaded(), run.state(), 2),
                 "waits its turn for a place, after Cid; stool is held by Ann");
        std::vector<std::string> sitters;
        while (run.tick() < 600) {
            run.step();
            for (const EntityId id : {0, 2, 3}) {
                if (!heldBy(run, id).empty() &&
                    (sitters.empty() || sitters.back() != run.loaded().nameOf(id)))
                    sitters.push_back(run.loaded().nameOf(id));
            }
        }
        QCOMPARE(joined(sitters, " "), "Ann Cid Bob");
    }

    void theNearestByPathIsTaken()
    {
        Run run = runOf(lawnWith(keepsDoing("occupy: {}"), [](Level& level) {
            addWall(level, 3);
            level.spawns[0].at.x = 14.5;
            level.places = {{.name = "behind", .at = {16.5, 1, 10.5}},
                            {.name = "open", .at = {8.5, 1, 10.5}}};
        }));
        run.seek(120);
        QCOMPARE(heldBy(run, 0), "open");
    }

    void aPlaceForTwoHoldsBothSideBySide()
    {
        const std::string sits = keepsDoing("occupy: seat");
        Run run = runOf(squadOf(sits, sits, [](Level& level) {
            addSeat(level);
            level.places[0].capacity = 2;
        }));
        run.seek(200);
        QVERIFY(heldBy(run, 0) == "stool" && heldBy(run, 2) == "stool");
        const glm::dvec3 apart = feetOf(run, 0) - feetOf(run, 2);
        QVERIFY(std::abs(apart.x) >= 0.8 && std::abs(apart.z) < 1e-6);
    }

    void aFallenOccupantGivesItsPlaceUp()
    {
        const std::string sits = "variables: {health: 10}\n" + keepsDoing("occupy: seat");
        Run run =
            runOf(squadOf(sits, sits, addSeat), 1,
                  {{.tick = 5, .kind = Input::Kind::Set, .actor = "Ann", .name = "health", .value = 0.0}});
        run.seek(200);
        QVERIFY(heldBy(run, 0).empty() && heldBy(run, 2) == "stool");
    }

    void aPropCarriesItsPlacesAsItTurns()
    {
        Run run = runOf(lawnWith(keepsDoing("move_to: \"place('bench.seat')\""), [](Level& level) {
            level.props = {{.name = "bench",
                            .at = {5.5, 1.25, 5.5},
                            .size = {1, 0.5, 1},
                            .rotation = {0, 90, 0},
                            .places = {{.name = "seat", .at = {0, -0.25, 2}, .facing = 0}}}};
        }));
        const NamedPlace seat = placesIn(*run.loaded().level).front();
        const glm::dmat3 turn = run.loaded().level->props[0].box().axes;
        QVERIFY(glm::distance(seat.at, glm::dvec3(5.5, 1, 5.5) + turn * glm::dvec3(0, 0, 2)) < 1e-6);
        QVERIFY(glm::distance(directionOfHeading(*seat.facing), turn * directionOfHeading(0)) < 1e-6);
        run.seek(150);
        QVERIFY(glm::distance(feetOf(run, 0), seat.at) < 1e-6);
    }

    void aPlaceOutOfReachFailsTheStep()
    {
        Run run =
            runOf(lawnWith("initial: a\nstates: {a: {steps: [occupy: seat], transitions: [{to: b, when: "
                           "step_failed}]}, b: {}}",
                           [](Level& level) {
                               addSeat(level);
                               fillBox(level, {{5, 1, 14}, {8, 6, 17}});
                               level.places[0].at.y = 6;
                           }));
        QVERIFY(runUntil(run, 0, "b"));
    }

    void oneWhoIsCutOffTakesAnotherPlace()
    {
        Run run = runOf(lawnWith(keepsDoing("occupy: {}"),
                                 [](Level& level) {
                                     level.places = {{.name = "near", .at = {18.5, 1, 10.5}},
                                                     {.name = "far", .at = {1.5, 1, 1.5}}};
                                 }),
                        1,
                        {{.tick = 10,
                          .kind = Input::Kind::Wall,
                          .actor = "fence",
                          .to = {15, 4, 47},
                          .from = {15, 1, 0}}});
        run.seek(300);
        QCOMPARE(heldBy(run, 0), "far");
    }

    void nobodyWaitsForAPlaceOutOfReach()
    {
        Run run = runOf(squadOf("initial: a\nstates: {a: {criteria: time_in_state > 0.2, next: b}, b: "
                                "{steps: [occupy: seat], transitions: [{to: c, when: step_failed}]}, c: {}}",
                                keepsDoing("occupy: seat"), [](Level& level) {
                                    addSeat(level);
                                    fillBox(level, {{8, 1, 0}, {9, 5, 48}});
                                }));
        QVERIFY(runUntil(run, 0, "c"));
    }

    void aPlaceInAPropIsNotOccupiedFromBehindAWall()
    {
        for (const char* order : {"occupy: {}", "move_to: \"place('desk')\""}) {
            Run run = runOf(lawnWith(keepsDoing(order), [](Level& level) {
                addWall(level, 3);
                level.props = {{.name = "table", .at = {14.5, 1.5, 10.5}, .size = {1, 1, 5}}};
                level.places = {{.name = "desk", .at = {14.9, 1, 10.5}, .facing = 0}};
            }));
            run.seek(400);
            QVERIFY2(feetOf(run, 0).x > 13 && feetOf(run, 0).x < 14, order);
        }
    }

    void placesWorkOnAPlanetAndInASideView()
    {
        Run onPlanet = runOf(plainWith(keepsDoing("occupy: seat"), [](Level& level) {
            level.places = {{.name = "well", .at = {3, -2, 0}, .tags = {"seat"}}};
        }));
        Run inSideView = runOf(sideViewWith(keepsDoing("occupy: seat"), [](Level& level, Agent&) {
            level.places = {{.name = "well", .at = {7, 0, 0}, .tags = {"seat"}}};
        }));
        for (Run* run : {&onPlanet, &inSideView}) {
            run->seek(200);
            QCOMPARE(heldBy(*run, 0), "well");
            QVERIFY(glm::distance(feetOf(*run, 0), run->loaded().places[0].point) < 0.1);
        }
    }

    void theVillagersOfTheSampleWorkItsFarmsAndMarkets()
    {
        Run run = runOf(sampleProject("planet"));
        std::set<std::string> tags;
        for (std::int64_t tick = 30; tick < 3600; tick += 30) {
            run.seek(tick);
            for (EntityId id = 0; id < std::ssize(run.state().actors); ++id) {
                if (const auto place = findPlace(*run.loaded().level, heldBy(run, id)))
                    tags.insert(place->tags.begin(), place->tags.end());
            }
        }
        QVERIFY(tags.contains("field") && tags.contains("market"));
    }

    void mistakesAreProblems()
    {
        QCOMPARE(messagesOfProblems(lawnWith(keepsDoing("occupy: seat"), addSeat)), "");
        QVERIFY(messagesOfProblems(lawnWith(keepsDoing("occupy: saet"), addSeat)).find("'seat'") !=
                std::string::npos);
        QVERIFY(
            messagesOfProblems(lawnWith(keepsDoing("move_to: \"place('stol')\""), addSeat)).find("'stool'") !=
            std::string::npos);
        QVERIFY(messagesOfProblems(lawnWith(keepsDoing("occupy: seat"), [](Level& level) {
                    addSeat(level);
                    level.places[0].at.x = 90;
                })).find("stool") != std::string::npos);
    }

    void aRenamedPlaceIsRenamedInBehaviorsAndQueries()
    {
        Project project = withQuery(
            lawnWith("initial: a\nstates: {a: {steps: [occupy: {place: stool}, move_to: \"place('stool')\", "
                     "move_to_best: pick]}}",
                     addSeat),
            "generate: {ring: {around: \"place('stool')\"}}");
        renamePlace(project, "lawn", "stool", "throne");
        renameQuery(project, "pick", "court");
        QCOMPARE(project.findLevel("lawn")->places[0].name, "throne");
        QVERIFY(project.queries.contains("court") && !project.queries.contains("pick"));
        QCOMPARE(messagesOfProblems(project), "");
    }

    void aGameSeesPlacesAndWhoHoldsThem()
    {
        WorldGame played;
        runtime::World world = played.open(
            lawnWith("initial: a\nstates: {a: {steps: [occupy: seat, crouch: {}, wait: 60]}}", addSeat));
        const std::vector<runtime::Place> places = world.level().places();
        QVERIFY(places.size() == 1 && places[0].name == "stool" && places[0].tags.at(0) == "seat");
        const runtime::Entity npc = world.find("npc");
        QVERIFY(world.occupiedPlace(npc).empty() && !world.crouches(npc));
        stepTimes(world, 120);
        QVERIFY(world.occupiedPlace(npc) == "stool" && world.crouches(npc));
        QVERIFY(gapBetween(world.pose(npc).at, places[0].at) < 1e-6);
    }
};

const bool hasPlacesSuite = addSuite<PlacesTest>("places");

} // namespace waywright

#include "places_test.moc"
