#pragma once

#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Raises, lowers and smooths the ground.
class GroundTool final : public Tool {
public:
    GroundTool(const Brush& brush, Document& document) : m_brush(brush), m_document(document) {}

    [[nodiscard]] bool worksInVoxels() const override { return true; }
    [[nodiscard]] QString hint() const override
    {
        return "Drag over the ground; each stroke goes one step further. Shift swaps raising and lowering.";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    [[nodiscard]] GroundStroke strokeFor(const ToolInput& input) const;

    const Brush& m_brush;
    Document& m_document;
};

} // namespace waywright
