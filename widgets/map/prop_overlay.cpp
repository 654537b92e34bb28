#include "widgets/map/prop_overlay.h"

#include "core/simulation/scenery.h"
#include "widgets/theme/theme.h"

namespace waywright {

void outlineProp(Overlay& overlay, const Prop& prop, const glm::vec4& color, float width)
{
    const Obb box = prop.box();
    const std::array<glm::dvec3, 8> corners = Obb{box.centre, box.halfSize + 0.005, box.axes}.corners();
    for (int from = 0; from < 8; ++from) {
        for (const int bit : {1, 2, 4}) {
            if ((from & bit) == 0)
                overlay.lines.push_back({corners[from], corners[from | bit], color, width});
        }
    }
}

void drawProp(Overlay& overlay, const Prop& prop, bool isOpen, bool isSelected)
{
    // Solid only if it stops both bodies and eyes, so that glass and bushes show what is behind or in them.
    const bool isSolid = !isOpen && prop.blocksMovement && prop.blocksSight;
    const float opacity = isOpen ? 0.1F : isSolid ? 1 : prop.blocksSight ? 0.75F : 0.35F;
    (isSolid ? overlay.solids : overlay.boxes).push_back(instanceOf(prop.box(), rgba(prop.color, opacity)));
    const glm::vec4 edge =
        isSelected ? glm::vec4(1) : rgba(isSolid ? QColor(prop.color).darker(170) : QColor(prop.color), 0.9F);
    outlineProp(overlay, prop, edge, isSelected ? 2.0F : 1.0F);
}

void drawProps(Overlay& overlay, const Level& level, const Scenery* scenery, std::string_view selected)
{
    for (const Prop& prop : level.props) {
        if (!prop.door || scenery == nullptr)
            drawProp(overlay, prop, prop.door && prop.door->startsOpen, prop.name == selected);
    }
    for (std::size_t i = 0; scenery != nullptr && i < scenery->doors.size(); ++i)
        drawProp(overlay, scenery->doors[i], scenery->isOpen[i], scenery->doors[i].name == selected);
}

const Prop* pickProp(std::span<const Prop> props, const Ray& ray, double farthest, double ceiling)
{
    const Prop* nearest = nullptr;
    for (const Prop& prop : props) {
        if (const auto span = prop.box().clip(ray);
            span && span->enter > 0 && span->enter <= farthest && prop.box().bounds().min.y <= ceiling) {
            farthest = span->enter;
            nearest = &prop;
        }
    }
    return nearest;
}

} // namespace waywright
