#include "core/base/text.h"
#include "tests/app/editor/designer.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/suite.h"
#include "widgets/graph/node_text.h"
#include "widgets/panels/inspector.h"
#include "widgets/panels/verdict_row.h"
#include "widgets/theme/theme.h"

#include <QApplication>
#include <QLabel>
#include <QLineEdit>
#include <QTextBrowser>
#include <QTreeView>
#include <QWindow>

namespace waywright {
namespace {

Behavior tangleOf(int states, Random& random)
{
    Behavior behavior{.name = "tangle", .variables = {{"fear", 0.0}}, .global = {.initial = {"s0"}}};
    for (int number = 0; number < states; ++number) {
        State& state = behavior.global.states.emplace_back(State{.name = "s" + std::to_string(number)});
        for (int ways = random.between(1, 3); ways > 0; --ways)
            state.transitions.push_back(
                {.to = {"s" + std::to_string((number + random.between(states - 4, states + 5)) % states)},
                 .when = {"can_see(player, 12, 90) and fear < " + std::to_string(ways)}});
    }
    return behavior;
}

/// The first thing that a reader would stumble on, or nothing.
std::string blemishIn(const Diagram& diagram)
{
    for (const DiagramEdge& edge : diagram.edges) {
        for (const DiagramNode& node : diagram.nodes) {
            if (node.hasSubstates)
                continue;
            if (edge.labelRect.intersects(node.rect))
                return "a label of " + edge.source + " covers " + node.path;
            for (int step = 1; step < 200; ++step) {
                if (node.rect.adjusted(2, 2, -2, -2).contains(edge.curve.pointAtPercent(step / 200.0)))
                    return "an edge of " + edge.source + " crosses " + node.path;
            }
        }
        for (const DiagramEdge& other : diagram.edges) {
            if (&other != &edge && edge.labelRect.intersects(other.labelRect))
                return "labels of " + edge.source + " and " + other.source + " overlap";
        }
    }
    for (const DiagramNode& node : diagram.nodes) {
        for (const DiagramNode& other : diagram.nodes) {
            if (&node != &other && node.rect.intersects(other.rect) &&
                !other.path.starts_with(node.path + "/") && !node.path.starts_with(other.path + "/"))
                return node.path + " covers " + other.path;
        }
    }
    return {};
}

} // namespace

class LegibilityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thirtyStatesHaveNoEdgeThroughANodeAndNoLabelOverAnother()
    {
        QVERIFY(holdsForRandom(6, [](Random& random) {
            const Behavior behavior = tangleOf(30, random);
            Layout layout;
            RC_ASSERT(blemishIn(buildDiagram(behavior, layout)) == std::string());
            // As a designer leaves them: in rows, with one dropped on another.
            for (int number = 0; number < 30; ++number)
                layout["s" + std::to_string(number)].at = {number % 6 * 260, number / 6 * 130};
            layout["s7"].at = layout["s8"].at + 10;
            RC_ASSERT(blemishIn(buildDiagram(behavior, layout)) == std::string());
        }));
    }

    void everySampleIsDrawnCleanlyAndNoTwoOfItsStatesShareAColour()
    {
        for (const char* sample : {"castle", "heist", "squad", "planet", "caverns"}) {
            Designer designer(qt(textOf(sourceFolder() / "samples" / sample)));
            for (const std::string& name : keysOf(designer.document().project().library.behaviors)) {
                designer.document().select({Subject::Kind::Behavior, name});
                designer.settle();
                QCOMPARE(name + blemishIn(designer.diagram()), name);
                std::set<QRgb> colors;
                for (const DiagramNode& node : designer.diagram().nodes) {
                    if (node.kind == DiagramNode::Kind::State && !node.hasSubstates)
                        QVERIFY2(colors.insert(node.color.rgb()).second, (name + " " + node.path).c_str());
                }
            }
        }
    }

    void statesKeepTheirColoursAsOthersComeAndMove()
    {
        Designer designer;
        designer.document().select({Subject::Kind::Behavior, "guard"});
        designer.settle();
        const auto colors = [&] {
            QStringList names;
            for (const char* state : {"patrol", "combat/chase", "combat/attack", "flee/run", "dead"})
                names << designer.document().colorsOf("guard").of(state).name();
            return names;
        };
        const QStringList before = colors();
        GraphEditor& graph = designer.window().graph().editor();
        for (const char* name : {"alarm", "bored", "cower"})
            graph.addState("", {900, 0}, {}, {.name = name});
        graph.commitMoveInto({"investigate"}, "combat");
        QVERIFY(designer.state("combat/investigate") != nullptr);
        graph.setColor("combat/investigate", 0x102040);
        QCOMPARE(colors(), before);
    }

