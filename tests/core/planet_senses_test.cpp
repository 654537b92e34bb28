#include "core/debugger/checks/route_checks.h"
#include "core/debugger/observers.h"
#include "core/debugger/probe.h"
#include "core/debugger/scenarios/keeping.h"
#include "core/debugger/scenarios/test_report.h"
#include "core/debugger/sense_fields.h"
#include "core/debugger/why.h"
#include "core/geometry/orientation.h"
#include "core/worlds/level_checks.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_ground.h"
#include "tests/support/fixtures.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace waywright {

namespace {

Project sentryOnPlanet(const std::string& condition, const glm::dvec2& npc, const glm::dvec2& player,
                       const std::vector<Structure>& structures = {})
{
    return plainWith(
        fmt::format(
            "initial: idle\nstates: {{idle: {{transitions: [{{to: alert, when: \"{}\"}}]}}, alert: {{}}}}",
            condition),
        [&](Level& level) {
            level.spawns[0].at = {npc, 0};
            level.spawns[1].at = {player, 0};
            level.structures = structures;
        });
}

/// "true", or else why not.
std::string verdictOnPlanet(const Project& project, const Inputs& inputs = {})
{
    World world(loadedLevelOf(project), 1, inputs);
    const Verdict verdict = stepAndExplain(world, 0).verdicts[0];
    return world.state().actors[0].machine->innermostState() == 2 ? "true" : verdict.cause;
}

void expectOnPlanet(const std::string& text, const std::string& part)
{
    QVERIFY2(text.find(part) != std::string::npos, (part + " is not in: " + text).c_str());
}

} // namespace

class PlanetSensesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void sightEndsAtTheHorizon()
    {
        const double horizon = glm::degrees(2 * std::acos(101 / (101 + 2 * eyeShare)));
        QCOMPARE(verdictOnPlanet(sentryOnPlanet("can_see(player, 500)", {0, 0}, {horizon - 0.5, 0})), "true");
        for (const glm::dvec2& place : {glm::dvec2(horizon + 0.5, 0), {0, 180}})
            expectOnPlanet(verdictOnPlanet(sentryOnPlanet("can_see(player, 500)", {0, 0}, place)),
                           "blocked by the horizon");
    }

    void hillsAndStructuresBlockSight()
    {
        expectOnPlanet(verdictOnPlanet(sentryOnPlanet("can_see(player)", {0, -25}, {0, -35})),
                       "blocked by the ground at 0°, -2");
        for (const auto kind : {Structure::Kind::Building, Structure::Kind::Tree, Structure::Kind::Wall,
                                Structure::Kind::Road}) {
            Structure structure = structureAt(kind, "it", {{0, 3}});
            if (structure.isLine())
                structure.points = {{-2, 3}, {2, 3}};
            const auto verdictWith = [&](const Inputs& inputs) {
                return verdictOnPlanet(sentryOnPlanet("can_see(player)", {0, 0}, {0, 6}, {structure}),
                                       inputs);
            };
            expectOnPlanet(verdictWith({}), kind == Structure::Kind::Road
                                                ? "true"
                                                : fmt::format("blocked by the {} it",
                                                              Structure::kindNames[static_cast<int>(kind)]));
            QCOMPARE(verdictWith({{1, Input::Kind::Remove, "it"}}), "true");
            structure.height = 1;
            QCOMPARE(verdictWith({}), "true");
        }
        expectOnPlanet(verdictOnPlanet(sentryOnPlanet("can_see(player)", {0, 0}, {0, 6}),
                                       {{1, Input::Kind::Build, "barn", {0, 3, 0}}}),
                       "blocked by the building barn");
    }

    void sightAgreesWithSamplesOfTheGround()
    {
        Project project = sentryOnPlanet("true", {0, 0}, {0, 6});
        Level level = *project.levels.begin()->second;
        level.ground = planetGround(SharedPlanet(generatePlanet({.splits = 4})));
        project.put(level);
        const Run run = runOf(project);
        std::array<int, 2> outcomes{};
        QVERIFY(holdsForRandom(300, [&](Random& random) {
            const auto eyeOver = [&](const glm::dvec3& direction) {
                return direction *
                       (std::max(glm::length(planetIn(level)->groundAt(direction).point), 100.0) + 1.8);
            };
            const glm::dvec3 middle = randomDirection(random);
            const glm::dvec3 from = eyeOver(middle);
            const glm::dvec3 to = eyeOver(glm::normalize(middle + 0.45 * randomDirection(random)));
            double clearance = HUGE_VAL;
            for (int i = 0; i <= 400; ++i) {
                const glm::dvec3 point = glm::mix(from, to, i / 400.0);
                clearance = std::min(
                    clearance, glm::length(point) -
                                   std::max(glm::length(planetIn(level)->groundAt(point).point), 100.0));
            }
            // Near a shore the faces and the sphere of the sea differ by this much.
            if (std::abs(clearance) > 0.15) {
                RC_ASSERT(run.now().previewOf(0).isClear(from, to) == (clearance > 0));
                ++outcomes[clearance > 0 ? 1 : 0];
            }
        }));
        QVERIFY((outcomes[0] > 30 && outcomes[1] > 30) || skipsCases());
    }

    void aFieldOfViewLiesAlongTheGround()
    {
        // It faces east.
        QCOMPARE(verdictOnPlanet(sentryOnPlanet("can_see(player, 20, 90)", {-60, 120}, {-60, 126})), "true");
        expectOnPlanet(verdictOnPlanet(sentryOnPlanet("can_see(player, 20, 90)", {-60, 120}, {-57, 120})),
                       "90");
        QCOMPARE(verdictOnPlanet(sentryOnPlanet("can_see([-60, 126, 0], 20, 90)", {-60, 120}, {0, 0})),
                 "true");
        expectOnPlanet(verdictOnPlanet(sentryOnPlanet("can_see([0, -35, 0])", {0, -25}, {0, 0})),
                       "blocked by the ground");
    }

    void distancesGoRoundTheGlobe()
    {
        const Run run = runOf(sentryOnPlanet("true", {0, 0}, {0, 180}));
        const auto valueOf = [&](const std::string& text) {
            return Observers().valueOf(*Probe::compile(text, run.now(), 0), 0, run.now());
        };
        QVERIFY(std::abs(valueOf("distance(player)").number() - 101 * glm::radians(180.0)) < 0.1);
        QVERIFY(std::abs(valueOf("distance([45, 0, 0])").number() - 101 * glm::radians(45.0)) < 0.1);
        QCOMPARE(formatValue(valueOf("position_of(self) + [1.5, -2, 0]"), run.loaded()), "1.5°, -2°");
    }

    void aWallHalvesHearingAndATreeDoesNot()
    {
        const auto hears = [](double range, const std::vector<Structure>& structures) {
            Run run =
                runOf(sentryOnPlanet(fmt::format("can_hear(player, {})", range), {0, 0}, {0, 6}, structures),
                      1, {{.kind = Input::Kind::Walk, .actor = "player"}});
            run.seek(3);
            return stateOf(run, 0) == "alert";
        };
        const Structure wall = structureAt(Structure::Kind::Wall, "wall", {{-2, 3}, {2, 3}});
        QVERIFY(hears(11, {}) && !hears(10, {}));
        QVERIFY(hears(22, {wall}) && !hears(20, {wall}));
        QVERIFY(hears(11, {structureAt(Structure::Kind::Tree, "oak", {{0, 3}})}));
    }

    void conesAndHeatCoverWhatIsSeen()
    {
        for (const glm::dvec2& place : {glm::dvec2(0, 0), {89, 40}, {-20, 180}}) {
            World world(loadedLevelOf(sentryOnPlanet("can_see(player, 12, 90)", place, {-80, 0})), 1);
            const std::vector<SightCone> cones = senseFieldsOf(world, 0).cones;
            const std::vector<glm::dvec3> seen = placesSeen(world, 0, cones);
            QVERIFY(std::abs(static_cast<double>(seen.size()) / (glm::radians(45.0) * 12 * 12) - 1) < 0.1);
            for (const glm::dvec3& point : rimOf(cones[0], world, 0))
                QVERIFY(std::abs(angleBetween(point, directionAt(place)) * 101 - 12) < 0.1);
            HeatMap heat;
            while (world.tick() < 30)
                heat.follow(world);
            QCOMPARE(heat.cells().size(), seen.size());
            QVERIFY(std::abs(heat.longest() - 1) < 0.21);
        }
    }

    void aRunIsKeptAsAScenarioThatPasses()
    {
        Project project = plainWith("initial: idle\nstates: {idle: {}}", [](Level& level) {
            level.zones = {{.name = "farm", .centre = {10, 10}, .radius = 4}};
        });
        Run run = runOf(project);
        run.give({{1, Input::Kind::Send, "npc", {10, 10, 0}},
                  {1, Input::Kind::Build, "barn", {5, 5, 0}},
                  {1, Input::Kind::Build, "raft", {0, 52, 0}}});
        run.seek(300);
        Scenario scenario = scenarioOf(run);
        scenario.name = "kept";
        scenario.expectations = suggestExpectations(scenario, run.replayFrom(0), {0});
        QCOMPARE(scenario.inputs.size(), 2U);
        QCOMPARE(scenario.expectations[0].what.text, "farm");
        const auto resultOf = [&](const Scenario& tried) {
            project.put(tried);
            NavigatorCache navigators;
            return runTests(project, {}, navigators)->results[0];
        };
        QVERIFY(resultOf(scenario).passed());
        QCOMPARE(resultOf(scenario).runs[0].hash, run.state().hash());

        scenario.inputs[0].tick = scenario.inputs[1].tick = 299;
        expectOnPlanet(resultOf(scenario).runs[0].failures.at(0).actual,
                       "npc was at 0°, 0°, 20.62 outside it");
        scenario.inputs[0].isInDegrees = false;
        expectOnPlanet(resultOf(scenario).faults.at(0).message, "write a place as [latitude, longitude]");
        scenario.inputs = {{1, Input::Kind::Remove, "barn"}};
        expectOnPlanet(resultOf(scenario).faults.at(0).message, "barn cannot be removed");
    }

    void levelChecksNameWhatIsWrong()
    {
        using enum Structure::Kind;
        const auto problemsAfter = [](const std::function<void(Level&)>& change) {
            const Project project = plainWith("initial: idle\nstates: {idle: {}}", change);
            Problems problems;
            checkLevel(*project.levels.begin()->second, project, problems);
            addRouteProblems(project, problems);
            std::string text;
            for (const Problem& problem : problems)
                text += problem.code + ": " + problem.error.message + "\n";
            return text;
        };
        const auto problemsWith = [&](const std::vector<Structure>& structures) {
            return problemsAfter([&](Level& level) { level.structures = structures; });
        };
        QCOMPARE(problemsWith({structureAt(Road, "lane", {{0, 0}, {9, 9}}),
                               structureAt(Wall, "mole", {{0, 45}, {0, 52}})}),
                 "");
        expectOnPlanet(problemsAfter([](Level& level) {
                           level.spawns[0].at = {0, 52, 0};
                       }),
                       "npc: 0°, 52° is in the water, so it cannot walk");
        expectOnPlanet(problemsWith({structureAt(Building, "mill", {{0, 6}})}),
                       "player: 0°, 6° is inside the building mill");
        const std::string ofRoute = problemsAfter([](Level& level) {
            level.routes = {{"round", Route::Mode::Loop, {{{0, 52, 0}}, {{0, 60, 0}}}}};
            level.spawns[0].route = "round";
        });
        expectOnPlanet(ofRoute, "round, waypoint 1: 0°, 52° is in the water");
        expectOnPlanet(ofRoute, "round, waypoint 2: npc cannot reach it");
        expectOnPlanet(problemsWith({structureAt(Tree, "oak", {{0, 52}})}), "in-water: oak");
        expectOnPlanet(problemsWith({structureAt(Tree, "oak", {{91, 0}})}), "a latitude is from -90 to 90");
        expectOnPlanet(problemsWith({structureAt(Wall, "fence", {})}), "fence: it has no points");
        expectOnPlanet(problemsWith({structureAt(Tree, "oak", {{5, 5}}), structureAt(Tree, "oak", {{9, 9}})}),
                       "duplicate-name");
        expectOnPlanet(problemsWith({structureAt(Road, "lane", {{0, 30}, {0, 40}, {0, 80}})}),
                       "from point 2 to 3 crosses water");
        expectOnPlanet(
            problemsWith({structureAt(Road, "lane", {{5, 0}, {5, 8}}), structureAt(Tree, "oak", {{5, 4}})}),
            "crosses the tree oak");
        expectOnPlanet(problemsAfter([](Level& level) { level.props = {{.name = "crate"}}; }),
                       "plain is a planet, and cannot have props");
        expectOnPlanet(
            problemsAfter([](Level& level) { level.zones = {{.name = "bog", .cost = 3, .radius = 2}}; }),
            "bog: on a planet a zone's cost changes no path");
    }
};

const bool hasPlanetSensesSuite = addSuite<PlanetSensesTest>("planet_senses");

} // namespace waywright

#include "planet_senses_test.moc"
