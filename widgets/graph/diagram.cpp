#include "widgets/graph/diagram.h"

#include "core/behavior/compiler.h"
#include "core/behavior/state_path.h"
#include "widgets/graph/edge_router.h"
#include "widgets/graph/graphviz_layout.h"
#include "widgets/theme/theme.h"

#include <QFontMetricsF>
#include <QHash>
#include <QPainterPathStroker>
#include <QPen>

namespace waywright {
namespace {

using namespace diagram_style;

constexpr double narrowestNode = 120;
constexpr double widestText = 230;
constexpr double groupPadding = 24;
constexpr qsizetype mostLines = 5;

struct FittedText {
    QString text;
    double width = 0;
};

/// Shaping text is most of the cost of a diagram, and a drag builds one for every move of the mouse.
FittedText fitted(const QString& text, bool isTitle)
{
    constexpr qsizetype mostRemembered = 20000;
    static std::array<QHash<QString, FittedText>, 2> remembered;
    auto& known = remembered[isTitle ? 1 : 0];
    if (known.size() > mostRemembered)
        known.clear();
    FittedText& result = known[text];
    if (result.width == 0) {
        const QFontMetricsF metrics(isTitle ? titleFont() : textFont());
        result.text = metrics.elidedText(text.simplified(), Qt::ElideRight, widestText);
        result.width = metrics.horizontalAdvance(result.text);
    }
    return result;
}

QString summaryOf(const Action& action)
{
    std::vector<std::string> parts;
    parts.reserve(action.arguments.size());
    for (const Argument& argument : action.arguments)
        parts.push_back(action.name == setAction ? argument.name : argument.value.text);
    if (action.name != setAction && parts.size() > 1)
        parts.resize(1);
    if (!parts.empty() && parseNumber(parts.front()) && !action.arguments.front().name.empty())
        parts.front().insert(0, action.arguments.front().name + " ");
    return qt(action.name + " " + joined(parts, ", "));
}

QStringList wrapped(const QString& text)
{
    constexpr qsizetype longestLine = 34;
    QStringList lines;
    for (const QString& word : text.simplified().split(' ', Qt::SkipEmptyParts)) {
        if (lines.isEmpty() || lines.last().size() + word.size() >= longestLine)
            lines.append(word);
        else
            lines.last() += ' ' + word;
    }
    return lines.mid(0, mostLines);
}

DiagramNode nodeOf(const State& state, const std::string& path, const DiagramOptions& options)
{
    DiagramNode node{.kind = path.empty() ? DiagramNode::Kind::Global : DiagramNode::Kind::State,
                     .path = path,
                     .isFinal = state.isFinal,
                     .hasSubstates = !path.empty() && !state.states.empty()};
    QStringList lines;
    forEachActionList(state, [&](std::string_view key, const Actions& actions) {
        for (const Action& action : actions)
            lines.append((key == "execute" ? QString() : qt(key) + ": ") + summaryOf(action));
    });
    if (!state.criteria.empty() && state.next.empty())
        lines.append("finished when " + qt(state.criteria.text));
    if (lines.size() > mostLines)
        lines = lines.first(mostLines - 1) << QString("and %1 more").arg(lines.size() - mostLines + 1);

    node.isCollapsed = node.hasSubstates && options.collapsed.contains(path);
    if (node.isCollapsed)
        lines.append(qt(counted(state.states.size(), "substate")));
    const QStringList note = wrapped(qt(state.note));
    node.noteLines = static_cast<int>(note.size());
    lines += note;
    if (const auto tag = options.tags.find(path); tag != options.tags.end())
        node.tag = tag->second;

    const FittedText title = fitted(path.empty() ? "Any state" : qt(state.name), true);
    node.title = title.text;
    double width = title.width + (state.isFinal ? 20 : 0) + (node.hasSubstates ? 24 : 0) +
                   (node.tag.isEmpty() ? 0 : fitted(node.tag, false).width + 10);
    for (const QString& line : lines) {
        const FittedText text = fitted(line, false);
        node.lines.append(text.text);
        width = std::max(width, text.width);
    }
    node.head = titleHeight + (lines.empty() ? 4 : static_cast<double>(lines.size()) * lineHeight + 7);
    node.rect = {0, 0, std::max(width + 2 * padding + 4, narrowestNode), node.head};
    return node;
}

void translate(Diagram& diagram, const QPointF& offset)
{
    for (DiagramNode& node : diagram.nodes) {
        node.rect.translate(offset);
        node.origin += offset;
    }
    for (DiagramEdge& edge : diagram.edges) {
        edge.curve.translate(offset);
        edge.labelRect.translate(offset);
    }
}

void append(Diagram& into, Diagram part)
{
    std::ranges::move(part.nodes, std::back_inserter(into.nodes));
    std::ranges::move(part.edges, std::back_inserter(into.edges));
}

/// The substates of one state, and the edges between them. Transitions never leave such a group.
class GroupBuilder {
public:
    GroupBuilder(const State& group, std::string path, Layout& layout, const DiagramOptions& options)
        : m_group(group), m_path(std::move(path)), m_layout(layout), m_options(options)
    {
    }

