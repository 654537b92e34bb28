#include "widgets/worlds/side/side_drags.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/worlds/side/navigation/body_space.h"
#include "core/worlds/side/side_ground.h"
#include "widgets/map/marks.h"
#include "widgets/map/tools/editing_drag.h"
#include "widgets/map/tools/zone_tool.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shape_picking.h"

namespace waywright {

namespace {

const SideShape* selectedShape(const Document& document)
{
    const Subject& selection = document.selection();
    return selection.kind == Subject::Kind::Shape ? findNamed(shapesIn(*document.level()), selection.name)
                                                  : nullptr;
}

/// The ring that has a vertex, and its place there. Null if it is gone, as after an undo in mid-drag.
std::pair<Ring*, int> findVertex(Level& level, const Subject& vertex)
{
    SideShape* shape = findNamed(shapesToEdit(level), vertex.name);
    int place = vertex.index;
    for (Ring& ring : shape != nullptr ? std::span(shape->rings) : std::span<Ring>()) {
        if (place < std::ssize(ring))
            return {&ring, place};
        place -= static_cast<int>(ring.size());
    }
    return {nullptr, 0};
}

class VertexDrag final : public EditingDrag {
public:
    VertexDrag(Document& document, const Subject& vertex, UndoStep step, double snap)
        : EditingDrag(document, vertex, std::move(step)), m_others(*document.level()), m_snap(snap)
    {
        if (const auto [ring, place] = findVertex(m_others, vertex); ring != nullptr)
            ring->erase(ring->begin() + place);
    }

    void move(const ToolInput& input) override
    {
        m_point = snappedPointer(shapesIn(m_others), input, m_snap);
        edit([this](const Subject& vertex, Level& level) {
            if (const auto [ring, place] = findVertex(level, vertex); ring != nullptr)
                (*ring)[place] = *m_point;
        });
    }

    void draw(Overlay& overlay) const override
    {
        if (m_point)
            overlay.labels.push_back({{*m_point, 0}, qt(formatSidePoint(*m_point)), {}, Qt::white});
    }

private:
    Level m_others; ///< Without the vertex, which must not snap to itself.
    double m_snap;
    std::optional<glm::dvec2> m_point;
};

class ShapeDrag final : public EditingDrag {
public:
    ShapeDrag(Document& document, const ToolInput& input, double snap)
        : EditingDrag(document, input.entity, {"Move " + qt(input.entity.name), document.newGesture()}),
          m_shape(*findNamed(shapesIn(*document.level()), input.entity.name)),
          m_others(shapesIn(*document.level())), m_grabbed(*input.pointed), m_snap(snap)
    {
        eraseNamed(m_others, m_shape.name);
    }

    void move(const ToolInput& input) override
    {
        const FlatSegment box = m_shape.bounds();
        const glm::dvec2 offset =
            glm::clamp(offsetFor(input), -SideShape::farthest - box.from, SideShape::farthest - box.to);
        SideShape moved = m_shape;
        const auto shift = [&](glm::dvec2& point) { point = glm::round((point + offset) * 1e6) / 1e6 + 0.0; };
        if (offset != glm::dvec2(0)) {
            for (Ring& ring : moved.rings)
                std::ranges::for_each(ring, shift);
            if (!moved.image.file.empty())
                shift(moved.image.corner);
        }
        edit([&](const Subject& subject, Level& level) {
            if (SideShape* shape = findNamed(shapesToEdit(level), subject.name))
                *shape = moved;
        });
    }

private:
    /// By whole steps, unless the corner nearest the mouse can meet a vertex of another shape.
    [[nodiscard]] glm::dvec2 offsetFor(const ToolInput& input) const
    {
        const glm::dvec2 pulled = glm::dvec2(*input.pointed) - m_grabbed;
        if (input.isShiftDown)
            return snappedToGrid(pulled, 0);
        const glm::dvec2 corner = vertexNear({&m_shape, 1}, m_grabbed, HUGE_VAL).value_or(m_grabbed);
        const auto met = vertexNear(m_others, corner + pulled, pickingReach * input.pixelSize);
        return met ? *met - corner : snappedToGrid(pulled, m_snap);
    }

    SideShape m_shape;
    std::vector<SideShape> m_others;
    glm::dvec2 m_grabbed;
    double m_snap;
};

class FlatZoneDrag final : public Drag {
public:
    FlatZoneDrag(Document& document, const glm::dvec3& first)
        : m_document(document), m_first(first), m_last(first)
    {
    }

