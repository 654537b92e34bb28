#include "widgets/viewport/map_view.h"

#include "widgets/map/entity_overlay.h"
#include "widgets/search/search_session.h"
#include "widgets/timeline/run_controller.h"

#include <QApplication>
#include <QMouseEvent>
#include <QWindow>
#include <glm/geometric.hpp>

namespace waywright {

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

} // namespace waywright
