#include "core/level/places.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/side/side_ground.h"
#include "tests/support/planet_worlds.h"
#include "tests/support/property.h"
#include "tests/support/side_views.h"
#include "tests/support/side_worlds.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

namespace waywright {
namespace {

/// It notes whether `path_failed` ever held, and ends in `there` or, if it stands with no path, in `failed`.
std::string behaviorOfOrder(const std::string& order)
{
    return "variables: {had_none: false}\ninitial: go\nstates:\n  go:\n    execute: [" + order +
           ", set: {had_none: had_none or path_failed}]\n"
           "    transitions: [{to: there, when: arrived}, {to: failed, when: path_failed, for: 40}]\n"
           "  there: {}\n  failed: {}\n";
}

struct OrderOutcome {
    std::string state;
    bool hadNoPath = false;
    glm::dvec3 at{0};
};

OrderOutcome outcomeIn(const Project& project, const Inputs& inputs = {})
{
    Run run = runOf(project, 1, inputs);
    while (stateOf(run, 0) == "go" && run.tick() < 2000)
        run.step();
    const Actor& actor = run.state().actors[0];
    return {stateOf(run, 0), actor.machine->variable(actor.machine->program().variables[0]).boolean(),
            actor.walker.position()};
}

void fillVoxels(Level& level, const CellBox& box, MaterialId material = 1)
{
    VoxelEdit edit(level.voxels);
    edit.fill(box, material);
    level.voxels = std::move(edit).finish();
}

/// Five wide and six high, round 30.5, 10.5. The player is out of the way.
void addTower(Level& level)
{
    fillVoxels(level, {{28, 1, 8}, {33, 7, 13}});
    level.spawns[1].at = {40.5, 1, 40.5};
}

/// The farthest from its start that an NPC gets, and how far it walks.
std::pair<double, double> strayOfWanderer(const Project& project, std::uint64_t seed,
                                          const std::function<void(const glm::dvec3&)>& check = {})
{
    Run run = runOf(project, seed);
    const glm::dvec3 home = run.state().actors[0].walker.position();
    double farthest = 0;
    double walked = 0;
    for (glm::dvec3 last = home; run.tick() < 1500; run.step()) {
        const glm::dvec3 at = run.state().actors[0].walker.position();
        farthest = std::max(farthest, distanceBetween(*run.loaded().level, home, at));
        walked += glm::distance(std::exchange(last, at), at);
        if (check)
            check(at);
    }
    return {farthest, walked};
}

constexpr const char* strollBehavior =
    "initial: a\nstates: {a: {execute: [wander: {radius: 6, pause: 0.2}]}}";

} // namespace

class OrdersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withinNeedsOnlyAPlaceInRange()
    {
        for (const Agent::Search search : {Agent::Search::Auto, Agent::Search::AStar}) {
            const auto towardTower = [&](const std::string& arguments) {
                Project project = lawnWith(behaviorOfOrder("move_to: {" + arguments + "}"), addTower);
                project.settings.agents = {{.search = search}};
                return outcomeIn(project);
            };
            const OrderOutcome inside = towardTower("target: [30.5, 1, 10.5], within: 3");
            QVERIFY(inside.state == "there" && !inside.hadNoPath && inside.at == glm::dvec3(27.5, 1, 10.5));
            const OrderOutcome onTop = towardTower("target: [28.5, 7, 10.5], within: 12");
            QVERIFY(onTop.state == "there" && !onTop.hadNoPath &&
                    glm::distance(onTop.at, {28.5, 7, 10.5}) <= 12);
            const OrderOutcome tooFar = towardTower("target: [30.5, 1, 10.5], within: 2.9");
            QVERIFY(tooFar.state == "failed" && tooFar.at == glm::dvec3(10.5, 1, 10.5));
        }
    }

    void anOrderThatAsksGoesAsNearAsItCan()
    {
        for (const std::string order :
             {"investigate: {target: TARGET}", "move_to: {target: TARGET, or_nearest: true}"}) {
            const auto toward = [&](const char* target) {
                return behaviorOfOrder(std::string(order).replace(order.find("TARGET"), 6, target));
            };
            const OrderOutcome amongVoxels = outcomeIn(lawnWith(toward("[30.5, 7, 10.5]"), addTower));
            QVERIFY(amongVoxels.state == "there" && amongVoxels.hadNoPath &&
                    amongVoxels.at == glm::dvec3(27.5, 1, 10.5));

            // The lake's shore is at 48°, and the faces there are 2° wide.
            const Project plain = plainWith(toward("[0, 53, 0]"), [](Level& level) {
                level.spawns[0].at = {0, 40, 0};
            });
            const OrderOutcome onPlanet = outcomeIn(plain);
            const glm::dvec3 place = exactPlaceOf(*plain.levels.begin()->second, onPlanet.at);
            QVERIFY(onPlanet.state == "there" && onPlanet.hadNoPath && std::abs(place.x) < 3 &&
                    std::abs(place.y - 48) < 2);

            const OrderOutcome inSideView =
                outcomeIn(sideViewWith(toward("[30, 21, 0]"), [](Level& level, Agent&) {
                    shapesToEdit(level) = {sideBox({0, -1}, {40, 0}), sideBox({28, 20}, {32, 21})};
                }));
            QVERIFY(inSideView.state == "there" && inSideView.hadNoPath &&
                    glm::distance(inSideView.at, {30, 0, 0}) < 0.01);
        }
    }

