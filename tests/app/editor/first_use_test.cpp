#include "core/level/templates.h"
#include "core/worlds/planet/planet_generator.h"
#include "tests/app/editor/panel_steps.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "widgets/document/subjects.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/slice_control.h"
#include "widgets/worlds/planet/shown_planet.h"

#include <QApplication>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QInputDialog>
#include <QLabel>
#include <QPushButton>
#include <QTextDocumentFragment>
#include <QTreeWidget>
#include <QUndoStack>
#include <fmt/format.h>

namespace waywright {

namespace {

constexpr const char* oddName = "<b>x</b>&y";

/// What Qt shows of every label, tip, button and command in the window.
QStringList textsAsDrawn(const QWidget& window)
{
    QStringList texts;
    const auto add = [&](const QString& text, Qt::TextFormat format = Qt::AutoText) {
        const bool isRich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
        texts.append(isRich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text);
    };
    const auto addCommand = [&](QString text) {
        texts.append(text.replace(QRegularExpression("&(.)"), "\\1"));
    };
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        add(widget->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(widget))
            add(label->text(), label->textFormat());
        if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
            addCommand(button->text());
    }
    for (const QAction* action : window.findChildren<QAction*>()) {
        addCommand(action->text());
        add(action->toolTip());
    }
    for (QTreeWidget* tree : window.findChildren<QTreeWidget*>()) {
        for (QTreeWidgetItemIterator item(tree); *item != nullptr; ++item) {
            add((*item)->toolTip(0));
            add((*item)->toolTip(1));
        }
    }
    return texts;
}

/// Land in the north and sea in the south.
Globe halfDryGlobe(double radius)
{
    return icosphere(3, [radius](const glm::dvec3& up) { return radius * (1 + 0.0003 * up.y); });
}

std::string objOfHalfDryGlobe(double radius)
{
    const Globe globe = halfDryGlobe(radius);
    std::string text;
    for (Globe::Index edge = 0; edge < globe.corners().size(); ++edge) {
        const glm::dvec3& corner = globe.startOf(edge);
        text +=
            fmt::format("v {} {} {}\n{}", corner.x, corner.y, corner.z, edge % 3 == 2 ? "f -3 -2 -1\n" : "");
    }
    return text;
}

} // namespace

class FirstUseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesStayText()
    {
        using enum Subject::Kind;
        Designer designer;
        const std::vector<Subject> subjects{{Zone, "castle", "field"},      {Prop, "castle", "crate"},
                                            {Link, "castle", "ladder"},     {Material, "castle", "stone"},
                                            {Route, "castle", "courtyard"}, {State, "guard", "patrol"},
                                            {Spawn, "castle", "Aldric"}};
        const auto check = [&] {
            const QStringList texts = textsAsDrawn(designer.window());
            const QStringList mangled = texts.filter(QRegularExpression("x&y|</b>y|\\bxy\\b|&lt;|&amp;"));
            QVERIFY2(mangled.isEmpty(), qPrintable(mangled.join('|')));
        };
        for (const Subject& subject : subjects) {
            designer.document().select(subject);
            // A state's name cannot hold a slash.
            renameSubject(subject, subject.kind == State ? "<b>x&amp" : oddName, designer.document());
            designer.settle();
            check();
        }
        designer.chooseInMenu("Debug");
        designer.window().runs().stepBy(30);
        designer.chooseInMenu("Ask Why");
        QTRY_VERIFY(textsAsDrawn(designer.window()).join('\n').contains(QString(oddName) + " at tick"));
        check();
        designer.window().runs().stop();

        renameSubject({Spawn, "castle", oddName}, "Al", designer.document());
        QVERIFY(textsAsDrawn(designer.window()).contains(QString("Undo Rename ") + oddName));
        check();
        designer.document().undoStack().undo();
        QVERIFY(textsAsDrawn(designer.window()).contains(QString("Redo Rename ") + oddName));
        check();
    }

    void aRenamedZoneLeavesNoProblem()
    {
        Designer designer;
        pickInOutline(designer, {Subject::Kind::Zone, "castle", "field"});
        designer.fillIn("Name", "meadow");
        QVERIFY(designer.document().awaitProblems().empty());
        designer.document().select({Subject::Kind::Behavior, "villager"});
        QCOMPARE(designer.state("work/toil")->criteria.text, "time_in_state > 15 and in_zone('meadow')");
    }

    void aUnitSphereIsScaledToSuitItsNpcs()
    {
        Scratch scratch;
        Designer designer;
        workNextDialog(designer, [](QWidget& dialog) {
            dialog.findChild<QComboBox*>()->setCurrentIndex(1);
            QTRY_VERIFY(dialogButtonNamed(dialog, "Import")->isEnabled());
            QCOMPARE(dialog.findChild<QDoubleSpinBox*>("planetScale")->value(), 100.0);
            dialog.findChild<QDoubleSpinBox*>("seaLevel")->setValue(1);
            dialog.findChild<QDoubleSpinBox*>("planetScale")->setValue(50);
            QVERIFY(dialog.findChild<QLabel*>("planetSize")->text().contains("will be 50."));
            dialogButtonNamed(dialog, "Import")->click();
        });
        designer.window().files().import({qt(textOf(scratch.write("ball.obj", objOfHalfDryGlobe(1))))});
        designer.settle();
        QVERIFY(showsPlanet(designer.document()));
        QCOMPARE(planetIn(designer.level())->seaLevel(), 50.0);
        QVERIFY(std::abs(planetIn(designer.level())->highest() - 50.015) < 1e-3);

        designer.answerNextDialog("OK", "200");
        designer.followLink("Resize the planet");
        QTRY_COMPARE(planetIn(designer.level())->seaLevel(), 200.0);
        QVERIFY(std::abs(planetIn(designer.level())->highest() - 200.06) < 4e-3);
    }

    void aPlanetTheSizeOfTheEarthIsDrawn()
    {
        constexpr double radius = 6'371'000;
        Designer designer;
        designer.document().edit("Add Earth", [&](Project& project) {
            project.addLevel({.name = "earth",
                              .ground = planetGround(SharedPlanet(Planet(halfDryGlobe(radius), radius)))});
            designer.document().select({Subject::Kind::Level, "earth"});
        });
        designer.settle();
        const auto blueness = [&](const glm::dvec2& degrees) {
            const QColor color = designer.colorAt(directionAt(degrees) * radius);
            return color.blue() - color.green();
        };
        QTRY_VERIFY(blueness({-10, 0}) > 20 && blueness({12, 0}) < -20);
    }

    void stopEndsARunThatIsDriven()
    {
        Designer designer;
        designer.press(Qt::Key_F6);
        designer.press(Qt::Key_W);
        QTRY_VERIFY(designer.window().runs().isPlaying());
        designer.press(Qt::Key_F5, Qt::ShiftModifier);
        QVERIFY(designer.window().runs().run() == nullptr);
    }

    void inheritedStatesComeIntoView()
    {
        Designer designer;
        designer.chooseInMenu("New Behavior");
        designer.document().edit("Extend", [&](Project& project) {
            project.put(Behavior{.name = designer.document().focus().behavior, .extends = {"guard"}});
        });
        designer.settle();
        const GraphCanvas& canvas = designer.window().graph().canvas();
        for (const char* state : {"patrol", "combat/attack", "flee", "dead"})
            QVERIFY2(canvas.rect().contains(canvas.pixelOf(designer.titleOf(state))), state);
    }

    void theSliceGoesWithTheMap()
    {
        Designer designer;
        designer.press(Qt::Key_2, Qt::ControlModifier);
        QVERIFY(!designer.window().slice().isVisible());
        designer.press(Qt::Key_1, Qt::ControlModifier);
        QVERIFY(designer.window().slice().isVisible());
    }

    void theListOfControlsFitsASmallScreen()
    {
        Designer designer;
        QSize size;
        workNextDialog(designer, [&](QWidget& dialog) { size = dialog.size(); });
        designer.chooseInMenu("Mouse and Keys");
        QVERIFY(!size.isEmpty() && size.width() <= 1366 && size.height() <= 700);
    }
};

const bool hasFirstUseSuite = addSuite<FirstUseTest>("first_use");

} // namespace waywright

#include "first_use_test.moc"
