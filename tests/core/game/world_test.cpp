#include "core/base/named.h"
#include "core/level/project_edits.h"
#include "tests/core/game/played_world.h"
#include "tests/support/suite.h"

#include <malloc.h>

namespace waywright {

namespace {

constexpr const char* errandBehavior = R"yaml(
initial: go
states:
  go: {enter: [move_to: [30.5, 1, 10.5]], criteria: arrived, next: there}
  there: {}
)yaml";

constexpr const char* watchBehavior = R"yaml(
variables: {health: 100, foe: {entity: player}}
initial: calm
states:
  calm: {transitions: [{to: fight, when: "can_see(foe, 12)"}]}
  fight: {execute: [move_to: {target: foe, within: 1.5}, attack: {target: foe, damage: 5}]}
)yaml";

Project errandLawn()
{
    return lawnWith(errandBehavior, [](Level& level) { level.spawns[1].at = {40.5, 1, 40.5}; });
}

} // namespace

class WorldTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aBodyThatOnlyTremblesIsNotHeard()
    {
        for (const double stride : {0.001, 0.05}) {
            WorldGame played;
            runtime::World world =
                played.open(lawnWith("initial: calm\nstates: {calm: {transitions: [{to: alert, when: "
                                     "'can_hear(player, 20)'}]}, alert: {}}"));
            for (int tick = 0; tick < 30; ++tick) {
                world.setPose(world.find("player"), {20.5 + stride * (tick % 2), 1, 10.5}, 0);
                world.step();
            }
            QCOMPARE(world.npc(world.find("npc"))->state(), stride < 0.01 ? "calm" : "alert");
        }
    }

    void withNothingRegisteredItIsTheEditorsRun()
    {
        for (const char* sample : sampleNames) {
            const Project project = sampleProject(sample);
            WorldGame played;
            runtime::World world = played.open(project, 7);
            std::size_t heard = 0;
            world.onTransition([&](const runtime::World::Transition&) { ++heard; });
            Run run = runOf(project, 7);
            for (; run.tick() <= 900; run.step(), world.step())
                QCOMPARE(world.hash(), run.state().hash());
            QCOMPARE(heard, happeningsOf(run, Happening::Kind::Transition).size());
            QVERIFY(heard > 0 && played.faults.empty());
        }
    }

    void wrappingEveryActionAndSenseChangesNoRun()
    {
        const Project project = castleProject();
        WorldGame played;
        played.load(project);
        const runtime::Node needs = played.game.config()["needs"];
        int calls = 0;
        for (std::size_t i = 0; i < needs["actions"].size(); ++i)
            played.game.onAction(needs["actions"][i].key(), [&](const runtime::Call& call) {
                ++calls;
                call.standard();
            });
        played.game.onSense("can_see", [](const runtime::Call& call) { return call.standard().boolean(); });
        played.game.onSense("distance", [](const runtime::Call& call) { return call.standard().number(); });
        runtime::World world = played.open(project);
        Run run = runOf(project);
        stepTimes(world, 1200);
        run.seek(1200);
        for (EntityId id = 0; id < std::ssize(run.state().actors); ++id) {
            const runtime::Entity entity = world.find(run.loaded().nameOf(id));
            const glm::dvec3 at = run.state().actors[id].walker.position();
            QCOMPARE(gapBetween(world.pose(entity).at, {at.x, at.y, at.z}), 0.0);
            QCOMPARE(world.health(entity), healthOf(run.loaded(), run.state(), id));
        }
        QVERIFY(calls > 1000 && played.faults.empty());
    }

    void aRestoredWorldGoesOnAsTheSavedOneDoes()
    {
        const auto check = [](const Project& project, Random& random) {
            WorldGame played;
            runtime::World world = played.open(project, random.next());
            for (int tick = random.between(0, 250); tick > 0; --tick) {
                world.step();
                meddle(world, random);
            }
            runtime::World other = played.game.openWorld({}, 99).value();
            stepTimes(other, random.between(0, 20));
            RC_ASSERT(other.restore(world.save()).message == "");
            Random same = random;
            for (int tick = 0; tick < 120; ++tick) {
                RC_ASSERT(other.hash() == world.hash());
                meddle(world, random);
                meddle(other, same);
                world.step();
                other.step();
            }
        };
        QVERIFY(holdsForRandom(25, [&](Random& random) { check(randomProject(random), random); }));
        for (const char* sample : sampleNames) {
            const Project project = sampleProject(sample);
            QVERIFY2(holdsForRandom(2, [&](Random& random) { check(project, random); }), sample);
        }
    }

    void aDamagedSaveChangesNothing()
    {
        WorldGame played;
        runtime::World world = played.open(errandLawn());
        const std::string saved = world.save();
        stepTimes(world, 10);
        const std::uint64_t hash = world.hash();
        for (const std::string& bytes : {std::string(), saved.substr(0, saved.size() - 3), "x" + saved})
            QVERIFY(!world.restore(bytes).message.empty() && world.hash() == hash);
    }

    void aSaveAndALivingWorldOutlastAnEditedExport()
    {
        WorldGame played;
        runtime::World world = played.open(errandLawn());
        const runtime::Entity npc = world.find("npc");
        stepTimes(world, 20);
        const std::string saved = world.save();
        QCOMPARE(played.load(lawnWith(std::string(errandBehavior) + "  spare: {}\n",
                                      [](Level& level) { addWall(level, 4); })),
                 "");
        for (const bool restores : {false, true}) {
            QVERIFY(!restores || world.restore(saved));
            QCOMPARE(world.tick(), 20);
            double widest = 0;
            for (; world.tick() < 400; world.step())
                widest = std::max(widest, std::abs(world.pose(npc).at.z - 10.5));
            QVERIFY(widest > 5); // Round the new wall.
            QCOMPARE(world.npc(npc)->state(), "there");
        }
    }

    void aWorldAndItsSavesFollowEditsToSpawnsAndBehaviors()
    {
        Project project = lawnWith(errandBehavior, [](Level& level) {
            for (const char* name : {"doomed", "slain"})
                level.spawns.push_back({.name = name,
                                        .behavior = "test",
                                        .at = {3.5 + static_cast<double>(level.spawns.size()), 1, 3.5}});
        });
        WorldGame played;
        runtime::World world = played.open(project);
        const runtime::Entity npc = world.find("npc");
        const runtime::Entity guest =
            world.spawn({.name = "guest", .behavior = "test", .at = {3.5, 1, 20.5}});
        QVERIFY(world.despawn(world.find("slain")));
        stepTimes(world, 20);
        const std::string saved = world.save();

        renameBehavior(project, "test", "errand");
        Level level = *project.levels.begin()->second;
        findNamed(level.spawns, "doomed")->name = "recruit";
        project.put(std::move(level));
        QCOMPARE(played.load(project), "");
        for (const bool restores : {false, true}) {
            played.faults.clear();
            QVERIFY(!restores || world.restore(saved));
            stepTimes(world, 400);
            QVERIFY(world.npc(npc)->behavior() == "errand" && world.npc(npc)->state() == "there");
            QVERIFY(world.find("recruit") && !world.find("doomed") && !world.find("slain"));
            QVERIFY(world.contains(guest) && !world.npc(guest));
            QCOMPARE(played.faults,
                     std::vector<std::string>{
                         "guest goes on without its behavior, since the export no longer has 'test'"});
        }
    }

    void anIntentSaysHowABodyMovesInASideView()
    {
        using enum runtime::PathPoint::Move;
        WorldGame played;
        runtime::World world = played.open(sampleProject("caverns"));
        std::set<runtime::PathPoint::Move> ofMiner;
        for (; world.tick() < 1800; world.step()) {
            ofMiner.insert(world.intent(world.find("Miner")).move);
            QCOMPARE(world.intent(world.find("Bat")).move, Fly);
        }
        QVERIFY(ofMiner.contains(Walk) && ofMiner.contains(Climb));
    }

    void wrongNamesAndNumbersAreFaults()
    {
        WorldGame played;
        played.game.onSense("arived", [](const runtime::Call&) { return true; });
        played.game.onAction("move_to", [](const runtime::Call& call) {
            call.standard("in_zone", {"feild"});
            call.standard("is_open", {"gait"});
            call.standard("raise", {"alarm", "all_of_them"});
        });
        runtime::World world = played.open(
            lawnWith("global: {transitions: [{to: there, event: alarm}]}\n" + std::string(errandBehavior)));
        const runtime::Entity npc = world.find("npc");
        QVERIFY(!world.setHealth(npc, NAN) && world.health(npc) == 100);
        QVERIFY(!world.tell(npc, "") && world.tell(npc, "alrm") && world.tell(npc, "footstep"));
        const QStringList expected{"sense 'arived', which does not exist; did you mean 'arrived'?",
                                   "no zone 'feild'",
                                   "no door 'gait'",
                                   "'all_of_them'",
                                   "NaN",
                                   "needs a name",
                                   "'alrm'; did you mean 'alarm'?"};
        QCOMPARE(std::ssize(played.faults), expected.size());
        for (int i = 0; i < expected.size(); ++i)
            QVERIFY2(QString::fromStdString(played.faults[i]).contains(expected[i]),
                     played.faults[i].c_str());
        QVERIFY(!world.restore("junk") && played.game.lastFault().find("saved world") != std::string::npos);

        world.onTransition([&](const runtime::World::Transition&) { world.advance(1); });
        QVERIFY(world.tell(npc, "alarm"));
        stepTimes(world, 5);
        QVERIFY(played.faults.back().starts_with("advance: ") && world.advance(0) == 0);

        WorldGame onPlanet;
        runtime::World globe = onPlanet.open(sampleProject("planet"));
        QVERIFY(!globe.setPose(globe.find("player"), {120, 10, 0}, 0) &&
                !globe.spawn({.name = "lost", .at = {-91, 0, 0}}));
    }

    void posesLieBetweenTicks()
    {
        WorldGame played;
        runtime::World world = played.open(errandLawn());
        const runtime::Entity npc = world.find("npc");
        QCOMPARE(world.advance(1), 30);
        // It walks 3 a second, and is drawn one tick behind.
        for (int frame = 1; frame <= 50; ++frame) {
            world.advance(0.007);
            QVERIFY(std::abs(world.pose(npc).at.x - (13.4 + 3 * 0.007 * frame)) < 1e-6);
        }
    }

    void aBodyOfTheGamesArrivesByItsIntentsThoughHeldAndPushed()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(errandBehavior, [](Level& level) {
            addWall(level, 4);
            level.spawns[1].at = {40.5, 1, 40.5};
        }));
        const runtime::Entity npc = world.find("npc");
        runtime::Vec3 at = world.pose(npc).at;
        for (; world.tick() < 900 && world.npc(npc)->state() == "go"; world.step()) {
            const runtime::Vec3 velocity = world.intent(npc).velocity;
            if (world.tick() == 300)
                at = {5.5, 1, 14.5};
            else if (world.tick() > 250) // Longer than the whole walk takes.
                at = {at.x + velocity.x / 30, at.y, at.z + velocity.z / 30};
            QVERIFY(world.setPose(npc, at, 0));
            QCOMPARE(world.level().voxelAt(static_cast<int>(at.x), 1, static_cast<int>(at.z)), 0);
        }
        QVERIFY(world.tick() > 500 && world.tick() < 900);
        QVERIFY(gapBetween(at, {30.5, 1, 10.5}) < 1);
    }

    void sensesZonesAndListenersGoByTheGamesPose()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(watchBehavior, [](Level& level) {
            level.spawns[1].at.x = 40.5;
            level.zones = {{.name = "porch", .box = {{12, 0, 8}, {16, 4, 13}}, .event = "stepped_in"}};
        }));
        std::vector<std::string> heard;
        const auto name = [&](runtime::Entity entity) { return played.game.nameOf(entity); };
        world.onEvent(
            [&](const runtime::Event& event) { heard.push_back(event.name + " " + name(event.sender)); });
        world.onTransition(
            [&](const auto& taken) { heard.push_back(name(taken.npc) + " " + taken.from + " " + taken.to); });
        world.onHit([&](const auto& hit) {
            heard.push_back(name(hit.target) + " " + std::to_string(static_cast<int>(hit.healthLeft)));
        });
        stepTimes(world, 5);
        QVERIFY(heard.empty());
        world.setPose(world.find("player"), {12.5, 1, 10.5}, 180);
        stepTimes(world, 3);
        std::ranges::sort(heard);
        QCOMPARE(heard,
                 (std::vector<std::string>{"hit npc", "npc calm fight", "player 95", "stepped_in player"}));
    }

    void theGamesRaysBlockSight()
    {
        WorldGame played;
        bool isSmoky = true;
        played.game.onRayCast([&](auto...) {
            return isSmoky ? std::optional(runtime::Game::RayHit{0.5, "smoke"}) : std::nullopt;
        });
        runtime::World world = played.open(lawnWith(watchBehavior, [](Level& level) { addWall(level, 4); }));
        const runtime::Npc npc = world.npc(world.find("npc")).value();
        stepTimes(world, 5);
        QCOMPARE(npc.state(), "calm");
        isSmoky = false;
        world.step();
        QCOMPARE(npc.state(), "fight");
    }

    void walkersTakeUpChangesToTheLevel()
    {
        for (const bool isObstacle : {true, false}) {
            WorldGame played;
            runtime::World world = played.open(errandLawn());
            const runtime::Entity npc = world.find("npc");
            const auto cost = [&] { return world.level().findPath({10.5, 1, 10.5}, {30.5, 1, 10.5}).cost; };
            stepTimes(world, 10);
            QVERIFY(isObstacle ? world.addObstacle({"cart", {20.5, 3, 10.5}, {1, 4, 11}})
                               : world.fillVoxels({20, 1, 5}, {20, 4, 15}, 1));
            double widest = 0;
            for (; world.tick() < 400; world.step())
                widest = std::max(widest, std::abs(world.pose(npc).at.z - 10.5));
            QVERIFY(widest > 5 && cost() > 22 && world.npc(npc)->state() == "there");
            QVERIFY(!world.level().isClear({10.5, 1, 10.5}, 1, {30.5, 1, 10.5}, 1));
            QVERIFY(isObstacle ? world.removeObstacle("cart") : world.fillVoxels({20, 1, 5}, {20, 4, 15}, 0));
            QCOMPARE(cost(), 20.0);
        }
    }

    void aPlanetTakesBuildingsAndRoads()
    {
        WorldGame played;
        runtime::World world = played.open(sampleProject("planet"));
        const runtime::Vec3 from{19.1, -10.19};
        const runtime::Vec3 to{19.1, -12.01};
        const auto cost = [&] {
            world.step();
            return world.level().findPath(from, to).cost;
        };
        for (const runtime::Entity entity : world.entities())
            world.despawn(entity);
        const double open = cost();
        QVERIFY(world.addRoad("track", {from, to}, 0.1));
        QVERIFY(cost() < open / 2);
        QVERIFY(world.removeStructure("track") && world.addBuilding({"shed", {19.1, -11.1}, 0, 1, 4}));
        QVERIFY(cost() > open + 1);
    }

    void thinkingSeldomKeepsTimersAndEvents()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(R"yaml(
initial: a
states:
  a: {transitions: [{to: b, when: "true", for: 2}]}
  b: {transitions: [{to: c, event: ping}]}
  c: {}
)yaml"));
        runtime::Npc npc = world.npc(world.find("npc")).value();
        QVERIFY(world.setThinkInterval(npc.entity(), 10));
        while (npc.state() == "a" && world.tick() < 200)
            world.step();
        QVERIFY(world.tick() >= 60 && world.tick() <= 80);
        npc.send({"ping", {}, 0.05});
        stepTimes(world, 10);
        QCOMPARE(npc.state(), "c");
    }

    void aHandleOfTheDespawnedMeansNobody()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(watchBehavior));
        const runtime::Entity first = world.spawn({.name = "guest", .behavior = "test", .at = {3.5, 1, 3.5}});
        runtime::Npc guard = world.npc(world.find("npc")).value();
        QVERIFY(guard.setVariable("foe", first) && guard.variable("foe").entity() == first);
        QVERIFY(world.despawn(first));
        const runtime::Entity second =
            world.spawn({.name = "guest", .behavior = "test", .at = {3.5, 1, 3.5}});
        world.step();
        QVERIFY(second && second != first && !world.contains(first) && !guard.variable("foe").entity());
        QVERIFY(played.faults.empty() && !world.setHealth(first, 1) && played.faults.size() == 1);
        QCOMPARE(world.health(second), 100.0);
    }

    void memoryFollowsTheLiving()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(watchBehavior));
        int made = 0;
        const auto bytesAfter = [&](int count) {
            for (; made < count; ++made) {
                const runtime::Entity guest = world.spawn(
                    {.name = "guest" + std::to_string(made), .behavior = "test", .at = {3.5, 1, 40.5}});
                if (made % 50 == 0)
                    world.step();
                world.despawn(guest);
            }
            return mallinfo2().uordblks;
        };
        const std::size_t early = bytesAfter(2000);
        // Less than four bytes for each.
        QVERIFY(bytesAfter(52000) < early + 200000 && played.faults.empty());
    }

    void noFaultIsSilent()
    {
        WorldGame played;
        played.game.onSense("can_see", runtime::Value::Type::Boolean,
                            [](const runtime::Call&) { return runtime::Value(3); });
        runtime::World world = played.open(lawnWith(watchBehavior, [](Level& level) {
            level.zones = {{"porch", {{1, 1, 1}, {3, 3, 3}}}};
        }));
        const auto faultOf = [&](bool hasWorked) {
            return hasWorked ? "it worked" : played.game.lastFault();
        };
        QCOMPARE(faultOf(played.game.openWorld("lwan").has_value()),
                 "there is no level 'lwan'; did you mean 'lawn'?");
        QCOMPARE(faultOf(static_cast<bool>(world.spawn({.name = "a", .behavior = "tset"}))),
                 "'a' cannot be spawned: there is no behavior 'tset'; did you mean 'test'?");
        QCOMPARE(faultOf(world.level().isInZone("proch", {2, 1, 2})),
                 "the level 'lawn' has no zone 'proch'; did you mean 'porch'?");
        QCOMPARE(faultOf(world.npc(world.find("npc"))->setVariable("health", "full")),
                 "npc: the variable 'health' is a number, and the game gave text");
        QCOMPARE(faultOf(world.setDoorOpen("gate", true)), "there is no door 'gate'");
        QCOMPARE(faultOf(world.addRoad("lane", {{}, {1, 1}})),
                 "lane cannot be built: this kind of level has no buildings or roads");
        QVERIFY(faultOf(played.game.spawn("bare", "test").has_value())
                    .starts_with("a bare machine of 'test' needs the action"));
        world.step();
        QVERIFY(played.game.lastFault().starts_with("npc: the sense 'can_see' must give"));
    }

    void anExportLoadsThroughTheGamesReader()
    {
        for (const char* sample : sampleNames) {
            WorldGame played;
            runtime::World fromDisk = played.open(sampleProject(sample));
            const auto packed = filesUnder(played.folder());
            std::filesystem::remove_all(played.folder());
            runtime::Game game;
            QVERIFY(game.load("res://ai", [&](const std::string& path) {
                const auto found = packed.find(path.substr(std::string("res://ai/").size()));
                return found != packed.end() ? std::optional(found->second) : std::nullopt;
            }));
            runtime::World world = game.openWorld().value();
            stepTimes(world, 60);
            stepTimes(fromDisk, 60);
            QCOMPARE(world.hash(), fromDisk.hash());
        }
    }
};

const bool hasWorldSuite = addSuite<WorldTest>("world");

} // namespace waywright

#include "world_test.moc"
