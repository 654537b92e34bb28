#include "widgets/worlds/side/side_rig.h"

#include "core/level/level.h"
#include "core/worlds/side/side_ground.h"
#include "widgets/worlds/side/shape_picking.h"

namespace waywright {

namespace {

class SideRig final : public CameraRig {
public:
    SideRig(Camera& camera, const Level& level) : m_camera(camera), m_level(level) {}

    void orbit(const Pull& pull) override { pan(pull); }
    void pan(const Pull& pull) override { m_camera.pan(pull.to - pull.from, pull.grabbed); }
    void zoom(double factor, const glm::dvec3& anchor) override { m_camera.zoom(factor, anchor); }

    void fly(const glm::dvec3& way, double seconds) override
    {
        m_camera.target += glm::dvec3(way.x, way.y + way.z, 0) * m_camera.distance * 0.6 * seconds;
    }

    void lookAt(const glm::dvec3& point) override { m_camera.target = {point.x, point.y, 0}; }

    void lookFrom(Viewpoint /*viewpoint*/) override
    {
        m_camera.yaw = 0;
        m_camera.pitch = 0;
        m_camera.isOrthographic = true;
    }

    void frame(const CellBox& box) override
    {
        m_camera.frame({box});
        lookAt(m_camera.target);
    }

    void frameLevel() override
    {
        // A backdrop may be far larger than the place where the game is played.
        CellBox played;
        CellBox all;
        for (const SideShape& shape : shapesIn(m_level)) {
            all = all.united(cellsOf(shape));
            played = shape.kind == SideShape::Kind::Backdrop ? played : played.united(cellsOf(shape));
        }
        const CellBox box = !played.empty() ? played : !all.empty() ? all : CellBox{{0, 0, -1}, {40, 16, 1}};
        frame({box.min - 1, box.max + glm::ivec3(1, 3, 1)});
    }

private:
    Camera& m_camera;
    const Level& m_level;
};

} // namespace

std::unique_ptr<CameraRig> rigOfSideView(Camera& camera, const Level& level)
{
    return std::make_unique<SideRig>(camera, level);
}

} // namespace waywright
