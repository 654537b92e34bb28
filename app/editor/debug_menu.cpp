#include "app/editor/debug_menu.h"

#include "app/editor/main_window.h"
#include "app/editor/transport.h"
#include "app/editor/workspaces.h"
#include "widgets/debugger/tests_panel.h"
#include "widgets/debugger/watch_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/timeline/timeline_view.h"
#include "widgets/viewport/map_view.h"

#include <QMenuBar>

namespace waywright {
namespace {

QAction* addLayerToggle(QMenu& menu, MainWindow& window, const QString& name, const QString& icon,
                        bool Insights::Shown::*layer)
{
    QAction* action = menu.addAction(themedIcon(icon), name, &window, [&window, layer](bool isShown) {
        window.insights().show(layer, isShown);
        if (isShown)
            window.runs().withRun([] {});
    });
    action->setCheckable(true);
    action->setIconText(asSentence(icon.toStdString()));
    action->setIconVisibleInMenu(false); // Or it would hide the tick.
    return action;
}

void addQuestions(QMenu& menu, MainWindow& window)
{
    DebugCommands* commands = &window.debugging();
    menu.addAction("Ask &Why", Qt::Key_F7, &window, &MainWindow::showRun);
    menu.addAction("Toggle &Breakpoint", Qt::Key_F9, commands,
                   [commands] { commands->toggleBreakpoint(false); });
    menu.addAction("Toggle Breakpoint on &Leaving", Qt::SHIFT | Qt::Key_F9, commands,
                   [commands] { commands->toggleBreakpoint(true); });
    menu.addAction("Remove All Breakpoints", &window,
                   [&window] { window.document().debugging().setBreakpoints({}); });
    menu.addAction("&Add Watch", &window, [&window] {
        window.workspaces().reveal(&window.watches());
        window.watches().addWatch();
    });
}

/// Gives the command that pushes.
QAction* addLinkCommands(QMenu& menu, MainWindow& window)
{
    LiveLink* link = &window.link();
    QMenu* games = menu.addMenu("Attach");
    QObject::connect(games, &QMenu::aboutToShow, link, [=] { link->listGames(*games); });
    QAction* push = menu.addAction(themedIcon("export"), "Push Edits to the Game", Qt::CTRL | Qt::Key_F5,
                                   link, &LiveLink::push);
    push->setIconText("Push");
    push->setToolTip("Give the running game this project as it is now (Ctrl+F5)");
    QAction* detach = menu.addAction("Detach", link, &LiveLink::detach);
    const auto refresh = [=, runs = &window.runs()] {
        const auto& game = runs->liveGame();
        detach->setVisible(game && game->ask);
        push->setVisible(detach->isVisible() && !game->isWatchOnly);
    };
    QObject::connect(&window.runs(), &RunController::changed, link, refresh);
    refresh();
    return push;
}

} // namespace

void addDebugMenu(MainWindow& window, const Transport& transport)
{
    RunController* runs = &window.runs();
    DebugCommands* commands = &window.debugging();
    const ToolBox& tools = window.map().tools();
    QMenu* menu = window.menuBar()->addMenu("&Debug");
    menu->addActions(transport.actions());
    QAction* previous =
        menu->addAction(themedIcon("previous_transition"), "Previous Transition", Qt::SHIFT | Qt::Key_F11,
                        runs, &RunController::goToPreviousTransition);
    QAction* next = menu->addAction(themedIcon("next_transition"), "Next Transition", Qt::Key_F11, runs,
                                    &RunController::goToNextTransition);
    for (QAction* action : {previous, next})
        action->setToolTip(
            QString("%1 of the watched NPC (%2)").arg(action->text(), action->shortcut().toString()));
    menu->addSeparator();
    addQuestions(*menu, window);
    menu->addSeparator();
    menu->addActions({tools.actionOf(ToolBox::Drive), tools.actionOf(ToolBox::Send),
                      tools.actionOf(ToolBox::WorkDoors), tools.actionOf(ToolBox::BuildInRun)});

    QMenu* shown = menu->addMenu("S&how");
    QAction* cones = addLayerToggle(*shown, window, "All Sight Cones", "sight", &Insights::Shown::cones);
    QAction* hearing =
        addLayerToggle(*shown, window, "All Hearing Radii", "hearing", &Insights::Shown::hearing);
    QAction* heat =
        addLayerToggle(*shown, window, "Heat Map of Watched Cells", "heat", &Insights::Shown::heat);
    shown->addSeparator();
    TimelineView* timeline = &window.timeline().view();
    shown->addAction("Zoom Timeline In", Qt::CTRL | Qt::Key_Equal, timeline,
                     [timeline] { timeline->zoom(0.5); });
    shown->addAction("Zoom Timeline Out", Qt::CTRL | Qt::Key_Minus, timeline,
                     [timeline] { timeline->zoom(2); });
    QAction* forget = menu->addAction(themedIcon("remove"), "Forget the Run Before the Edit", runs,
                                      &RunController::forgetOldRun);
    forget->setVisible(false);
    QObject::connect(runs, &RunController::changed, forget, [=] { forget->setVisible(runs->isCompared()); });

    menu->addSeparator();
    menu->addActions({tools.actionOf(ToolBox::ShowReach), tools.actionOf(ToolBox::FindPath)});
    menu->addAction("&Clear Path", &window.search(), &SearchSession::clear);
    menu->addAction("E&xport Search for Posthoc…", commands, &DebugCommands::askAndExportTrace);
    menu->addSeparator();
    QAction* push = addLinkCommands(*menu, window);
    menu->addAction("&Save Recording…", commands, &DebugCommands::askAndSaveRecording);
    menu->addAction("&Open Recording…", commands, &DebugCommands::askAndOpenRecording);
    QAction* keep = menu->addAction(themedIcon("scenario"), "&Keep as Test…", Qt::CTRL | Qt::Key_K, commands,
                                    &DebugCommands::keepAsTest);
    keep->setIconText("Keep as Test");
    menu->addAction("Run All &Tests", Qt::CTRL | Qt::Key_T, &window, [&window] {
        window.workspaces().reveal(&window.tests());
        window.tests().runAll();
    });
    menu->addAction("Pla&ytest…", Qt::CTRL | Qt::SHIFT | Qt::Key_T, &window, &MainWindow::showPlaytest);
    window.timeline().addCommands({previous, next, nullptr, cones, hearing, heat}, {forget, push, keep});
}

} // namespace waywright