    Diagram build()
    {
        if (m_path.empty())
            addMember({{nodeOf(m_group, {}, m_options)}});
        for (const State& state : m_group.states)
            addMember(buildState(state));
        if (m_path.empty())
            addEdgesOf(m_group, {});
        for (const State& state : m_group.states)
            addEdgesOf(state, childPath(m_path, state.name));
        placeNewcomers();

        Diagram diagram;
        std::vector<QRectF> rects;
        for (Diagram& member : m_members) {
            const glm::ivec2 place = m_layout.at(member.nodes.front().layoutKey());
            translate(member, QPointF(place.x, place.y));
            rects.push_back(member.nodes.front().rect);
            diagram.bounds |= rects.back().adjusted(member.nodes.front().isInitial ? -12 : 0, 0, 0, 0);
            append(diagram, std::move(member));
        }
        routeEdges(rects, m_links, m_edges);
        for (const DiagramEdge& edge : m_edges)
            diagram.bounds |= edge.labelRect | edge.curve.boundingRect();
        append(diagram, {.edges = std::move(m_edges)});
        return diagram;
    }

private:
    Diagram buildState(const State& state)
    {
        Diagram diagram{{nodeOf(state, childPath(m_path, state.name), m_options)}};
        DiagramNode& node = diagram.nodes.front();
        node.isInitial = state.name == m_group.initial.text;
        if (node.hasSubstates) {
            Diagram inner = GroupBuilder(state, node.path, m_layout, m_options).build();
            const double leastWidth = node.rect.width();
            node.rect = inner.bounds.adjusted(-groupPadding, -node.head - groupPadding / 2, groupPadding,
                                              groupPadding * 0.75);
            node.rect.setWidth(std::max(node.rect.width(), leastWidth));
            node.hasSubstates = !node.isCollapsed;
            if (node.isCollapsed)
                node.rect.setSize({leastWidth, node.head});
            else
                append(diagram, std::move(inner));
        }
        return diagram;
    }

    void addMember(Diagram member)
    {
        m_indices[member.nodes.front().path] = m_members.size();
        m_members.push_back(std::move(member));
    }

    void addEdgesOf(const State& source, const std::string& path)
    {
        const std::size_t count = source.transitions.size() + (source.next.empty() ? 0 : 1);
        for (std::size_t i = 0; i < count; ++i) {
            const bool isNext = i == source.transitions.size();
            const Transition transition = isNext ? nextEdgeOf(source) : source.transitions[i];
            const std::string target = childPath(m_path, transition.to.text);
            if (transition.to.text == previousTarget && !m_indices.contains(target))
                addMember({{{.kind = DiagramNode::Kind::Previous,
                             .path = target,
                             .title = "previous",
                             .rect = {0, 0, 104, 28},
                             .head = 28}}});
            if (transition.to.empty() || transition.to.text.find('/') != std::string::npos)
                continue;
            if (!m_indices.contains(target)) {
                const FittedText title = fitted(qt(transition.to.text + "?"), true);
                addMember({{{.kind = DiagramNode::Kind::Missing,
                             .path = target,
                             .title = title.text,
                             .rect = {0, 0, title.width + 2 * padding, 32}}}});
            }
            const FittedText label = fitted(qt(describeTrigger(transition)), false);
            const int priority = count > 1 ? static_cast<int>(i) + 1 : 0;
            m_edges.push_back({path,
                               isNext ? Subject::nextEdge : static_cast<int>(i),
                               target,
                               priority,
                               label.text,
                               {},
                               QRectF(0, 0, label.width + 12 + (priority > 0 ? badgeWidth : 0), 20)});
            m_edges.back().isInherited = m_options.inheritedEdges.contains({path, m_edges.back().index});
            m_links.push_back({m_indices.at(path), m_indices.at(target), m_edges.back().labelRect.size()});
        }
    }

