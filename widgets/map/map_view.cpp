#include "widgets/map/map_view.h"

#include "core/base/text.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/map/label_painter.h"
#include "widgets/map/search_overlay.h"
#include "widgets/map/terrain_art.h"
#include "widgets/search/search_session.h"
#include "widgets/theme/theme.h"
#include "widgets/timeline/run_controller.h"

#include <QMouseEvent>
#include <QPainter>
#include <QVBoxLayout>
#include <QWindow>
#include <glm/geometric.hpp>

namespace waywright {

MapView::MapView(Document& document, RunController& runs, SearchSession& search, QWidget* parent)
    : QWidget(parent), m_document(document), m_runs(runs), m_search(search),
      m_container(QWidget::createWindowContainer(m_scene.window(), this)),
      m_tools(new ToolBox(document, runs, search, this)),
      m_controls(
          m_camera,
          [this](const glm::dvec2& pixel) {
              const ToolInput input = inputAt(pixel);
              const bool isOnTerrain = input.hit && input.hit->material != air;
              return input.ray.at(isOnTerrain ? input.hit->distance
                                              : glm::distance(m_camera.eye(), m_camera.target));
          },
          [this] {
              m_keepsLevelFramed = false;
              invalidate(CameraPart);
          }),
      m_terrain(document, m_scene)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    m_bars = new QBoxLayout(QBoxLayout::TopToBottom);
    m_bars->addWidget(m_tools);
    m_bars->addWidget(&m_tools->brushOptions(), 1);
    layout->addLayout(m_bars);
    layout->addWidget(m_container, 1);
    m_container->setMinimumSize(200, 160);
    m_container->setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_container);
    m_scene.window()->installEventFilter(this);
    m_scene.setBackground(currentTheme().canvas);

    m_redrawTimer.setSingleShot(true);
    connect(&m_redrawTimer, &QTimer::timeout, this, &MapView::redraw);
    const auto redrawOn = [this](auto* sender, auto signal, int parts) {
        connect(sender, signal, this, [this, parts] { invalidate(parts); });
    };
    redrawOn(&document, &Document::projectChanged, EntitiesPart | ToolPart);
    redrawOn(&document, &Document::selectionChanged, EntitiesPart | ToolPart);
    redrawOn(&runs, &RunController::changed, EntitiesPart);
    redrawOn(&search, &SearchSession::changed, SearchPart);
    redrawOn(&search, &SearchSession::selectionChanged, SearchPart);
    connect(m_tools, &ToolBox::toolChanged, this, &MapView::cancelDrag);
    connect(&document, &Document::levelSwitched, this, [this] {
        m_drag.reset();
        lookFrom(Viewpoint::Perspective);
        frameLevel();
        invalidate(EntitiesPart | ToolPart);
    });
}

MapView::~MapView()
{
    m_scene.window()->removeEventFilter(this);
}

void MapView::frameLevel()
{
    const VoxelMap voxels = m_document.level() != nullptr ? m_document.level()->voxels : VoxelMap();
    m_camera.frame(voxels.chunks().empty() ? std::vector<CellBox>{{{-16, 0, -16}, {16, 1, 16}}}
                                           : silhouetteOf(voxels));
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
        box = CellBox::ofCell(cellAt(anchorOf(cursor->trace().nodes[node].shape)));
        margin = 2;
    }
    if (box.empty()) {
        frameLevel();
        return;
    }
    m_keepsLevelFramed = false;
    m_camera.frame({box.grown(margin)});
    invalidate(CameraPart);
}

void MapView::lookFrom(Viewpoint viewpoint)
{
    const std::array<glm::dvec2, 4> angles{{{Camera().yaw, Camera().pitch}, {0, 90}, {0, 0}, {90, 0}}};
    m_camera.yaw = angles[static_cast<std::size_t>(viewpoint)].x;
    m_camera.pitch = angles[static_cast<std::size_t>(viewpoint)].y;
    m_camera.isOrthographic = viewpoint != Viewpoint::Perspective;
    if (m_keepsLevelFramed)
        frameLevel();
    invalidate(CameraPart);
}

