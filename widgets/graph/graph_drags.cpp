#include "widgets/graph/graph_drags.h"

#include "core/behavior/state_path.h"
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

class NodeDrag final : public GraphDrag {
public:
    NodeDrag(GraphEditor& editor, std::vector<std::string> paths, const QPointF& from)
        : m_editor(editor), m_paths(std::move(paths)), m_from(from)
    {
    }

    void move(const QPointF& point) override { m_editor.previewMove(m_paths, point - m_from); }
    void cancel() override { m_editor.previewMove({}, {}); }

    FollowUp finish() override
    {
        m_editor.commitMove();
        return FollowUp::None;
    }

private:
    GraphEditor& m_editor;
    std::vector<std::string> m_paths;
    QPointF m_from;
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
        const std::string group = parentPath(m_source.path);
        if (under == nullptr || (!group.empty() && under->path == group)) {
            m_editor.addState(group, m_point, m_source.path);
            return FollowUp::TypeName;
        }
        Q_EMIT m_editor.document().remarked(
            "A transition goes to a state beside its source. To leave a parent state, drag from the parent.");
        return FollowUp::None;
    }

    void paint(QPainter& painter) const override
    {
        QPainterPath line(m_source.port());
        line.lineTo(m_point);
        paintArrow(painter, line, QPen(currentTheme().accent, 2));
        outlineTarget(painter, m_hasLeftSource ? m_editor.targetAt(m_source.path, m_point) : nullptr);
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

} // namespace waywright
