#pragma once

#include "widgets/map/tools/tool.h"

namespace waywright {

class Document;

struct Brush {
    MaterialId material = 1;
    int width = 1; ///< Across the face that it is used on.
    int depth = 1; ///< Out from that face when adding; otherwise into it.
};

/// Adds, erases or paints. A stroke stays in the plane of the face where it began.
class VoxelTool final : public Tool {
public:
    enum class Mode { Add, Erase, Paint };

    VoxelTool(Mode mode, const Brush& brush, Document& document)
        : m_mode(mode), m_brush(brush), m_document(document)
    {
    }

    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    class Stroke;
    class Rectangle;

    /// The voxels under the brush when it is over the face-on cells from `a` to `b`.
    [[nodiscard]] CellBox reachOf(const glm::ivec3& a, const glm::ivec3& b, const glm::ivec3& normal,
                                  int width) const;
    void apply(const std::vector<CellBox>& boxes, int gesture) const;
    void drawBox(const CellBox& box, Overlay& overlay) const;

    Mode m_mode;
    const Brush& m_brush;
    Document& m_document;
};

} // namespace waywright
