#include "tests/app/editor/panel_steps.h"

#include "widgets/panels/outline.h"

#include <QApplication>
#include <QMenu>
#include <QMenuBar>
#include <QPushButton>
#include <QSignalSpy>
#include <QTest>
#include <QUndoStack>

namespace waywright {

namespace {

/// Those in the submenus of a disabled one cannot be reached.
QList<QAction*> reachableCommandsIn(const QWidget& menu)
{
    QList<QAction*> commands;
    for (QAction* action : menu.actions()) {
        if (!action->isEnabled() || !action->isVisible() || action->isSeparator())
            continue;
        commands += action->menu() != nullptr ? reachableCommandsIn(*action->menu()) : QList{action};
    }
    return commands;
}

} // namespace

void pickInOutline(Designer& designer, const Subject& subject)
{
    auto* outline = designer.window().findChild<Outline*>();
    QTreeWidgetItem* item = outline->itemOf(subject);
    QVERIFY(item != nullptr);
    outline->scrollToItem(item);
    designer.click(outline->viewport(), outline->visualItemRect(item).center());
    QVERIFY(designer.document().selection() == subject);
}

QStringList outlineGroupsOf(Designer& designer)
{
    const auto* outline = designer.window().findChild<Outline*>();
    QStringList titles;
    for (int row = 0; row < outline->topLevelItemCount(); ++row) {
        if (!outline->topLevelItem(row)->isHidden())
            titles.append(outline->topLevelItem(row)->text(0));
    }
    return titles;
}

QStringList reachableCommandNames(Designer& designer)
{
    QStringList names;
    for (const QAction* action : reachableCommandsIn(*designer.window().menuBar()))
        names.append(action->text().remove('&'));
    return names;
}

void workNextDialog(Designer& designer, const std::function<void(QWidget&)>& work)
{
    QTimer::singleShot(0, &designer.window(), [&designer, work] {
        QWidget* dialog = QApplication::activeModalWidget();
        work(*dialog);
        if (dialog->isVisible())
            dialog->close();
        designer.window().activateWindow();
    });
}

QPushButton* dialogButtonNamed(const QWidget& dialog, const QString& text)
{
    const auto buttons = dialog.findChildren<QPushButton*>();
    return *std::ranges::find(buttons, text, &QPushButton::text);
}

void tryEveryCommand(Designer& designer, const std::vector<Subject>& subjects,
                     const std::function<bool(const Level&)>& hasKeptItsKind)
{
    QTimer canceller;
    QObject::connect(&canceller, &QTimer::timeout, [&] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            dialog->close();
            designer.window().activateWindow();
        }
    });
    canceller.start(20);
    const QSignalSpy failures(&designer.document().jobs(), &JobList::failed);
    const Project start = designer.document().project();
    const int steps = designer.document().undoStack().index();
    // Saving would let the commands that open another project go ahead unasked.
    const QStringList spared{"Quit", "Save", "Light Theme"};
    int tried = 0;
    for (const Subject& subject : subjects) {
        designer.document().select(subject);
        for (QAction* command : reachableCommandsIn(*designer.window().menuBar())) {
            const QString name = command->text().remove('&');
            if (spared.contains(name) || name.startsWith("Undo") || name.startsWith("Redo"))
                continue;
            designer.document().select(subject);
            command->trigger();
            designer.window().runs().setPlaying(false);
            designer.settle();
            const Level* level = designer.document().project().findLevel(subject.owner);
            QVERIFY2(level != nullptr && hasKeptItsKind(*level) && level->voxels.solidCount() == 0 &&
                         level->materials.empty() && level->props.empty() && level->plans.empty(),
                     qPrintable(name));
            designer.document().undoStack().setIndex(steps);
            QVERIFY2(designer.document().project() == start && failures.isEmpty(), qPrintable(name));
            ++tried;
        }
    }
    QVERIFY(tried > 100);
}

} // namespace waywright
