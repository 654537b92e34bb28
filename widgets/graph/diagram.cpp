#include "widgets/graph/diagram.h"

#include "core/behavior/compiler.h"
#include "core/behavior/state_path.h"
#include "widgets/graph/edge_router.h"
#include "widgets/graph/edge_text.h"
#include "widgets/graph/graphviz_layout.h"
#include "widgets/graph/node_text.h"
#include "widgets/theme/theme.h"

#include <QPainterPathStroker>
#include <QPen>

namespace waywright {
namespace {

using namespace diagram_style;

constexpr double groupPadding = 24;

void translate(Diagram& diagram, const QPointF& offset)
{
    for (DiagramNode& node : diagram.nodes) {
        node.rect.translate(offset);
        node.origin += offset;
    }
    for (DiagramEdge& edge : diagram.edges) {
        edge.curve.translate(offset);
        edge.labelRect.translate(offset);
        edge.corners.translate(offset);
        for (std::optional<QPointF>* point : {&edge.bend, &edge.tether})
            *point = *point ? std::optional(**point + offset) : std::nullopt;
    }
}

void append(Diagram& into, Diagram part)
{
    std::ranges::move(part.nodes, std::back_inserter(into.nodes));
    std::ranges::move(part.edges, std::back_inserter(into.edges));
}

/// An end that is hidden in a collapsed state is drawn at that state.
void addFarEdges(Diagram& diagram, std::vector<DiagramEdge> farEdges)
{
    std::map<std::string, std::size_t> indices;
    std::vector<QRectF> boxes; // Each node, and then its head.
    std::vector<QRectF> obstacles;
    for (const DiagramNode& node : diagram.nodes) {
        indices[node.path] = boxes.size();
        boxes.insert(boxes.end(),
                     {node.rect, QRectF(node.rect.topLeft(), QSizeF(node.rect.width(), node.head))});
        obstacles.push_back(node.hasSubstates ? boxes.back() : node.rect);
    }
    std::ranges::transform(diagram.notes, std::back_inserter(obstacles), &DiagramNote::rect);
    const auto shownOf = [&](std::string path) {
        while (!indices.contains(path))
            path = parentPath(path);
        return path;
    };
    std::vector<DiagramEdge> edges;
    std::vector<Link> links;
    for (DiagramEdge& edge : farEdges) {
        const std::string from = shownOf(edge.source);
        const std::string to = shownOf(edge.target);
        if (from == to)
            continue;
        if (edge.bend)
            *edge.bend += diagram.findNode(from)->origin;
        // Between a state and one inside it, the edge meets the outer one's head.
        links.push_back({indices.at(from) + (!from.empty() && isWithin(to, from) ? 1 : 0),
                         indices.at(to) + (isWithin(from, to) ? 1 : 0), edge.labelRect.size()});
        edges.push_back(std::move(edge));
    }
    routeEdges(boxes, links, edges, obstacles, diagram.edges);
    for (const DiagramEdge& edge : edges)
        diagram.bounds |= edge.labelRect | edge.curve.boundingRect();
    append(diagram, {.edges = std::move(edges)});
}

/// Moves each box that lies on an earlier one to the right of it or under it, whichever is nearer.
void partOverlaps(std::vector<QRectF>& boxes)
{
    constexpr double leastGap = 12;
    constexpr double gap = 48;
    std::vector<QRectF*> order;
    std::ranges::transform(boxes, std::back_inserter(order), [](QRectF& box) { return &box; });
    std::ranges::stable_sort(order, {}, [](const QRectF* box) { return box->left() + box->top(); });
    for (auto next = order.begin(); next != order.end(); ++next) {
        QRectF& box = **next;
        const auto isInTheWay = [&](const QRectF* other) {
            return other->adjusted(-leastGap, -leastGap, leastGap, leastGap).intersects(box);
        };
        for (auto other = std::find_if(order.begin(), next, isInTheWay); other != next;
             other = std::find_if(order.begin(), next, isInTheWay)) {
            const QPoint way = ((*other)->bottomRight() + QPointF(gap, gap) - box.topLeft()).toPoint();
            box.translate(way.x() < way.y() ? QPoint(way.x(), 0) : QPoint(0, way.y()));
        }
    }
}

std::vector<DiagramNote> notesIn(const Layout& layout)
{
    constexpr qsizetype mostLines = 20;
    std::vector<DiagramNote> notes;
    for (const auto& [key, look] : layout) {
        if (!key.starts_with(noteKeyOpening))
            continue;
        DiagramNote& note = notes.emplace_back(DiagramNote{key, wrapped(qt(look.note), mostLines)});
        double width = 40;
        for (QString& line : note.lines) {
            const FittedText text = fitted(line, TextRole::Line);
            line = text.text;
            width = std::max(width, text.width);
        }
        note.rect = QRectF(look.at.x, look.at.y, width + 2 * padding,
                           static_cast<double>(note.lines.size()) * lineHeight + 2 * padding);
    }
    return notes;
}

/// What all the groups of one diagram share.
struct Sheet {
    Layout& layout;
    const DiagramOptions& options;
    std::set<std::string> paths;
    bool awaitsLayout = false;
    std::vector<DiagramEdge>
        farEdges; ///< Those that leave their group. The first group round both ends routes them.
};

/// The substates of one state, and the edges between them.
class GroupBuilder {
public:
    GroupBuilder(const State& group, std::string path, Sheet& sheet)
        : m_group(group), m_path(std::move(path)), m_sheet(sheet), m_layout(sheet.layout),
          m_options(sheet.options)
    {
    }

