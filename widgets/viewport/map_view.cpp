#include "widgets/viewport/map_view.h"

#include "widgets/document/route_watcher.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/plan_images.h"
#include "widgets/map/surface.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/queries/query_session.h"
#include "widgets/search/figure_overlay.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"
#include "widgets/viewport/cutaway.h"

#include <QAction>
#include <QApplication>
#include <QVBoxLayout>
#include <QWindow>
#include <glm/geometric.hpp>

namespace waywright {

MapView::MapView(Document& document, RunController& runs, const Insights& insights, SearchSession& search,
                 QuerySession& query, MeshSession& mesh, const PlaytestSession& playtest, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_insights(insights), m_search(search),
      m_query(query), m_mesh(mesh), m_playtest(playtest),
      m_container(QWidget::createWindowContainer(m_scene.window(), this)),
      m_tools(new ToolBox(document, runs, search, query, this)),
      m_controls([this] { return rig(); },
                 [this](const glm::dvec2& pixel) {
                     const ToolInput input = inputAt(pixel);
                     return input.pointed.value_or(
                         input.ray.at(glm::distance(m_camera.eye(), m_camera.target)));
                 },
                 [this] {
                     m_keepsLevelFramed = false;
                     invalidate(CameraPart);
                 }),
      m_terrain(document, m_scene), m_sourceMesh(document, m_scene),
      m_extensions(makeMapExtensions({document, runs, search, mesh, m_scene, *m_tools})),
      m_draping(document.jobs())
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_tools);
    layout->addWidget(&m_tools->options());
    layout->addWidget(m_container, 1);
    m_container->setMinimumSize(200, 160);
    m_container->setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_container);
    qApp->installEventFilter(this);
    paintBackground();

    m_redrawTimer.setSingleShot(true);
    connect(&m_redrawTimer, &QTimer::timeout, this, &MapView::redraw);
    const auto redrawOn = [this](auto* sender, auto signal, int parts) {
        connect(sender, signal, this, [this, parts] { invalidate(parts); });
    };
    redrawOn(&document, &Document::projectChanged, EntitiesPart | ToolPart);
    redrawOn(&document, &Document::selectionChanged, EntitiesPart | ToolPart);
    // Who would hear a throw changes as they walk.
    connect(&runs, &RunController::changed, this, [this] {
        invalidate(m_tools->currentId() == ToolBox::Drive ? EntitiesPart | ToolPart : EntitiesPart);
    });
    redrawOn(&insights, &Insights::changed, RunPart);
    redrawOn(&insights, &Insights::pointed, RunPart);
    redrawOn(&document.routes(), &RouteWatcher::found, EntitiesPart);
    redrawOn(&document.debugging(), &DebugSetup::changed, SearchPart);
    redrawOn(&search, &SearchSession::changed, SearchPart | ToolPart);
    redrawOn(&mesh, &MeshSession::pictureChanged, MeshPart);
    redrawOn(&query, &QuerySession::changed, QueryPart | ToolPart);
    redrawOn(&playtest, &PlaytestSession::pictureChanged, PlaytestPart);
    connect(&runs, &RunController::changed, this, &MapView::cutAway);
    connect(m_tools, &ToolBox::toolChanged, this, &MapView::cutAway);
    connect(&document, &Document::selectionChanged, this, &MapView::cutAway);
    connect(&query, &QuerySession::changed, this, &MapView::cutAway);
    connect(&search, &SearchSession::changed, this, &MapView::cutAway);
    connect(&runs, &RunController::changed, this, &MapView::followRun);
    connect(&runs, &RunController::changed, this, [this] {
        const Run* run = m_runs.run();
        const bool hasOwnVoxels =
            run != nullptr && run->state().scenery->voxels != run->loaded().level->voxels;
        m_terrain.showVoxels(hasOwnVoxels ? std::optional(run->state().scenery->voxels) : std::nullopt);
    });
    redrawOn(m_tools, &ToolBox::previewChanged, ToolPart);
    redrawOn(&document, &Document::terrainChanged, RunPart);
    for (const auto& extension : m_extensions)
        redrawOn(extension.get(), &MapExtension::changed, ExtensionsPart);
    connect(&document, &Document::projectChanged, this, &MapView::drapePlans);
    connect(&document, &Document::levelSwitched, this, &MapView::drapePlans);
    redrawOn(&search, &SearchSession::selectionChanged, SearchPart);
    connect(m_tools, &ToolBox::toolChanged, this, &MapView::cancelDrag);
    connect(&document, &Document::levelSwitched, this, &MapView::startAfresh);
    connect(&document, &Document::levelSwitched, this, [this] { m_tools->fitToWidth(width()); });
    connect(&document, &Document::terrainChanged, this, &MapView::followTerrain);
    addToggles();
    connect(m_tools, &ToolBox::toolChanged, this, &MapView::followRun);
    redrawOn(m_tools, &ToolBox::toolChanged, EntitiesPart | RunPart);
    m_tools->fitToLevel();
}

