#include "widgets/viewport/map_view.h"

#include "widgets/document/route_watcher.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/flat_marks.h"
#include "widgets/map/label_painter.h"
#include "widgets/map/plan_images.h"
#include "widgets/map/play_display.h"
#include "widgets/map/playtest_overlay.h"
#include "widgets/map/query_overlay.h"
#include "widgets/map/run_overlay.h"
#include "widgets/map/surface.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/queries/query_session.h"
#include "widgets/search/figure_overlay.h"
#include "widgets/search/search_overlay.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/insights.h"
#include "widgets/viewport/cutaway.h"
#include "widgets/worlds/voxel/structure_overlay.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>
#include <QPainter>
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
    redrawOn(&runs, &RunController::changed, EntitiesPart);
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

void MapView::escape()
{
    if (m_drag)
        cancelDrag();
    else if (m_tools->currentId() == ToolBox::Select)
        m_document.select({});
    else if (!m_tools->current().escape())
        m_tools->actionOf(ToolBox::Select)->trigger();
}

void MapView::cancelDrag()
{
    if (const auto drag = std::move(m_drag))
        drag->cancel();
    invalidate(ToolPart);
}

ToolInput MapView::inputAt(const glm::dvec2& pixel) const
{
    ToolInput input{.ray = m_camera.rayThrough(pixel),
                    .isShiftDown = m_isShiftDown,
                    .camera = &m_camera,
                    .pixel = pixel,
                    .surface = surfaceOf(m_document)};
    if (m_document.level() == nullptr)
        return input;
    input.ceiling = m_sliceTop.value_or(input.ceiling);
    input.entity = pickEntity(m_document, m_runs.run(), input);
    const bool isForSearch =
        m_tools->currentId() == ToolBox::FindPath || m_tools->currentId() == ToolBox::ShowReach;
    input.isForFlyer = m_document.traits().hasGaits &&
                       (isForSearch ? m_search.agent().gait.flies : agentOfSelection(m_document).gait.flies);
    input.surface->aim(input);
    if (m_document.level()->arrangement.locked.contains(ThingName::of(input.entity)))
        input.entity = {};
    return input;
}

double MapView::unitOfTool() const
{
    return m_tools->current().worksInVoxels() ? m_document.scale().size : 1;
}

ToolInput MapView::forTool(ToolInput input)
{
    const double unit = unitOfTool();
    if (unit == 1 || input.camera == nullptr)
        return input;
    m_cameraOfTool = m_camera.scaled(1 / unit);
    input.camera = &m_cameraOfTool;
    input.ray.origin /= unit;
    input.pixelSize /= unit;
    if (input.hit)
        input.hit->distance /= unit;
    for (std::optional<glm::dvec3>* point : {&input.ground, &input.pointed}) {
        if (*point)
            **point /= unit;
    }
    return input;
}

bool MapView::handleKey(QKeyEvent& event)
{
    if (!m_tools->current().handleKey(event,
                                      m_pointer ? inputAt(*m_pointer) : ToolInput{.camera = &m_camera}))
        return false;
    event.accept();
    invalidate(ToolPart);
    return true;
}

bool MapView::eventFilter(QObject* watched, QEvent* event)
{
    const bool isKey = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress ||
                       event->type() == QEvent::KeyRelease;
    if (event->type() == QEvent::ApplicationDeactivate ||
        (event->type() == QEvent::Show && watched->isWindowType()))
        m_tools->current().letGo();
    if (watched != m_scene.window()) {
        if (!isKey || !isVisible() || QApplication::activePopupWidget() != nullptr ||
            QApplication::activeModalWidget() != nullptr)
            return false;
        // The 3D window is native, so it often lacks the keyboard's focus even while the designer works in
        // it.
        const QWidget* focused = QApplication::focusWidget();
        const bool isTyping =
            focused != nullptr && (focused->inherits("QLineEdit") || focused->inherits("QAbstractSpinBox"));
        const bool isForMap = focused == m_container || m_pointer || m_tools->current().takesKeysAnywhere();
        return isForMap && (!isTyping || event->type() == QEvent::KeyRelease) &&
               handleKey(*static_cast<QKeyEvent*>(event));
    }
    // Taking the focus first makes the inspector commit what is being typed.
    if (event->type() == QEvent::MouseButtonPress)
        m_container->setFocus(Qt::MouseFocusReason);
    if (m_controls.handle(event))
        return true;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease: handleMouse(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease: return handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Leave:
        m_pointer.reset();
        invalidate(ToolPart);
        break;
    case QEvent::Resize: {
        const QSize size = static_cast<QResizeEvent*>(event)->size().expandedTo({1, 1});
        m_camera.viewport = {size.width(), size.height()};
        if (m_keepsLevelFramed)
            frameLevel();
        invalidate(CameraPart);
        break;
    }
    default: break;
    }
    return false;
}

