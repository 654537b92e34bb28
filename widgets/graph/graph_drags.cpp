#include "widgets/graph/graph_drags.h"

#include "core/behavior/state_path.h"
#include "widgets/document/subjects.h"
#include "widgets/graph/diagram_painter.h"
#include "widgets/theme/theme.h"

#include <QPainter>

namespace waywright {
namespace {

void outlineTarget(QPainter& painter, const DiagramNode* target)
{
    if (target == nullptr)
        return;
    painter.setPen(QPen(currentTheme().accent, 2.5));
    painter.setBrush(Qt::NoBrush);
    painter.drawRoundedRect(target->rect.adjusted(-3, -3, 3, 3), 9, 9);
}

void paintLooseEdge(QPainter& painter, const QPointF& from, const QPointF& to, const DiagramNode* target)
{
    QPainterPath line(from);
    line.lineTo(to);
    paintArrow(painter, line, QPen(currentTheme().accent, 2));
    outlineTarget(painter, target);
}

class NodeDrag final : public GraphDrag {
public:
    NodeDrag(GraphEditor& editor, std::vector<std::string> paths, const QPointF& from)
        : m_editor(editor), m_before(editor.diagram()), m_paths(std::move(paths)), m_from(from),
          m_point(from), m_parent(parentPath(m_paths.front()))
    {
    }

    void move(const QPointF& point) override
    {
        m_point = point;

        if (std::ranges::all_of(m_paths, [](const std::string& path) {
                return canRename({Subject::Kind::State, {}, path});
            }))
            m_parent = parentAt(point);
        // Its old parent must not stretch after it, and push the new one away.
        m_editor.previewMove(changesParent() ? std::vector<std::string>() : m_paths, point - m_from);
    }

    void cancel() override { m_editor.previewMove({}, {}); }

    FollowUp finish() override
    {
        if (changesParent())
            m_editor.commitMoveInto(m_paths, m_parent, (m_point - m_from).toPoint());
        else
            m_editor.commitMove();
        return FollowUp::None;
    }

    void paint(QPainter& painter) const override
    {
        if (!changesParent())
            return;
        outlineTarget(painter, m_parent.empty() ? nullptr : m_editor.diagram().findNode(m_parent));
        painter.setPen(currentTheme().accent);
        painter.setBrush(currentTheme().canvas);
        painter.setFont(diagram_style::titleFont());
        for (const std::string& path : m_paths) {
            const QRectF ghost = m_before.findNode(path)->rect.translated(m_point - m_from);
            painter.drawRoundedRect(ghost, 6, 6);
            painter.drawText(ghost.adjusted(10, 5, 0, 0), qt(lastNameOf(path)));
        }
        painter.drawText(m_point + QPointF(0, -26),
                         m_parent.empty() ? "Move to the top level" : "Move into " + qt(m_parent));
    }

private:
    [[nodiscard]] bool changesParent() const { return m_parent != parentPath(m_paths.front()); }

    /// By the shapes from before the drag, since a parent stretches after its substates.
    [[nodiscard]] std::string parentAt(const QPointF& point) const
    {
        constexpr double roomToGrow = 90;
        std::string parent;
        for (const DiagramNode& node : m_before.nodes) {
            const bool isDragged = std::ranges::any_of(
                m_paths, [&](const std::string& path) { return isWithin(node.path, path); });
            const double slack = isWithin(m_paths.front(), node.path) ? roomToGrow : 0;
            if (node.kind == DiagramNode::Kind::State && !isDragged &&
                node.rect.adjusted(-slack, -slack, slack, slack).contains(point))
                parent = node.path;
        }
        return parent;
    }

    GraphEditor& m_editor;
    Diagram m_before;
    std::vector<std::string> m_paths;
    QPointF m_from;
    QPointF m_point;
    std::string m_parent;
};

/// Changes only how the graph looks.
class LookDrag final : public GraphDrag {
public:
    LookDrag(GraphEditor& editor, const char* step, std::function<void(const QPointF&)> preview)
        : m_editor(editor), m_step(step), m_preview(std::move(preview))
    {
    }

    void move(const QPointF& point) override { m_preview(point); }
    void cancel() override { m_editor.previewMove({}, {}); }

    FollowUp finish() override
    {
        m_editor.commitMove(m_step);
        return FollowUp::None;
    }

private:
    GraphEditor& m_editor;
    const char* m_step;
    std::function<void(const QPointF&)> m_preview;
};

class BandDrag final : public GraphDrag {
public:
    BandDrag(GraphEditor& editor, std::string group, const QPointF& from)
        : m_editor(editor), m_group(std::move(group)), m_band(from, from)
    {
    }

