#include "core/base/archive.h"
#include "core/base/bytes.h"
#include "core/debugger/replay/attached_game.h"
#include "core/link/link_server.h"
#include "tests/core/game/played_world.h"
#include "tests/support/private_home.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace waywright {

namespace {

using namespace std::chrono_literals;

/// The time is only so that a failure ends.
bool comesTrue(const std::function<bool()>& holds)
{
    for (const QDeadlineTimer deadline(30s); !deadline.hasExpired();) {
        if (holds())
            return true;
    }
    return false;
}

constexpr const char* sleeperBehavior = R"yaml(
variables: {alert: false}
initial: asleep
states:
  asleep: {transitions: [{to: awake, when: alert}]}
  awake: {}
)yaml";

/// A game that listens, and an editor that has attached to it and paused it.
struct Linked : WorldGame {
    runtime::World world;
    std::optional<AttachedGame> editor;
    std::vector<std::string> remarks;

    explicit Linked(const Project& project, std::uint64_t seed = 1) : world(open(project, seed))
    {
        if (const runtime::Report report = world.listen(); !report)
            qFatal("%s", report.message.c_str());
    }

    bool until(const std::function<bool()>& holds)
    {
        return comesTrue([&] {
            world.step();
            std::ranges::copy(editor->poll(1ms), std::back_inserter(remarks));
            return holds();
        });
    }

    bool attachAndPause()
    {
        editor.emplace(runningGames().at(0), scratch.path("watched.wwrun"));
        editor->ask(Pause());
        return until([&] { return editor->isPaused() && editor->recording(); });
    }

    bool stepOnce()
    {
        const std::int64_t before = editor->ticksOfAllParts();
        editor->ask(SingleStep());
        return until([&] { return editor->ticksOfAllParts() > before; });
    }
};

/// What an editor does with a recording that grows.
struct Replica {
    NavigatorCache navigators;
    std::shared_ptr<const Recording> shown;
    std::optional<Run> run;

    std::uint64_t hashAtEndOf(const std::shared_ptr<const Recording>& latest)
    {
        if (!shown || shown->part != latest->part)
            run.emplace(loadLevelFor(*latest, *latest->exported, latest->level.text, navigators).value(),
                        latest->seed);
        else if (shown->game != latest->game)
            run->recast(grownFor(*latest, run->loaded(), navigators).value());
        shown = latest;
        run->seek(latest->ticks);
        return run->state().hash();
    }
};

std::string endAfterSending(const RunningGame& game, std::string bytes)
{
    LinkClient client(game, std::move(bytes));
    comesTrue([&] { return client.receive(1ms), client.end().has_value(); });
    return client.end().value_or("it goes on");
}

std::vector<LinkServer::Mail> mailOf(LinkServer& server, LinkClient* client, std::size_t count)
{
    std::vector<LinkServer::Mail> all;
    comesTrue([&] {
        if (client != nullptr)
            client->receive(1ms);
        std::ranges::move(server.takeMail(), std::back_inserter(all));
        return all.size() >= count;
    });
    return all;
}

} // namespace

class LiveLinkTest : public QObject {
    Q_OBJECT

    std::optional<PrivateHome> m_home;

private Q_SLOTS:
    void init() { m_home.emplace(); }

    void nothingListensUntilAskedAndThenOnlyForItsOwner()
    {
        WorldGame played;
        runtime::World world = played.open(lawnWith(sleeperBehavior));
        world.step();
        QVERIFY(runningGames().empty());
        QVERIFY(world.listen({.name = "no: 012"}));
        const RunningGame game = runningGames().at(0);
        QCOMPARE(game.name, "no: 012");
        QCOMPARE(game.address, "127.0.0.1");
        QCOMPARE(game.token.size(), 32U);
        using std::filesystem::perms;
        QVERIFY(std::filesystem::status(game.file).permissions() == (perms::owner_read | perms::owner_write));

        runtime::World other = played.game.openWorld().value();
        QVERIFY(other.listen({.port = game.port}).message.ends_with("Address already in use"));
        QVERIFY(other.listen({.address = "kitchen"}).message.starts_with("cannot listen on kitchen"));
        QVERIFY(other.listen() && runningGames().at(0).token != runningGames().at(1).token);
        world.stopListening();
        QVERIFY(!isFile(game.file) && runningGames().size() == 1);
    }

