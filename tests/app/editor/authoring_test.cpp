#include "core/behavior/behavior_edits.h"
#include "core/behavior/state_path.h"
#include "core/level/library_edits.h"
#include "core/level/project_edits.h"
#include "core/storage/yaml/yaml_parser.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "widgets/document/subjects.h"
#include "widgets/graph/diagram_export.h"
#include "widgets/panels/try_panel.h"
#include "widgets/theme/theme.h"

#include <QClipboard>
#include <QLineEdit>
#include <QTableWidget>
#include <QUndoStack>

namespace waywright {
namespace {

QString castleBehavior(Scratch& scratch, const std::string& name)
{
    return qt(textOf(scratch.copySample("castle") / "behaviors" / (name + ".yaml")));
}

void editAtRandom(Document& document, GraphEditor& graph, Random& random)
{
    const std::string owner = pickFrom(document.project().library.behaviors, random).first;
    document.select({Subject::Kind::Behavior, owner});
    const std::string path = pickFrom(graph.diagram().nodes, random).path;
    const std::string other = pickFrom(graph.diagram().nodes, random).path;
    const Subject subject{Subject::Kind::State, owner, path};
    const std::string name = "n" + std::to_string(random.between(0, 99999));
    if (!canRename(subject) || !exists(subject, document) ||
        !exists({Subject::Kind::State, owner, other}, document))
        return;
    graph.choose({path});
    switch (random.between(0, 10)) {
    case 0: graph.addState(path, {10, 10}); break;
    case 1: graph.addTransition(path, other.empty() ? "previous" : other); break;
    case 2: graph.removeChosen(); break;
    case 3: graph.duplicateChosen(); break;
    case 4: renameSubject(subject, name, document); break;
    case 5: graph.arrange(); break;
    case 6:
        document.editState("Edit", path, [&](State& state) { state.criteria.text = name + ": #1"; });
        break;
    case 7:
        document.editState("Edit", path, [](State& state) {
            std::ranges::reverse(state.transitions);
            state.execute.clear();
        });
        break;
    case 8: document.edit("Share", [&](Project& project) { shareState(project, owner, path); }); break;
    case 9:
        document.edit("Rename", [&](Project& project) { renameVariable(project, owner, "sight", name); });
        break;
    default:
        if (!isWithin(other, path) && lastNameOf(other) != previousTarget)
            graph.commitMoveInto({path}, other);
    }
}

} // namespace

class AuthoringTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTwoLevelBehaviorIsBuiltFromNothingAndRuns()
    {
        Designer designer;
        designer.press(Qt::Key_N, Qt::ControlModifier);
        designer.chooseInMenu("New Behavior");
        designer.type("sentry\n");
        designer.doubleClickGraph(designer.titleOf("idle") + QPointF(0, 130));
        designer.type("alert\n");
        designer.clickGraph(designer.titleOf("alert"), Qt::RightButton);
        designer.chooseInMenu("Add Substate");
        designer.window().activateWindow();
        designer.settle();
        designer.type("approach\n");
        designer.clickButton("Add an action: every tick", "move_to");
        designer.window().activateWindow();
        designer.dragGraph(designer.diagram().findNode("alert/approach")->port(),
                           designer.titleOf("alert/approach") + QPointF(0, 170));
        designer.type("strike\n");
        designer.clickButton("Add an action: every tick", "attack");
        designer.window().activateWindow();
        designer.clickGraph(designer.diagram().findEdge("alert/approach", 0)->labelRect.center());
        designer.fillIn("When", "is_occupying");
        QCOMPARE(designer.state("alert/approach")->transitions.at(0).when.text, "is_occupying");
        designer.fillIn("When", "arr\n");
        QCOMPARE(designer.state("alert/approach")->transitions.at(0).when.text, "arrived");
        designer.dragGraph(designer.diagram().findNode("idle")->port(), designer.titleOf("alert"));
        designer.type("can_see(player)\n");
        QVERIFY(firstError(designer.document().awaitProblems()) == nullptr);

        designer.press(Qt::Key_1, Qt::ControlModifier);
        designer.press(Qt::Key_N);
        designer.clickMap({20.5, 1, 20.5});
        designer.press(Qt::Key_L);
        designer.clickMap({24.5, 1, 20.5});
        designer.press(Qt::Key_F5);
        QTRY_COMPARE_WITH_TIMEOUT(joined(designer.window().graph().canvas().marks().activity.leaves, ", "),
                                  "alert/strike", 30000);
        QVERIFY(designer.window().runs().run()->state().actors[1].health < 100);
    }

