#include "widgets/worlds/side/shape_tool.h"

#include "core/base/named.h"
#include "core/base/text.h"
#include "core/worlds/side/navigation/body_space.h"
#include "core/worlds/side/side_ground.h"
#include "widgets/document/document.h"
#include "widgets/map/marks.h"
#include "widgets/theme/theme.h"
#include "widgets/worlds/side/shape_art.h"
#include "widgets/worlds/side/shape_picking.h"
#include "widgets/worlds/side/side_drags.h"

#include <QKeyEvent>

namespace waywright {

namespace {

double areaInside(std::span<const Ring> rings)
{
    double area = 0;
    for (const auto& [a, b, c] : triangulateRings(rings))
        area += glm::determinant(glm::dmat2(b - a, c - a)) / 2;
    return area;
}

/// By the even-odd rule, any part of a hole that is outside the shape would add to it.
bool takesAwayAllOf(const Ring& hole, std::vector<Ring> rings)
{
    const double size = areaInside({&hole, 1});
    const double before = areaInside(rings);
    rings.push_back(hole);
    return before - areaInside(rings) > size * 0.999;
}

} // namespace

/// It is the first corner of an outline, unless the mouse goes on to drag out a rectangle.
class ShapeTool::FirstPress final : public Drag {
public:
    FirstPress(ShapeTool& tool, const glm::dvec2& first) : m_tool(tool), m_first(first), m_last(first) {}

    void move(const ToolInput& input) override { m_last = m_tool.pointFor(input); }

    void draw(Overlay& overlay) const override
    {
        if (m_last != m_first)
            previewRectangle(overlay, box().from, box().to, m_tool.color());
    }

    void finish() override
    {
        if (m_last == m_first)
            m_tool.m_outline = {m_first};
        else
            m_tool.finish(rectangleRing(box().from, box().to));
    }

private:
    /// A level stroke is enough for a platform, and an upright one for a ladder.
    [[nodiscard]] FlatSegment box() const
    {
        FlatSegment corners{glm::min(m_first, m_last), glm::max(m_first, m_last)};
        if (m_tool.m_kind == SideShape::Kind::Platform && m_first.y == m_last.y)
            corners.from.y -= 0.25;
        if (m_tool.m_kind == SideShape::Kind::Ladder && m_first.x == m_last.x)
            corners = {corners.from - glm::dvec2(0.5, 0), corners.to + glm::dvec2(0.5, 0)};
        return corners;
    }

