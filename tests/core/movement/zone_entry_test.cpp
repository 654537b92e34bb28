#include "core/debugger/scenarios/test_report.h"
#include "core/worlds/side/side_ground.h"
#include "tests/core/game/played_world.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/side_worlds.h"
#include "tests/support/suite.h"

namespace waywright {
namespace {

std::string dashTo(const std::string& target)
{
    return "initial: go\nstates: {go: {enter: [move_to: " + target + "]}}";
}

Zone zoneRaising(const std::string& event, const CellBox& box)
{
    return {.name = event, .box = box, .event = event};
}

Project withSpeed(Project project, double speed)
{
    project.settings.agents = {{.speed = speed}};
    return project;
}

std::set<std::string> eventsHeardIn(const Project& project, int ticks,
                                    const std::function<void(runtime::World&)>& onTick = {})
{
    WorldGame played;
    runtime::World world = played.open(project);
    std::set<std::string> events;
    world.onEvent([&](const runtime::Event& event) { events.insert(event.name); });
    for (; world.tick() < ticks; world.step()) {
        if (onTick)
            onTick(world);
    }
    return events;
}

using EventNames = std::set<std::string>;

} // namespace

class ZoneEntryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void atAnySpeedItEntersJustTheZonesThatItsPathCrosses()
    {
        QVERIFY(holdsForRandom(20, [](Random& random) {
            const Project project = lawnWith(dashTo("[30.5, 1, 12.5]"), [&](Level& level) {
                addWall(level, 4);
                level.spawns.pop_back();
                for (int i = 0; i < 150; ++i) {
                    const glm::ivec3 corner(random.between(11, 30), 1, random.between(0, 22));
                    level.zones.push_back(zoneRaising(
                        "z" + std::to_string(i), {corner, corner + glm::ivec3(1, 2, random.between(1, 2))}));
                }
            });
            const Level& level = *project.levels.begin()->second;
            const Run run = runOf(project);
            const std::span<const glm::dvec3> path = run.state().actors[0].walker.pathAhead();
            constexpr int samples = 997;
            EventNames crossed;
            for (std::size_t end = 1; end < path.size(); ++end) {
                std::set<std::array<int, 3>> cells;
                for (int sample = 0; sample < samples; ++sample) {
                    const glm::ivec3 cell =
                        cellAt(glm::mix(path[end - 1], path[end], (sample + 0.3) / samples));
                    cells.insert({cell.x, cell.y, cell.z});
                }
                for (const auto& [x, y, z] : cells) {
                    for (const Zone& zone : level.zones) {
                        if (zone.box.contains({x, y, z}))
                            crossed.insert(zone.event);
                    }
                }
            }
            RC_ASSERT(crossed.size() > 2U);
            RC_ASSERT(eventsHeardIn(withSpeed(project, random.between(10, 1000)), 120) == crossed);
        }));
    }

    void aTeleportPassesNothing()
    {
        const Project project = lawnWith(dashTo("[30.5, 1, 10.5]"), [](Level& level) {
            level.spawns.pop_back();
            level.links = {{.name = "gate",
                            .kind = NavLink::Kind::Teleport,
                            .from = {12.5, 1, 10.5},
                            .to = {28.5, 1, 10.5}}};
            level.zones = {zoneRaising("pad", {{12, 1, 10}, {13, 3, 11}}),
                           zoneRaising("between", {{20, 1, 0}, {21, 3, 40}}),
                           zoneRaising("exit", {{28, 1, 10}, {29, 3, 11}})};
        });
        QCOMPARE(eventsHeardIn(withSpeed(project, 500), 10), (EventNames{"pad", "exit"}));
    }

    void aSweepFollowsTheArcOfAJumpAndGoesOverAStep()
    {
        const Project project = lawnWith(dashTo("[30.5, 2, 10.5]"), [](Level& level) {
            VoxelEdit edit(level.voxels);
            edit.fill({{14, 0, 0}, {21, 1, 64}}, air);
            edit.fill({{26, 1, 0}, {40, 2, 64}}, 1);
            level.voxels = std::move(edit).finish();
            level.spawns.pop_back();
            level.links = {{.name = "gap", .from = {13.5, 1, 10.5}, .to = {21.5, 1, 10.5}}};
            level.zones = {zoneRaising("on_arc", {{16, 2, 0}, {19, 4, 20}}),
                           zoneRaising("under_arc", {{16, 1, 0}, {19, 2, 20}}),
                           zoneRaising("in_step", {{26, 1, 0}, {28, 2, 20}})};
        });
        for (const double speed : {3.1, 13.0, 250.0, 1000.0})
            QCOMPARE(eventsHeardIn(withSpeed(project, speed), 300), EventNames{"on_arc"});
    }

    void aThinZoneIsEnteredOnAPlanetAndInASideView()
    {
        const Project planet = plainWith(dashTo("[0, 30, 0]"), [](Level& level) {
            level.spawns.pop_back();
            level.zones = {{.name = "on", .event = "on", .centre = {0, 13}, .radius = 0.1},
                           {.name = "off", .event = "off", .centre = {1, 13}, .radius = 1}};
        });
        QCOMPARE(eventsHeardIn(withSpeed(planet, 400), 10), EventNames{"on"});

        Project side = sideViewWith(dashTo("[38, 0, 0]"), [](Level& level, Agent& agent) {
            shapesToEdit(level) = {sideBox({0, -1}, {40, 0})};
            level.zones = {zoneRaising("on", {{20, 0, 0}, {21, 2, 1}}),
                           zoneRaising("over", {{20, 3, 0}, {21, 5, 1}})};
            agent.speed = 40;
        });
        side.settings.tickRate = 5;
        QCOMPARE(eventsHeardIn(side, 10), EventNames{"on"});
    }

    void aGamesBodyEntersWhatItRunsThroughButNotWhatItTeleportsPast()
    {
        const Project project = lawnWith("initial: a\nstates: {a: {}}", [](Level& level) {
            level.zones = {zoneRaising("wire", {{22, 1, 0}, {23, 3, 40}})};
        });
        const auto heardAfterStepTo = [&](double x) {
            return eventsHeardIn(project, 2, [&](runtime::World& world) {
                world.setPose(world.find("player"), {x, 1, 10.5}, 0);
            });
        };
        QCOMPARE(heardAfterStepTo(23.5), EventNames{"wire"});
        QCOMPARE(heardAfterStepTo(35.5), EventNames{});
    }

    void aScenarioSeesThatItPassedThrough()
    {
        Project project = withSpeed(lawnWith(dashTo("[40.5, 1, 10.5]"),
                                             [](Level& level) {
                                                 level.spawns.pop_back();
                                                 level.zones = {{"wire", {{22, 1, 0}, {23, 3, 40}}}};
                                             }),
                                    600);
        project.put(Scenario{.name = "s",
                             .level = {"lawn"},
                             .seconds = 1,
                             .expectations = {{"npc", Expectation::Kind::Reaches, {"wire"}}}});
        NavigatorCache navigators;
        QVERIFY(runTests(project, {}, navigators).value().results.front().passed());
    }
};

const bool hasZoneEntrySuite = addSuite<ZoneEntryTest>("zone_entry");

} // namespace waywright

#include "zone_entry_test.moc"