    Diagram build()
    {
        const std::size_t firstFarEdge = m_sheet.farEdges.size();
        if (m_path.empty())
            addMember({{nodeOf(m_group, {}, m_options)}});
        for (const State& state : m_group.states)
            addMember(buildState(state));
        if (m_path.empty())
            addEdgesOf(m_group, {});
        for (const State& state : m_group.states)
            addEdgesOf(state, childPath(m_path, state.name));
        if (m_group.isParallel)
            placeRegions();
        else
            placeNewcomers(std::span(m_sheet.farEdges).subspan(firstFarEdge));

        Diagram diagram{.notes = m_path.empty() ? notesIn(m_layout) : std::vector<DiagramNote>()};
        const std::vector<QRectF> rects = settle(diagram.notes);
        for (std::size_t index = 0; index < m_edges.size(); ++index) {
            if (std::optional<QPointF>& bend = m_edges[index].bend)
                *bend += m_members[m_links[index].from].nodes.front().origin;
        }
        for (const QRectF& rect : rects)
            diagram.bounds |= rect;
        std::vector<QRectF> obstacles = rects;
        for (Diagram& member : m_members) {
            if (const DiagramNode& node = member.nodes.front(); node.isInitial)
                diagram.bounds |= obstacles.emplace_back(node.rect.left() - 22, node.rect.top() + 14, 20, 4)
                                      .adjusted(10, 0, 0, 0);
            append(diagram, std::move(member));
        }
        for (const DiagramNode& node : diagram.nodes) {
            if (!node.tag.isEmpty() && !node.path.empty() && parentPath(node.path) == m_path)
                obstacles.emplace_back(node.rect.right() - 64, node.rect.top() - 9, 50, 9);
        }
        routeEdges(rects, m_links, m_edges, obstacles);
        for (const DiagramEdge& edge : m_edges)
            diagram.bounds |= edge.labelRect | edge.curve.boundingRect();
        append(diagram, {.edges = std::move(m_edges)});
        const auto inside = std::ranges::stable_partition(m_sheet.farEdges, [this](const DiagramEdge& edge) {
            return !holds(edge.source) || !holds(edge.target);
        });
        if (!inside.empty())
            addFarEdges(diagram, {inside.begin(), inside.end()});
        m_sheet.farEdges.erase(inside.begin(), inside.end());
        return diagram;
    }

private:
    [[nodiscard]] bool holds(const std::string& path) const
    {
        return m_path.empty() || (path != m_path && isWithin(path, m_path));
    }

