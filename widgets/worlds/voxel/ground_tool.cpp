#include "widgets/worlds/voxel/ground_tool.h"

#include "core/base/text.h"
#include "core/voxel/sculpting/brush_shapes.h"
#include "core/worlds/ground_changes.h"
#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

class GroundDrag final : public Drag {
public:
    GroundDrag(Document& document, GroundStroke stroke, const glm::ivec3& first, int width)
        : m_document(document), m_before(*document.level()), m_stroke(std::move(stroke)), m_last(first),
          m_width(width), m_gesture(document.newGesture())
    {
        dabAlong({first});
    }

    void move(const ToolInput& input) override
    {
        // Aimed at the ground as it was, or the rising hill would pull the brush toward the camera.
        if (const auto hit = castRay(m_before.voxels, input.ray); hit && hit->cell != m_last)
            dabAlong(cellsAlong(std::exchange(m_last, hit->cell), hit->cell));
    }

    void finish() override
    {
        if (m_carried > 0)
            Q_EMIT m_document.remarked(qt(counted(m_carried, "thing")) + " moved with the ground.");
    }

    void cancel() override { m_document.cancelGesture(m_gesture); }
    void draw(Overlay& overlay) const override
    {
        drawRing(overlay, footOf(m_last) + glm::dvec3(0, 1, 0), m_width / 2.0);
    }

private:
    void dabAlong(const std::vector<glm::ivec3>& cells)
    {
        m_document.editLevel({"Shape the Ground", m_gesture}, [&](Level& level) {
            VoxelEdit edit(level.voxels);
            for (const glm::ivec3& cell : cells)
                m_stroke.dab(cell, &edit);
            level.voxels = std::move(edit).finish();
            m_carried = carryWithGround(level, m_before);
        });
    }

    Document& m_document;
    Level m_before;
    GroundStroke m_stroke;
    glm::ivec3 m_last;
    int m_width;
    int m_gesture;
    int m_carried = 0;
};

} // namespace

GroundStroke GroundTool::strokeFor(const ToolInput& input) const
{
    using enum GroundStroke::Mode;
    const GroundStroke::Mode mode = m_brush.groundMode;
    return {m_document.level()->voxels,
            !input.isShiftDown || mode == Smooth ? mode
            : mode == Raise                      ? Lower
                                                 : Raise,
            m_brush.groundWidth, m_brush.strength};
}

std::unique_ptr<Drag> GroundTool::press(const ToolInput& input)
{
    if (!input.hit || input.hit->material == air)
        return nullptr;
    return std::make_unique<GroundDrag>(m_document, strokeFor(input), input.hit->cell, m_brush.groundWidth);
}

void GroundTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (!input.hit || input.hit->material == air)
        return;
    previewBoxes(strokeFor(input).dab(input.hit->cell, nullptr), QColor(0xc8d2dc), overlay);
    drawRing(overlay, footOf(input.hit->cell) + glm::dvec3(0, 1, 0), m_brush.groundWidth / 2.0);
}

} // namespace waywright