    void move(const QPointF& point) override { m_band.setBottomRight(point); }

    FollowUp finish() override
    {
        std::vector<std::string> paths;
        for (const DiagramNode& node : m_editor.diagram().nodes) {
            if (node.kind != DiagramNode::Kind::Missing && parentPath(node.path) == m_group &&
                node.rect.intersects(m_band.normalized()))
                paths.push_back(node.path);
        }
        if (!paths.empty())
            m_editor.choose(paths);
        return FollowUp::None;
    }

    void paint(QPainter& painter) const override
    {
        painter.setPen(QPen(currentTheme().accent, 0, Qt::DashLine));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(m_band.normalized());
    }

private:
    GraphEditor& m_editor;
    std::string m_group;
    QRectF m_band;
};

class TipDrag final : public GraphDrag {
public:
    TipDrag(GraphEditor& editor, const DiagramEdge& edge)
        : m_editor(editor), m_edge(edge), m_point(edge.curve.currentPosition())
    {
    }

    void move(const QPointF& point) override { m_point = point; }

    FollowUp finish() override
    {
        if (const DiagramNode* target = m_editor.targetAt(m_edge.source, m_point);
            target != nullptr && target->path != m_edge.target)
            m_editor.reconnect(m_edge, std::string(target->path));
        return FollowUp::None;
    }

    void paint(QPainter& painter) const override
    {
        paintLooseEdge(painter, m_edge.curve.pointAtPercent(0), m_point,
                       m_editor.targetAt(m_edge.source, m_point));
    }

private:
    GraphEditor& m_editor;
    DiagramEdge m_edge;
    QPointF m_point;
};

class TransitionDrag final : public GraphDrag {
public:
    TransitionDrag(GraphEditor& editor, const DiagramNode& source)
        : m_editor(editor), m_source(source), m_point(source.port())
    {
    }

    void move(const QPointF& point) override
    {
        m_point = point;
        m_hasLeftSource = m_hasLeftSource || !m_source.rect.adjusted(-12, -12, 12, 12).contains(point);
    }

    FollowUp finish() override
    {
        if (!m_hasLeftSource || m_editor.diagram().findNode(m_source.path) == nullptr)
            return FollowUp::None;
        if (const DiagramNode* target = m_editor.targetAt(m_source.path, m_point)) {
            m_editor.addTransition(m_source.path, std::string(target->path));
            return FollowUp::TypeCondition;
        }
        const DiagramNode* under = m_editor.diagram().nodeAt(m_point);
        if (under != nullptr && under->kind != DiagramNode::Kind::State)
            return FollowUp::None;
        m_editor.addState(under != nullptr ? under->path : parentPath(m_source.path), m_point, m_source.path);
        return FollowUp::TypeName;
    }

    void paint(QPainter& painter) const override
    {
        paintLooseEdge(painter, m_source.port(), m_point,
                       m_hasLeftSource ? m_editor.targetAt(m_source.path, m_point) : nullptr);
    }

private:
    GraphEditor& m_editor;
    DiagramNode m_source;
    QPointF m_point;
    bool m_hasLeftSource = false;
};

} // namespace

std::unique_ptr<GraphDrag> dragNodes(GraphEditor& editor, std::vector<std::string> paths, const QPointF& from)
{
    return std::make_unique<NodeDrag>(editor, std::move(paths), from);
}

std::unique_ptr<GraphDrag> dragNewTransition(GraphEditor& editor, const DiagramNode& source)
{
    return std::make_unique<TransitionDrag>(editor, source);
}

std::unique_ptr<GraphDrag> dragBand(GraphEditor& editor, std::string group, const QPointF& from)
{
    return std::make_unique<BandDrag>(editor, std::move(group), from);
}

std::unique_ptr<GraphDrag> dragBend(GraphEditor& editor, const DiagramEdge& edge)
{
    return std::make_unique<LookDrag>(editor, "Bend Transition", [&editor, edge](const QPointF& point) {
        editor.previewBend(edge, point);
    });
}

std::unique_ptr<GraphDrag> dragNote(GraphEditor& editor, const std::string& key, const QPointF& from)
{
    return std::make_unique<LookDrag>(editor, "Move Note", [&editor, key, from](const QPointF& point) {
        editor.previewNoteMove(key, point - from);
    });
}

std::unique_ptr<GraphDrag> dragEdgeTip(GraphEditor& editor, const DiagramEdge& edge)
{
    return std::make_unique<TipDrag>(editor, edge);
}

} // namespace waywright