    /// Moves the members and the notes to their places, and gives their boxes in that order.
    std::vector<QRectF> settle(std::vector<DiagramNote>& notes)
    {
        std::vector<QRectF> wanted;
        for (const Diagram& member : m_members) {
            const glm::ivec2 place = m_layout.at(member.nodes.front().layoutKey()).at;
            wanted.push_back(member.nodes.front().rect.translated(place.x, place.y));
        }
        std::ranges::transform(notes, std::back_inserter(wanted), &DiagramNote::rect);
        std::vector<QRectF> rects = wanted;
        partOverlaps(rects);
        for (std::size_t index = 0; index < rects.size(); ++index) {
            const bool isMember = index < m_members.size();
            glm::ivec2& place = m_layout
                                    .at(isMember ? m_members[index].nodes.front().layoutKey()
                                                 : notes[index - m_members.size()].key)
                                    .at;
            const QPoint push = (rects[index].topLeft() - wanted[index].topLeft()).toPoint();
            place += glm::ivec2(push.x(), push.y());
            if (isMember)
                translate(m_members[index], QPointF(place.x, place.y));
            else
                notes[index - m_members.size()].rect = rects[index];
        }
        return rects;
    }

    [[nodiscard]] NodeLook lookOf(const std::string& path) const
    {
        const auto found = m_layout.find(layoutKeyOf(path));
        return found != m_layout.end() ? found->second : NodeLook();
    }

    Diagram buildState(const State& state)
    {
        const std::string path = childPath(m_path, state.name);
        Diagram diagram{
            {nodeOf(state, path, m_options, lookOf(path).isCollapsed && !m_options.opened.contains(path))}};
        DiagramNode& node = diagram.nodes.front();
        node.isInitial = m_group.usesInitial() && state.name == m_group.initial.text;
        node.isRegion = m_group.isParallel;
        if (node.hasSubstates) {
            Diagram inner = GroupBuilder(state, node.path, m_sheet).build();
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
            std::string target = pathOfTarget(path, transition.to.text);
            if (transition.to.text == previousTarget && !m_indices.contains(target))
                addMember({{{.kind = DiagramNode::Kind::Previous,
                             .path = target,
                             .title = "previous",
                             .rect = {0, 0, 104, 28},
                             .head = 28}}});
            if (transition.to.empty())
                continue;
            const bool isFar = parentPath(target) != m_path && m_sheet.paths.contains(target);
            if (!isFar && (parentPath(target) != m_path || target.empty()))
                target = childPath(m_path, qt(transition.to.text).replace('/', '?').toStdString());
            if (!isFar && !m_indices.contains(target)) {
                const FittedText title = fitted(qt(transition.to.text + "?"), TextRole::Title);
                addMember({{{.kind = DiagramNode::Kind::Missing,
                             .path = target,
                             .title = title.text,
                             .rect = {0, 0, title.width + 2 * padding, 32}}}});
            }
            const std::string key = edgeKeyOf(source, path, isNext ? Subject::nextEdge : static_cast<int>(i));
            const EdgeLook look = lookOf(path).edges[key];
            const FittedText label =
                fitted(look.label.empty() ? shortNameOf(transition) : qt(look.label), TextRole::EdgeLabel);
            const int priority = count > 1 ? static_cast<int>(i) + 1 : 0;
            std::vector<DiagramEdge>& edges = isFar ? m_sheet.farEdges : m_edges;
            edges.push_back({path,
                             isNext ? Subject::nextEdge : static_cast<int>(i),
                             target,
                             priority,
                             label.text,
                             {},
                             QRectF(0, 0, label.width + 12 + (priority > 0 ? badgeWidth : 0),
                                    label.text.contains('\n') ? 34 : 20)});
            edges.back().isInherited = m_options.inheritedEdges.contains({path, edges.back().index});
            edges.back().key = key;
            edges.back().trigger = qt(describeTrigger(transition));
            if (look.bend)
                edges.back().bend = QPointF(look.bend->x, look.bend->y);
            if (!isFar)
                m_links.push_back({m_indices.at(path), m_indices.at(target), edges.back().labelRect.size()});
        }
    }

