#include "core/level/project_edits.h"
#include "core/level/templates.h"
#include "core/project/project_checks.h"
#include "core/worlds/level_checks.h"
#include "core/worlds/side/navigation/body_space.h"
#include "core/worlds/side/side_kind.h"
#include "tests/support/fixtures.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/side_views.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {

namespace {

std::string complaintsAbout(const Level& level, const Project& project, std::string_view code)
{
    Problems problems;
    checkLevel(level, project, problems);
    std::string messages;
    for (const Problem& problem : problems)
        messages += problem.code == code ? problem.error.message + "\n" : "";
    return messages;
}

/// The route, the zone and the door are all called `gate`, and so is an event.
Project gatekeeperProject()
{
    Project project = starterProject("gates");
    project.put(behaviorFrom(R"yaml(name: keeper
variables: {beat: gate, mood: gate}
initial: walk
states:
  walk:
    execute: [{follow_route: gate}]
    transitions: [{to: back, when: "in_zone('gate') and is_open('gate') or in_zone( 'gate', player)"}]
  back:
    enter: [{raise: {event: gate}}, {set: {beat: "'gate'", mood: "'gate'"}}]
    execute: [{follow_route: {route: beat}}]
    transitions: [{to: shared, when: "mood == 'gate'"}]
  shared: {use: stroll, with: {way: gate}}
)yaml")
                    .value());
    project.library.states["stroll"] = std::make_shared<LibraryState>(LibraryState{
        {{"way", {"gate"}}}, {.name = "stroll", .execute = {{"follow_route", {{"route", {"way"}}}}}}});
    Level level = *project.findLevel("main");
    level.routes = {{.name = "gate", .waypoints = {{.at = {5.5, 1, 5.5}}}}};
    level.zones = {{.name = "gate"}};
    level.props = {{.name = "gate", .at = {20, 2, 20}, .door = Door()}};
    level.spawns = {{.name = "Tom", .behavior = "keeper", .at = {8.5, 1, 8.5}}};
    level.spawns[0].variables = {{"beat", std::string("gate")}};
    project.put(std::move(level));
    return project;
}

bool namesAnUnknownPlace(const Project& project)
{
    return std::ranges::count(checkProject(project), "unknown-place", &Problem::code) > 0;
}

} // namespace

class LevelMistakesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void renamedZonesAndDoorsReachTheirSenses()
    {
        Project project = gatekeeperProject();
        const auto condition = [&] {
            return project.findBehavior("keeper")->global.states[0].transitions[0].when.text;
        };
        renameZone(project, "main", "gate", "old yard");
        QCOMPARE(condition(), "in_zone('old yard') and is_open('gate') or in_zone( 'old yard', player)");
        renameProp(project, "main", "gate", "hatch");
        QCOMPARE(condition(), "in_zone('old yard') and is_open('hatch') or in_zone( 'old yard', player)");
        QVERIFY(!namesAnUnknownPlace(project));

        renameZone(project, "main", "old yard", "Tom's");
        QVERIFY(condition().starts_with("in_zone(\"Tom's\")"));
        QVERIFY(!namesAnUnknownPlace(project));
    }

    void aRenamedRouteReachesWhatHoldsItAndNothingElse()
    {
        const Project before = gatekeeperProject();
        Project project = before;
        renameRoute(project, "main", "gate", "round");

        Behavior wanted = *before.findBehavior("keeper");
        wanted.variables[0].value = std::string("round");
        wanted.global.states[0].execute[0].arguments[0].value.text = "round";
        wanted.global.states[1].enter[1].arguments[0].value.text = "'round'";
        wanted.global.states[2].with[0].value.text = "round";
        QVERIFY(*project.findBehavior("keeper") == wanted);
        QCOMPARE(project.library.states.at("stroll")->parameters[0].value.text, "round");
        QVERIFY(project.findLevel("main")->spawns[0].variables[0].value == Literal(std::string("round")));
        QVERIFY(!namesAnUnknownPlace(project));
        QVERIFY(project.findBehavior("walker") == before.findBehavior("walker"));
    }

    void aNameThatAnotherLevelNeedsIsKept()
    {
        Project project = gatekeeperProject();
        Level copy = *project.findLevel("main");
        copy.name = "copy";
        project.put(std::move(copy));
        const BehaviorLibrary before = project.library;
        renameRoute(project, "main", "gate", "round");
        QVERIFY(project.library == before);
        QVERIFY(namesAnUnknownPlace(project));

        renameRoute(project, "copy", "gate", "round");
        QVERIFY(!namesAnUnknownPlace(project));
    }

    void aSpawnNeedsRoomForItsBody()
    {
        Project project = starterProject("caves");
        project.settings.agents = {jumperAgent()};
        Level level = starterSideView("main");
        shapesToEdit(level).push_back(sideBox({5, 1}, {15, 3}));
        const auto complaintAt = [&](double x) {
            level.spawns = {{.name = "player", .at = {x, 0, 0}}};
            return complaintsAbout(level, project, "no-footing");
        };
        QCOMPARE(complaintAt(10),
                 "player: 10, 0 has no room for the body, or is too steep, so it cannot walk\n");
        QCOMPARE(complaintAt(2), "");
        // Against a wall it is moved aside.
        QCOMPARE(complaintAt(29.9), "");
        shapesToEdit(level).back() = sideBox({5, jumperAgent().height}, {15, 3});
        QCOMPARE(complaintAt(10), "");
    }

    void roomIsMissedOnlyWhereARunMissesIt()
    {
        Random random(9);
        int cramped = 0;
        for (int round = 0; round < 20; ++round) {
            const SideSource source = randomSideView(random, 12);
            const Mover& mover = source.mover;
            const BodySpace space(source.shapes, mover);
            Project project;
            project.settings.agents = {
                {.name = "it", .radius = mover.width / 2, .height = mover.height, .gait = mover.gait}};
            Level level{.agent = "it", .ground = sideGround(source.shapes)};
            for (int place = 0; place < 50; ++place) {
                const glm::dvec2 at = space.pointOf(randomSpanPoint(space, random)) +
                                      glm::dvec2(random.unit() * 4 - 2, random.unit());
                level.spawns = {{.name = "player", .at = {at, 0}}};
                if (complaintsAbout(level, project, "no-footing").find("no room") == std::string::npos)
                    continue;
                ++cramped;
                QVERIFY(!space.place(at));
            }
        }
        QVERIFY(cramped > 0);
    }

    void aRoadBetweenOppositePointsIsReported()
    {
        Level level{.ground = planetGround(planetWithHeights([](const glm::dvec2&) { return 1.0; }))};
        level.structures = {structureAt(Structure::Kind::Road, "way", {{10, 20}, {-10, -160}})};
        QCOMPARE(complaintsAbout(level, {}, "blocked-road"),
                 "way: its stretch from point 1 to 2 joins opposite points of the planet, so that stretch is "
                 "not used; add a point between them\n");
        level.structures[0].points = {{10, 20}, {0, 110}, {-10, -160}};
        QCOMPARE(complaintsAbout(level, {}, "blocked-road"), "");
    }
};

const bool hasLevelMistakesSuite = addSuite<LevelMistakesTest>("level_mistakes");

} // namespace waywright

#include "level_mistakes_test.moc"
