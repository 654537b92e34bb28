#include "widgets/worlds/voxel/voxel_tool.h"

#include "widgets/document/document.h"
#include "widgets/map/entity_overlay.h"
#include "widgets/theme/theme.h"

namespace waywright {
namespace {

constexpr std::size_t mostFloodBoxes = 4000000;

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

VoxelMap filled(const VoxelMap& voxels, const Boxes& boxes, VoxelTool::Mode mode, MaterialId material)
{
    VoxelEdit edit(voxels);
    for (const CellBox& box : boxes)
        edit.fill(box, mode == VoxelTool::Mode::Erase ? air : material,
                  mode == VoxelTool::Mode::Add ? onlyAir : onlySolid);
    return std::move(edit).finish();
}

const char* stepNameOf(VoxelTool::Mode mode)
{
    return std::array{"Add Voxels", "Erase Voxels", "Paint Voxels"}[static_cast<std::size_t>(mode)];
}

} // namespace

/// A brush drawn along the plane of the face where it began.
class VoxelTool::Stroke final : public Drag {
public:
    Stroke(const VoxelTool& tool, const VoxelHit& first)
        : m_tool(tool), m_first(first), m_last(first.cell), m_gesture(tool.m_document.newGesture())
    {
        m_tool.apply(m_tool.dabAt(m_last, m_first.normal), m_gesture);
    }

    void move(const ToolInput& input) override
    {
        const glm::ivec3 to = cellInPlaneOf(m_first, input.ray).value_or(m_last);
        const std::vector<glm::ivec3> cells = cellsAlong(std::exchange(m_last, to), to);
        // Large spheres overlap so much that a few of them give the same shape.
        const std::size_t stride =
            m_tool.m_brush.shape == Brush::Shape::Sphere ? m_tool.m_brush.width / 8 + 1 : 1;
        Boxes dabs;
        for (std::size_t left = cells.size() - 1; left > 0; left -= std::min(left, stride))
            std::ranges::copy(m_tool.dabAt(cells[left], m_first.normal), std::back_inserter(dabs));
        m_tool.apply(dabs, m_gesture);
    }

    void cancel() override { m_tool.m_document.cancelGesture(m_gesture); }
    void draw(Overlay& overlay) const override { m_tool.draw(m_tool.dabAt(m_last, m_first.normal), overlay); }

private:
    const VoxelTool& m_tool;
    VoxelHit m_first;
    glm::ivec3 m_last;
    int m_gesture;
};

/// A box, a line or stairs, from where the drag begins to where it ends.
class VoxelTool::Span final : public Drag {
public:
    Span(const VoxelTool& tool, Brush::Shape shape, const VoxelHit& first)
        : m_tool(tool), m_shape(shape), m_first(first), m_last(first)
    {
    }

    void move(const ToolInput& input) override
    {
        const bool followsTerrain = m_shape >= Brush::Shape::Line && input.hit && input.hit->material != air;
        if (followsTerrain)
            m_last = *input.hit;
        else
            m_last = {cellInPlaneOf(m_first, input.ray).value_or(m_last.cell), m_first.normal};
    }

    void finish() override { m_tool.apply(boxes(), 0); }

    void draw(Overlay& overlay) const override
    {
        m_tool.draw(boxes(), overlay);
        labelSize(boundsOf(boxes()), overlay);
    }

    [[nodiscard]] Boxes boxes() const
    {
        const Brush& brush = m_tool.m_brush;
        if (m_shape == Brush::Shape::Stairs)
            return stairs();
        if (m_shape != Brush::Shape::Line) {
            const CellBox box = m_tool.reachOf(m_first.cell, m_last.cell, m_first.normal, 1, brush.depth);
            return m_shape == Brush::Shape::HollowBox ? shellOf(box) : Boxes{box};
        }
        Boxes dabs;
        const glm::ivec3 end =
            m_tool.m_mode == Mode::Add ? m_last.cell + m_last.normal - m_first.normal : m_last.cell;
        for (const glm::ivec3& cell : cellsAlong(m_first.cell, end))
            dabs.push_back(m_tool.reachOf(cell, cell, m_first.normal, brush.width, brush.depth));
        return dabs;
    }

private:
    /// They climb to whatever the drag ends on, or on the flat by one a step. Erasing cuts them downward.
    [[nodiscard]] Boxes stairs() const
    {
        constexpr glm::ivec3 up{0, 1, 0};
        const auto [low, high] = std::minmax(
            m_first, m_last, [](const VoxelHit& a, const VoxelHit& b) { return a.cell.y < b.cell.y; });
        const glm::ivec3 foot = low.cell + low.normal;
        glm::ivec3 head = high.cell + high.normal * (1 - up);
        const bool isFlat = high.cell.y == low.cell.y;
        head.y = isFlat ? VoxelMap::limits.max.y : head.y;
        Boxes steps = stairsBetween(foot, head, m_tool.m_brush.width);
        for (CellBox& step : steps) {
            if (m_tool.m_mode == Mode::Erase && isFlat)
                step = {{step.min.x, 2 * foot.y - step.max.y, step.min.z}, {step.max.x, foot.y, step.max.z}};
            else if (m_tool.m_mode == Mode::Erase)
                step = {{step.min.x, step.max.y, step.min.z}, {step.max.x, step.max.y + 3, step.max.z}};
        }
        return steps;
    }

