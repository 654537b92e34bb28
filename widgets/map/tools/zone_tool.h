#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Adds and selects it.
void addZone(Document& document, const CellBox& box);

/// Drags out a zone over the ground.
class ZoneTool final : public Tool {
public:
    explicit ZoneTool(Document& document) : m_document(document) {}

    [[nodiscard]] QString hint() const override
    {
        return "Drag over the ground to mark a zone. Conditions ask about it with in_zone('name').";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override
    {
        previewGround(input, Qt::white, overlay);
    }

private:
    Document& m_document;
};

} // namespace waywright
