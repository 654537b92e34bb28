#pragma once

#include "widgets/graph/graph_editor.h"

class QPainter;

namespace waywright {

/// One press of the left button in the graph, until its release. Points are the diagram's.
class GraphDrag {
public:
    enum class FollowUp { None, TypeName, TypeCondition };

    virtual ~GraphDrag() = default;

    virtual void move(const QPointF& point) = 0;
    virtual FollowUp finish() = 0;
    virtual void cancel() {}
    virtual void paint(QPainter& /*painter*/) const {}
};

std::unique_ptr<GraphDrag> dragNodes(GraphEditor& editor, std::vector<std::string> paths,
                                     const QPointF& from);

/// Dropped on a state it makes a transition; on free space, a new state too.
std::unique_ptr<GraphDrag> dragNewTransition(GraphEditor& editor, const DiagramNode& source);

/// Chooses the substates of `group` that a rectangle touches.
std::unique_ptr<GraphDrag> dragBand(GraphEditor& editor, std::string group, const QPointF& from);

/// Has an edge pass through the mouse.
std::unique_ptr<GraphDrag> dragBend(GraphEditor& editor, const DiagramEdge& edge);
std::unique_ptr<GraphDrag> dragNote(GraphEditor& editor, const std::string& key, const QPointF& from);

/// Gives an edge another target.
std::unique_ptr<GraphDrag> dragEdgeTip(GraphEditor& editor, const DiagramEdge& edge);

} // namespace waywright
