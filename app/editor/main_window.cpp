#include "app/editor/main_window.h"

#include "app/editor/menus.h"
#include "app/editor/workspaces.h"
#include "widgets/debugger/playtest_panel.h"
#include "widgets/debugger/tests_panel.h"
#include "widgets/debugger/watch_panel.h"
#include "widgets/debugger/why_panel.h"
#include "widgets/document/subjects.h"
#include "widgets/graph/graph_view.h"
#include "widgets/panels/audit_section.h"
#include "widgets/panels/form.h"
#include "widgets/panels/inspector.h"
#include "widgets/panels/job_indicator.h"
#include "widgets/panels/navmesh_panel.h"
#include "widgets/panels/outline.h"
#include "widgets/panels/problems_panel.h"
#include "widgets/panels/try_panel.h"
#include "widgets/panels/tuning_table.h"
#include "widgets/search/search_panel.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/log_panel.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/timeline/timeline_view.h"
#include "widgets/viewport/map_view.h"
#include "widgets/viewport/slice_control.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QStatusBar>
#include <QStyle>
#include <QUndoStack>

namespace waywright {

MainWindow::MainWindow()
    : m_map(new MapView(m_document, m_runs, m_insights, m_search, m_query, m_mesh, m_playtest)),
      m_slice(new SliceControl(m_document, *m_map)), m_trying(new TryPanel(m_document, m_runs)),
      m_graph(new GraphView(m_document, m_runs, *m_trying)), m_outline(new Outline(m_document)),
      m_inspector(new Inspector(m_document, m_runs, m_query)),
      m_searchPanel(new SearchPanel(m_document, m_search)), m_problems(new ProblemsPanel(m_document)),
      m_timeline(new TimelinePanel(m_document, m_runs, m_insights)),
      m_why(new WhyPanel(m_document, m_runs, m_insights)), m_watches(new WatchPanel(m_document, m_insights)),
      m_tests(new TestsPanel(m_document, m_runs)), m_navmesh(new NavmeshPanel(m_document, m_mesh)),
      m_playtestPanel(new PlaytestPanel(m_document, m_runs, m_playtest)),
      m_workspaces(new Workspaces(
          *this, {m_map, m_graph, withSearchField(m_outline), m_inspector, m_searchPanel, m_timeline,
                  m_problems, new LogPanel(m_document, m_runs), m_trying, new TuningTable(m_document), m_why,
                  m_watches, m_tests, m_navmesh, m_playtestPanel})),
      m_hint(makeLabel({}, "quiet"))
{
    buildMenus(*this);
    buildStatusBar();
    connectViews();
    connectDebugger();
    connectNavmesh();
    connectPlaytest();
    setContextMenuPolicy(Qt::NoContextMenu);
    m_workspaces->restore();
}

MainWindow::~MainWindow()
{
    // The views refer to the members, so they must go first, and not later with the base class.
    for (QObject* sender : std::initializer_list<QObject*>{
             &m_document, &m_document.undoStack(), &m_runs, &m_search, &m_query, &m_mesh, &m_playtest,
             &m_insights, &m_document.debugging(), &m_document.jobs()})
        sender->disconnect();
    m_trying->parentWidget()->disconnect(m_trying);
    m_why->parentWidget()->disconnect(m_why);
    m_navmesh->parentWidget()->disconnect(m_navmesh);
    m_playtestPanel->parentWidget()->disconnect(this);
    m_graph->canvas().removeEventFilter(this);
    hide();
    while (auto* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::buildStatusBar()
{
    QLabel* place = makeLabel({}, "");
    place->setFixedWidth(
        fontMetrics().horizontalAdvance("88.75, 8.5, 88.75   voxel 888, 88, 888   dark_stone"));
    place->setIndent(6);
    m_hint->setMinimumWidth(1);
    m_hint->setMinimumHeight(fontMetrics().height() + 2);
    statusBar()->addWidget(place);
    statusBar()->addWidget(m_hint, 1);
    statusBar()->addPermanentWidget(new JobIndicator(m_document.jobs()));
    statusBar()->addPermanentWidget(m_slice);
    statusBar()->setSizeGripEnabled(false);
    const auto offerSlice = [this] {
        m_slice->setHidden(m_map->isHidden() || !m_document.traits().hasVoxels);
    };
    connect(&m_document, &Document::terrainChanged, m_slice, offerSlice);
    connect(&m_map->tools(), &ToolBox::shownOrHidden, m_slice, offerSlice, Qt::QueuedConnection);
    connect(m_map, &MapView::pointerMoved, place, &QLabel::setText);
    connect(m_map, &MapView::hintChanged, this, &MainWindow::refreshHint);
    m_graph->canvas().installEventFilter(this);
    m_remarkTimer.setSingleShot(true);
    m_remarkTimer.setInterval(6000);
    connect(&m_remarkTimer, &QTimer::timeout, this, [this] { remark({}); });
}

void MainWindow::connectViews()
{
    connect(static_cast<QDockWidget*>(m_trying->parentWidget()), &QDockWidget::visibilityChanged, m_trying,
            &TryPanel::setInFront);
    connect(&m_document, &Document::stampWanted, this, [this] { m_workspaces->reveal(m_map); });
    connect(&m_document, &Document::placeWanted, this, [this](const PlaceTaker& take) {
        const Workspaces::Id before = m_workspaces->current();
        m_workspaces->reveal(m_map);
        m_map->tools().pickPlace([this, take, before](const glm::dvec3& place) {
            take(place);
            // Not while the map is still handling the click.
            if (m_workspaces->current() != before)
                QMetaObject::invokeMethod(
                    this, [this, before] { m_workspaces->switchTo(before); }, Qt::QueuedConnection);
        });
    });
    connect(&m_document, &Document::remarked, this, &MainWindow::remark);
    connect(&m_document.jobs(), &JobList::failed, this, &MainWindow::reportFailedJob, Qt::QueuedConnection);
    connect(&m_document, &Document::projectChanged, this, &MainWindow::refreshTitles);
    connect(&m_document, &Document::projectChanged, this, [this] { remark({}); });
    connect(&m_document, &Document::saved, this, &MainWindow::refreshTitles);
    connect(&m_document, &Document::problemsChanged, this, &MainWindow::refreshTitles);
    connect(&m_document.undoStack(), &QUndoStack::cleanChanged, this, &MainWindow::refreshTitles);
    connect(
        &m_document, &Document::opened, this,
        [this] {
            if (!m_document.problems().empty())
                m_workspaces->reveal(m_problems);
            showSelection();
        },
        Qt::QueuedConnection);
    // A new project starts with building, whatever the last one ended with.
    connect(&m_document, &Document::opened, this, [this] {
        m_map->tools().actionOf(ToolBox::Select)->trigger();
        if (m_document.files().source().empty() && m_document.level() != nullptr)
            m_workspaces->switchTo(Workspaces::LevelSpace);
    });
    connect(&m_document, &Document::selectionChanged, this, [this] {
        using enum Subject::Kind;
        const Subject::Kind kind = m_document.selection().kind;
        // Not while a button of the inspector is still handling its click.
        if (kind == Query)
            QMetaObject::invokeMethod(this, &MainWindow::showSelection, Qt::QueuedConnection);
        // These two panels are about the selection too, so picking from a run leaves them in front.
        const bool isDebugging =
            m_runs.run() != nullptr && (m_insights.shown().reasons || !m_watches->visibleRegion().isEmpty());
        // Placing and moving things is how one tries the navmesh out, so that stays in front too.
        if (m_navmesh->isInFront() && kind >= Spawn && kind <= Route && kind != Plan)
            return;
        if (!m_document.things().empty() ||
            (kind != None && !(isDebugging && (kind == Spawn || kind >= State))))
            m_workspaces->reveal(m_inspector);
    });
    connect(&m_runs, &RunController::refused, this, [this](const QString& reason) {
        const Problem* cause = firstError(m_document.awaitProblems());
        remark(cause == nullptr ? "The run did not start: " + reason
                                : "Cannot run until the errors in Problems are mended.");
        m_workspaces->reveal(m_problems);
    });

    const auto showSearch = [this] { m_workspaces->reveal(m_searchPanel); };
    connect(&m_map->tools(), &ToolBox::toolChanged, this, [this, showSearch] {
        if (m_map->tools().currentId() == ToolBox::FindPath)
            showSearch();
    });
    connect(&m_search, &SearchSession::selectionChanged, this, [this, showSearch] {
        if (m_search.selectedNode() == noIndex)
            return;
        showSearch();
        m_map->reveal(anchorOf(m_search.cursor()->trace().nodes[m_search.selectedNode()].shape));
    });

    connect(&m_graph->canvas(), &GraphCanvas::conditionWanted, this, [this] {
        m_workspaces->reveal(m_inspector);
        m_inspector->form().focusOn("When");
    });
    connect(m_outline, &Outline::renameWanted, this, &MainWindow::renameSelection, Qt::QueuedConnection);
    connect(
        m_outline, &Outline::picked, this,
        [this] {
            if (const Subject::Kind kind = m_document.selection().kind;
                kind == Subject::Kind::Level || kind == Subject::Kind::Behavior)
                showSelection();
        },
        Qt::QueuedConnection);

    connect(m_outline, &Outline::opened, this, &MainWindow::goToSelection, Qt::QueuedConnection);
    connect(m_problems, &ProblemsPanel::opened, this, &MainWindow::goToSelection, Qt::QueuedConnection);
}

void MainWindow::connectDebugger()
{
    connect(static_cast<QDockWidget*>(m_why->parentWidget()), &QDockWidget::visibilityChanged, m_why,
            &WhyPanel::setInFront);
    connect(&m_timeline->view(), &TimelineView::transitionPicked, this, &MainWindow::showRun);
    connect(&m_timeline->view(), &TimelineView::requestPicked, this, &MainWindow::openRequest);
    connect(m_why, &WhyPanel::requestPicked, this, &MainWindow::openRequest);
    connect(m_tests, &TestsPanel::subjectOpened, this, &MainWindow::showSelection);
    connect(
        m_tests, &TestsPanel::runOpened, this,
        [this] {
            m_workspaces->switchTo(Workspaces::DebugSpace);
            showRun();
        },
        Qt::QueuedConnection);
    connect(&m_runs, &RunController::breakpointHit, this, [this] {
        showRun();
        remark(m_runs.flag()->text);
        revealWatched();
    });
    connect(&m_timeline->view(), &TimelineView::transitionPicked, this, &MainWindow::revealWatched);
    connect(m_why, &WhyPanel::momentPicked, this, &MainWindow::revealWatched);
}

void MainWindow::connectNavmesh()
{
    connect(static_cast<QDockWidget*>(m_navmesh->parentWidget()), &QDockWidget::visibilityChanged, m_navmesh,
            &NavmeshPanel::setInFront);
    connect(&m_navmesh->audit(), &AuditSection::failurePicked, this,
            [this](const PathQuery& query, const std::string& agent) {
                m_search.openAudited(query, agent);
                showSearchBetween(query.from, query.to);
            });
    connect(&m_navmesh->audit(), &AuditSection::strandedPicked, this, [this] {
        showSelection();
        // With the Find Path tool in hand, the search would be framed instead.
        m_map->tools().actionOf(ToolBox::Select)->trigger();
        m_map->frameSelection();
    });
}

void MainWindow::connectPlaytest()
{
    connect(static_cast<QDockWidget*>(m_playtestPanel->parentWidget()), &QDockWidget::visibilityChanged, this,
            [this](bool isInFront) {
                m_playtest.show(&PlaytestSession::Shown::isInFront, isInFront);
                if (isInFront)
                    m_workspaces->makeRoomFor(m_playtestPanel, std::min(height() / 3, 270));
            });
    connect(
        m_playtestPanel, &PlaytestPanel::runOpened, this,
        [this] {
            m_workspaces->switchTo(Workspaces::DebugSpace);
            showRun();
            // Its list stays at hand, for the next find.
            m_workspaces->reveal(m_playtestPanel);
        },
        Qt::QueuedConnection);
    connect(m_playtestPanel, &PlaytestPanel::kept, this, [this](const QString& name) {
        if (m_files.save())
            remark(QString("Kept as scenarios/%1.yaml.").arg(name));
    });
}

void MainWindow::showPlaytest()
{
    m_workspaces->reveal(m_map);
    m_workspaces->reveal(m_playtestPanel);
}

void MainWindow::toggleNavmesh()
{
    if (m_navmesh->isInFront() && m_map->isVisible()) {
        m_workspaces->reveal(m_inspector);
        return;
    }
    m_workspaces->reveal(m_map);
    m_workspaces->reveal(m_navmesh);
}

void MainWindow::showRun()
{
    m_workspaces->reveal(m_timeline);
    m_workspaces->reveal(m_why);
    // With the Find Path tool in hand, the transport would go on driving the search.
    if (m_map->tools().currentId() == ToolBox::FindPath && m_map->isVisible()) {
        if (!m_search.origin().isEmpty())
            m_search.clear();
        m_map->tools().actionOf(ToolBox::Select)->trigger();
    }
}

void MainWindow::openRequest(const Happening& happening)
{
    m_runs.seek(happening.tick);
    if (happening.answer() != nullptr) {
        m_query.open(happening);
        if (m_map->isHidden())
            m_workspaces->switchTo(Workspaces::DebugSpace);
        m_workspaces->reveal(m_inspector);
        revealQuery();
        return;
    }
    m_search.openRequest(happening, m_runs.run()->loaded());
    showSearchBetween(happening.request()->from, happening.request()->to);
}

void MainWindow::showSearchBetween(const glm::dvec3& from, const glm::dvec3& to)
{
    if (m_map->isHidden())
        m_workspaces->switchTo(Workspaces::DebugSpace);
    m_map->tools().actionOf(ToolBox::FindPath)->trigger();
    m_workspaces->reveal(m_searchPanel);
    m_map->reveal(CellBox::spanning(cellAt(from), cellAt(to)).grown(4));
}

void MainWindow::revealWatched()
{
    if (m_runs.watched() != nobody) {
        const glm::ivec3 cell = cellAt(m_runs.run()->state().actors[m_runs.watched()].walker.position());
        const glm::ivec3 reach =
            m_document.traits().placeStyle == PlaceStyle::Flat ? glm::ivec3(8, 4, 0) : glm::ivec3(14, 0, 14);
        m_map->reveal(CellBox::spanning(cell - reach, cell + reach + glm::ivec3(0, 2, 0)));
    }
}

void MainWindow::revealQuery()
{
    const QueryReport* report = m_query.report();
    if (report == nullptr)
        return;
    CellBox box =
        CellBox::spanning(cellAt(report->askerAt), cellAt(report->targetAt.value_or(report->askerAt)));
    for (const Candidate& candidate : report->candidates)
        box = box.united(CellBox::ofCell(cellAt(candidate.point)));
    m_map->reveal(box.grown(2));
}

void MainWindow::create(Subject::Kind kind)
{
    addSubject(kind, m_document);
    showSelection();
    renameSelection();
}

void MainWindow::showSelection()
{
    if (isInLevel(m_document.selection()) || m_query.isShown())
        m_workspaces->reveal(m_map);
    else if (isInBehavior(m_document.selection()))
        m_workspaces->reveal(m_graph);
}

void MainWindow::goToSelection()
{
    if (m_document.selection().kind == Subject::Kind::Stamp)
        Q_EMIT m_document.stampWanted(qt(m_document.selection().name));
    showSelection();
    if (isInLevel(m_document.selection()) || !m_document.things().empty())
        m_map->frameSelection();
    if (m_document.selection().kind == Subject::Kind::State)
        m_graph->zoomTo(m_document.selection().name);
    revealQuery();
}

QString MainWindow::pageOfPanelInHand() const
{
    const Subject::Kind kind = m_document.selection().kind;
    const QString ofLevel = m_document.traits().hasVoxels  ? "building"
                            : m_document.traits().hasGaits ? "side-views"
                                                           : "planets";
    const QString ofSelection =
        kind == Subject::Kind::Scenario                                               ? "testing"
        : kind == Subject::Kind::Query || kind == Subject::Kind::Place                ? "tactics"
        : isInBehavior(m_document.selection()) || kind == Subject::Kind::LibraryState ? "behaviors"
        : isInLevel(m_document.selection()) || kind == Subject::Kind::Stamp           ? ofLevel
                                                                                      : "window";
    const std::vector<std::pair<const QWidget*, QString>> pages{
        {m_inspector, ofSelection + ".md"},
        {m_graph, "behaviors.md"},
        {m_trying, "behaviors.md#try-a-behavior-without-a-level"},
        {findChild<TuningTable*>(), "behaviors.md#tune-a-behavior-with-variables"},
        {m_why, "debugging.md#ask-why-or-why-not"},
        {m_watches, "debugging.md#pause-when-something-happens"},
        {m_timeline, "debugging.md#go-back-in-time"},
        {findChild<LogPanel*>(), "debugging.md#search-the-log"},
        {m_searchPanel, "paths.md"},
        {m_navmesh, "paths.md#see-where-npcs-can-walk"},
        {m_tests, "testing.md"},
        {m_playtestPanel, "playtests.md"},
        {m_outline, "window.md#find-anything-by-name"},
        {m_problems, "window.md#find-and-mend-a-mistake"},
        {m_map, ofLevel + ".md"}};
    for (const QWidget* inHand : {childAt(mapFromGlobal(QCursor::pos())), QApplication::focusWidget()}) {
        for (const auto& [panel, page] : pages) {
            if (inHand == panel || panel->isAncestorOf(inHand))
                return "guides/" + page;
        }
    }
    return "guides/window.md";
}

void MainWindow::frameSelection()
{
    if (m_map->isHidden() || m_graph->canvas().hasFocus())
        m_graph->canvas().fit();
    else
        m_map->frameSelection();
}

void MainWindow::renameSelection()
{
    if (m_graph->canvas().renameSelection())
        return;
    m_workspaces->reveal(m_inspector);
    m_inspector->form().focusOn("Name");
}

void MainWindow::escape()
{
    if (!m_graph->canvas().cancelDrag())
        m_map->escape();
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_files.mayDiscard());
    m_workspaces->remember();
}

bool MainWindow::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == &m_graph->canvas() &&
        (event->type() == QEvent::Enter || event->type() == QEvent::Leave || event->type() == QEvent::Show))
        refreshHint();
    return false;
}