    void investigatingEndsThoughItsTargetPacesOutOfReachOrIsNobody()
    {
        const Project pacer = lawnWith(behaviorOfOrder("investigate: player"), [](Level& level) {
            addTower(level);
            level.routes = {{"roof", Route::Mode::BackAndForth, {{{28.5, 7, 8.5}}, {{28.5, 7, 12.5}}}}};
            level.spawns[1].at = {28.5, 7, 8.5};
            level.spawns[1].route = "roof";
        });
        QCOMPARE(outcomeIn(pacer).state, "there");
        const OrderOutcome ofNobody = outcomeIn(lawnWith(behaviorOfOrder("investigate: none")));
        QVERIFY(ofNobody.state == "there" && ofNobody.hadNoPath);
    }

    void aWideAgentGoesAsFarAlongACatwalkAsItCanWalk()
    {
        Project project = lawnWith(behaviorOfOrder("move_to: {target: [30.5, 9, 10.5], or_nearest: true}"),
                                   [](Level& level) {
                                       fillVoxels(level, {{6, 1, 6}, {15, 9, 15}});
                                       fillVoxels(level, {{15, 8, 10}, {25, 9, 11}});
                                       fillVoxels(level, {{28, 1, 8}, {33, 9, 13}});
                                       level.spawns = {level.spawns[0]};
                                       level.spawns[0].at.y = 9;
                                   });
        project.settings.agents = {{.radius = 1.2}};
        QCOMPARE(outcomeIn(project).at.x, 24.5);
    }

    void aWandererInAClosetStrollsAndNeverLacksAPath()
    {
        const Project project = lawnWith(behaviorOfOrder("wander: {pause: 0.2}"), [](Level& level) {
            fillVoxels(level, {{8, 1, 8}, {13, 5, 13}});
            fillVoxels(level, {{9, 1, 9}, {12, 5, 12}}, air);
        });
        QVERIFY(!outcomeIn(project).hadNoPath && strayOfWanderer(project, 1).second > 20);
    }

    void oneWhoFellShortGoesOnWhenADoorOpens()
    {
        const Project project = lawnWith(
            behaviorOfOrder("move_to: {target: [30.5, 1, 10.5], or_nearest: true}"), [](Level& level) {
                addTower(level);
                fillVoxels(level, {{28, 1, 10}, {31, 4, 11}}, air);
                level.props = {{.name = "door", .at = {28.5, 2.5, 10.5}, .size = {1, 3, 1}, .door = Door()}};
            });
        QCOMPARE(outcomeIn(project).at.x, 27.5);
        QCOMPARE(outcomeIn(project, {{.tick = 30, .kind = Input::Kind::Open, .actor = "door"}}).at.x, 30.5);
    }

    void aWandererKeepsWithinItsRadiusBesideAWall()
    {
        const Project project = lawnWith(strollBehavior, [](Level& level) {
            fillVoxels(level, {{12, 1, 2}, {13, 5, 30}});
        });
        for (std::uint64_t seed = 1; seed <= 5; ++seed) {
            const auto [farthest, walked] = strayOfWanderer(project, seed);
            QVERIFY(farthest <= 6 && farthest > 4 && walked > 50);
        }
        for (const Project& other : {plainWith(strollBehavior), sideViewWith(strollBehavior)}) {
            const auto [farthest, walked] = strayOfWanderer(other, 1);
            QVERIFY2(farthest < 6.01 && walked > 30,
                     qPrintable(QString::number(farthest) + " " + QString::number(walked)));
        }
    }

    void aWandererTakesNoDropThatItCannotReturnFrom()
    {
        const auto lowestOn = [](int height) {
            const Project project = lawnWith(strollBehavior, [&](Level& level) {
                fillVoxels(level, {{8, 1, 8}, {13, 1 + height, 13}});
                level.spawns[0].at.y += height;
            });
            double lowest = HUGE_VAL;
            const double walked = strayOfWanderer(project, 1, [&](const glm::dvec3& at) {
                                      lowest = std::min(lowest, at.y);
                                  }).second;
            return walked > 20 ? lowest : 0;
        };
        QCOMPARE(lowestOn(2), 3);
        QCOMPARE(lowestOn(1), 1);
    }

    void onCostlyGroundWithLinksAPathIsNoDearerThanTheGrids()
    {
        QVERIFY(holdsForRandom(15, [](Random& random) {
            const auto cell = [&] { return glm::ivec3(random.between(0, 35), 1, random.between(0, 35)); };
            const auto loaded = loadedLevelOf(lawnWith(strollBehavior, [&](Level& level) {
                level.links = {{.name = "jump", .from = footOf(cell()), .to = footOf(cell())}};
                for (int i = 0; i < 8; ++i)
                    level.zones.push_back({"z" + std::to_string(i), CellBox::spanning(cell(), cell()),
                                           0.5 + 3 * random.unit()});
            }));
            const Role& role = loaded->roles[0];
            for (int i = 0; i < 10; ++i) {
                const PathQuery query{footOf(cell()), footOf(cell())};
                RC_ASSERT(findPathAsAgent(*role.navigator, role.agent, query.from, query.to).cost <=
                          role.navigator->findPath(query).cost + 0.01);
            }
        }));
    }
};

const bool hasOrdersSuite = addSuite<OrdersTest>("orders");

} // namespace waywright

#include "orders_test.moc"
