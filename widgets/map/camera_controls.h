#pragma once

#include "widgets/map/camera_rig.h"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>
#include <set>

class QKeyEvent;
class QMouseEvent;

namespace waywright {

/// Moves a camera by mouse and keys.
class CameraControls {
public:
    /// `pointUnder` gives the point of the world under a pixel; `moved` is called after each change.
    CameraControls(std::function<std::unique_ptr<CameraRig>()> rig,
                   std::function<glm::dvec3(const glm::dvec2&)> pointUnder, std::function<void()> moved);

    /// Whether the event was the camera's.
    bool handle(QEvent* event);

private:
    enum class Motion { None, Orbit, Pan };

    bool handleMouse(const QMouseEvent& event);
    bool handleKey(QKeyEvent& event);
    void fly();

    std::function<std::unique_ptr<CameraRig>()> m_rig;
    std::function<glm::dvec3(const glm::dvec2&)> m_pointUnder;
    std::function<void()> m_moved;
    Motion m_motion = Motion::None;
    Qt::MouseButton m_button = Qt::NoButton;
    glm::dvec2 m_lastPixel{0};
    glm::dvec3 m_grabbed{0};
    std::set<int> m_heldKeys;
    QTimer m_flightTimer;
    QElapsedTimer m_flightClock;
};

} // namespace waywright