    void aLongLabelIsNeverCutInANumber()
    {
        for (QString text = "awareness player > 0.25 or health < 12.75"; text.size() < 70;
             text.prepend('w')) {
            for (const QString& word : fitted(text, TextRole::EdgeLabel).text.simplified().split(' '))
                QVERIFY2(!word[0].isDigit() || word == "0.25" || word == "12.75", qPrintable(word));
        }
    }

    void anEdgeIsBentByDraggingItsLabel()
    {
        Designer designer;
        designer.press(Qt::Key_2, Qt::ControlModifier);
        designer.document().select({Subject::Kind::Behavior, "guard"});
        designer.settle();
        const QPointF from = designer.diagram().findEdge("patrol", 0)->labelRect.center();
        const QPointF to(from.x(), designer.diagram().bounds.top() - 10);
        designer.dragGraph(from, to);
        const DiagramEdge& bent = *designer.diagram().findEdge("patrol", 0);
        QVERIFY(bent.bend && QLineF(*bent.bend, to).length() < 15);
        QVERIFY(bent.curve.boundingRect().top() < to.y() + 15);
    }

    void hoveringAPartOfWhyShowsItsSightLine()
    {
        Designer designer;
        designer.press(Qt::Key_3, Qt::ControlModifier);
        designer.window().runs().seek(100);
        designer.document().select({Subject::Kind::Spawn, "castle", "Aldric"});
        designer.press(Qt::Key_F7);
        designer.settle();
        const auto labels = designer.window().findChild<QWidget*>("why")->findChildren<QLabel*>();
        const auto part = std::ranges::find_if(labels, [](const QLabel* label) {
            return label->isVisible() && label->text().startsWith("can_see");
        });
        QVERIFY(part != labels.end());
        QEvent enter(QEvent::Enter);
        QApplication::sendEvent((*part)->parent(), &enter);
        QVERIFY(!designer.window().insights().pointedPart().value().lines.empty());
        QEvent leave(QEvent::Leave);
        QApplication::sendEvent((*part)->parent(), &leave);
        QVERIFY(!designer.window().insights().pointedPart());

        designer.chooseInMenu("Why, Path and Inspector Together");
        QVERIFY(!designer.window().findChild<QWidget*>("why")->visibleRegion().isEmpty());
        QVERIFY(!designer.window().inspector().visibleRegion().isEmpty());
    }

    void aPartThatAppearsUnderTheMouseIsShownAtOnce()
    {
        VerdictRow row;
        QEvent enter(QEvent::Enter);
        QApplication::sendEvent(&row, &enter);
        bool isShown = false;
        row.present({.text = "health < 25"}, [&](bool isOn) { isShown = isOn; });
        QVERIFY(isShown);
    }

    void theLogKeepsToItsFilter()
    {
        Designer designer;
        designer.window().runs().seek(900);
        designer.settle();
        const QAbstractItemModel& rows = *designer.window().findChild<QTreeView*>("log")->model();
        const int all = rows.rowCount();
        designer.window().findChild<QLineEdit*>("logFilter")->setText("aldric");
        QVERIFY(rows.rowCount() > 0 && rows.rowCount() < all);
        for (int row = 0; row < rows.rowCount(); ++row)
            QVERIFY((rows.index(row, 1).data().toString() + rows.index(row, 2).data().toString())
                        .contains("Aldric"));
    }

    void theMapKeepsItsSizeThroughEveryTool()
    {
        Designer designer;
        designer.window().map().setFocus();
        const QSize size = designer.window().map().scene().window()->size();
        for (const Qt::Key tool : {Qt::Key_B, Qt::Key_M, Qt::Key_N, Qt::Key_Escape, Qt::Key_P}) {
            designer.press(tool);
            QCOMPARE(designer.window().map().scene().window()->size(), size);
        }
    }

    void f1OpensTheGuideForThePanelInHand()
    {
        Designer designer;
        QCursor::setPos(0, 0);
        designer.window().map().setFocus();
        designer.press(Qt::Key_F1);
        auto* page = designer.window().findChild<QWidget*>("manual")->findChild<QTextBrowser*>();
        QCOMPARE(page->source().fileName(), "building.md");
        QVERIFY(page->toPlainText().contains("voxel"));
        for (const QString guide : {"window", "planets", "side-views", "behaviors", "tactics", "debugging",
                                    "paths", "testing", "playtests"})
            QVERIFY2(QFile::exists(":/docs/guides/" + guide + ".md"), qPrintable(guide));
    }
};

const bool hasLegibilitySuite = addSuite<LegibilityTest>("legibility");

} // namespace waywright

#include "legibility_test.moc"
