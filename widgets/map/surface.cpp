#include "widgets/map/surface.h"

#include "core/navigation/agent.h"

namespace waywright {

glm::dvec3 Surface::sizeOf(const Agent& agent) const
{
    const double width = std::max(2 * agent.radius, 0.8) * 1.2;
    return {width, agent.height, width};
}

void Surface::drawBody(Overlay& overlay, const Body& body) const
{
    overlay.figures.push_back(upright(body.foot, body.size, body.color, body.heading));
    if (body.isSelected)
        drawCircle(overlay, body.foot, body.size.x, glm::vec4(1));
}

} // namespace waywright
