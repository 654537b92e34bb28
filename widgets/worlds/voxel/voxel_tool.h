#pragma once

#include "core/voxel/sculpting/floods.h"
#include "widgets/map/brush.h"
#include "widgets/map/tool.h"

namespace waywright {

class Document;

/// Adds, erases or paints in the brush's shape.
class VoxelTool final : public Tool {
public:
    enum class Mode { Add, Erase, Paint };

    VoxelTool(Mode mode, const Brush& brush, Document& document)
        : m_mode(mode), m_brush(brush), m_document(document)
    {
    }

    [[nodiscard]] bool worksInVoxels() const override { return true; }
    [[nodiscard]] QString hint() const override;
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    class Stroke;
    class Span;
    class Extrusion;

    struct FloodPreview {
        VoxelMap voxels;
        Brush::Shape shape;
        glm::ivec3 normal;
        Flood flood;
    };

    /// The voxels under the brush when it is over the face-on cells from `a` to `b`.
    [[nodiscard]] CellBox reachOf(const glm::ivec3& a, const glm::ivec3& b, const glm::ivec3& normal,
                                  int width, int depth) const;
    [[nodiscard]] Boxes dabAt(const glm::ivec3& cell, const glm::ivec3& normal) const;
    [[nodiscard]] Boxes extruded(const Boxes& face, const glm::ivec3& normal, int depth) const;
    [[nodiscard]] const Flood& previewFloodAt(const VoxelHit& hit) const;
    void fill(const VoxelHit& hit) const;
    void apply(const Boxes& boxes, int gesture, std::optional<MaterialId> material = {}) const;
    void draw(const Boxes& boxes, Overlay& overlay) const;

    Mode m_mode;
    const Brush& m_brush;
    Document& m_document;
    mutable std::optional<FloodPreview> m_floodPreview; ///< Kept while the mouse stays inside it.
};

/// Takes the brush's material from a voxel.
class Eyedropper final : public Tool {
public:
    explicit Eyedropper(std::function<void(MaterialId)> picked) : m_picked(std::move(picked)) {}

    [[nodiscard]] bool worksInVoxels() const override { return true; }
    [[nodiscard]] QString hint() const override { return "Click a voxel to build with its material."; }
    std::unique_ptr<Drag> press(const ToolInput& input) override;
    void drawPreview(const ToolInput& input, Overlay& overlay) const override;

private:
    std::function<void(MaterialId)> m_picked;
};

} // namespace waywright
