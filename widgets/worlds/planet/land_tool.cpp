#include "widgets/worlds/planet/land_tool.h"

#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/sculpting.h"
#include "core/worlds/planet/planet_ground.h"
#include "widgets/map/surface.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/worlds/planet/globe_geometry.h"

namespace waywright {

namespace {

double radiusOfBrush(const Brush& brush, const Planet& planet)
{
    return glm::radians(brush.landDegrees / 2.0) * planet.seaLevel();
}

class LandDrag final : public EditingDrag {
public:
    LandDrag(Document& document, const LandDab& first)
        : EditingDrag(document, {}, {"Shape the Land", document.newGesture()}),
          m_before(planetIn(*document.level())), m_dab(first), m_pointed(first.at)
    {
        apply({m_dab});
        // The dabs of a stroke overlap twice over.
        m_dab.amount /= m_dab.kind == LandDab::Kind::Raise ? 2 : 1;
    }

    void move(const ToolInput& input) override
    {
        // Aimed at the land as it was, or the rising hill would pull the brush toward the camera.
        const auto distance = distanceToSurface(*m_before, input.ray);
        if (!distance)
            return;
        m_pointed = input.ray.at(*distance);
        const double spacing = m_dab.radius / 2 / m_before->seaLevel();
        std::vector<LandDab> dabs;
        while (angleBetween(m_dab.at, m_pointed) >= spacing) {
            m_dab.at = alongArc(m_dab.at, m_pointed, spacing / angleBetween(m_dab.at, m_pointed));
            dabs.push_back(m_dab);
        }
        if (!dabs.empty())
            apply(dabs);
    }

    void finish() override
    {
        if (planetIn(*document().level()) == m_before && m_dab.kind == LandDab::Kind::Raise)
            Q_EMIT document().remarked("The brush moved no vertex of the planet. Make it larger.");
    }

    void draw(Overlay& overlay) const override
    {
        surfaceOf(document())->drawCircle(overlay, m_pointed, m_dab.radius, glm::vec4(1));
    }

private:
    void apply(const std::vector<LandDab>& dabs)
    {
        edit([&](const Subject&, Level& level) {
            for (const LandDab& dab : dabs)
                level.ground = planetGround(SharedPlanet(sculpted(*planetIn(level), dab)));
        });
    }

    SharedPlanet m_before;
    LandDab m_dab;
    glm::dvec3 m_pointed;
};

} // namespace

QString LandTool::hint() const
{
    return m_brush.landMode == Brush::LandMode::Flatten
               ? "Drag to bring the land, or the bed of the sea, to the height at which the drag began."
               : "Drag over land or sea; each stroke goes one step further. Shift swaps raising and "
                 "lowering.";
}

std::unique_ptr<Drag> LandTool::press(const ToolInput& input)
{
    if (!input.ground)
        return nullptr;
    const Planet& planet = *planetIn(*m_document.level());
    LandDab dab{.at = *input.ground, .radius = radiusOfBrush(m_brush, planet)};
    if (m_brush.landMode == Brush::LandMode::Flatten) {
        dab.kind = LandDab::Kind::Flatten;
        dab.amount = planet.seaLevel() + planet.groundAt(dab.at).elevation;
    } else {
        const bool rises = (m_brush.landMode == Brush::LandMode::Raise) != input.isShiftDown;
        dab.amount = planet.seaLevel() * m_brush.landStrength / (rises ? 1000 : -1000);
    }
    return std::make_unique<LandDrag>(m_document, dab);
}

void LandTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (input.ground)
        input.surface->drawCircle(overlay, *input.ground,
                                  radiusOfBrush(m_brush, *planetIn(*m_document.level())), glm::vec4(1));
}

} // namespace waywright
