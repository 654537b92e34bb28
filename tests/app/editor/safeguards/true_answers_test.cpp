#include "core/base/named.h"
#include "core/project/project_store.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/support/worlds.h"
#include "widgets/document/subjects.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"

#include <QComboBox>
#include <QSpinBox>
#include <QUndoStack>

namespace waywright {
namespace {

QString savedAs(const Project& project, const Scratch& scratch)
{
    if (!ProjectStore(scratch.path("game")).save(project))
        qFatal("the project was not saved");
    return qt(textOf(scratch.path("game")));
}

/// A wall across the whole lawn at x = 15, with one door, which admits the NPC's team.
void addGatedWall(Level& level)
{
    VoxelEdit edit(level.voxels);
    edit.fill({{15, 1, level.voxels.bounds().min.z}, {16, 5, level.voxels.bounds().max.z}}, 1);
    edit.fill({{15, 1, 10}, {16, 5, 11}}, air);
    level.voxels = std::move(edit).finish();
    level.props = {
        {.name = "gate", .at = {15.5, 2.5, 10.5}, .size = {1, 3, 1}, .door = Door{.admits = {"guards"}}}};
    level.spawns[0].team = "guards";
}

bool hasProblem(Designer& designer, const std::string& code)
{
    return std::ranges::count(designer.document().problems(), code, &Problem::code) > 0;
}

} // namespace

class TrueAnswersTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anNpcsSearchKeepsItsDoorsThroughAnySetting()
    {
        const Scratch scratch;
        Designer designer(savedAs(
            lawnWith("initial: a\nstates: {a: {enter: [move_to: [25.5, 1, 14.5]]}}", addGatedWall), scratch));
        designer.window().runs().seek(5);
        designer.settle();
        const Run& run = *designer.window().runs().run();
        SearchSession& search = designer.window().search();
        search.openRequest(happeningsOf(run, Happening::Kind::PathSought).front(), run.loaded());
        const auto finds = [&] {
            designer.settle();
            return search.result()->found;
        };
        QVERIFY(finds());
        auto* algorithm = designer.window().findChild<QComboBox*>("algorithm");
        algorithm->setCurrentText("A*");
        QVERIFY(finds() && search.settings().algorithm == Algorithm::AStar);
        QCOMPARE(search.origin(), "In the level as npc had it at tick 0");
        algorithm->setCurrentText("Any-angle");
        QVERIFY(finds());
        QCOMPARE(search.origin(), "npc's search at tick 0");
        search.setAgent("point");
        QVERIFY(finds());
        search.setEnds(search.start(), glm::dvec3(22.5, 1, 5.5));
        QVERIFY(finds());
        search.clear();
        search.setEnds(glm::dvec3(10.5, 1, 10.5), glm::dvec3(22.5, 1, 5.5));
        QVERIFY(!finds() && search.origin().isEmpty());
    }

    void aWatchAddedLateHasItsMeterFromTheStartAndFollowsRenames()
    {
        const Scratch scratch;
        Designer designer(savedAs(lawnWith("initial: a\nstates: {a: {}}",
                                           [](Level& level) {
                                               level.spawns.push_back({.name = "Odo", .at = {10.5, 1, 20.5}});
                                               level.zones = {{"field", {{0, 1, 0}, {5, 3, 5}}}};
                                           }),
                                  scratch));
        designer.window().runs().seek(16);
        designer.settle();
        DebugSetup& setup = designer.document().debugging();
        setup.setWatches({{"npc", "awareness(Odo)"}, {"Odo", "in_zone('field', npc)"}});
        designer.settle();
        QCOMPARE(designer.window().insights().valueOf(setup.watches()[0]).value(), "0.5");
        renameSubject({Subject::Kind::Spawn, "lawn", "Odo"}, "Old Odo", designer.document());
        renameSubject({Subject::Kind::Zone, "lawn", "field"}, "meadow", designer.document());
        designer.settle();
        QVERIFY(setup.watches() ==
                (std::vector<Watch>{{"npc", "awareness(`Old Odo`)"}, {"Old Odo", "in_zone('meadow', npc)"}}));
        QCOMPARE(designer.window().insights().valueOf(setup.watches()[0]).value(), "0.5");
    }

    void problemsListsAWaypointOutOfReachUntilItIsMended()
    {
        const Scratch scratch;
        Designer designer(
            savedAs(lawnWith("initial: a\nstates: {a: {}}",
                             [](Level& level) {
                                 addGatedWall(level);
                                 level.routes = {{.name = "round", .waypoints = {{{5.5, 1, 5.5}}}}};
                                 level.spawns[1].route = "round";
                             }),
                    scratch));
        QTRY_VERIFY_WITH_TIMEOUT(hasProblem(designer, "unreachable-waypoint"), 20000);
        designer.document().editLevel("Open", [](Level& level) { level.props[0].door->startsOpen = true; });
        QTRY_VERIFY_WITH_TIMEOUT(!hasProblem(designer, "unreachable-waypoint"), 20000);
    }

    void theGroundToolCarriesWhatStandsOnIt()
    {
        const Scratch scratch;
        Designer designer(savedAs(lawnWith("initial: a\nstates: {a: {}}",
                                           [](Level& level) {
                                               level.props = {{.name = "top", .at = {22.5, 2.5, 24.5}},
                                                              {.name = "crate", .at = {22.5, 1.5, 24.5}},
                                                              {.name = "lamp", .at = {24.5, 3.5, 24.5}}};
                                               level.spawns[0].at = {20.5, 1, 24.5};
                                           }),
                                  scratch));
        const Level before = designer.level();
        designer.window().map().setFocus();
        designer.press(Qt::Key_2);
        designer.press(Qt::Key_U);
        designer.window().findChild<QSpinBox*>("brushStrength")->setValue(6);
        designer.dragMap({15.5, 1, 24.5}, {30.5, 1, 24.5});
        const Level& level = designer.level();
        QVERIFY(level.props[0].at.y == 8.5 && level.props[1].at.y == 7.5 && level.spawns[0].at.y == 7);
        QVERIFY(level.props[2].at.y == 3.5 && hasProblem(designer, "buried"));
        designer.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(designer.level() == before);
    }

    void replacingTheGroundIsOneUndoStep()
    {
        Scratch scratch;
        Designer designer(savedAs(lawnWith("initial: a\nstates: {a: {}}"), scratch));
        const Level before = designer.level();
        std::string map = "type octile\nheight 12\nwidth 12\nmap\n";
        for (int row = 0; row < 12; ++row)
            map += "............\n";
        designer.answerNextDialog("OK");
        designer.window().files().replaceGround(qt(textOf(scratch.write("small.map", map))));
        designer.settle();
        QVERIFY(designer.level().spawns == before.spawns && designer.level().voxels.solidCount() == 144);
        QVERIFY(hasProblem(designer, "no-footing"));
        designer.document().undoStack().undo();
        QVERIFY(designer.level() == before);
    }
};

const bool hasTrueAnswersSuite = addSuite<TrueAnswersTest>("true_answers");

} // namespace waywright

#include "true_answers_test.moc"