void MapView::addToggles()
{
    m_showsLabels = new QAction("Labels", this);
    m_showsLabels->setShortcut(Qt::SHIFT | Qt::Key_L);
    m_showsLabels->setToolTip("Show names and states on the map (Shift+L)");
    m_follows = new QAction("Follow NPC", this);
    m_follows->setShortcut(Qt::SHIFT | Qt::Key_F);
    m_follows->setToolTip(
        "During a run, keep the selected NPC in view, and cut away the roof over it (Shift+F)");
    m_showsPlayView = new QAction("Play View", this);
    m_showsPlayView->setToolTip(
        "While you drive, show the run as a game: from close by, with what you should do, "
        "where others look, and whether they have noticed you");
    for (QAction* toggle : toggles()) {
        toggle->setCheckable(true);
        toggle->setChecked(toggle != m_follows);
    }
    for (QAction* toggle : {m_showsLabels, m_follows})
        m_tools->options().addCommand(ToolOptions::Page::None, toggle);
    for (QAction* toggle : {m_showsLabels, m_showsPlayView})
        m_tools->options().addCommand(ToolOptions::Page::Driving, toggle);
    connect(m_showsLabels, &QAction::toggled, this, [this] { invalidate(EntitiesPart); });
    connect(m_follows, &QAction::toggled, this, [this] {
        if (followed() != nobody)
            frameSelection();
        followRun();
        cutAway();
    });
    connect(m_showsPlayView, &QAction::toggled, this, [this](bool isOn) {
        m_tools->options().brush().isPlayView = isOn;
        followRun();
        cutAway();
        invalidate(EntitiesPart | RunPart | ToolPart);
    });
    m_tools->options().showPage(ToolOptions::Page::None);
}

EntityId MapView::followed() const
{
    return m_follows != nullptr && m_follows->isChecked() && m_runs.run() != nullptr &&
                   m_runs.run()->state().isPresent(m_runs.watched())
               ? m_runs.watched()
               : nobody;
}

MapView::~MapView()
{
    qApp->removeEventFilter(this);
}

void MapView::startAfresh()
{
    m_drag.reset();
    m_camera = {.viewport = m_camera.viewport};
    m_runCamera.forgetView();
    paintBackground();
    lookFrom(Viewpoint::Perspective);
    frameLevel();
    followRun();
    invalidate(EntitiesPart | ToolPart);
}

void MapView::paintBackground()
{
    const std::optional<QRgb> own = surfaceOf(m_document)->background();
    m_scene.setBackground(own ? QColor(*own) : currentTheme().canvas);
}

void MapView::followTerrain()
{
    if (!m_document.traits().hasVoxels)
        rig()->followTerrain();
    else if (std::exchange(m_voxelSize, m_document.scale().size) == m_document.scale().size)
        return;
    else if (m_keepsLevelFramed)
        frameLevel();
    invalidate(CameraPart | SearchPart);
}

void MapView::frameLevel()
{
    rig()->frameLevel();
    m_keepsLevelFramed = true;
    invalidate(CameraPart);
}