    ShapeTool& m_tool;
    glm::dvec2 m_first;
    glm::dvec2 m_last;
};

QString ShapeTool::hint() const
{
    constexpr std::array purposes{"A solid stops everything.", "A platform holds only what comes from above.",
                                  "A ladder is climbed along its middle.", "Paths keep out of a hazard.",
                                  "A backdrop is only drawn."};
    if (!m_outline.empty())
        return "Click the next corner. Click the first or the last, or press Enter, to finish. Backspace "
               "takes one back; Esc cancels.";
    return QString(m_kind ? purposes[static_cast<std::size_t>(*m_kind)] : "A hole lies inside one shape.") +
           " Drag a rectangle, or click corner by corner. Shift turns snapping off.";
}

QColor ShapeTool::color() const
{
    return m_kind ? SideShape::usualColors[static_cast<std::size_t>(*m_kind)] : dotBorderColor;
}

glm::dvec2 ShapeTool::pointFor(const ToolInput& input) const
{
    for (const glm::dvec2& end : m_outline.empty() ? Ring() : Ring{m_outline.front(), m_outline.back()}) {
        if (glm::distance(end, glm::dvec2(*input.pointed)) < 0.75 * pickingReach * input.pixelSize)
            return end;
    }
    return snappedPointer(shapesIn(*m_document.level()), input, m_brush.shapeSnap);
}

std::unique_ptr<Drag> ShapeTool::press(const ToolInput& input)
{
    const glm::dvec2 point = pointFor(input);
    if (m_outline.empty())
        return std::make_unique<FirstPress>(*this, point);
    if (point != m_outline.front() && point != m_outline.back())
        m_outline.push_back(point);
    else if (m_outline.size() >= 3)
        finish(std::exchange(m_outline, {}));
    return nullptr;
}

void ShapeTool::finish(const Ring& ring)
{
    if (areaInside({&ring, 1}) <= 0) {
        Q_EMIT m_document.remarked("That outline has nothing inside it.");
        return;
    }
    if (!m_kind) {
        cutHole(ring);
        return;
    }
    const auto kind = static_cast<std::size_t>(*m_kind);
    m_document.editLevel("Draw " + asSentence(SideShape::kindNames[kind]), [&](Level& level) {
        const std::string name =
            unusedName(std::string(SideShape::kindNames[kind]), namesOf(shapesIn(level)));
        // A backdrop goes behind all that is not one.
        const auto place = std::ranges::find_if(shapesIn(level), [this](const SideShape& other) {
            return m_kind == SideShape::Kind::Backdrop && other.kind != m_kind;
        });
        shapesToEdit(level).insert(place, {name, *m_kind, {ring}, SideShape::usualColors[kind]});
        m_document.select({Subject::Kind::Shape, level.name, name});
    });
}

void ShapeTool::cutHole(const Ring& hole)
{
    const Subject& selection = m_document.selection();
    std::string name;
    for (const SideShape* shape : inPickingOrder(shapesIn(*m_document.level()))) {
        if (!isInsideRings(shape->rings, hole.front()) || !takesAwayAllOf(hole, shape->rings))
            continue;
        name = shape->name;
        if (selection.kind == Subject::Kind::Shape && selection.name == name &&
            shape->kind != SideShape::Kind::Backdrop)
            break;
    }
    if (name.empty()) {
        Q_EMIT m_document.remarked("A hole must lie wholly inside one shape. It may touch its edge.");
        return;
    }
    m_document.editLevel("Cut Hole in " + qt(name), [&](Level& level) {
        findNamed(shapesToEdit(level), name)->rings.push_back(hole);
        m_document.select({Subject::Kind::Shape, level.name, name});
    });
}

void ShapeTool::drawPreview(const ToolInput& input, Overlay& overlay) const
{
    Ring ring = m_outline;
    if (input.pointed) {
        const glm::dvec2 point = pointFor(input);
        if (std::ranges::count(ring, point) == 0)
            ring.push_back(point);
        overlay.labels.push_back({{point, 0}, qt(formatSidePoint(point)), {}, Qt::white});
    }
    if (ring.size() >= 3) {
        for (const auto& [a, b, c] : triangulateRings({&ring, 1}))
            overlay.faces.push_back({{a, 0}, {b, 0}, {c, 0}, rgba(color(), 0.5F)});
    }
    drawPolyline(overlay, ring, glm::vec4(1), 1.5F);
    for (const glm::dvec2& point : ring)
        drawDot(overlay, {point, 0}, point == ring.front() ? QColor(activeColor) : QColor(Qt::white), 6);
    if (ring.size() > 3)
        markCrossings(overlay, {&ring, 1}, "This outline");
}

bool ShapeTool::handleKey(const QKeyEvent& event, const ToolInput& /*input*/)
{
    const bool finishes = event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
    const bool takesBack = event.key() == Qt::Key_Backspace || event.key() == Qt::Key_Delete ||
                           event.matches(QKeySequence::Undo);
    if (m_outline.empty() || (!finishes && !takesBack))
        return false;
    if (event.type() != QEvent::KeyPress)
        return true;
    if (takesBack)
        m_outline.pop_back();
    else if (m_outline.size() >= 3)
        finish(std::exchange(m_outline, {}));
    else
        Q_EMIT m_document.remarked("An outline needs three corners.");
    return true;
}

bool ShapeTool::escape()
{
    return !std::exchange(m_outline, {}).empty();
}

} // namespace waywright
