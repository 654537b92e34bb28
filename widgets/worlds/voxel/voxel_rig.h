#pragma once

#include "core/voxel/voxel_scale.h"
#include "widgets/map/camera_rig.h"
#include "widgets/worlds/voxel/terrain_art.h"

namespace waywright {

/// A camera that orbits a point over flat ground.
class VoxelRig final : public CameraRig {
public:
    VoxelRig(Camera& camera, VoxelMap voxels, const VoxelScale& scale)
        : m_camera(camera), m_voxels(std::move(voxels)), m_scale(scale)
    {
    }

    void orbit(const Pull& pull) override { m_camera.orbit(pull.to - pull.from); }
    void pan(const Pull& pull) override { m_camera.pan(pull.to - pull.from, pull.grabbed); }
    void zoom(double factor, const glm::dvec3& anchor) override { m_camera.zoom(factor, anchor); }

    void fly(const glm::dvec3& way, double seconds) override
    {
        const glm::dmat3 axes(m_camera.right(), {0, 1, 0},
                              m_camera.isOrthographic ? m_camera.up() : m_camera.forward());
        m_camera.target += axes * way * std::max(m_camera.distance * 0.5, 10.0) * seconds;
    }

    void lookAt(const glm::dvec3& point) override { m_camera.target = point; }

    void lookFrom(Viewpoint viewpoint) override
    {
        const std::array<glm::dvec2, 4> angles{{{Camera().yaw, Camera().pitch}, {0, 90}, {0, 0}, {90, 0}}};
        m_camera.yaw = angles[static_cast<std::size_t>(viewpoint)].x;
        m_camera.pitch = angles[static_cast<std::size_t>(viewpoint)].y;
        m_camera.isOrthographic = viewpoint != Viewpoint::Perspective;
    }

    void frame(const CellBox& box) override { m_camera.frame({box}); }

    void closeInOn(const glm::dvec3& point, double height) override
    {
        constexpr double heightsAway = 22;
        constexpr double pitchThatSeesOverWalls = 62;
        m_camera.target = point;
        m_camera.distance = std::min(m_camera.distance, heightsAway * height);
        if (m_camera.isOrthographic)
            return;
        // Square to the voxels, so that each key walks along a wall.
        m_camera.yaw = 90 * std::round(m_camera.yaw / 90);
        m_camera.pitch = pitchThatSeesOverWalls;
    }

    void frameLevel() override
    {
        m_camera.frame(m_voxels.empty() ? std::vector<CellBox>{{{-16, 0, -16}, {16, 1, 16}}}
                                        : silhouetteOf(m_voxels));
        if (!m_voxels.empty())
            m_camera = m_camera.scaled(m_scale.size);
    }

private:
    Camera& m_camera;
    VoxelMap m_voxels;
    VoxelScale m_scale;
};

} // namespace waywright
