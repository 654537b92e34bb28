#pragma once

#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;
struct NavLink;

/// Places a jump, a ladder or a teleport with a click at each end, or a drag from one to the other.
class LinkTool final : public Tool {
public:
    LinkTool(const Brush& brush, Document& document) : m_brush(brush), m_document(document) {}

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;
    bool escape() override;

private:
    class FarEndDrag;

    [[nodiscard]] NavLink linkTo(const glm::dvec3& end) const;

    const Brush& m_brush;
    Document& m_document;
    std::optional<glm::dvec3> m_from;
};

/// Places a point from which the navmesh is flooded.
class SeedTool final : public Tool {
public:
    explicit SeedTool(Document& document) : m_document(document) {}

    [[nodiscard]] QString hint() const override
    {
        return "Click to place a seed. The navmesh keeps only the ground that a seed or a spawn can reach.";
    }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    Document& m_document;
};

} // namespace waywright