    void aReplicaHasTheGamesHashOnEveryTickAndTheGameIsUnchanged()
    {
        for (const char* name : sampleNames) {
            const Project project = sampleProject(name);
            QVERIFY(holdsForRandom(2, [&](Random& random) {
                const std::uint64_t seed = random.next();
                Linked linked(project, seed);
                WorldGame alone;
                runtime::World twin = alone.open(project, seed);
                Random twinsDice = random;
                const auto meddleWithBoth = [&] {
                    meddle(linked.world, random);
                    meddle(twin, twinsDice);
                };
                for (int tick = 0; tick < 60; ++tick) {
                    meddleWithBoth();
                    linked.world.step();
                    twin.step();
                }
                RC_ASSERT(linked.attachAndPause());
                stepTimes(twin, static_cast<int>(linked.world.tick() - twin.tick()));
                Replica replica;
                for (int tick = 0; tick < 120; ++tick) {
                    for (int times = 0; times < 3; ++times)
                        meddleWithBoth();
                    if (tick == 90)
                        RC_ASSERT(linked.world.startRecording(linked.scratch.path("own.wwrun")).succeeded);
                    RC_ASSERT(linked.stepOnce());
                    twin.step();
                    RC_ASSERT(twin.hash() == linked.world.hash());
                    RC_ASSERT(replica.hashAtEndOf(linked.editor->recording()) == twin.hash());
                    // Back to before some of them came.
                    if (tick % 20 == 0)
                        replica.run->seek(replica.run->tick() / 3);
                }
                RC_ASSERT(linked.world.stopRecording().succeeded);
                for (const char* file : {"watched.wwrun", "own.wwrun"})
                    RC_ASSERT(Replica().hashAtEndOf(std::make_shared<Recording>(
                                  loadRecording(linked.scratch.path(file)).value())) == twin.hash());
            }));
        }
    }

    void anEditorSetsAVariableAndPushesAnEdit()
    {
        Project project = lawnWith(sleeperBehavior);
        Level other = *project.levels.begin()->second;
        other.name = "other";
        const std::string npc = other.spawns.front().name;
        project.put(other);
        Linked linked(project);
        const std::string level = linked.world.level().name();
        QVERIFY(linked.attachAndPause() && linked.world.isAttached() && linked.world.isPaused());
        QCOMPARE(linked.world.advance(1), 0);

        linked.editor->ask(Input{.kind = Input::Kind::Set, .actor = npc, .name = "alert", .value = true});
        QVERIFY(linked.stepOnce());
        QCOMPARE(linked.world.npc(linked.world.find(npc))->state(), "awake");
        linked.editor->ask(Input{.kind = Input::Kind::Open, .actor = "hatch"});
        linked.editor->ask(PushedExport{{{"game.yaml", "format: ["}}});
        QVERIFY(linked.until([&] { return linked.remarks.size() == 2; }));
        QCOMPARE(linked.remarks[0], "The game refused that: there is no door 'hatch'");
        QVERIFY(linked.remarks[1].starts_with("The game refused the edits: pushed/game.yaml:"));

        const Project edited = lawnWith("initial: awake\nstates: {awake: {transitions: [{to: up}]}, up: {}}");
        const ExportFiles files = exportForRecording(edited, level).value();
        linked.editor->ask(PushedExport{{files.begin(), files.end()}});
        QVERIFY(linked.stepOnce());
        QCOMPARE(linked.world.npc(linked.world.find(npc))->state(), "up");
        QCOMPARE(Replica().hashAtEndOf(linked.editor->recording()), linked.world.hash());
        QVERIFY(linked.game.openWorld("other") && !linked.game.hasExportChanged());
        QCOMPARE(linked.faults, std::vector<std::string>());
    }

    void aBadClientGetsAClearEndAndTheGameGoesOn()
    {
        Linked linked(lawnWith(sleeperBehavior));
        const RunningGame game = runningGames().at(0);
        const std::string hello = helloWith(game.token);
        const auto huge = [](std::size_t size) {
            std::string header = "R";
            appendWord(header, size);
            return header;
        };
        for (const auto& [bytes, reason] : std::vector<std::pair<std::string, std::string>>{
                 {helloWith(std::string(32, '0')), "the token is wrong"},
                 {helloWith(""), "the token is wrong"},
                 {framedBlock('H', archived(game.token, 2, 1)), "another version of Waywright"},
                 {"GET / HTTP/1.1\r\n\r\n", "the limit is 1024"},
                 {messageOf(LinkRequest(Pause())), "it is of an unknown kind"},
                 {hello + framedBlock('R', "\x7f"), "a message cannot be read"},
                 {hello + huge(0xffffffff), "the limit is 268435456"}}) {
            const std::string end = endAfterSending(game, bytes);
            QVERIFY2(end.find(reason) != std::string::npos, end.c_str());
            QCOMPARE(linked.world.advance(1), 30);
        }
        {
            LinkClient half(game, hello + messageOf(LinkRequest(Pause())) + huge(1000) + "half");
            QVERIFY(
                comesTrue([&] { return half.receive(1ms), linked.world.step(), linked.world.isPaused(); }));
            QCOMPARE(endAfterSending(game, hello), "another editor is attached to this game");
        }
        QVERIFY(comesTrue([&] { return linked.world.step(), !linked.world.isAttached(); }));
        QVERIFY(!linked.world.isPaused() && linked.attachAndPause() && linked.faults.empty());

        linked.world.stopListening();
        QVERIFY(!linked.world.isPaused() && linked.until([&] { return linked.editor->end().has_value(); }));
        QCOMPARE(linked.editor->end(), "the game has closed the link");
    }

