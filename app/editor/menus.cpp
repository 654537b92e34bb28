#include "app/editor/menus.h"

#include "app/editor/command_palette.h"
#include "app/editor/controls_help.h"
#include "app/editor/debug_menu.h"
#include "app/editor/file_menu.h"
#include "app/editor/level_menu.h"
#include "app/editor/main_window.h"
#include "app/editor/manual_window.h"
#include "app/editor/start_up.h"
#include "app/editor/transport.h"
#include "app/editor/workspaces.h"
#include "widgets/document/level_list.h"
#include "widgets/document/subjects.h"
#include "widgets/document/things.h"
#include "widgets/graph/graph_view.h"
#include "widgets/theme/plain_text.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/map_view.h"
#include "widgets/viewport/slice_control.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolButton>
#include <QUndoStack>

namespace waywright {
namespace {

/// Qt puts the step's text into the command as it is, and that can hold a designer's name.
void nameAfterStep(QAction* action, const QString& verb, const QUndoStack& stack,
                   void (QUndoStack::*textChanged)(const QString&))
{
    QObject::connect(&stack, textChanged, action, [action, verb](const QString& step) {
        const QString name = (verb + " " + step).trimmed();
        action->setText(asCommandName(name));
        action->setToolTip(asToolTip(name + " (" + action->shortcut().toString() + ")"));
    });
}

void addThingCommands(QMenu& menu, Document& document)
{
    QAction* group = menu.addAction("&Group", Qt::CTRL | Qt::Key_G, &document,
                                    [&document] { groupChosenThings(document); });
    QAction* hide = menu.addAction("&Hide or Show", Qt::CTRL | Qt::Key_H, &document, [&document] {
        toggleThings(document, chosenThings(document), &Arrangement::hidden);
    });
    QAction* lock = menu.addAction("&Lock or Unlock", Qt::CTRL | Qt::Key_L, &document, [&document] {
        toggleThings(document, chosenThings(document), &Arrangement::locked);
    });
    menu.addAction("Show All", Qt::CTRL | Qt::SHIFT | Qt::Key_H, &document, [&document] {
        document.editLevel("Show All", [](Level& level) { level.arrangement.hidden.clear(); });
    });
    QObject::connect(&document, &Document::selectionChanged, &menu, [=, &document] {
        group->setEnabled(!document.things().empty());
        for (QAction* action : {hide, lock})
            action->setEnabled(!chosenThings(document).empty());
    });
}

void addEditMenu(MainWindow& window, QToolBar& bar)
{
    Document* document = &window.document();
    QMenu* menu = window.menuBar()->addMenu("&Edit");
    QAction* undo = document->undoStack().createUndoAction(menu);
    QAction* redo = document->undoStack().createRedoAction(menu);
    undo->setIcon(themedIcon("undo"));
    redo->setIcon(themedIcon("redo"));
    undo->setShortcut(Qt::CTRL | Qt::Key_Z);
    redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    nameAfterStep(undo, "Undo", document->undoStack(), &QUndoStack::undoTextChanged);
    nameAfterStep(redo, "Redo", document->undoStack(), &QUndoStack::redoTextChanged);
    menu->addActions({undo, redo});
    bar.addSeparator();
    bar.addActions({undo, redo});
    menu->addSeparator();

    // A click on the graph's background selects the behavior, and Delete there must not take it all away.
    const auto isMeant = [&window, document] {
        return document->selection().kind != Subject::Kind::Behavior || !window.graph().canvas().hasFocus();
    };
    GraphEditor* graph = &window.graph().editor();
    QAction* rename = menu->addAction("&Rename", Qt::Key_F2, &window, &MainWindow::renameSelection);
    QAction* duplicate = menu->addAction("D&uplicate", Qt::CTRL | Qt::Key_D, document, [=] {
        if (!graph->chosen().empty())
            graph->duplicateChosen();
        else if (!document->things().empty())
            duplicateChosenThings(*document);
        else if (isMeant())
            duplicateSubject(Subject(document->selection()), *document);
    });
    QAction* remove = menu->addAction("&Delete", Qt::Key_Delete, document, [=] {
        if (!graph->chosen().empty())
            graph->removeChosen();
        else if (!document->things().empty())
            removeChosenThings(*document);
        else if (isMeant())
            removeSubject(Subject(document->selection()), *document);
    });
    QAction* front =
        menu->addAction("Bring to &Front", Qt::CTRL | Qt::Key_BracketRight, document, [document] {
            restackSubject(Subject(document->selection()), std::numeric_limits<std::size_t>::max(),
                           *document);
        });
    QAction* back = menu->addAction("Send to &Back", Qt::CTRL | Qt::Key_BracketLeft, document, [document] {
        restackSubject(Subject(document->selection()), 0, *document);
    });
    const auto refresh = [=] {
        const LevelList* own = document->level() != nullptr ? ownListOf(*document->level()) : nullptr;
        for (QAction* action : {front, back}) {
            action->setVisible(own != nullptr && own->restack);
            action->setEnabled(own != nullptr && own->restack && document->selection().kind == own->kind);
        }
        rename->setEnabled(canRename(document->selection()));
        duplicate->setEnabled(canDuplicate(document->selection()) || !document->things().empty());
        remove->setEnabled(canRemove(document->selection(), *document) || !document->things().empty());
    };
    QObject::connect(document, &Document::selectionChanged, menu, refresh);
    QObject::connect(document, &Document::projectChanged, menu, refresh);
    menu->addAction("Cancel or Deselect", Qt::Key_Escape, &window, &MainWindow::escape);
    menu->addSeparator();
    addThingCommands(*menu, *document);
    menu->addSeparator();
    menu->addAction("Find &Anything…", Qt::CTRL | Qt::Key_P, &window, [&window] { popUpPalette(window); });
    menu->addAction("&Project Settings", document,
                    [document] { document->select({Subject::Kind::Project}); });
}

void addViewMenu(MainWindow& window)
{
    using enum MapView::Viewpoint;
    MapView* map = &window.map();
    QMenu* menu = window.menuBar()->addMenu("&View");
    menu->addActions(window.workspaces().actions());
    menu->addSeparator();
    menu->addAction("&Frame Selection", Qt::Key_F, &window, &MainWindow::frameSelection);
    menu->addAction("Frame &Level", Qt::Key_Home, map, &MapView::frameLevel);
    const QList<QAction*> viewpoints{
        menu->addAction("&Perspective View", Qt::Key_1, map, [map] { map->lookFrom(Perspective); }),
        menu->addAction("&Top View", Qt::Key_2, map, [map] { map->lookFrom(Top); }),
        menu->addAction("Fr&ont View", Qt::Key_3, map, [map] { map->lookFrom(Front); }),
        menu->addAction("&Side View", Qt::Key_4, map, [map] { map->lookFrom(Side); })};
    QObject::connect(&window.document(), &Document::terrainChanged, menu, [viewpoints, &window] {
        for (QAction* action : viewpoints)
            action->setEnabled(window.document().traits().placeStyle != PlaceStyle::Flat);
    });
    menu->addSeparator();
    SliceControl* slice = &window.slice();
    const QList<QAction*> slicing{
        menu->addAction("Height Sl&ice", Qt::Key_H, slice, &SliceControl::toggle),
        menu->addAction("Raise the Slice", Qt::Key_PageUp, slice, [slice] { slice->moveBy(1); }),
        menu->addAction("Lower the Slice", Qt::Key_PageDown, slice, [slice] { slice->moveBy(-1); })};
    menu->addAction("Nav&mesh", Qt::Key_F8, &window, &MainWindow::toggleNavmesh);
    menu->addActions(map->toggles());
    menu->addActions(map->tools().overlayToggles());
    QAction* octree = menu->addAction("Octree and &Chunks", map, &MapView::showStructure);
    octree->setCheckable(true);
    QAction* source = menu->addAction("Source M&esh", Qt::SHIFT | Qt::Key_F8, map, &MapView::showSourceMesh);
    source->setCheckable(true);
    for (const auto signal : {&Document::projectChanged, &Document::levelSwitched})
        QObject::connect(&window.document(), signal, source,
                         [source, &window] { source->setEnabled(hasSourceMesh(window.document().level())); });
    offerOnlyForVoxels(slicing + QList{octree}, window.document());
    menu->addSeparator();
    menu->addMenu("Pa&nels")->addActions(window.workspaces().dockToggles());
    menu->addAction(window.workspaces().panelsHider());
    map->tools().options().addCommand(ToolOptions::Page::Driving, window.workspaces().panelsHider());
    menu->addAction("&Why, Path and Inspector Together", &window.workspaces(), &Workspaces::spreadOut);
    menu->addAction("&Reset Workspace", &window.workspaces(), &Workspaces::resetCurrent);
    QAction* light = menu->addAction("Light T&heme", menu, [](bool isLight) { chooseTheme(!isLight); });
    light->setCheckable(true);
    light->setChecked(!prefersDarkTheme());
}

void addBehaviorMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu("&Behavior");
    menu->addAction("New &Behavior", &window, [&window] { window.create(Subject::Kind::Behavior); });
    menu->addAction("New &Library State", &window, [&window] { window.create(Subject::Kind::LibraryState); });
    menu->addAction("New &Query", &window, [&window] { window.create(Subject::Kind::Query); });
    menu->addSeparator();
    menu->addActions(window.graph().commands());
}

void addHelpMenu(MainWindow& window)
{
    QMenu* menu = window.menuBar()->addMenu("&Help");
    menu->addAction("&Help for This Panel", Qt::Key_F1, &window,
                    [&window] { showManual(window, window.pageOfPanelInHand()); });
    menu->addAction("&Tutorial", &window, [&window] { showManual(window, "tutorial.md"); });
    menu->addAction("&Mouse and Keys", Qt::SHIFT | Qt::Key_F1, &window, [&window] { showControls(window); });
    menu->addAction("&About Waywright", &window, [&window] {
        QMessageBox::about(&window, "About Waywright",
                           QString("<h3>Waywright %1</h3>A level editor and AI debugger for game designers.")
                               .arg(QApplication::applicationVersion()));
    });
}

void addStretch(QToolBar& bar)
{
    auto* space = new QWidget;
    space->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    bar.addWidget(space);
}

} // namespace

void offerOnlyForVoxels(const QList<QAction*>& actions, const Document& document)
{
    for (QAction* action : actions)
        QObject::connect(&document, &Document::terrainChanged, action, [action, &document] {
            action->setEnabled(document.level() == nullptr || document.level()->hasVoxels());
        });
}

void buildMenus(MainWindow& window)
{
    QToolBar* bar = window.addToolBar("Main");
    bar->setObjectName("main");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    auto* transport = new Transport(window.runs(), window.search(), window.map().tools(), &window);
    addFileMenu(window, *bar);
    addEditMenu(window, *bar);
    addViewMenu(window);
    addLevelMenu(window);
    addBehaviorMenu(window);
    addDebugMenu(window, *transport);
    addHelpMenu(window);

    addStretch(*bar);
    for (QAction* workspace : window.workspaces().actions()) {
        bar->addAction(workspace);
        bar->widgetForAction(workspace)->setProperty("role", "workspace");
    }
    addStretch(*bar);
    transport->addTo(*bar);
}

} // namespace waywright
