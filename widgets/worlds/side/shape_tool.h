#pragma once

#include "core/worlds/side/navigation/side_shape.h"
#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Draws a shape, or a hole in one: click by click, or as a rectangle in one drag.
class ShapeTool final : public Tool {
public:
    /// With no kind it cuts holes.
    ShapeTool(Document& document, const Brush& brush, std::optional<SideShape::Kind> kind)
        : m_document(document), m_brush(brush), m_kind(kind)
    {
    }

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool handleKey(const QKeyEvent& event, const ToolInput& input) override;
    bool escape() override;

private:
    class FirstPress;

    [[nodiscard]] QColor color() const;
    /// It snaps to the outline's own ends too.
    [[nodiscard]] glm::dvec2 pointFor(const ToolInput& input) const;
    void finish(const Ring& ring);
    void cutHole(const Ring& hole);

    Document& m_document;
    const Brush& m_brush;
    std::optional<SideShape::Kind> m_kind;
    Ring m_outline; ///< So far.
};

} // namespace waywright