void MapView::frameSelection()
{
    CellBox box = boundsOf(m_document.selection(), m_document, m_runs.run());
    int margin = 8;
    const TraceCursor* cursor = m_search.cursor();
    if (cursor != nullptr && (box.empty() || m_tools->currentId() == ToolBox::FindPath)) {
        const TraceIndex node =
            m_search.selectedNode() != noIndex ? m_search.selectedNode() : cursor->current();
        box = cellsRound(cursor->trace().nodes[node].shape);
        margin = 2;
    }
    if (box.empty()) {
        frameLevel();
        return;
    }
    m_keepsLevelFramed = false;
    rig()->frame(box.grown(margin));
    invalidate(CameraPart);
}

void MapView::lookFrom(Viewpoint viewpoint)
{
    rig()->lookFrom(viewpoint);
    if (m_keepsLevelFramed)
        frameLevel();
    invalidate(CameraPart);
}

bool MapView::isInPlayView() const
{
    return m_tools->currentId() == ToolBox::Drive && m_showsPlayView->isChecked() &&
           m_runs.run() != nullptr && m_runs.run()->state().isPresent(m_runs.run()->state().player);
}

void MapView::followRun()
{
    if (!m_runCamera.follow(
            {followed(), m_tools->currentId() == ToolBox::Drive, m_showsPlayView->isChecked()}))
        return;
    m_keepsLevelFramed = false;
    invalidate(CameraPart);
}

void MapView::setSlice(std::optional<int> top)
{
    m_chosenSliceTop = top;
    cutAway();
}

void MapView::cutAway()
{
    const bool isDriving = m_tools->currentId() == ToolBox::Drive;
    // The ground must not change under a drag.
    if (!m_drag || isDriving)
        m_cutaway = m_runs.run() != nullptr ? cutawayFor(*m_runs.run(), m_document, m_tools->currentId(),
                                                         m_search, m_query, isDriving ? nobody : followed())
                                            : std::nullopt;
    if (!m_cutaway && isInPlayView())
        m_cutaway = cutawayInPlay(*m_runs.run(), m_camera);
    const std::optional<int> top =
        m_cutaway && (isDriving || followed() != nobody || !m_chosenSliceTop) ? m_cutaway : m_chosenSliceTop;
    m_scene.showSourceMesh(!m_tools->current().worksInVoxels(), top);
    if (std::exchange(m_sliceTop, top) == top)
        return;
    m_terrain.setSlice(top);
    m_mesh.setSlice(top);
    invalidate(RunPart | ToolPart | EntitiesPart | QueryPart | PlaytestPart | SearchPart);
}

void MapView::showSourceMesh(bool isShown)
{
    m_sourceMesh.setWanted(isShown);
    cutAway();
}

void MapView::addBanner(QWidget* banner)
{
    static_cast<QVBoxLayout*>(layout())->insertWidget(0, banner);
}

void MapView::showStructure(bool isShown)
{
    m_showsStructure = isShown;
    invalidate(RunPart);
}

void MapView::drapePlans()
{
    const std::vector<Plan> plans =
        m_document.level() != nullptr ? m_document.level()->plans : std::vector<Plan>();
    if (std::exchange(m_drapedPlans, plans) != plans)
        m_draping.start(
            "Laying out plans", [plans](Progress&) { return drapeOf(plans); },
            [this](const Drape& drape) { m_scene.setPlan(drape.picture, drape.area); });
}

void MapView::reveal(const CellBox& box)
{
    const Aabb space = Aabb::of(m_document.traits().hasVoxels ? box.intersected(VoxelMap::limits) : box);
    const double pixels = glm::distance(space.min, space.max) / m_camera.pixelSizeAt(space.centre());
    if (m_camera.shows(space.min) && m_camera.shows(space.max) &&
        pixels > 0.6 * std::min(m_camera.viewport.x, m_camera.viewport.y))
        return;
    rig()->frame(space.cells());
    m_keepsLevelFramed = false;
    invalidate(CameraPart);
}

void MapView::reveal(const glm::dvec3& point)
{
    if (m_camera.shows(point))
        return;
    rig()->lookAt(point);
    m_keepsLevelFramed = false;
    invalidate(CameraPart);
}

void MapView::resizeEvent(QResizeEvent* /*event*/)
{
    m_tools->fitToWidth(width());
}

void MapView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange) {
        paintBackground();
        invalidate(CameraPart | ToolPart | ExtensionsPart);
    }
    QWidget::changeEvent(event);
}

} // namespace waywright
