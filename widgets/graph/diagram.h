#pragma once

#include "core/base/problem.h"
#include "core/behavior/behavior.h"
#include "widgets/theme/state_colors.h"

#include <QFont>
#include <QPainterPath>
#include <QStringList>
#include <span>

namespace waywright {

struct DiagramNode {
    /// `Missing` stands for a target that does not exist, so that its edge shows and can be reconnected.
    enum class Kind { State, Global, Previous, Missing };

    Kind kind = Kind::State;
    std::string path; ///< Empty for the global state; a group's "previous" node ends in that word.
    QString title;
    QString tag; ///< Where it comes from, if not from this behavior alone.
    QStringList lines;
    int noteLines = 0; ///< How many of the last lines are its note.
    int scoreLine = -1;
    int firstStepLine = 0;
    int stepCount = 0;
    int stepLines = 0; ///< The last stands for all later steps too.
    QRectF rect;
    QPointF origin;  ///< What the layout stores; substates are placed from here.
    double head = 0; ///< The height of its title and lines, above any substates.
    bool isInitial = false;
    bool isFinal = false;
    bool isRegion = false;
    bool hasSubstates = false; ///< And shows them.
    bool isCollapsed = false;
    QColor color;

    [[nodiscard]] std::string layoutKey() const
    {
        return kind == Kind::Global ? std::string(globalNodeKey) : path;
    }

    [[nodiscard]] QRectF rectOfLine(int line) const;

    /// Where a new transition is dragged from.
    [[nodiscard]] QPointF port() const;

    /// What collapses or expands it; null if it has no substates.
    [[nodiscard]] QRectF foldButton() const;
};

struct DiagramEdge {
    std::string source;
    int index = 0; ///< Among the source's transitions, or `Subject::nextEdge`.
    std::string target;
    int priority = 0; ///< From 1; 0 if it is the source's only edge.
    QString label;
    QPainterPath curve;
    QRectF labelRect;
    bool isInherited = false;
    std::string key; ///< Among the `edges` of its source's look.
    QString trigger; ///< In full.
    std::optional<QPointF> bend;
    QPolygonF corners;
    std::optional<QPointF>
        tether; ///< The point of its curve that its label is tied to, if it had no room there.
};

struct DiagramNote {
    std::string key;
    QStringList lines;
    QRectF rect;
};

/// A behavior as shapes. Parents come before their substates.
struct Diagram {
    std::vector<DiagramNode> nodes;
    std::vector<DiagramEdge> edges;
    QRectF bounds;
    std::vector<DiagramNote> notes;
    bool awaitsLayout = false; ///< Its nodes stand in rows for now.

    [[nodiscard]] const DiagramNode* findNode(std::string_view path) const;
    [[nodiscard]] const DiagramEdge* findEdge(std::string_view source, int index) const;

    [[nodiscard]] const DiagramNote* noteAt(const QPointF& point) const;
    /// The innermost.
    [[nodiscard]] const DiagramNode* nodeAt(const QPointF& point) const;
    [[nodiscard]] const DiagramNode* portAt(const QPointF& point, double slack) const;
    [[nodiscard]] const DiagramEdge* edgeAt(const QPointF& point, double slack) const;
};

namespace diagram_style {
constexpr double titleHeight = 28;
constexpr double lineHeight = 16;
constexpr double padding = 10;
constexpr double badgeWidth = 16;

QFont titleFont();
QFont textFont();
} // namespace diagram_style

struct DiagramOptions {
    static constexpr const char* inheritedTag = "inherited";

    StateColors colors;
    std::set<std::string> opened; ///< For now, though the layout has them collapsed.
    bool hurries = false;         ///< A large group is not laid out.
    std::map<std::string, QString> tags;
    std::set<std::pair<std::string, int>> inheritedEdges;
};

/// Gives each node that `layout` lacks a place there: through Graphviz if its whole group lacks one. Those
/// that overlap are moved apart. Any thread may call it.
Diagram buildDiagram(const Behavior& behavior, Layout& layout, const DiagramOptions& options = {});

} // namespace waywright