    void move(const ToolInput& input) override { m_last = *input.pointed; }

    void draw(Overlay& overlay) const override
    {
        previewRectangle(overlay, glm::dvec3(box().min), glm::dvec3(box().max), Qt::white);
    }

    void finish() override { addZone(m_document, box()); }

private:
    [[nodiscard]] CellBox box() const
    {
        const glm::ivec2 low = glm::round(glm::min(m_first, m_last));
        return {{low, -1}, {glm::max(glm::ivec2(glm::round(glm::max(m_first, m_last))), low + 1), 1}};
    }

    Document& m_document;
    glm::dvec2 m_first;
    glm::dvec2 m_last;
};

std::unique_ptr<Drag> grabHandle(Document& document, const SideShape& shape, const ToolInput& input,
                                 double snap)
{
    const glm::dvec2 point = *input.pointed;
    Subject vertex = document.selection();
    if (const auto near = vertexNear({&shape, 1}, point, pickingReach * input.pixelSize)) {
        const std::vector<FlatSegment> edges = segmentsOf(shape.rings);
        vertex.index = static_cast<int>(std::ranges::find(edges, *near, &FlatSegment::from) - edges.begin());
        document.select(vertex);
        return std::make_unique<VertexDrag>(document, vertex, UndoStep("Move Vertex", document.newGesture()),
                                            snap);
    }
    for (const Midpoint& midpoint : midpointsOf(shape, input.pixelSize)) {
        if (glm::distance(midpoint.point, point) > 0.75 * pickingReach * input.pixelSize)
            continue;
        const UndoStep step("Add Vertex", document.newGesture());
        vertex.index = midpoint.after;
        document.editLevel(step, [&](Level& level) {
            const auto [ring, place] = findVertex(level, vertex);
            ring->insert(ring->begin() + place + 1, midpoint.point);
            ++vertex.index;
            document.select(vertex);
        });
        return std::make_unique<VertexDrag>(document, vertex, step, snap);
    }
    return nullptr;
}

} // namespace

std::unique_ptr<Drag> grabShape(Document& document, const ToolInput& input, double snap)
{
    const SideShape* selected =
        document.shownLevel()->arrangement.holdsFast(ThingName::of(document.selection()))
            ? nullptr
            : selectedShape(document);
    if (auto drag = selected != nullptr ? grabHandle(document, *selected, input, snap) : nullptr)
        return drag;
    if (input.entity.kind != Subject::Kind::Shape)
        return nullptr;
    const SideShape* shape = findNamed(shapesIn(*document.level()), input.entity.name);
    if (shape->kind == SideShape::Kind::Backdrop && shape != selected)
        return nullptr;
    document.select(input.entity);
    return std::make_unique<ShapeDrag>(document, input, snap);
}

void drawShapeHandles(Overlay& overlay, const Document& document, const Camera& camera)
{
    const SideShape* shape = selectedShape(document);
    if (shape == nullptr)
        return;
    for (const Ring& ring : shape->rings)
        drawLoop(overlay, ring, glm::vec4(1), 1.5F);
    for (const Midpoint& midpoint : midpointsOf(*shape, camera.pixelSizeAt(camera.target)))
        drawDot(overlay, {midpoint.point, 0}, search_colors::open, 4);
    int vertex = 0;
    for (const FlatSegment& edge : segmentsOf(shape->rings))
        drawDot(overlay, {edge.from, 0},
                vertex++ == document.selection().index ? QColor(activeColor) : QColor(Qt::white), 7);
}

std::unique_ptr<Drag> drawZoneInSideView(Document& document, const ToolInput& input)
{
    return std::make_unique<FlatZoneDrag>(document, *input.pointed);
}

void previewRectangle(Overlay& overlay, const glm::dvec2& low, const glm::dvec2& high, const QColor& color)
{
    fillRectangle(overlay, low, high, rgba(color, 0.35F));
    drawLoop(overlay, rectangleRing(low, high), glm::vec4(1), 1.5F);
    overlay.labels.push_back({{(low.x + high.x) / 2, high.y, 0},
                              qt(formatRounded(high.x - low.x) + " × " + formatRounded(high.y - low.y)),
                              {},
                              Qt::white});
}

} // namespace waywright