void MainWindow::remark(const QString& text)
{
    m_remark = text;
    if (!text.isEmpty())
        m_remarkTimer.start();
    m_hint->setProperty("role", text.isEmpty() ? "quiet" : "heading");
    m_hint->style()->polish(m_hint);
    refreshHint();
}

void MainWindow::reportFailedJob(const QString& title, const QString& cause)
{
    const QString text = QString("%1 failed: %2.").arg(title, cause);
    m_runs.setPlaying(false);
    remark(text);
    // A job that every edit starts again must not keep the designer from saving.
    if (m_failedJobs.contains(title))
        return;
    m_failedJobs.append(title);
    m_files.complain("Something Went Wrong",
                     {{}, (text + "\n\nYour work is as it was, and can be saved.").toStdString()});
}

void MainWindow::refreshHint()
{
    const QString graphHint = "Double-click adds a state. Drag from a state's round handle to add a "
                              "transition. Right-click for more.";
    const bool isOnGraph = m_map->isHidden() || m_graph->canvas().underMouse();
    m_hint->setText(!m_remark.isEmpty() ? m_remark : isOnGraph ? graphHint : m_map->tools().current().hint());
}

void MainWindow::refreshTitles()
{
    const QString name = qt(m_document.project().settings.name);
    setWindowTitle(QString(name.isEmpty() ? "Untitled" : name).replace("[*]", "[*][*]") + "[*] – Waywright");
    setWindowModified(m_document.isModified());
    const std::size_t count = m_document.problems().size();
    Workspaces::setTitle(m_problems, count == 0 ? "Problems" : QString("Problems (%1)").arg(count));
}

} // namespace waywright