    void statesAreBandSelectedCopiedReparentedAndReconnected()
    {
        Scratch scratch;
        Designer designer(castleBehavior(scratch, "guard"));
        const QRectF both =
            designer.diagram().findNode("patrol")->rect | designer.diagram().findNode("investigate")->rect;
        designer.dragGraph(both.topLeft() - QPointF(40, 10), both.bottomRight());
        designer.press(Qt::Key_C, Qt::ControlModifier);
        QCOMPARE(parseYaml(QGuiApplication::clipboard()->text().toStdString(), "")
                     .value()
                     .find("states")
                     ->children.size(),
                 2U);

        designer.dragGraph(designer.diagram().findEdge("", 1)->curve.currentPosition(),
                           designer.titleOf("patrol"));
        QCOMPARE(designer.state("")->transitions[1].to.text, "patrol");
        designer.dragGraph(designer.titleOf("dead"), designer.titleOf("combat") + QPointF(0, 60));
        QVERIFY(designer.state("combat/dead") != nullptr);
        designer.dragGraph(designer.titleOf("combat/dead"), designer.titleOf("combat") + QPointF(620, 100));
        QVERIFY(designer.state("dead") != nullptr &&
                firstError(designer.document().awaitProblems()) == nullptr);

        designer.clickGraph(designer.diagram().findNode("combat")->foldButton().center());
        QVERIFY(designer.diagram().findNode("combat/chase") == nullptr);
        designer.press(Qt::Key_F, Qt::ControlModifier);
        designer.type("attack");
        QVERIFY(designer.document().selection().name == "combat/attack" &&
                designer.diagram().findNode("combat/attack") != nullptr);

        designer.document().select({Subject::Kind::Behavior, "villager"});
        designer.window().graph().setFocus();
        designer.press(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(designer.state("patrol")->transitions.size(), 2U);
        QVERIFY(findNamed(designer.document().resolvedBehavior()->variables, "sight") != nullptr);
        QVERIFY(exportDiagram(designer.diagram(), scratch.path("a.svg")) &&
                exportDiagram(designer.diagram(), scratch.path("a.png")));
        QVERIFY(scratch.read("a.svg").find(">patrol<") != std::string::npos &&
                QImage(qt(textOf(scratch.path("a.png")))).width() > 500);
    }

    void anOverrideShowsAndRevertsAndTheTableTunes()
    {
        Scratch scratch;
        Designer designer(castleBehavior(scratch, "thief"));
        QCOMPARE(designer.diagram().findNode("flee/run")->tag, "inherited");
        designer.clickGraph(designer.titleOf("flee/run"));
        designer.fillIn("pace", "2");
        QCOMPARE(designer.diagram().findNode("flee/run")->tag, "overridden");
        designer.clickButton("Revert to what is inherited");
        QCOMPARE(designer.diagram().findNode("flee/run")->tag, "inherited");

        designer.clickGraph(designer.titleOf("hide"));
        designer.press(Qt::Key_D, Qt::ControlModifier);
        const State& own = designer.document().project().findBehavior("thief")->global;
        State copy = *findState(own, "hide_2");
        copy.name = "hide";
        QVERIFY(copy == *findState(own, "hide"));

        designer.window().findChild<QTableWidget*>()->item(1, 2)->setText("90");
        QVERIFY(findNamed(designer.document().project().findBehavior("thief")->variables, "view")->value ==
                Literal(90.0));
    }

    void theTryPanelRunsWithNoLevel()
    {
        Scratch scratch;
        Designer designer(castleBehavior(scratch, "guard"));
        auto* panel = designer.window().findChild<TryPanel*>();
        panel->parentWidget()->raise();
        const DiagramMarks& marks = designer.window().graph().canvas().marks();
        QTRY_COMPARE(joined(marks.activity.leaves, ", "), "patrol");
        auto* health = panel->findChild<QWidget*>("health")->findChild<QLineEdit*>();
        health->selectAll();
        QTest::keyClicks(health, "10\r");
        designer.clickButton("Tick");
        QCOMPARE(joined(marks.activity.leaves, ", "), "flee/run");
        designer.clickButton("Restart");
        QCOMPARE(joined(marks.activity.leaves, ", "), "patrol");
    }

    void randomEditsReopenWholeAndUndoToTheSameBytes()
    {
        QVERIFY(holdsForRandom(40, [](Random& random) {
            Scratch scratch;
            const Path folder = scratch.copySample("castle");
            Document document;
            GraphEditor graph(document);
            document.reset(openPath(folder, OpenScope::WholeProject).value());
            for (int count = 0; count < 14; ++count)
                editAtRandom(document, graph, random);
            RC_ASSERT(errorOf(document.files().save()) == "no error");
            const Project reopened = openPath(folder, OpenScope::WholeProject).value().project;
            for (const std::string& name : keysOf(document.project().library.behaviors))
                RC_ASSERT(resolvedIn(reopened, name) == resolvedIn(document.project(), name));
            document.undoStack().setIndex(0);
            RC_ASSERT(errorOf(document.files().save()) == "no error");
            RC_ASSERT(filesUnder(folder) == filesUnder(castleFolder()));
        }));
    }
};

const bool hasAuthoringSuite = addSuite<AuthoringTest>("authoring");

} // namespace waywright

#include "authoring_test.moc"