    /// Side by side in their order, and equally tall. Whatever is not a region goes in a row above them.
    void placeRegions()
    {
        constexpr double gap = 28;
        double height = 0;
        for (const Diagram& member : m_members)
            height = std::max(height, member.nodes.front().isRegion ? member.nodes.front().rect.height() : 0);
        double nextRegion = 0;
        double nextOther = 0;
        for (Diagram& member : m_members) {
            DiagramNode& node = member.nodes.front();
            if (node.isRegion)
                node.rect.setHeight(height);
            double& x = node.isRegion ? nextRegion : nextOther;
            const QPoint origin =
                (QPointF(x, node.isRegion ? 0 : -node.rect.height() - 70) - node.rect.topLeft()).toPoint();
            m_layout[node.layoutKey()].at = {origin.x(), origin.y()};
            x += node.rect.width() + gap;
        }
    }

    /// With those of the far edges that join two members, which need room too.
    [[nodiscard]] std::vector<Link> linksWith(std::span<const DiagramEdge> farEdges) const
    {
        const auto memberAround = [this](std::string path) {
            while (!path.empty() && parentPath(path) != m_path)
                path = parentPath(path);
            return m_indices.find(path);
        };
        std::vector<Link> links = m_links;
        for (const DiagramEdge& edge : farEdges) {
            if (const auto from = memberAround(edge.source), to = memberAround(edge.target);
                from != m_indices.end() && to != m_indices.end())
                links.push_back({from->second, to->second, edge.labelRect.size()});
        }
        return links;
    }

    void placeNewcomers(std::span<const DiagramEdge> farEdges)
    {
        std::vector<const DiagramNode*> newcomers;
        QRectF taken;
        for (const Diagram& member : m_members) {
            const DiagramNode& node = member.nodes.front();
            if (const auto place = m_layout.find(node.layoutKey()); place != m_layout.end())
                taken |= node.rect.translated(place->second.at.x, place->second.at.y);
            else
                newcomers.push_back(&node);
        }
        std::vector<QSizeF> sizes(newcomers.size());
        std::ranges::transform(newcomers, sizes.begin(),
                               [](const DiagramNode* node) { return node->rect.size(); });
        const bool isAllNew = newcomers.size() == m_members.size();
        constexpr std::size_t mostLaidOutAtOnce = 40;
        const bool waits =
            isAllNew && m_options.hurries && m_members.size() + m_links.size() > mostLaidOutAtOnce;
        m_sheet.awaitsLayout |= waits;
        const std::vector<QPointF> corners =
            isAllNew && !waits ? layOutWithGraphviz(sizes, linksWith(farEdges)) : layOutInRows(sizes);
        for (std::size_t i = 0; i < newcomers.size(); ++i) {
            const QPointF below = isAllNew ? QPointF() : taken.bottomLeft() + QPointF(0, 70);
            const QPoint origin = (corners[i] + below - newcomers[i]->rect.topLeft()).toPoint();
            m_layout[newcomers[i]->layoutKey()].at = {origin.x(), origin.y()};
        }
    }

    const State& m_group;
    std::string m_path;
    Sheet& m_sheet;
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

QRectF DiagramNode::rectOfLine(int line) const
{
    return {rect.x() + padding, rect.y() + titleHeight + line * lineHeight, rect.width() - 2 * padding,
            lineHeight};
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

const DiagramNote* Diagram::noteAt(const QPointF& point) const
{
    const auto found =
        std::ranges::find_if(notes, [&](const DiagramNote& note) { return note.rect.contains(point); });
    return found == notes.end() ? nullptr : &*found;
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
    Sheet sheet{layout, options};
    forEachState(behavior.global, [&](const State&, const std::string& path) { sheet.paths.insert(path); });
    sheet.paths.erase("");
    Diagram diagram = GroupBuilder(behavior.global, {}, sheet).build();
    diagram.awaitsLayout = sheet.awaitsLayout;
    return diagram;
}

} // namespace waywright
