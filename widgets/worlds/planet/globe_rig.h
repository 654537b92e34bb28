#pragma once

#include "widgets/map/camera_rig.h"

namespace waywright {

class Planet;

/// A camera that is carried round a planet's centre. It looks straight down from space, leans toward the
/// horizon as it comes near, and never goes under the ground or the sea.
class GlobeRig final : public CameraRig {
public:
    GlobeRig(Camera& camera, const Planet& planet) : m_camera(camera), m_planet(planet) {}

    void takeHold() override;
    void orbit(const Pull& pull) override;
    void pan(const Pull& pull) override;
    void zoom(double factor, const glm::dvec3& anchor) override;
    void fly(const glm::dvec3& way, double seconds) override;
    void lookAt(const glm::dvec3& point) override;
    void lookFrom(Viewpoint viewpoint) override;
    void frame(const CellBox& box) override;
    void frameLevel() override;
    void followTerrain() override;

private:
    /// From 0 in space to 1 near the ground.
    [[nodiscard]] double nearness() const;
    /// The sine of half the angle that the view spans, the narrower way.
    [[nodiscard]] double halfView() const;
    /// Where a pixel meets a ball round the centre, unless it only grazes it.
    [[nodiscard]] std::optional<glm::dvec3> pointOnBall(const glm::dvec2& pixel, double radius) const;

    /// Of a ball that lies just under the surface.
    [[nodiscard]] double hiddenRadius() const;

    void keepClear();
    /// Turns the whole camera about the centre, as takes one direction to the other.
    void carry(const glm::dvec3& from, const glm::dvec3& to);
    void setDistance(double distance);
    /// With north up.
    void standOver(const glm::dvec3& direction, double distance);

    Camera& m_camera;
    const Planet& m_planet;
};

} // namespace waywright
