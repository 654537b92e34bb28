#include "widgets/map/tools/voxel_tool.h"

#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

int axisOf(const glm::ivec3& normal)
{
    return std::abs(normal.y) + 2 * std::abs(normal.z);
}

/// The cell under the mouse in the same layer as `first`.
std::optional<glm::ivec3> cellInPlaneOf(const VoxelHit& first, const Ray& ray)
{
    // Near the horizon a pixel is a very long way.
    constexpr int farthest = 1024;
    const int axis = axisOf(first.normal);
    const auto distance = distanceToPlane(ray, axis, first.cell[axis] + std::max(first.normal[axis], 0));
    if (!distance)
        return std::nullopt;
    glm::ivec3 cell = cellAt(ray.at(*distance));
    cell[axis] = first.cell[axis];
    return CellBox::ofCell(first.cell).grown(farthest).contains(cell) ? std::optional(cell) : std::nullopt;
}

} // namespace

class VoxelTool::Stroke final : public Drag {
public:
    Stroke(const VoxelTool& tool, const VoxelHit& first)
        : m_tool(tool), m_first(first), m_last(first.cell), m_gesture(tool.m_document.newGesture())
    {
        m_tool.apply({dab()}, m_gesture);
    }

    void move(const ToolInput& input) override
    {
        const glm::ivec3 from = m_last;
        const glm::ivec3 to = cellInPlaneOf(m_first, input.ray).value_or(m_last);
        // One axis at a time, so that a wall has no diagonal gaps however fast the mouse moves.
        std::vector<CellBox> dabs;
        while (m_last != to) {
            const glm::dvec3 share =
                (glm::dvec3(glm::abs(m_last - from)) + 0.5) / (glm::dvec3(glm::abs(to - from)) + 1e-9);
            const auto axis = static_cast<int>(std::min_element(&share.x, &share.x + 3) - &share.x);
            m_last[axis] += to[axis] > from[axis] ? 1 : -1;
            dabs.push_back(dab());
        }
        m_tool.apply(dabs, m_gesture);
    }

    void cancel() override { m_tool.m_document.cancelGesture(m_gesture); }
    void draw(Overlay& overlay) const override { m_tool.drawBox(dab(), overlay); }

private:
    [[nodiscard]] CellBox dab() const
    {
        return m_tool.reachOf(m_last, m_last, m_first.normal, m_tool.m_brush.width);
    }

    const VoxelTool& m_tool;
    VoxelHit m_first;
    glm::ivec3 m_last;
    int m_gesture;
};

class VoxelTool::Rectangle final : public Drag {
public:
    Rectangle(const VoxelTool& tool, const VoxelHit& first) : m_tool(tool), m_first(first), m_last(first.cell)
    {
    }

    void move(const ToolInput& input) override
    {
        m_last = cellInPlaneOf(m_first, input.ray).value_or(m_last);
    }
    void finish() override { m_tool.apply({box()}, 0); }

    void draw(Overlay& overlay) const override
    {
        const glm::ivec3 size = box().size();
        m_tool.drawBox(box(), overlay);
        overlay.labels.push_back({footOf({m_last.x, box().max.y, m_last.z}),
                                  QString("%1 × %2 × %3").arg(size.x).arg(size.y).arg(size.z),
                                  {},
                                  Qt::white});
    }

private:
    [[nodiscard]] CellBox box() const { return m_tool.reachOf(m_first.cell, m_last, m_first.normal, 1); }

    const VoxelTool& m_tool;
    VoxelHit m_first;
    glm::ivec3 m_last;
};

QString VoxelTool::hint() const
{
    constexpr std::array verbs{"add", "erase", "paint"};
    return QString("Click or drag to %1 voxels. Shift+drag: a rectangle. Esc cancels a stroke.")
        .arg(verbs[static_cast<std::size_t>(m_mode)]);
}

std::unique_ptr<Drag> VoxelTool::press(const ToolInput& input)
{
    if (!input.hit || input.hit->normal == glm::ivec3(0))
        return nullptr;
    if (m_mode != Mode::Erase && findMaterial(m_document.level()->materials, m_brush.material) == nullptr) {
        Q_EMIT m_document.remarked("This level has no material yet: choose Level > New Material.");
        return nullptr;
    }
    if (input.isShiftDown)
        return std::make_unique<Rectangle>(*this, *input.hit);
    return std::make_unique<Stroke>(*this, *input.hit);
}

void VoxelTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (input.hit && (m_mode == Mode::Add || input.hit->material != air))
        drawBox(reachOf(input.hit->cell, input.hit->cell, input.hit->normal,
                        input.isShiftDown ? 1 : m_brush.width),
                overlay);
}

CellBox VoxelTool::reachOf(const glm::ivec3& a, const glm::ivec3& b, const glm::ivec3& normal,
                           int width) const
{
    const glm::ivec3 across = 1 - glm::abs(normal);
    const CellBox face{glm::min(a, b) - across * ((width - 1) / 2),
                       glm::max(a, b) + 1 + across * (width / 2)};
    if (m_mode == Mode::Add)
        return face.moved(normal).united(face.moved(normal * m_brush.depth));
    return face.united(face.moved(normal * (1 - m_brush.depth)));
}

void VoxelTool::apply(const std::vector<CellBox>& boxes, int gesture) const
{
    constexpr std::array names{"Add Voxels", "Erase Voxels", "Paint Voxels"};
    m_document.editLevel({names[static_cast<std::size_t>(m_mode)], gesture}, [&](Level& level) {
        VoxelEdit edit(level.voxels);
        for (const CellBox& box : boxes)
            edit.fill(box, m_mode == Mode::Erase ? air : m_brush.material,
                      m_mode == Mode::Add ? onlyAir : onlySolid);
        level.voxels = std::move(edit).finish();
    });
}

void VoxelTool::drawBox(const CellBox& box, Overlay& overlay) const
{
    const Material* material = findMaterial(m_document.level()->materials, m_brush.material);
    const QColor color =
        m_mode == Mode::Erase || material == nullptr ? search_colors::rejected : material->color;
    const glm::vec3 min = glm::vec3(box.min) - 0.03F;
    const glm::vec3 max = glm::vec3(box.max) + 0.03F;
    overlay.boxes.push_back({min, max - min, rgba(color, 0.6F)});
    outlineBox(overlay, min, max, glm::vec4(1));
}

} // namespace waywright
