#include "core/base/text.h"
#include "core/behavior/state_path.h"
#include "core/level/project_edits.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/document/debug_setup.h"
#include "widgets/panels/outline.h"
#include "widgets/timeline/run_controller.h"
#include "widgets/timeline/timeline_view.h"

#include <QComboBox>

namespace waywright {
namespace {

void pickInList(Designer& designer, const QString& label, const QString& choice)
{
    auto* box = designer.window().findChild<QComboBox*>(label);
    QVERIFY(box != nullptr && box->findText(choice) >= 0);
    Q_EMIT box->activated((box->setCurrentText(choice), box->currentIndex()));
    designer.settle();
}

} // namespace

class SquadAuthoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void regionsStandSideBySideAndAnEdgeCrossesLevels()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("castle") / "behaviors/guard.yaml")));
        designer.dragGraph(designer.diagram().findNode("investigate")->port(),
                           designer.titleOf("combat/attack"));
        designer.type("health > 99\n");
        QCOMPARE(designer.state("investigate")->transitions.at(0).to.text, "/combat/attack");
        QVERIFY(designer.diagram()
                    .findNode("combat/attack")
                    ->rect.adjusted(-5, -5, 5, 5)
                    .contains(designer.diagram().findEdge("investigate", 0)->curve.currentPosition()));

        DebugSetup& setup = designer.document().debugging();
        setup.toggle({.behavior = "guard", .state = "flee"});
        designer.dragGraph(designer.titleOf("flee"), designer.titleOf("combat") + QPointF(0, 60));
        QCOMPARE(setup.breakpoints().at(0).state, "combat/flee");
        QCOMPARE(designer.state("")->transitions.at(1).to.text, "/combat/flee");
        QVERIFY(firstError(designer.document().awaitProblems()) == nullptr);
        QVERIFY(std::ranges::count(designer.document().problems(), "scenario", &Problem::code) == 0);

        designer.clickGraph(designer.titleOf("combat"));
        pickInList(designer, "Substates", "all at once");
        const QRectF left = designer.diagram().findNode("combat/chase")->rect;
        const QRectF right = designer.diagram().findNode("combat/attack")->rect;
        QVERIFY(left.right() < right.left() && left.top() == right.top() && left.height() == right.height());
    }

    void aStepTakesItsPlaceFromTheMapAndACallShowsItsSignature()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("castle") / "behaviors/guard.yaml")));
        designer.clickGraph(designer.titleOf("dead"));
        designer.clickButton("Add an action: steps", "move_to");
        designer.window().activateWindow();
        designer.clickButton("Pick it on the map");
        const glm::dvec3 place = designer.level().spawns.front().at;
        designer.clickMap(place);
        const auto picked = parsePoint(qt(designer.state("dead")->steps.at(0).arguments.at(0).value.text)
                                           .mid(1)
                                           .chopped(1)
                                           .toStdString());
        QVERIFY(picked && glm::distance(*picked, place) < 1.5);
        QTRY_VERIFY(designer.window().graph().isVisible());
        QVERIFY(designer.diagram().findNode("dead")->lines.at(0).startsWith("1. move_to ["));

        designer.clickGraph(designer.diagram().findEdge("patrol", 0)->labelRect.center());
        designer.click(designer.window().findChild<QWidget*>("When")->findChild<QLineEdit*>(), {8, 8});
        designer.press(Qt::Key_A, Qt::ControlModifier);
        designer.type("can_see(player, 3");
        QVERIFY2(designer.shownIn("signature").contains(">range = 20</b>, field_of_view = 360)"),
                 qPrintable(designer.shownIn("signature")));
    }

    void aLibraryStateIsRenamedGivenAParameterAndDeleted()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("castle"))));
        const Project& project = designer.document().project();
        const State before = resolvedIn(project, "thief").global;
        auto* outline = designer.window().findChild<Outline*>();
        outline->setCurrentItem(outline->itemOf({Subject::Kind::LibraryState, {}, "run_for_cover"}));
        designer.settle();
        designer.fillIn("Name", "take_cover");
        designer.clickButton("Add a parameter");
        designer.type("nerve\n");
        QCOMPARE(project.library.states.at("take_cover")->parameters.back().name, "nerve");
        QVERIFY(resolvedIn(project, "thief").global == before);
        outline->setFocus();
        designer.press(Qt::Key_Delete);
        QVERIFY(project.library.states.empty() && resolvedIn(project, "thief").global == before);
    }

    void problemsFollowAnEditFromAnotherThread()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("castle") / "behaviors/guard.yaml")));
        designer.document().editState("Break", "flee", [](State& state) { state.criteria.text = "oops"; });
        QVERIFY(designer.document().problems().empty());
        QTRY_COMPARE(designer.window().graph().canvas().marks().faulty.size(), 1U);
    }

    void aRunShowsItsRegionsStepsAndScores()
    {
        Scratch scratch;
        Designer designer(qt(textOf(scratch.copySample("squad"))));
        designer.press(Qt::Key_F5);
        RunController& runs = designer.window().runs();
        QTRY_VERIFY_WITH_TIMEOUT(runs.run() != nullptr, 30000);
        designer.press(Qt::Key_F5);
        designer.document().select({Subject::Kind::Spawn, "yard", "Bob"});
        runs.seek(10);
        designer.settle();
        const Activity& activity = designer.window().graph().canvas().marks().activity;
        QCOMPARE(joined(activity.leaves, " "), "legs/at_ease/walk head/scan");
        QCOMPARE(activity.scores.at("legs/at_ease/walk").share, 0.5);

        runs.seek(900);
        designer.settle();
        const EntityId bob = runs.run()->loaded().idOf("Bob");
        const Program& program = *runs.run()->loaded().roles[bob].program;
        std::map<int, int> heightsByLane;
        std::int64_t answered = 0;
        for (const Happening& happening : runs.run()->history().all()) {
            if (const TakenTransition* taken = happening.transition();
                taken != nullptr && happening.actor == bob) {
                heightsByLane[program.states[taken->from].lane] =
                    designer.window().findChild<TimelineView*>()->pixelOf(happening).y();
                answered = answered == 0 && program.statePaths[taken->to] == "legs/alert/answer"
                               ? happening.tick
                               : answered;
            }
        }
        QVERIFY(heightsByLane.size() == 2 && heightsByLane[1] > heightsByLane[0]);
        runs.seek(answered + 5);
        designer.settle();
        QCOMPARE(activity.steps.at("legs/alert/answer").step, 0);
    }
};

const bool hasSquadAuthoringSuite = addSuite<SquadAuthoringTest>("squad_authoring");

} // namespace waywright

#include "squad_authoring_test.moc"
