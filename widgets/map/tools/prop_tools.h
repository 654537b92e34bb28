#pragma once

#include "widgets/map/brush.h"
#include "widgets/map/tools/gizmo.h"

namespace waywright {

class Document;

/// The handles of the selected prop or zone, for whichever tool is in hand.
class SelectionHandles {
public:
    SelectionHandles(const Brush& brush, Document& document) : m_brush(brush), m_document(document) {}

    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const;

    /// A handle of the selection, or else any prop, which it selects. Null if the mouse is on neither.
    [[nodiscard]] std::unique_ptr<Drag> grab(const ToolInput& input) const;

private:
    [[nodiscard]] std::optional<Gizmo> gizmo() const;

    const Brush& m_brush;
    Document& m_document;
};

class PropTool final : public Tool {
public:
    PropTool(const Brush& brush, Document& document)
        : m_brush(brush), m_document(document), m_handles(brush, document)
    {
    }

    [[nodiscard]] QString hint() const override
    {
        return "Click or drag on the ground for a prop. Arrows move it, squares size it, round knobs turn "
               "it.";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    [[nodiscard]] std::vector<Handle> handles(const Camera& camera) const override
    {
        return m_handles.handles(camera);
    }

private:
    const Brush& m_brush;
    Document& m_document;
    SelectionHandles m_handles;
};

} // namespace waywright
