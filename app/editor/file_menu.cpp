#include "app/editor/file_menu.h"

#include "app/editor/file_drops.h"
#include "app/editor/main_window.h"
#include "app/editor/source_banner.h"
#include "widgets/document/autosaver.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/map_view.h"

#include <QMenuBar>
#include <QToolBar>

namespace waywright {

void addFileMenu(MainWindow& window, QToolBar& bar)
{
    FileCommands* files = &window.files();
    QMenu* menu = window.menuBar()->addMenu("&File");
    menu->addAction("&New Project", QKeySequence::New, files, &FileCommands::createProject);
    for (const KindPages* kind : allKindPages()) {
        if (const QString command = kind->commandsForNew().second; !command.isEmpty())
            menu->addAction(command, files, [files, kind] { files->askAndCreateProject(*kind); });
    }
    bar.addAction(
        menu->addAction(themedIcon("open"), "&Open…", QKeySequence::Open, files, &FileCommands::askAndOpen));
    QMenu* recent = menu->addMenu("Open &Recent");
    QObject::connect(recent, &QMenu::aboutToShow, files, [files, recent] { files->listRecent(*recent); });
    menu->addAction("Open a Copy of the &Castle Sample", files, [files] { files->openSample("castle"); });
    menu->addAction("Open a Copy of the P&lanet Sample", files, [files] { files->openSample("planet"); });
    menu->addAction("Open a Copy of the Caverns Sa&mple", files, [files] { files->openSample("caverns"); });
    menu->addAction("Open a Copy of the Squa&d Sample", files, [files] { files->openSample("squad"); });
    menu->addAction("Open a Copy of the &Heist Sample", files, [files] { files->openSample("heist"); });
    menu->addSeparator();
    bar.addAction(
        menu->addAction(themedIcon("save"), "&Save", QKeySequence::Save, files, &FileCommands::startSaving));
    menu->addAction("Save &As…", Qt::CTRL | Qt::SHIFT | Qt::Key_S, files, &FileCommands::saveAs);
    menu->addAction("Recover &Unsaved Work…", files, [files, &window] {
        if (abandonedAutosaves().empty())
            Q_EMIT window.document().remarked("No crash has left unsaved work.");
        else
            files->offerAutosaves();
    });
    QAction* giveUp = menu->addAction("Give Up &Damaged Ground…", files, &FileCommands::askAndGiveUpGround);
    QObject::connect(menu, &QMenu::aboutToShow, giveUp, [giveUp, &window] {
        giveUp->setVisible(
            std::ranges::count(window.document().problems(), damagedGroundCode, &Problem::code) > 0);
    });
    menu->addSeparator();
    menu->addAction("&Import Level…", Qt::CTRL | Qt::Key_I, files, &FileCommands::askAndImport);
    QAction* again =
        menu->addAction("Import Agai&n", Qt::CTRL | Qt::SHIFT | Qt::Key_I, files, &FileCommands::importAgain);
    for (const auto signal : {&Document::projectChanged, &Document::levelSwitched})
        QObject::connect(&window.document(), signal, again, [again, &window] {
            again->setEnabled(window.document().level() != nullptr && window.document().level()->source);
        });
    window.map().addBanner(new SourceBanner(window.document(), *again));
    menu->addAction("Replace Ground &From File…", files, &FileCommands::askAndReplaceGround);
    menu->addAction("&Generate Terrain…", files, &FileCommands::askAndGenerate);
    bar.addAction(menu->addAction(themedIcon("export"), "&Export…", Qt::CTRL | Qt::Key_E, files,
                                  &FileCommands::askAndExport));
    menu->addSeparator();
    menu->addAction("&Quit", Qt::CTRL | Qt::Key_Q, &window, &QWidget::close);
    acceptDroppedFiles(window, *window.map().scene().window(),
                       std::bind_front(&FileCommands::takeDropped, files));
}

} // namespace waywright
