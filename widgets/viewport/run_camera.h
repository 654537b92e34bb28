#pragma once

#include "core/behavior/value.h"
#include "widgets/map/scene/camera.h"

namespace waywright {

class Document;
class RunController;

/// Moves the map's camera after somebody in a run.
class RunCamera {
public:
    struct Wish {
        EntityId npc = nobody; ///< To follow, unless the player is driven.
        bool isDriving = false;
        bool isPlayView = false;
    };

    RunCamera(Camera& camera, const Document& document, const RunController& runs)
        : m_camera(camera), m_document(document), m_runs(runs)
    {
    }

    /// True if the camera has moved.
    bool follow(const Wish& wish);

    /// For when the camera has been set up for another level.
    void forgetView() { m_viewBeforePlay.reset(); }

private:
    bool centreOnPlayer(const glm::dvec3& player);
    /// The player, or near the edge of a voxel level a point further in, so that less of the view is empty.
    [[nodiscard]] glm::dvec3 aimFor(const glm::dvec3& player) const;
    bool keepInView(const glm::dvec3& player);
    void lookAt(const glm::dvec3& point);

    Camera& m_camera;
    const Document& m_document;
    const RunController& m_runs;
    std::optional<Camera> m_viewBeforePlay; ///< It comes back when the play is over.
    std::int64_t m_centredAt = 0;
};

} // namespace waywright