    const VoxelTool& m_tool;
    Brush::Shape m_shape;
    VoxelHit m_first;
    VoxelHit m_last;
};

/// Pulls a face out in its own material, or pushes it in, as far as the drag goes.
class VoxelTool::Extrusion final : public Drag {
public:
    Extrusion(const VoxelTool& tool, const ToolInput& input)
        : m_tool(tool), m_hit(*input.hit), m_grip{input.ray.at(m_hit.distance), m_hit.normal},
          m_face(floodFace(tool.m_document.level()->voxels, m_hit.cell, m_hit.normal, mostFloodBoxes).boxes),
          m_depth(tool.m_brush.depth)
    {
    }

    void move(const ToolInput& input) override
    {
        constexpr double deepest = 512;
        if (const auto along = nearestAlong(m_grip, input.ray))
            m_depth = static_cast<int>(
                std::clamp(std::round(m_tool.m_mode == Mode::Add ? *along : -*along), 0.0, deepest));
    }

    void finish() override
    {
        m_tool.apply(m_tool.extruded(m_face, m_hit.normal, m_depth), 0,
                     m_tool.m_mode == Mode::Add ? std::optional(m_hit.material) : std::nullopt);
    }

    void draw(Overlay& overlay) const override
    {
        m_tool.draw(m_tool.extruded(m_face, m_hit.normal, m_depth), overlay);
        overlay.labels.push_back({m_grip.at(m_tool.m_mode == Mode::Add ? m_depth : 0),
                                  QString("%1 deep").arg(m_depth),
                                  {},
                                  Qt::white});
    }

private:
    const VoxelTool& m_tool;
    VoxelHit m_hit;
    Ray m_grip;
    Boxes m_face;
    int m_depth;
};

QString VoxelTool::hint() const
{
    using enum Brush::Shape;
    const QString verb = std::array{"add", "erase", "paint"}[static_cast<std::size_t>(m_mode)];
    switch (m_brush.shape) {
    case Box:
    case HollowBox: return QString("Drag a rectangle to %1 a box as deep as Height. Esc cancels.").arg(verb);
    case Line: return QString("Drag from one place to another to %1 a straight line.").arg(verb);
    case Stairs: return "Drag from the foot of the stairs up to a ledge, or along the ground.";
    case Face:
        return m_mode == Mode::Add ? "Drag a face out, or click to pull it out by Height."
                                   : QString("Drag into a face, or click, to %1 all of it.").arg(verb);
    case Fill:
        return m_mode == Mode::Add
                   ? "Click the side of a hollow to fill it up to there."
                   : QString("Click to %1 all of one material that hangs together.").arg(verb);
    default: return QString("Click or drag to %1 voxels. Shift+drag: a box. Esc cancels a stroke.").arg(verb);
    }
}

std::unique_ptr<Drag> VoxelTool::press(const ToolInput& input)
{
    using enum Brush::Shape;
    if (!input.hit || input.hit->normal == glm::ivec3(0))
        return nullptr;
    if (m_mode != Mode::Erase && findMaterial(m_document.level()->materials, m_brush.material) == nullptr) {
        Q_EMIT m_document.remarked("This level has no material yet: choose Level > New Material.");
        return nullptr;
    }
    if (m_brush.shape == Fill) {
        fill(*input.hit);
        return nullptr;
    }
    if (m_brush.shape == Face)
        return std::make_unique<Extrusion>(*this, input);
    if (m_brush.shape >= Box || input.isShiftDown)
        return std::make_unique<Span>(*this, std::max(m_brush.shape, Box), *input.hit);
    return std::make_unique<Stroke>(*this, *input.hit);
}

void VoxelTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    using enum Brush::Shape;
    if (!input.hit || input.hit->normal == glm::ivec3(0) ||
        (m_mode != Mode::Add && input.hit->material == air))
        return;
    const VoxelHit& hit = *input.hit;
    if (m_brush.shape >= Face) {
        const Flood& flood = previewFloodAt(hit);
        if (flood.end == Flood::End::Leaks)
            overlay.labels.push_back(
                {footOf(hit.cell + hit.normal), "It would run out", {}, search_colors::rejected});
        else
            draw(m_brush.shape == Face ? extruded(flood.boxes, hit.normal, m_brush.depth) : flood.boxes,
                 overlay);
    } else if (m_brush.shape >= Box || input.isShiftDown) {
        draw(Span(*this, std::max(m_brush.shape, Box), hit).boxes(), overlay);
    } else {
        draw(dabAt(hit.cell, hit.normal), overlay);
    }
}

