#pragma once

#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Raises, lowers and flattens a planet's land.
class LandTool final : public Tool {
public:
    LandTool(const Brush& brush, Document& document) : m_brush(brush), m_document(document) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    const Brush& m_brush;
    Document& m_document;
};

} // namespace waywright
