#include "widgets/map/surface.h"

#include "core/navigation/agent.h"

namespace waywright {

glm::dvec3 Surface::sizeOf(const Agent& agent) const
{
    const double width = std::max(2 * agent.radius, 0.8) * 1.2;
    return {width, agent.height, width};
}

QString Surface::selectHint(const Subject& /*selection*/, bool isRunning) const
{
    return isRunning ? "Click an NPC to watch it, or drag round several. Right drag orbits, middle drag "
                       "pans, the wheel zooms."
                     : "Click an NPC, a waypoint, a link's end or a prop; drag moves it, Shift+drag turns an "
                       "NPC. Right drag orbits, middle drag pans.";
}

void Surface::drawBody(Overlay& overlay, const Body& body) const
{
    overlay.figures.push_back(upright(body.foot, body.size, body.color, body.heading));
    if (body.isSelected)
        drawCircle(overlay, body.foot, body.size.x, glm::vec4(1));
}

} // namespace waywright