void MapView::handleMouse(const QMouseEvent& event)
{
    constexpr double leastDrag = 4;
    m_pointer = {event.position().x(), event.position().y()};
    m_isShiftDown = event.modifiers().testFlag(Qt::ShiftModifier);
    if (event.type() == QEvent::MouseButtonPress && event.button() == Qt::LeftButton &&
        m_document.level() != nullptr) {
        m_pressedAt = m_pointer;
        m_drag = m_tools->current().press(forTool(inputAt(*m_pointer)));
    } else if (m_drag) {
        if (m_pressedAt && glm::distance(*m_pressedAt, *m_pointer) >= leastDrag)
            m_pressedAt.reset();
        if (!m_pressedAt)
            m_drag->move(forTool(inputAt(*m_pointer)));
        if (!event.buttons().testFlag(Qt::LeftButton))
            std::exchange(m_drag, nullptr)->finish();
    }
    invalidate(ToolPart);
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

void MapView::invalidate(int parts)
{
    m_staleParts |= parts;
    m_redrawTimer.start(0);
}

void MapView::redraw()
{
    const int parts = std::exchange(m_staleParts, 0);
    bool isPictureStale =
        parts != ToolPart || !m_labels.back().empty() || !m_rubberBand.isNull() || !m_handles.empty();
    m_handles = m_tools->current().handles(m_camera.scaled(1 / unitOfTool()));
    const auto show = [this](Scene::Layer layer, const Overlay& overlay) {
        m_scene.setOverlay(layer, overlay);
        m_labels[static_cast<std::size_t>(layer)] = overlay.labels;
    };
    if ((parts & CameraPart) != 0) {
        m_scene.setCamera(m_camera, m_document.scale().size);
        m_mesh.lookAt(m_camera.target);
    }
    const auto showSliced = [&](Scene::Layer layer, Overlay overlay) {
        if (m_sliceTop)
            overlay.dropAbove(m_document.scale().toUnits(*m_sliceTop));
        show(layer, overlay);
    };
    if ((parts & QueryPart) != 0)
        showSliced(Scene::Layer::Query, drawQuery(m_query, *surfaceOf(m_document)));
    if ((parts & PlaytestPart) != 0)
        showSliced(Scene::Layer::Playtest, drawPlaytest(m_playtest, *surfaceOf(m_document)));
    for (const auto& extension : m_extensions)
        extension->redraw(m_camera, (parts & CameraPart) != 0, show);
    if ((parts & MeshPart) != 0)
        show(Scene::Layer::Mesh, m_mesh.picture().overlay);
    if ((parts & SearchPart) != 0)
        showSliced(Scene::Layer::Search,
                   drawSearch(m_search, *surfaceOf(m_document), m_document.debugging().breakpoints()));
    const bool showsStructure =
        m_showsStructure && m_document.level() != nullptr && m_document.traits().hasVoxels;
    if ((parts & RunPart) != 0 || ((parts & CameraPart) != 0 && showsStructure)) {
        Overlay overlay = drawRun(m_document, m_runs, m_insights, m_camera, isInPlayView());
        if (showsStructure)
            drawStructure(overlay, *m_document.level(), m_camera.target,
                          m_sliceTop.value_or(VoxelMap::limits.max.y));
        showSliced(Scene::Layer::Run, std::move(overlay));
    }
    if ((parts & EntitiesPart) != 0) {
        m_standing = isInPlayView() ? std::optional(standingOf(*m_runs.run())) : std::nullopt;
        showSliced(Scene::Layer::Entities,
                   m_standing
                       ? drawEntitiesInPlay(m_document, *m_runs.run(),
                                            m_cutaway ? std::optional(m_document.scale().toUnits(*m_cutaway))
                                                      : std::nullopt)
                       : drawEntities(m_document, m_runs.run()));
    }
    if ((parts & (ToolPart | CameraPart)) != 0) {
        const ToolInput input = m_pointer ? inputAt(*m_pointer) : ToolInput();
        const Overlay overlay = drawTool(input);
        m_rubberBand = overlay.rubberBand;
        show(Scene::Layer::Tool, overlay);
        isPictureStale |= pointAt(input) && (m_search.cursor() != nullptr || m_insights.heat() != nullptr);
    }
    if (isPictureStale || !m_handles.empty() || !m_labels.back().empty() || !m_rubberBand.isNull())
        repaintPicture();
    Q_EMIT hintChanged(m_tools->current().hint());
}

bool MapView::pointAt(const ToolInput& input)
{
    if (!input.ground || m_drag)
        return std::exchange(m_pointed, std::nullopt).has_value();
    const bool hasCells = m_search.cursor() != nullptr && !m_search.searched()->isOnMesh();
    const auto trace = hasCells ? m_search.cursor()->sharedTrace() : nullptr;
    const glm::ivec3 cell = !trace ? cellAt(*input.ground)
                            : input.hit && input.hit->normal.y == 0
                                ? input.hit->cell
                                : m_document.scale().voxelAt(*input.ground);
    if (m_pointed && m_pointed->cell == cell && m_pointedTrace.lock() == trace && trace)
        return false;
    m_pointedTrace = trace;
    m_pointed = {cell, trace ? historyOf(*trace, cell) : std::vector<CellNote>()};
    return true;
}

Overlay MapView::drawTool(const ToolInput& input)
{
    Overlay overlay;
    if (m_tools->currentId() == ToolBox::Select)
        surfaceOf(m_document)->drawGrips(overlay, m_document, m_camera);
    if (m_drag)
        m_drag->draw(overlay);
    else
        m_tools->current().drawPreview(forTool(input), overlay);
    overlay.scale(unitOfTool());
    Q_EMIT pointerMoved(input.surface ? input.surface->describe(input) : QString());
    return overlay;
}

void MapView::repaintPicture()
{
    LabelPainter labels(m_camera, font());
    labels.keepOffFiguresOf(m_labels[static_cast<std::size_t>(Scene::Layer::Entities)]);
    // The first to be placed are the last to be crowded out.
    for (const Scene::Layer layer :
         {Scene::Layer::Query, Scene::Layer::Search, Scene::Layer::Reach, Scene::Layer::Shapes,
          Scene::Layer::Entities, Scene::Layer::Run, Scene::Layer::Mesh, Scene::Layer::Tool}) {
        if (m_showsLabels->isChecked() || layer == Scene::Layer::Tool)
            labels.add(m_labels[static_cast<std::size_t>(layer)]);
    }
    const HeatMap* heat = m_insights.heat();
    const bool hasDetails = m_document.level() != nullptr && showsCellDetails(m_search, m_camera);

    const QSize size = m_scene.window()->size();
    QImage picture;
    if (!size.isEmpty() && (std::ranges::any_of(m_extensions, &MapExtension::paints) || hasDetails ||
                            m_standing || !labels.isEmpty() || heat != nullptr || m_playtest.isOnMap() ||
                            !m_handles.empty() || !m_rubberBand.isNull())) {
        picture = QImage(size * devicePixelRatioF(), QImage::Format_RGBA8888_Premultiplied);
        picture.setDevicePixelRatio(devicePixelRatioF());
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        if (hasDetails)
            paintCellDetails(painter, m_search, m_camera, *surfaceOf(m_document),
                             m_sliceTop ? m_document.scale().toUnits(*m_sliceTop) : HUGE_VAL);
        for (const auto& extension : m_extensions) {
            if (extension->paints())
                extension->paint(painter, m_camera, size);
        }
        labels.paint(painter);
        if (m_standing)
            paintPlayDisplay(painter, m_camera, *surfaceOf(m_document), m_runs, *m_standing);
        paintHandles(painter, m_handles);
        if (m_query.report() != nullptr)
            paintLegend(painter, size, legendOfQueries());
        else if (m_playtest.isOnMap() && !legendOfPlaytest(m_playtest).rows.empty())
            paintLegend(painter, size, legendOfPlaytest(m_playtest));
        if (heat != nullptr)
            paintHeatLegend(painter, size, heat->longest(),
                            m_pointed ? std::optional(heat->secondsAt(m_pointed->cell)) : std::nullopt);
        if (m_pointed && m_pointer && !m_pointed->history.empty())
            paintCellHistory(painter, size, m_document.scale().toUnits(glm::dvec3(m_pointed->cell)),
                             m_pointed->history, m_search.step(), m_pointer->y > size.height() / 2.0);
        painter.setPen(Qt::white);
        painter.setBrush(QColor(255, 255, 255, 40));
        if (!m_rubberBand.isNull())
            painter.drawRect(m_rubberBand);
    }
    m_scene.setPicture(picture);
}

} // namespace waywright
