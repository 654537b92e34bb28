#include "widgets/map/tool.h"

#include "widgets/map/surface.h"

namespace waywright {

void previewBoxes(const std::vector<CellBox>& boxes, const QColor& color, Overlay& overlay)
{
    constexpr std::size_t mostDrawn = 20000;
    for (const CellBox& box : std::span(boxes).first(std::min(boxes.size(), mostDrawn)))
        overlay.boxes.push_back({glm::vec3(box.min) - 0.03F, glm::vec3(box.size()) + 0.06F,
                                 rgba(color, boxes.size() > 1 ? 0.4F : 0.6F)});
}

void labelSize(const CellBox& box, Overlay& overlay)
{
    const glm::ivec3 size = box.size();
    overlay.labels.push_back({{box.min.x, box.max.y, box.min.z},
                              QString("%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z),
                              {},
                              Qt::white});
}

bool ToolInput::hides(const glm::dvec3& foot) const
{
    return ceiling < VoxelMap::limits.max.y && foot.y > surface->level().scale.toUnits(ceiling);
}

void previewGround(const ToolInput& input, const QColor& color, Overlay& overlay)
{
    if (input.ground)
        input.surface->drawCursor(overlay, input, color);
}

} // namespace waywright