    void placeNewcomers()
    {
        std::vector<const DiagramNode*> newcomers;
        QRectF taken;
        for (const Diagram& member : m_members) {
            const DiagramNode& node = member.nodes.front();
            if (const auto place = m_layout.find(node.layoutKey()); place != m_layout.end())
                taken |= node.rect.translated(place->second.x, place->second.y);
            else
                newcomers.push_back(&node);
        }
        std::vector<QSizeF> sizes(newcomers.size());
        std::ranges::transform(newcomers, sizes.begin(),
                               [](const DiagramNode* node) { return node->rect.size(); });
        const bool isAllNew = newcomers.size() == m_members.size();
        const std::vector<QPointF> corners =
            isAllNew ? layOutWithGraphviz(sizes, m_links) : layOutInRows(sizes);
        for (std::size_t i = 0; i < newcomers.size(); ++i) {
            const QPointF below = isAllNew ? QPointF() : taken.bottomLeft() + QPointF(0, 70);
            const QPoint origin = (corners[i] + below - newcomers[i]->rect.topLeft()).toPoint();
            m_layout[newcomers[i]->layoutKey()] = {origin.x(), origin.y()};
        }
    }

    const State& m_group;
    std::string m_path;
    Layout& m_layout;
    const DiagramOptions& m_options;
    std::vector<Diagram> m_members; ///< Each a node with all that is inside it.
    std::map<std::string, std::size_t> m_indices;
    std::vector<DiagramEdge> m_edges;
    std::vector<Link> m_links;
};

} // namespace

QFont diagram_style::titleFont()
{
    QFont font;
    font.setPixelSize(14);
    font.setBold(true);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QFont diagram_style::textFont()
{
    QFont font = titleFont();
    font.setPixelSize(12);
    font.setBold(false);
    return font;
}

QPointF DiagramNode::port() const
{
    return {rect.right(), rect.top() + titleHeight / 2 + 2};
}

QRectF DiagramNode::foldButton() const
{
    return hasSubstates || isCollapsed ? QRectF(port() - QPointF(isFinal ? 52 : 32, 10), QSizeF(20, 20))
                                       : QRectF();
}

const DiagramNode* Diagram::findNode(std::string_view path) const
{
    const auto found = std::ranges::find(nodes, path, &DiagramNode::path);
    return found == nodes.end() ? nullptr : &*found;
}

const DiagramEdge* Diagram::findEdge(std::string_view source, int index) const
{
    const auto found = std::ranges::find_if(
        edges, [&](const DiagramEdge& edge) { return edge.index == index && edge.source == source; });
    return found == edges.end() ? nullptr : &*found;
}

const DiagramNode* Diagram::nodeAt(const QPointF& point) const
{
    const auto found = std::find_if(nodes.rbegin(), nodes.rend(), [&](const DiagramNode& node) {
        return node.kind != DiagramNode::Kind::Missing && node.rect.contains(point);
    });
    return found == nodes.rend() ? nullptr : &*found;
}

const DiagramNode* Diagram::portAt(const QPointF& point, double slack) const
{
    const auto found = std::find_if(nodes.rbegin(), nodes.rend(), [&](const DiagramNode& node) {
        return node.kind < DiagramNode::Kind::Previous && QLineF(node.port(), point).length() <= slack;
    });
    return found == nodes.rend() ? nullptr : &*found;
}

const DiagramEdge* Diagram::edgeAt(const QPointF& point, double slack) const
{
    auto found =
        std::ranges::find_if(edges, [&](const DiagramEdge& edge) { return edge.labelRect.contains(point); });
    if (const DiagramNode* node = nodeAt(point);
        found == edges.end() && (node == nullptr || node->hasSubstates)) {
        const QPainterPathStroker stroker(QPen(Qt::black, 2 * slack));
        found = std::ranges::find_if(edges, [&](const DiagramEdge& edge) {
            return edge.curve.controlPointRect().adjusted(-slack, -slack, slack, slack).contains(point) &&
                   stroker.createStroke(edge.curve).contains(point);
        });
    }
    return found == edges.end() ? nullptr : &*found;
}

Diagram buildDiagram(const Behavior& behavior, Layout& layout, const DiagramOptions& options)
{
    return GroupBuilder(behavior.global, {}, layout, options).build();
}

} // namespace waywright
