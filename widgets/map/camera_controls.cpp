#include "widgets/map/camera_controls.h"

#include <QKeyEvent>
#include <QMouseEvent>

#include <cmath>

namespace waywright {

CameraControls::CameraControls(std::function<std::unique_ptr<CameraRig>()> rig,
                               std::function<glm::dvec3(const glm::dvec2&)> pointUnder,
                               std::function<void()> moved)
    : m_rig(std::move(rig)), m_pointUnder(std::move(pointUnder)), m_moved(std::move(moved))
{
    m_flightTimer.setInterval(16);
    QObject::connect(&m_flightTimer, &QTimer::timeout, [this] { fly(); });
}

bool CameraControls::handle(QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseMove:
    case QEvent::MouseButtonRelease: return handleMouse(*static_cast<QMouseEvent*>(event));
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress:
    case QEvent::KeyRelease: return handleKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Wheel: {
        const auto* wheel = static_cast<QWheelEvent*>(event);
        m_rig()->takeHold();
        m_rig()->zoom(std::pow(0.84, wheel->angleDelta().y() / 120.0),
                      m_pointUnder({wheel->position().x(), wheel->position().y()}));
        m_moved();
        return true;
    }
    default: return false;
    }
}

bool CameraControls::handleMouse(const QMouseEvent& event)
{
    const glm::dvec2 pixel(event.position().x(), event.position().y());
    const CameraRig::Pull pull{std::exchange(m_lastPixel, pixel), pixel, m_grabbed};
    if (event.type() == QEvent::MouseButtonPress && m_motion == Motion::None) {
        if (event.button() == Qt::LeftButton && !event.modifiers().testFlag(Qt::AltModifier))
            return false;
        const bool pans = event.button() == Qt::MiddleButton || event.modifiers().testFlag(Qt::ShiftModifier);
        m_motion = pans ? Motion::Pan : Motion::Orbit;
        m_button = event.button();
        m_grabbed = m_pointUnder(pixel);
        m_rig()->takeHold();
        return true;
    }
    if (m_motion == Motion::None)
        return false;
    if (!event.buttons().testFlag(m_button)) {
        m_motion = Motion::None;
        m_button = Qt::NoButton;
        m_heldKeys.clear();
        return true;
    }
    if (event.type() != QEvent::MouseMove)
        return false;
    if (m_motion == Motion::Pan)
        m_rig()->pan(pull);
    else
        m_rig()->orbit(pull);
    m_moved();
    return true;
}

bool CameraControls::handleKey(QKeyEvent& event)
{
    constexpr std::array flightKeys{Qt::Key_W, Qt::Key_A, Qt::Key_S, Qt::Key_D, Qt::Key_Q, Qt::Key_E};
    if (m_button != Qt::RightButton || std::ranges::count(flightKeys, event.key()) == 0)
        return false;
    event.accept(); // For a shortcut override, this keeps the key from also choosing a tool.
    if (event.type() == QEvent::KeyRelease && !event.isAutoRepeat())
        m_heldKeys.erase(event.key());
    if (event.type() == QEvent::KeyPress && m_heldKeys.insert(event.key()).second &&
        !m_flightTimer.isActive()) {
        m_flightClock.start();
        m_flightTimer.start();
    }
    return true;
}

void CameraControls::fly()
{
    if (m_heldKeys.empty()) {
        m_flightTimer.stop();
        return;
    }
    const auto axis = [this](int positive, int negative) {
        return (m_heldKeys.contains(positive) ? 1.0 : 0.0) - (m_heldKeys.contains(negative) ? 1.0 : 0.0);
    };
    m_rig()->fly({axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_E, Qt::Key_Q), axis(Qt::Key_W, Qt::Key_S)},
                 static_cast<double>(m_flightClock.restart()) / 1000);
    m_moved();
}

} // namespace waywright
