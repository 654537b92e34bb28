#include "widgets/viewport/map_view.h"

#include "widgets/map/entity_overlay.h"
#include "widgets/map/flat_marks.h"
#include "widgets/map/label_painter.h"
#include "widgets/map/play_display.h"
#include "widgets/map/play_overlay.h"
#include "widgets/map/playtest_overlay.h"
#include "widgets/map/query_overlay.h"
#include "widgets/map/run_overlay.h"
#include "widgets/map/tools/drive_tool.h"
#include "widgets/navmesh/mesh_session.h"
#include "widgets/playtest/playtest_session.h"
#include "widgets/queries/query_session.h"
#include "widgets/search/figure_overlay.h"
#include "widgets/search/search_overlay.h"
#include "widgets/search/search_session.h"
#include "widgets/timeline/insights.h"
#include "widgets/worlds/voxel/structure_overlay.h"

#include <QAction>
#include <QPainter>
#include <QWindow>

namespace waywright {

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
        if (m_standing && m_tools->driveTool().ending() == nullptr)
            paintPlayGoals(painter, m_camera, *surfaceOf(m_document), *m_runs.run(), *m_standing);
        labels.paint(painter);
        if (m_standing)
            paintPlayDisplay(painter, m_camera, *surfaceOf(m_document), *m_runs.run(), *m_standing,
                             m_tools->driveTool().ending(), m_tools->driveTool().earlierEndings());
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
