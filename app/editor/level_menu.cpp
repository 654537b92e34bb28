#include "app/editor/level_menu.h"

#include "app/editor/main_window.h"
#include "app/editor/menus.h"
#include "core/base/named.h"
#include "core/base/text.h"
#include "widgets/document/subjects.h"
#include "widgets/map/plan_images.h"
#include "widgets/viewport/map_view.h"

#include <QFileDialog>
#include <QMenuBar>

namespace waywright {
namespace {

void askAndAddPlan(MainWindow& window)
{
    Document& document = window.document();
    const QString file = document.level() == nullptr
                             ? QString()
                             : QFileDialog::getOpenFileName(
                                   &window, "Lay a Picture over the Level", window.files().nearbyFolder(),
                                   "Pictures (*.png *.jpg *.jpeg *.bmp);;All files (*)");
    if (file.isEmpty())
        return;
    const auto plan = planFromFile(file, *document.level());
    if (!plan) {
        window.files().complain("Cannot Add the Plan", plan.error());
        return;
    }
    document.editLevel("Add Plan", [&](Level& level) {
        level.plans.push_back(*plan);
        document.select({Subject::Kind::Plan, level.name, plan->name});
    });
}

} // namespace

void addLevelMenu(MainWindow& window)
{
    const ToolBox& tools = window.map().tools();
    QMenu* menu = window.menuBar()->addMenu("&Level");
    menu->addAction("New &Level", &window, [&window] { window.create(Subject::Kind::Level); });
    for (const KindPages* kind : allKindPages()) {
        if (const QString command = kind->commandsForNew().first; !command.isEmpty())
            menu->addAction(command, &window, [&window, kind] {
                if (window.files().askAndAddLevel(*kind)) {
                    window.showSelection();
                    window.renameSelection();
                }
            });
    }
    QAction* material =
        menu->addAction("New &Material", &window, [&window] { window.create(Subject::Kind::Material); });
    menu->addAction("New &Agent", &window, [&window] { window.create(Subject::Kind::Agent); });
    QAction* plan = menu->addAction("Add &Plan Image…", &window, [&window] { askAndAddPlan(window); });
    menu->addSeparator();
    for (int tool = ToolBox::Select; tool <= ToolBox::PlaceSeed; ++tool)
        menu->addAction(tools.actionOf(static_cast<ToolBox::ToolId>(tool)));
    menu->addSeparator();
    QMenu* region = menu->addMenu("&Region");
    region->addActions(tools.regionCommands());
    offerOnlyForVoxels({material, plan, region->menuAction()}, window.document());
}

} // namespace waywright
