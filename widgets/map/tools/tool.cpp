#include "widgets/map/tools/tool.h"

#include "widgets/map/entity_overlay.h"

namespace waywright {

void previewGround(const ToolInput& input, const QColor& color, Overlay& overlay)
{
    if (!input.ground)
        return;
    const glm::vec3 corner = glm::vec3(cellAt(*input.ground)) + glm::vec3(0, 0.08, 0);
    overlay.boxes.push_back({corner, {1, 0.02, 1}, rgba(color, 0.45F)});
    outlineBox(overlay, corner, corner + glm::vec3(1, 0, 1), rgba(color));
}

} // namespace waywright