void MapView::reveal(const glm::dvec3& point)
{
    const auto pixel = m_camera.pixelOf(point);
    if (pixel && QRectF(0, 0, m_camera.viewport.x, m_camera.viewport.y).contains(pixel->x, pixel->y))
        return;
    m_camera.target = point;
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
    ToolInput input{.ray = m_camera.rayThrough(pixel), .isShiftDown = m_isShiftDown};
    const Level* level = m_document.level();
    if (level == nullptr)
        return input;
    input.entity = pickEntity(m_document, m_runs.run(), m_camera, pixel);
    input.hit = castRay(level->voxels, input.ray);
    if (input.hit) {
        if (const auto ground = level->voxels.solidAtOrBelow(input.hit->cell + input.hit->normal))
            input.ground = footOf(*ground + glm::ivec3(0, 1, 0));
    } else if (const auto distance = distanceToPlane(input.ray, 1, level->voxels.bounds().min.y);
               distance && *distance < 4 * glm::distance(m_camera.eye(), m_camera.target)) {
        const glm::ivec3 cell = cellAt(input.ray.at(*distance));
        input.hit = VoxelHit{{cell.x, level->voxels.bounds().min.y - 1, cell.z}, {0, 1, 0}, *distance};
    }
    input.pixelSize = input.hit ? m_camera.pixelSizeAt(input.ray.at(input.hit->distance)) : 0;
    return input;
}

bool MapView::eventFilter(QObject* /*watched*/, QEvent* event)
{
    // Taking the focus first makes the inspector commit what is being typed.
    if (event->type() == QEvent::MouseButtonPress)
        m_container->setFocus(Qt::MouseFocusReason);
    if (m_controls.handle(event))
        return true;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease: handleMouse(*static_cast<QMouseEvent*>(event)); return true;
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
        m_drag = m_tools->current().press(inputAt(*m_pointer));
    } else if (m_drag) {
        if (m_pressedAt && glm::distance(*m_pressedAt, *m_pointer) >= leastDrag)
            m_pressedAt.reset();
        if (!m_pressedAt)
            m_drag->move(inputAt(*m_pointer));
        if (!event.buttons().testFlag(Qt::LeftButton))
            std::exchange(m_drag, nullptr)->finish();
    }
    invalidate(ToolPart);
}

void MapView::resizeEvent(QResizeEvent* /*event*/)
{
    const bool hasRoomForNames = width() >= fontMetrics().averageCharWidth() * 100;
    m_tools->setToolButtonStyle(hasRoomForNames ? Qt::ToolButtonTextUnderIcon : Qt::ToolButtonIconOnly);
    const bool hasRoomBeside =
        width() >= m_tools->sizeHint().width() + m_tools->brushOptions().sizeHint().width();
    m_bars->setDirection(hasRoomBeside ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
}

void MapView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        m_scene.setBackground(currentTheme().canvas);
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
    const bool hadToolLabels = !m_labels.back().empty();
    const auto show = [this](Scene::Layer layer, Overlay overlay) {
        m_scene.setOverlay(layer, overlay);
        m_labels[static_cast<std::size_t>(layer)] = std::move(overlay.labels);
    };
    if ((parts & CameraPart) != 0)
        m_scene.setCamera(m_camera);
    if ((parts & SearchPart) != 0)
        show(Scene::Layer::Search, drawSearch(m_search));
    if ((parts & EntitiesPart) != 0)
        show(Scene::Layer::Entities, drawEntities(m_document, m_runs.run()));
    if ((parts & (ToolPart | CameraPart)) != 0)
        show(Scene::Layer::Tool, drawTool());
    if (parts != ToolPart || hadToolLabels || !m_labels.back().empty())
        repaintPicture();
    Q_EMIT hintChanged(m_tools->current().hint());
}

Overlay MapView::drawTool()
{
    Overlay overlay;
    const ToolInput input = m_pointer ? inputAt(*m_pointer) : ToolInput();
    if (m_drag)
        m_drag->draw(overlay);
    else
        m_tools->current().drawPreview(input, overlay);
    const Material* material =
        input.hit ? findMaterial(m_document.level()->materials, input.hit->material) : nullptr;
    Q_EMIT pointerMoved(material != nullptr
                            ? qt("voxel " + formatPoint(input.hit->cell) + "   " + material->name)
                            : QString());
    return overlay;
}

void MapView::repaintPicture()
{
    LabelPainter labels(m_camera, font());
    for (const std::vector<Label>& layer : m_labels)
        labels.add(layer);
    const bool hasDetails = m_document.level() != nullptr && showsCellDetails(m_search, m_camera);

    const QSize size = m_scene.window()->size();
    QImage picture;
    if (!size.isEmpty() && (hasDetails || !labels.isEmpty())) {
        picture = QImage(size * devicePixelRatioF(), QImage::Format_RGBA8888_Premultiplied);
        picture.setDevicePixelRatio(devicePixelRatioF());
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        painter.setRenderHint(QPainter::Antialiasing);
        if (hasDetails)
            paintCellDetails(painter, m_search, m_camera, m_document.level()->voxels);
        labels.paint(painter);
    }
    m_scene.setPicture(picture);
}

} // namespace waywright
