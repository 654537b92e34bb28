#pragma once

#include "widgets/map/scene/camera.h"

#include <memory>

namespace waywright {

enum class Viewpoint { Perspective, Top, Front, Side };

/// How a camera moves over one kind of level. All its state is in the camera.
class CameraRig {
public:
    /// One move of the mouse with a button down.
    struct Pull {
        glm::dvec2 from;
        glm::dvec2 to;
        glm::dvec3 grabbed; ///< What was under the mouse when the button went down.
    };

    virtual ~CameraRig() = default;

    /// A drag or a zoom is about to start. The view does not change.
    virtual void takeHold() {}
    virtual void orbit(const Pull& pull) = 0;
    virtual void pan(const Pull& pull) = 0;
    /// Scales the distance by `factor`; `anchor` stays on its pixel.
    virtual void zoom(double factor, const glm::dvec3& anchor) = 0;
    /// `way` is to the right, up and ahead.
    virtual void fly(const glm::dvec3& way, double seconds) = 0;

    virtual void lookAt(const glm::dvec3& point) = 0;
    virtual void lookFrom(Viewpoint viewpoint) = 0;
    virtual void frame(const CellBox& box) = 0;
    virtual void frameLevel() = 0;
    /// Takes up the view from which a body of this height is best driven.
    virtual void closeInOn(const glm::dvec3& point, double /*height*/) { lookAt(point); }

    /// After the terrain has changed.
    virtual void followTerrain() {}
};

} // namespace waywright
