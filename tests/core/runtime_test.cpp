#include "core/behavior/state_path.h"
#include "core/exchange/opening.h"
#include "core/level/places.h"
#include "core/worlds/planet/planet_ground.h"
#include "tests/core/exported_game.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"

#include <atomic>
#include <glm/geometric.hpp>
#include <thread>

namespace waywright {

namespace {

constexpr const char* sentryBehavior = R"(
variables: {sight: 10, seen: 0, foe: {entity: player}, mood: calm}
initial: watch
states:
  watch:
    execute: [follow_route: {}]
    transitions:
      - {to: fight, event: alarm}
      - {to: rest, for: 1}
  rest: {}
  fight:
    exit: [log: fight ends]
    transitions: [{to: previous, event: peace}]
    initial: chase
    states:
      chase: {enter: [log: chases], exit: [log: chase ends], transitions: [{to: strike, event: near}]}
      strike: {enter: [log: strikes], exit: [log: strike ends]}
)";

Project sentryWith(const std::vector<std::pair<std::string, std::string>>& edits = {})
{
    std::string yaml = sentryBehavior;
    for (const auto& [from, to] : edits) {
        for (std::size_t at = yaml.find(from); at != std::string::npos; at = yaml.find(from, at + to.size()))
            yaml.replace(at, from.size(), to);
    }
    return lawnWith(yaml);
}

/// It keeps what is logged, and counts the steps of the route in the action's memory.
struct SentryGame : ExportedGame {
    std::vector<std::string> log;
    double steps = 0;

    SentryGame()
    {
        game.onAction("log", [this](const runtime::Call& call) { log.push_back(call["message"].text()); });
        game.onAction("follow_route", [this](const runtime::Call& call) { steps = ++call.memory()[7]; });
        load(sentryWith());
    }
};

void tickTimes(runtime::Npc& npc, int times, const std::string& event = {})
{
    npc.send({event});
    while (times-- > 0)
        npc.tick();
}

Project sampleNamed(const char* name)
{
    return openPath(sourceFolder() / "samples" / name, OpenScope::WholeProject).value().project;
}

glm::dvec3 pointOfGame(const runtime::Vec3& point)
{
    return {point.x, point.y, point.z};
}

/// A wall across the lawn at x = 15, with a gate in it that admits guards.
Project gatedLawn()
{
    return lawnWith(sentryBehavior, [](Level& level) {
        addWall(level, 4);
        VoxelEdit edit(level.voxels);
        edit.fill({{15, 1, 9}, {16, 5, 12}}, 0);
        level.voxels = std::move(edit).finish();
        level.props = {
            {.name = "gate", .at = {15.5, 3, 10.5}, .size = {1, 4, 3}, .door = Door{.admits = {"guards"}}}};
        level.zones = {{"porch", {{9, 1, 9}, {12, 3, 12}}}};
    });
}

} // namespace

class RuntimeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void loadingNamesWhatTheGameHasNotRegistered()
    {
        ExportedGame exported;
        runtime::Game& game = exported.game;
        QVERIFY(game.load(exported.folder()).message.find("there is no export here") != std::string::npos);
        QVERIFY(!game.openLevel() && !game.spawn("a", "b") && !game.config() && game.tickRate() == 30);

        game.onAction("moveto", [](const runtime::Call&) {});
        const Project project =
            lawnWith("initial: a\nstates:\n  a: {execute: [move_to: player], criteria: arrived}");
        QCOMPARE(exported.load(project, runtime::Game::Missing::Refuse), "");
        const std::string message = game.load(exported.folder()).message;
        const std::string text = exported.scratch.read("export/game.yaml");
        const auto line = 1 + std::ranges::count(text.substr(0, text.find("    move_to:")), '\n');
        QCOMPARE(
            message.substr(0, message.find('\n')),
            textOf(exported.folder() / "game.yaml") + ":" + std::to_string(line) +
                ":5: the game has not registered the action 'move_to', which test uses; it has 'moveto'");
        QVERIFY(!game.spawn("a", "test") && game.openWorld());
        QCOMPARE(game.lastFault(), "a bare machine of 'test' needs the action 'move_to', the sense "
                                   "'arrived'; register what is missing, or open a world");

        const runtime::Report allowed = game.load(exported.folder(), runtime::Game::Missing::Allow);
        QVERIFY(allowed && allowed.message == message);
        QCOMPARE(allowed.missingActions, std::vector<std::string>{"move_to"});
        QCOMPARE(allowed.missingSenses, std::vector<std::string>{"arrived"});
        runtime::Npc npc = game.spawn("a", "test").value();
        tickTimes(npc, 3);
        QCOMPARE(npc.state(), "a");

        game.onSense("arrived", [](const runtime::Call&) { return 1; });
        QVERIFY(exported.load(project).find("the sense 'arrived' must give true or false") !=
                std::string::npos);
    }

    void variablesKeepTheirTypesAndTheSpawnsOverrides()
    {
        ExportedGame exported;
        exported.load(lawnWith(sentryBehavior, [](Level& level) {
            level.spawns[0].variables = {{"sight", 25.0}};
            level.properties = Data::map().add("fog", Data::ofNumber(0.25));
        }));
        const runtime::Game& game = exported.game;
        runtime::Npc npc = game.spawn(*game.openLevel(), "npc").value();
        QVERIFY(npc.variable("sight").number() == 25 &&
                game.spawn("b", "test")->variable("sight").number() == 10);
        QCOMPARE(game.nameOf(npc.variable("foe").entity()), "player");
        QVERIFY(npc.setVariable("mood", "in high dudgeon") && !npc.setVariable("mood", 3) &&
                !npc.setVariable("x", 3));
        QCOMPARE(npc.variable("mood").text(), "in high dudgeon");
        QVERIFY(npc.variable("x").type() == runtime::Value::Type::Nothing &&
                !game.spawn(*game.openLevel(), "player"));
        QVERIFY(game.config()["levels"]["lawn"]["properties"]["fog"].number() == 0.25);
        QVERIFY(!game.config()["levels"][1]["spawns"][0]);
    }

    void aReloadKeepsStatesTimersAndMemory()
    {
        SentryGame sentry;
        runtime::Npc npc = sentry.game.spawn("npc", "test").value();
        npc.setVariable("seen", 3);
        tickTimes(npc, 20);
        tickTimes(npc, 1, "alarm");
        tickTimes(npc, 1, "near");
        npc.send({"peace"});
        QCOMPARE(
            sentry.load(sentryWith({{"sight: 10, seen: 0", "fresh: 7, sight: 12, seen: 1"},
                                    {"  watch:\n", "  first: {}\n  watch:\n"},
                                    {"[follow_route: {}]", "[set: {fresh: fresh + 1}, follow_route: {}]"}})),
            "");
        QVERIFY(npc.isIn("fight") && npc.isIn("fight/strike"));
        npc.tick();
        QCOMPARE(sentry.log,
                 (std::vector<std::string>{"chases", "chase ends", "strikes", "strike ends", "fight ends"}));
        QVERIFY(npc.state() == "watch" && sentry.steps == 21);
        QVERIFY(npc.variable("sight").number() == 12 && npc.variable("seen").number() == 3 &&
                npc.variable("fresh").number() == 8);
        tickTimes(npc, 8);
        QCOMPARE(npc.state(), "watch");
        npc.tick();
        QCOMPARE(npc.state(), "rest");
    }

    void aStateThatIsGoneIsLeftAndItsParentStartsAgain()
    {
        SentryGame sentry;
        runtime::Npc npc = sentry.game.spawn("npc", "test").value();
        tickTimes(npc, 1, "alarm");
        tickTimes(npc, 1, "near");
        sentry.log.clear();
        sentry.load(sentryWith({{"strike", "stab"}}));
        npc.tick();
        QCOMPARE(sentry.log, (std::vector<std::string>{"strike ends", "chases"}));
        QCOMPARE(npc.state(), "fight/chase");
        tickTimes(npc, 1, "peace");
        QCOMPARE(npc.state(), "watch");
    }

    void aBrokenExportOrAMissingBehaviorLeavesNpcsAsTheyWere()
    {
        SentryGame sentry;
        runtime::Npc npc = sentry.game.spawn("npc", "test").value();
        const runtime::Level level = sentry.game.openLevel().value();
        sentry.scratch.write("export/game.yaml", "format: 1\nlevels: [");
        QVERIFY(sentry.game.hasExportChanged() && !sentry.game.load(sentry.folder()) &&
                !sentry.game.hasExportChanged());
        tickTimes(npc, 1, "alarm");
        std::filesystem::remove_all(sentry.folder());
        QCOMPARE(sentry.load(Project()), "");
        sentry.game = {};
        tickTimes(npc, 1, "near");
        QCOMPARE(npc.state(), "fight/strike");
        QVERIFY(level.findPath({1, 1, 1}, {5, 1, 5}).found);
    }

    void aReloadKeepsWhatTheGameSetAndWhatASpawnThatIsGoneOverrode()
    {
        SentryGame sentry;
        sentry.load(lawnWith(sentryBehavior, [](Level& level) {
            level.spawns[0].variables = {{"seen", 5.0}};
        }));
        runtime::Npc npc = sentry.game.spawn(*sentry.game.openLevel(), "npc").value();
        npc.setVariable("sight", 10);
        for (const char* sight : {"sight: 3", "sight: 10", "sight: 4"}) {
            Project project =
                lawnWith(sentryBehavior, [](Level& level) { level.spawns[0].name = "renamed"; });
            project.library = sentryWith({{"sight: 10", sight}}).library;
            sentry.load(project);
            npc.tick();
            QVERIFY(npc.variable("sight").number() == 10 && npc.variable("seen").number() == 5);
        }
    }

    void aSavedNpcGoesOnInAnotherProcess()
    {
        SentryGame before;
        runtime::Npc npc = before.game.spawn("npc", "test").value();
        npc.setVariable("foe", before.game.entity("dragon"));
        npc.setVariable("mood", "grim");
        tickTimes(npc, 20);
        tickTimes(npc, 1, "alarm");
        npc.send({"peace"});
        const std::string saved = npc.save();
        const std::string released =
            readFile(sourceFolder() / "tests/frozen/game/sentry.saved", 4096).value();
        for (const std::string& bytes : {saved, released}) {
            SentryGame after;
            std::ignore = after.game.entity("somebody else");
            runtime::Npc again = after.game.spawn("npc", "test").value();
            QVERIFY(!again.restore(bytes.substr(0, bytes.size() - 1)) && again.state().empty());
            QVERIFY(again.restore(bytes) && again.state() == "fight/chase" && after.log.empty());
            QCOMPARE(after.game.nameOf(again.variable("foe").entity()) + again.variable("mood").text(),
                     "dragongrim");
            tickTimes(again, 10);
            QVERIFY(again.state() == "rest" && after.steps == 29);
        }
    }

    void anNpcGoesOnAfterAnActionHasThrown()
    {
        SentryGame sentry;
        sentry.game.onAction("log", [](const runtime::Call&) { throw std::runtime_error("no ink"); });
        sentry.load(sentryWith(
            {{"rest: {}", "rest: {execute: [log: zzz], transitions: [{to: watch, event: dawn}]}"}}));
        runtime::Npc npc = sentry.game.spawn("npc", "test").value();
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, tickTimes(npc, 30));
        tickTimes(npc, 1, "dawn");
        QCOMPARE(npc.state(), "watch");
    }

    void reloadingOrRestoringTheSameChangesNothing()
    {
        std::size_t changes = 0;
        QVERIFY(holdsForRandom(12, [&](Random& random) {
            const Project project = randomProject(random);
            const std::uint64_t seed = random.next();
            std::array<std::vector<std::string>, 2> logs;
            for (std::vector<std::string>& log : logs) {
                Random dice(seed);
                ExportedGame exported;
                exported.answerAtRandom(project, dice, [&](const runtime::Call& call) {
                    log.push_back(call.state() + call.name() + std::to_string(++call.memory()[0]));
                });
                runtime::Npc npc = exported.game.spawn("npc", "one").value();
                for (int tick = 0; tick < 200; ++tick) {
                    if (&log == logs.data() && random.unit() < 0.08) {
                        const std::string saved = npc.save();
                        npc = exported.game.spawn("npc", "one").value();
                        RC_ASSERT(npc.restore(saved));
                    }
                    if (&log == logs.data() && random.unit() < 0.08)
                        RC_ASSERT(
                            exported.game.load(exported.folder(), runtime::Game::Missing::Allow).succeeded);
                    const std::string before = npc.state();
                    tickTimes(npc, 1, dice.unit() < 0.2 ? ExportedGame::randomEvent(dice).name : "");
                    changes += npc.state() != before ? 1 : 0;
                    log.push_back(npc.state() + std::to_string(npc.variable("count").number()));
                }
            }
            RC_ASSERT(logs[0] == logs[1]);
        }));
        QVERIFY(changes > 200 || skipsCases());
    }

    void anyEditLeavesEachEnteredStateActiveOrLeft()
    {
        QVERIFY(holdsForRandom(4, [&](Random& random) {
            ExportedGame exported;
            std::vector<std::string> left;
            exported.game.onStateLeft([&](runtime::Npc&, const std::string& path) { left.push_back(path); });
            std::optional<runtime::Npc> npc;
            for (int edit = 0; edit < 10; ++edit) {
                const Project project = randomProject(random);
                exported.answerAtRandom(project, random, [](const runtime::Call&) {});
                npc = npc ? npc : exported.game.spawn("npc", "one");
                for (int tick = 0; tick < 30; ++tick) {
                    const std::string before = npc->state();
                    left.clear();
                    tickTimes(*npc, 1, ExportedGame::randomEvent(random).name);
                    const State* state = findState(project.findBehavior("one")->global, npc->state());
                    RC_ASSERT(state != nullptr && state->states.empty());
                    RC_ASSERT(before.empty() || npc->isIn(before) || std::ranges::count(left, before) > 0);
                }
            }
        }));
    }

    void doorsDecidePathsAndSightAndOutlastAReload()
    {
        ExportedGame exported;
        exported.load(gatedLawn());
        runtime::Level level = exported.game.openLevel("lawn").value();
        const runtime::Vec3 from{10.5, 1, 10.5};
        const runtime::Vec3 to{20.5, 1, 10.5};
        QVERIFY(level.findPath(from, to).cost > 14 && !level.isClear(from, 1.7, to, 1.7));
        QCOMPARE(level.findPath(from, to, {.team = "guards"}).cost, 10);
        QVERIFY(level.setDoorOpen("gate", true) && level.isClear(from, 1.7, to, 1.7));
        const runtime::Level otherMatch = exported.game.openLevel().value();
        QCOMPARE(level.findPath(from, to).cost, 10);
        QVERIFY(level.isInZone("porch", from) && !level.isInZone("porch", to));

        Project wider = gatedLawn();
        Level edited = *wider.findLevel("lawn");
        edited.zones[0].box.max.x = 22;
        wider.put(edited);
        exported.load(wider);
        QVERIFY(level.isInZone("porch", to) && level.isDoorOpen("gate"));
        QVERIFY(otherMatch.isInZone("porch", to) && !otherMatch.isDoorOpen("gate"));
        QVERIFY(level.findPath({10.5, 0.9999999, 10.5}, {20.5, 0.3, 10.5}).found);
        QCOMPARE(level.findPath(from, to).cost, 10);
        QCOMPARE(level.findPath(from, {NAN, 1, 1}).reason, "the goal is no place in the level");
        QVERIFY(!level.findPath({15.5, 2, 6.5}, to).found);
    }

    void everyKindOfLevelGivesTheEditorsPaths()
    {
        std::set<runtime::PathPoint::Move> moves;
        for (const char* sample : {"planet", "caverns"}) {
            const Project project = sampleNamed(sample);
            const Level& own = *project.findLevel(project.firstLevelName());
            ExportedGame exported;
            QCOMPARE(exported.load(project), "");
            const runtime::Level level = exported.game.openLevel().value();
            QVERIFY(level.kind() ==
                    (planetIn(own) ? runtime::Level::Kind::Planet : runtime::Level::Kind::SideView));
            NavigatorCache navigators;
            const std::vector<runtime::Spawn> spawns = level.spawns();
            for (const runtime::Spawn& from : spawns) {
                const runtime::Vec3 to = spawns.front().at;
                const runtime::Path path = level.findPath(from.at, to, {from.agent});
                const PathResult expected =
                    navigators.navigatorFor(own, *project.settings.findAgent(from.agent))
                        ->findPath({worldPointOf(own, pointOfGame(from.at)),
                                    worldPointOf(own, pointOfGame(to)),
                                    {Algorithm::AnyAngle}});
                QVERIFY(path.found == expected.found && path.cost == expected.cost);
                QCOMPARE(path.points.size(), expected.points.size());
                double seconds = 0;
                for (std::size_t i = 0; i < path.points.size(); ++i) {
                    QVERIFY(glm::distance(pointOfGame(level.toWorld(path.points[i].at)), expected.points[i]) <
                            1e-6);
                    moves.insert(path.points[i].move);
                    seconds += path.points[i].endsMove ? path.points[i].seconds : 0;
                }
                QVERIFY(planetIn(own) || std::abs(seconds - path.cost) < 1e-9);
                const runtime::Vec3 sunk{from.at.x, from.at.y - 1e-5, 0};
                QVERIFY(level.findPath(sunk, to, {from.agent}).found == path.found);
                QVERIFY(!level.standingPlacesNear(to, 3).empty());
            }
        }
        QVERIFY(moves.contains(runtime::PathPoint::Move::Jump) &&
                moves.contains(runtime::PathPoint::Move::Walk));
    }

    void threadsTickSearchRecordAndReloadAtOnce()
    {
        constexpr int ticks = 300;
        ExportedGame exported;
        std::optional<runtime::Level> level;
        std::atomic<int> wrongPaths = 0;
        exported.game.onAction("follow_route", [&](const runtime::Call& call) {
            const double cost = level->findPath({10.5, 1, 10.5}, {20.5, 1, 10.5}, {.team = "guards"}).cost;
            wrongPaths += cost == 10 && call.npc().setVariable("seen", ++call.memory()[0]) ? 0 : 1;
        });
        Project project = gatedLawn();
        project.library = sentryWith({{"for: 1}", "for: 1000}"}}).library;
        exported.load(project);
        level = exported.game.openLevel();
        runtime::Recorder recorder(*level);
        std::vector<runtime::Npc> npcs;
        for (int i = 0; i < 4; ++i)
            QVERIFY(recorder.add(npcs.emplace_back(*exported.game.spawn("npc" + std::to_string(i), "test"))));
        {
            std::vector<std::jthread> threads;
            threads.reserve(npcs.size());
            for (std::size_t i = 0; i < npcs.size(); ++i)
                threads.emplace_back([&, i] {
                    for (int tick = 0; tick < ticks; ++tick) {
                        npcs[i].tick();
                        npcs[(i + 1) % npcs.size()].send(
                            {"gossip " + std::to_string(tick), npcs[i].entity()});
                        recorder.place(npcs[i].entity(), {tick * 0.01, 1, 1});
                    }
                });
            for (int reload = 0; reload < 10; ++reload) {
                level->setDoorOpen("gate", reload % 2 == 0);
                QVERIFY(exported.game.load(exported.folder(), runtime::Game::Missing::Allow));
            }
        }
        QCOMPARE(wrongPaths.load(), 0);
        for (const runtime::Npc& npc : npcs)
            QCOMPARE(npc.variable("seen").number(), ticks);
    }

    void anActionMayDropItsOwnNpc()
    {
        ExportedGame exported;
        std::vector<runtime::Npc> npcs;
        int calls = 0;
        exported.game.onAction("log", [&](const runtime::Call& call) {
            npcs.clear();
            call.npc().tick();
            ++calls;
        });
        exported.load(lawnWith("initial: a\nstates: {a: {execute: [log: one, log: two]}}"));
        npcs.emplace_back(*exported.game.spawn("npc", "test")).tick();
        QCOMPARE(calls, 2);
    }
};

const bool hasRuntimeSuite = addSuite<RuntimeTest>("runtime");

} // namespace waywright

#include "runtime_test.moc"