const Flood& VoxelTool::previewFloodAt(const VoxelHit& hit) const
{
    constexpr std::size_t mostPreviewed = 3000;
    const VoxelMap& voxels = m_document.level()->voxels;
    const bool isBasin = m_brush.shape == Brush::Shape::Fill && m_mode == Mode::Add;
    const glm::ivec3 start = isBasin ? hit.cell + hit.normal : hit.cell;
    const auto& known = m_floodPreview;
    if (known && known->voxels == voxels && known->shape == m_brush.shape && known->normal == hit.normal &&
        (!isBasin || boundsOf(known->flood.boxes).max.y == start.y + 1) &&
        std::ranges::any_of(known->flood.boxes, [&](const CellBox& box) { return box.contains(start); }))
        return known->flood;
    m_floodPreview = {voxels, m_brush.shape, hit.normal,
                      m_brush.shape == Brush::Shape::Face
                          ? floodFace(voxels, start, hit.normal, mostPreviewed)
                      : isBasin ? floodBasin(voxels, start, mostPreviewed)
                                : floodSolid(voxels, start, mostPreviewed)};
    return m_floodPreview->flood;
}

void VoxelTool::fill(const VoxelHit& hit) const
{
    m_document.editVoxelsInBackground(
        stepNameOf(m_mode),
        [hit, mode = m_mode, material = m_brush.material](const VoxelMap& voxels,
                                                          Progress& progress) -> Result<VoxelMap> {
            const Flood flood = mode == Mode::Add
                                    ? floodBasin(voxels, hit.cell + hit.normal, mostFloodBoxes, &progress)
                                    : floodSolid(voxels, hit.cell, mostFloodBoxes, &progress);
            if (flood.end == Flood::End::Whole)
                return filled(voxels, flood.boxes, mode, material);
            return failure({}, flood.end == Flood::End::Leaks
                                   ? "nothing was filled: at that height it would run off the level"
                                   : "nothing was filled: that is too much at once");
        });
}

CellBox VoxelTool::reachOf(const glm::ivec3& a, const glm::ivec3& b, const glm::ivec3& normal, int width,
                           int depth) const
{
    const glm::ivec3 across = 1 - glm::abs(normal);
    const CellBox face{glm::min(a, b) - across * ((width - 1) / 2),
                       glm::max(a, b) + 1 + across * (width / 2)};
    if (m_mode == Mode::Add)
        return face.moved(normal).united(face.moved(normal * depth));
    return face.united(face.moved(normal * (1 - depth)));
}

Boxes VoxelTool::dabAt(const glm::ivec3& cell, const glm::ivec3& normal) const
{
    if (m_brush.shape == Brush::Shape::Sphere)
        return sphereAround(m_mode == Mode::Add ? cell + normal : cell, m_brush.width);
    return {reachOf(cell, cell, normal, m_brush.width,
                    m_brush.shape == Brush::Shape::Cube ? m_brush.width : m_brush.depth)};
}

Boxes VoxelTool::extruded(const Boxes& face, const glm::ivec3& normal, int depth) const
{
    Boxes boxes(depth > 0 ? face.size() : 0);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        boxes[i] = reachOf(face[i].min, face[i].max - 1, normal, 1, depth);
    return boxes;
}

void VoxelTool::apply(const Boxes& boxes, int gesture, std::optional<MaterialId> material) const
{
    m_document.editLevel({stepNameOf(m_mode), gesture}, [&](Level& level) {
        level.voxels = filled(level.voxels, boxes, m_mode, material.value_or(m_brush.material));
    });
}

void VoxelTool::draw(const Boxes& boxes, Overlay& overlay) const
{
    const Material* material = findMaterial(m_document.level()->materials, m_brush.material);
    previewBoxes(boxes,
                 m_mode == Mode::Erase || material == nullptr ? search_colors::rejected : material->color,
                 overlay);
    if (const CellBox bounds = boundsOf(boxes); !bounds.empty())
        outlineBox(overlay, glm::vec3(bounds.min) - 0.03F, glm::vec3(bounds.max) + 0.03F,
                   {1, 1, 1, boxes.size() == 1 ? 1 : 0.5});
}

std::unique_ptr<Drag> Eyedropper::press(const ToolInput& input)
{
    if (input.hit && input.hit->material != air)
        m_picked(input.hit->material);
    return nullptr;
}

void Eyedropper::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    if (input.hit && input.hit->material != air)
        outlineBox(overlay, glm::vec3(input.hit->cell) - 0.03F, glm::vec3(input.hit->cell) + 1.03F,
                   glm::vec4(1));
}

} // namespace waywright