    void aGameThatAllowsOnlyWatchingCannotBePaused()
    {
        Linked linked(lawnWith(sleeperBehavior));
        QVERIFY(linked.world.listen({.isWatchOnly = true}));
        linked.editor.emplace(runningGames().at(0), linked.scratch.path("watched.wwrun"));
        QVERIFY(linked.until([&] { return linked.editor->ticksOfAllParts() > 3; }) &&
                linked.editor->isWatchOnly());
        linked.editor->ask(Pause());
        QVERIFY(linked.until([&] { return linked.editor->end() || linked.world.isPaused(); }));
        QCOMPARE(linked.editor->end(), "the game allows only watching");
    }

    void aSilentEditorLosesItsPauseAndASlowOneItsPlace()
    {
        const auto server = LinkServer::open({.patience = 200ms, .mostBytesWaiting = 1 << 20}).value();
        QCOMPARE(endAfterSending(server->game(), "H"), "no hello came in time");
        LinkClient client(server->game(), helloWith(server->game().token) + messageOf(LinkRequest(Pause())));
        const auto mail = mailOf(*server, &client, 3);
        QVERIFY(std::get<Pause>(std::get<LinkRequest>(mail.at(1))).isOn);
        QVERIFY(!std::get<Pause>(std::get<LinkRequest>(mail.at(2))).isOn);

        // It reads none of these.
        for (int message = 0; message < 1000; ++message)
            server->send(std::get<LinkServer::Visit>(mail[0]), 1 << 16,
                         [] { return framedBlock('T', std::string(1 << 16, 'x')); });
        QCOMPARE(std::get<LinkServer::Visit>(mailOf(*server, nullptr, 1).at(0)).number, 0);
    }

    void anEditorRefusesAGameThatSendsGarbage()
    {
        const Scratch scratch;
        const auto server = LinkServer::open({}).value();
        AttachedGame editor(server->game(), scratch.path("watched.wwrun"));
        std::vector<LinkServer::Mail> mail;
        QVERIFY(comesTrue([&] { return editor.poll(1ms), !(mail = server->takeMail()).empty(); }));
        server->send(std::get<LinkServer::Visit>(mail[0]), 0, [] { return blockOf(TickBlock{5}); });
        QVERIFY(comesTrue([&] { return editor.poll(1ms), editor.end().has_value(); }));
        QVERIFY(editor.hasFailed() && editor.end()->ends_with("(a block is out of place)"));
        QVERIFY(!isFile(scratch.path("watched.wwrun")));
    }

    void theCommandLineListsAndRecordsAGame()
    {
        Linked linked(sampleProject("castle"));
        QProcess program;
        const auto outputOf = [&](const QStringList& arguments) {
            program.setWorkingDirectory(QString::fromStdString(textOf(linked.scratch.path())));
            program.start(QCoreApplication::applicationDirPath() + "/waywright", arguments);
            comesTrue([&] { return linked.world.step(), program.waitForFinished(2); });
            return program.readAllStandardOutput();
        };
        QVERIFY(outputOf({"attach"}).startsWith("Castle, in castle: "));
        QVERIFY(outputOf({"attach", "--record", "run.wwrun", "--ticks", "100"}).startsWith("Recorded "));
        QVERIFY(outputOf({"simulate", "run.wwrun", "--json"}).contains(R"("same_as_recorded":true)"));
        QVERIFY(outputOf({"attach", "Castel", "--record", "run.wwrun", "--json"})
                    .contains("did you mean 'Castle'"));
    }
};

const bool hasLiveLinkSuite = addSuite<LiveLinkTest>("live_link");

} // namespace waywright

#include "live_link_test.moc"
