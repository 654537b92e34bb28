#include "core/debugger/why.h"
#include "core/exchange/opening.h"
#include "core/level/zone_cut.h"
#include "core/project/project_checks.h"
#include "tests/support/crowds.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace waywright {
namespace {

constexpr const char* traveller =
    "variables: {goal: [0, 0, 0]}\ninitial: go\n"
    "states: {go: {execute: [move_to: goal], criteria: arrived, next: there}, there: {}}";

Spawn travellerFrom(const glm::dvec3& from, const glm::dvec3& to, const std::string& team = {})
{
    return {.name = fmt::format("npc {} {}", from.x, from.z),
            .behavior = "test",
            .team = team,
            .at = from,
            .variables = {{"goal", to}}};
}

/// Across the whole lawn at x = 24, with a gap at z = 24.
void addWallWithDoorway(Level& level, int thickness = 1, int width = 1)
{
    VoxelEdit edit(level.voxels);
    edit.fill({{24, 1, 0}, {24 + thickness, 4, 48}}, 1);
    edit.fill({{24, 1, 24}, {24 + thickness, 4, 24 + width}}, air);
    level.voxels = std::move(edit).finish();
}

bool isAnyoneInsideAnything(const Run& run)
{
    const auto fault = overlapIn(run.now()) ? overlapIn(run.now()) : trespassIn(run.now());
    if (fault)
        qWarning("%s", fault->c_str());
    return fault.has_value();
}

/// The seconds until all have arrived; or -1 if they overlap on the way, or take over five minutes.
double secondsToArrive(Run& run)
{
    for (; run.tick() < 9000 && !isAnyoneInsideAnything(run); run.step()) {
        EntityId arrived = 0;
        while (arrived < std::ssize(run.state().actors) && stateOf(run, arrived) == "there")
            ++arrived;
        if (arrived == std::ssize(run.state().actors))
            return static_cast<double>(run.tick()) / 30;
    }
    return -1;
}

Project lawnWithGate(const Door& door, const std::function<void(Level&)>& change = {})
{
    return lawnWith(traveller, [&](Level& level) {
        addWallWithDoorway(level);
        level.props = {{.name = "gate", .at = {24.5, 2.5, 24.5}, .size = {0.2, 3, 1}, .door = door}};
        level.spawns = {travellerFrom({20.5, 1, 24.5}, {30.5, 1, 24.5}, "red")};
        if (change)
            change(level);
    });
}

} // namespace

class CrowdTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void crowdsFromBothSidesGetThroughADoorway()
    {
        QVERIFY(holdsForRandom(12, [](Random& random) {
            const int count = random.between(2, 40);
            const bool shareGoals = random.between(0, 1) == 0;
            const bool isOneWay = random.between(0, 3) == 0;
            Run run = runOf(lawnWith(traveller, [&](Level& level) {
                const int thickness = random.between(1, 6);
                addWallWithDoorway(level, thickness, random.between(1, 2));
                level.spawns.clear();
                for (int i = 0; i < count; ++i) {
                    const glm::dvec3 west{random.between(8, 16) + 0.5, 1, random.between(18, 30) + 0.5};
                    const glm::dvec3 east{random.between(36, 44) + 0.5, 1, random.between(18, 30) + 0.5};
                    level.spawns.push_back(
                        i % 2 == 0 || isOneWay
                            ? travellerFrom(west, shareGoals ? glm::dvec3(40.5, 1, 24.5) : east)
                            : travellerFrom(east, shareGoals ? glm::dvec3(12.5, 1, 24.5) : west));
                    level.spawns.back().name += std::to_string(i);
                }
            }));
            RC_ASSERT(secondsToArrive(run) > 0);
            for (EntityId id = 0; id < count; ++id)
                RC_ASSERT((run.state().actors[id].walker.position().x > 30) == (id % 2 == 0 || isOneWay));
        }));
    }

    void oneWhoIsCorneredGetsOutAndOneWhoIdlesStepsAside()
    {
        const auto inPassage = [](bool isDeadEnd, const Spawn& second) {
            return runOf(lawnWith(traveller, [&](Level& level) {
                addWallWithDoorway(level, 10);
                if (isDeadEnd)
                    level.props = {{.name = "plug", .at = {33.5, 2, 24.5}, .size = {1, 2, 1}}};
                level.spawns = {travellerFrom({22.5, 1, 24.5}, {isDeadEnd ? 32.5 : 40.5, 1, 24.5}), second};
            }));
        };
        Run cornered = inPassage(true, travellerFrom({32.5, 1, 24.5}, {10.5, 1, 24.5}));
        QVERIFY(secondsToArrive(cornered) > 0 && cornered.state().actors[1].walker.position().x == 10.5);
        Run idling = inPassage(false, travellerFrom({26.5, 1, 24.5}, {26.5, 1, 24.5}));
        QVERIFY(secondsToArrive(idling) > 0 && idling.state().actors[0].walker.position().x == 40.5);
    }

    void nobodyEverOverlapsOnRandomLevelsWithProps()
    {
        QVERIFY(holdsForRandom(30, [](Random& random) {
            Project project = randomProject(random);
            Level level = *project.levels.begin()->second;
            for (int i = 0; i < 6; ++i) {
                const Prop prop{.name = std::to_string(i),
                                .at = {random.unit() * 20, 2, random.unit() * 20},
                                .size = {0.05 + random.unit(), 3, 0.05 + 4 * random.unit()},
                                .rotation = {random.unit() * 30, random.unit() * 360, 0},
                                .door =
                                    i % 2 == 0 ? std::optional(Door{true, "ping", "ping"}) : std::nullopt};
                if (std::ranges::none_of(level.spawns, [&](const Spawn& spawn) {
                        return glm::distance(spawn.at * glm::dvec3(1, 0, 1), prop.at * glm::dvec3(1, 0, 1)) <
                               4.5;
                    }))
                    level.props.push_back(prop);
            }
            project.put(level);
            Inputs inputs = randomInputs(project, 400, random);
            std::erase_if(inputs, [](const Input& input) {
                return input.kind == Input::Kind::Set;
            }); // It could raise the fallen.
            Run run = runOf(project, random.next(), inputs);
            for (; run.tick() < 400; run.step())
                RC_ASSERT(!isAnyoneInsideAnything(run));
            const std::uint64_t hash = run.state().hash();
            run.seek(77);
            run.seek(400);
            RC_ASSERT(run.state().hash() == hash);
        }));
    }

    void aPropBlocksMovementSightAndSoundSeparately()
    {
        const auto sensedThrough = [](bool Prop::*blocks) {
            Prop pane{.name = "pane",
                      .at = {15, 2.5, 10.5},
                      .size = {0.1, 3, 9},
                      .blocksMovement = false,
                      .blocksSight = false,
                      .blocksSound = false};
            pane.*blocks = true;
            const auto loaded =
                loadedLevelOf(lawnWith("initial: a\nstates: {a: {transitions: [{to: a, when: "
                                       "can_see(player)}, {to: a, when: 'can_hear(player, 12)'}]}}",
                                       [&](Level& level) { level.props = {pane}; }));
            World world(loaded, 1, {{.kind = Input::Kind::Walk, .actor = "player", .heading = 90}});
            const Decision decision = stepAndExplain(world, 0);
            return fmt::format(
                "{} {} {}",
                loaded->roles[0].navigator->findPath({{10, 1, 10}, {20, 1, 10}}).cost == 10 ? "straight"
                                                                                            : "round",
                decision.verdicts[0].cause.substr(20),
                decision.verdicts[1].cause.find("was true") != std::string::npos ? "heard" : "unheard");
        };
        QCOMPARE(sensedThrough(&Prop::blocksMovement), "round true: player was 10 away, in plain view heard");
        QCOMPARE(sensedThrough(&Prop::blocksSight), "straight false: blocked by the prop pane heard");
        QCOMPARE(sensedThrough(&Prop::blocksSound),
                 "straight true: player was 10 away, in plain view unheard");
    }

    void aDoorOpensOnAnEventOrAdmitsATeam()
    {
        Run shut =
            runOf(lawnWithGate({.opensOn = "knock", .admits = {"blue"}}), 1,
                  {{.tick = 100, .kind = Input::Kind::Tell, .actor = "npc 20.5 24.5", .name = "knock"}});
        QVERIFY(secondsToArrive(shut) > 6.5);
        QCOMPARE(happeningsOf(shut, Happening::Kind::PathFailed).size(), 1U);
        // Each request keeps the level as it was then.
        for (const Happening& happening : happeningsOf(shut, Happening::Kind::PathSought))
            QCOMPARE(happening.request()
                         ->navigator->findPath({happening.request()->from, happening.request()->to})
                         .found,
                     happening.tick > 100);
        Run admitted = runOf(lawnWithGate({.admits = {"red"}}));
        QVERIFY(std::abs(secondsToArrive(admitted) - 10 / 3.0) < 0.2);
    }

    void aDoorsSlipsOfTheKeyAreReported()
    {
        const auto codesFor = [](const Door& door) {
            std::string codes;
            for (const Problem& problem : checkProject(lawnWithGate(door, [](Level& level) {
                     level.zones = {{.name = "sill", .box = CellBox::ofCell({22, 1, 24}), .event = "knock"}};
                 })))
                codes += problem.subject.kind == Subject::Kind::Prop ? problem.code + ' ' : "";
            return codes;
        };
        QCOMPARE(codesFor({.opensOn = "knock", .admits = {"red"}}), "");
        QCOMPARE(codesFor({.opensOn = "knok", .closesOn = "knok", .admits = {"rad"}}),
                 "unraised-event unknown-team ");
    }

    void aZoneRaisesItsEventAndADoorWaitsForWhoeverIsInIt()
    {
        Run run = runOf(lawnWithGate({.startsOpen = true, .closesOn = "trap"}, [](Level& level) {
            level.zones = {{.name = "sill",
                            .box = CellBox::spanning({24, 1, 24}, {24, 2, 24}),
                            .event = "trap",
                            .team = "red"}};
        }));
        QVERIFY(secondsToArrive(run) > 0 && !run.state().scenery->isOpen[0]);
        run.seek(happeningsOf(run, Happening::Kind::Message).at(0).tick);
        QVERIFY(run.state().actors[0].walker.position().x >= 25);
    }

    void aWallThatAppearsCutsPathsAndOneThatGoesFreesThem()
    {
        const auto wall = [](double last) {
            return Input{.tick = 10,
                         .kind = Input::Kind::Wall,
                         .actor = "wall",
                         .to = {25, 3, last},
                         .from = {25, 1, 0}};
        };
        const Project project = lawnWith(traveller, [](Level& level) {
            level.spawns = {travellerFrom({20.5, 1, 24.5}, {30.5, 1, 24.5})};
        });
        Run round = runOf(project, 1, {wall(34)});
        QVERIFY(secondsToArrive(round) > 7 &&
                happeningsOf(round, Happening::Kind::PathSought).at(1).tick == 10);
        Run freed = runOf(project, 1, {wall(47), {.tick = 300, .kind = Input::Kind::Open, .actor = "wall"}});
        QVERIFY(std::abs(secondsToArrive(freed) - 13) < 0.3);
    }

    void zonesMultiplyCostsAndTheSearchStaysExact()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            Project project = randomProject(random);
            Level level = *project.levels.begin()->second;
            for (const double cost : {0.25, 5.0, 2.0}) {
                const glm::ivec3 corner{random.between(0, 12), 0, random.between(0, 12)};
                level.zones.push_back(
                    {.name = std::to_string(cost), .box = {corner, corner + 8}, .cost = cost});
            }
            const auto navigator = NavigatorCache().navigatorFor(level, {});
            const PathResult path = navigator->findPath({level.spawns[0].at, level.spawns[1].at});
            double sum = 0;
            for (std::size_t i = 1; i < path.points.size(); ++i) {
                const glm::dvec3& to = path.points[i];
                double factor =
                    findMaterial(level.materials, level.voxels.at(cellAt(to) - glm::ivec3(0, 1, 0)))->cost;
                for (const Zone& zone : level.zones)
                    factor *= zone.box.contains(cellAt(to)) ? zone.cost : 1;
                sum += factor * glm::length((to - path.points[i - 1]) * glm::dvec3(1, 0, 1));
            }
            RC_ASSERT(std::abs(path.cost - sum) < 1e-6);
            RC_ASSERT(
                std::abs(path.cost -
                         navigator->findPath({level.spawns[0].at, level.spawns[1].at, {Algorithm::Dijkstra}})
                             .cost) < 1e-6);
        }));
    }

    void propsZonesPlansAndStampsSurviveSaving()
    {
        const Scratch scratch;
        Project project = lawnWithGate({true, "a", "b", {"red", "no"}}, [](Level& level) {
            level.props.push_back({.name = "bush",
                                   .at = {3, 1.5, 3},
                                   .rotation = {0, 30, 0},
                                   .blocksMovement = false,
                                   .blocksSound = false});
            level.zones = {{"mire", {{0, 1, 0}, {4, 3, 4}}, 2.5, "in", "red", false}};
            level.plans = {{.name = "sketch",
                            .file = "plans/sketch.png",
                            .image = std::make_shared<std::string>("bytes"),
                            .size = {8, 4}}};
        });
        project.stamps["tower"] = std::make_shared<Level>(
            Level{.name = "tower", .materials = testMaterials(), .voxels = voxelsFrom({"12", "1."})});
        QCOMPARE(errorOf(ProjectStore(scratch.path()).save(project)), "no error");
        const Opened opened = openPath(scratch.path(), OpenScope::WholeProject).value();
        const Level& level = *opened.project.findLevel("lawn");
        QVERIFY(level.props == project.findLevel("lawn")->props &&
                level.zones == project.findLevel("lawn")->zones);
        QCOMPARE(*level.plans.at(0).image, "bytes");
        QCOMPARE(opened.project.stamps.at("tower")->voxels.solidCount(), 3);
        QVERIFY(opened.store->changesToSave(opened.project).written.empty());
    }

    void aZoneCutOutKeepsItsCoordinatesAndSharesProps()
    {
        const Level level = *lawnWithGate({}).findLevel("lawn");
        const Level west = levelWithin(level, {"west", {{0, 0, 0}, {24, 9, 48}}});
        const Level middle = levelWithin(level, {"middle", {{24, 0, 0}, {25, 9, 24}}});
        const Level east = levelWithin(level, {"east", {{24, 0, 24}, {48, 9, 48}}});
        QVERIFY(west.voxels.solidCount() == 24 * 48 && west.spawns.size() == 1 && west.props.empty());
        QVERIFY(middle.props.empty() && east.props == level.props &&
                east.voxels.bounds().min == glm::ivec3(24, 0, 24));
        Level storeys = level;
        storeys.zones = {{"hall", {{0, 1, 0}, {48, 2, 48}}}, {"loft", {{0, 4, 0}, {48, 6, 48}}}};
        QVERIFY(levelWithin(storeys, storeys.zones[0]).voxels.bounds() == (CellBox{{0, 0, 0}, {48, 3, 48}}));
        QVERIFY(levelWithin(storeys, storeys.zones[1]).voxels.bounds() == (CellBox{{24, 3, 0}, {25, 4, 48}}));
        Level wide = level;
        wide.props[0].size.x = 3;
        QCOMPARE(levelWithin(wide, {"west", {{0, 0, 0}, {24, 9, 48}}}).props.size(), 1U);
    }
};

const bool hasCrowdSuite = addSuite<CrowdTest>("crowd");

} // namespace waywright

#include "crowd_test.moc"
