#pragma once

#include "core/navigation/intervals/interval.h"
#include "core/navigation/intervals/interval_queue.h"
#include "core/navigation/intervals/portal_graph.h"
#include "core/search/trace_recorder.h"

#include <optional>

namespace waywright {

/// The shortest way over convex polygons, by interval search (Polyanya: Cui, Harabor and Grastien, 2017).
///
/// An interval is kept as the two rays from its root that bound it. Each runs through a vertex, so every test
/// of sides is exact. A corner is a node of its own and is expanded once, so the search ends however storeys
/// wind.
///
/// `Query` gives the graph, the two ends, the links and the shapes for a trace: see `PlaneQuery`.
template <typename Query>
class IntervalSearch {
public:
    using View = typename Query::View;
    using Graph = PortalGraph<View>;
    using Point = typename View::Point;
    using Index = std::uint32_t;

    /// A straight line to a corner or the goal, or else to the start of an arc, and then the arc.
    struct Leg {
        Point to;
        PolygonId polygon;        ///< Where it starts.
        std::size_t endOfEntries; ///< Its own follow those of the leg before.
        std::optional<Index> arc;
    };

    struct Outcome {
        std::vector<Leg> legs;       ///< Empty if there is no way.
        std::vector<EdgeId> entries; ///< The edge by which each further polygon is entered.
        std::size_t expanded = 0;
        bool cancelled = false;
    };

    static Outcome search(const Query& query, Trace* trace, const Progress* progress)
    {
        thread_local const auto memory = std::make_unique<Memory>();
        IntervalSearch search(query, *memory);
        if (trace == nullptr) {
            Unobserved nobody;
            return search.run(nobody, progress);
        }
        TraceRecorder recorder(search, *trace);
        return search.run(recorder, progress);
    }

    [[nodiscard]] Shape shapeOf(NodeId id) const
    {
        const IntervalNode& node = m_memory.nodes[id];
        const Root& root = m_memory.roots[node.root];
        const glm::dvec3 foot = m_query.footOf(root.at, polygonOf(root));
        if (node.edge != noEdge)
            return m_query.intervalShape(m_sides[node.edge].polygon, intervalOf(node), View{root.at}, foot);
        if constexpr (mayHaveArcs) {
            if (root.kind == Root::Kind::Landing)
                return m_query.landingShape(root.detail);
        }
        return pointFigure(root.kind == Root::Kind::Corner ? "corner" : "point", foot);
    }

private:
    using Side = typename Graph::Side;
    static constexpr bool mayHaveArcs = requires(const Query& query) { query.arcCount(); };
    static constexpr Index nothingYet = std::numeric_limits<Index>::max();

    /// A place where a path can start, bend or end.
    struct Root {
        enum class Kind : std::uint8_t { Start, Corner, Landing, Goal };

        Point at{0};
        double g = 0;
        Index parent = nothingYet;
        Index passage = nothingYet; ///< The last on the way from the parent.
        Index detail = 0;           ///< A corner's edge, or a landing's arc.
        Kind kind = Kind::Start;
    };

    /// An interval, or with no edge the root itself.
    struct IntervalNode {
        Point right{0};
        Point left{0};
        EdgeId edge = noEdge; ///< Of the polygon that it enters.
        Index root = 0;
        Index passage = nothingYet;
    };

    struct Passage {
        EdgeId edge;
        Index before;
    };

    /// Kept between queries, so that a search neither clears nor allocates.
    struct Memory {
        struct Best {
            double g = 0;
            std::uint64_t search = 0;
        };

        std::vector<Root> roots;
        std::vector<IntervalNode> nodes;
        std::vector<Passage> passages;
        std::vector<Best> best; ///< For each corner, then each arc, then the goal.
        std::vector<PolygonId> around;
        IntervalQueue queue;
        std::uint64_t search = 0;
    };

    IntervalSearch(const Query& query, Memory& memory)
        : m_query(query), m_graph(query.graph()), m_sides(m_graph.sides.data()), m_memory(memory),
          m_goalPolygon(query.goalPolygon()), m_goalOrder(m_graph.orders[m_goalPolygon]),
          m_hasArcs(arcCount() > 0)
    {
        memory.roots.clear();
        memory.nodes.clear();
        memory.passages.clear();
        memory.queue.clear();
        memory.best.resize(std::max(memory.best.size(), m_graph.corners.size() + arcCount() + 1));
        ++memory.search;
    }

    template <typename Observer>
    Outcome run(Observer& observer, const Progress* progress)
    {
        constexpr std::size_t cancelInterval = 4096;
        Outcome outcome;
        addRoot({.at = m_query.start()});
        for (Index current = noNode, queued = 0;;) {
            for (; queued < m_memory.nodes.size(); ++queued) {
                const IntervalNode& node = m_memory.nodes[queued];
                const double g = m_memory.roots[node.root].g;
                const double h = boundFrom(node);
                m_memory.queue.push({g + h, queued});
                observer.opened(queued, current, m_query.costOf(g), m_query.costOf(h));
            }
            if (m_memory.queue.empty() || outcome.cancelled)
                return outcome;
            current = m_memory.queue.pop();
            observer.closed(current);
            if (++outcome.expanded % cancelInterval == 0 && progress != nullptr)
                outcome.cancelled = progress->cancelled();
            const IntervalNode node = m_memory.nodes[current];
            m_rootIndex = node.root;
            m_root = m_memory.roots[node.root];
            m_passage = node.passage;
            if (m_root.kind == Root::Kind::Goal) {
                outcome.legs = legsToRoot(outcome.entries);
                return outcome;
            }
            if (node.edge != noEdge)
                expandInterval(node);
            else if (m_root.kind == Root::Kind::Start || m_memory.best[slotOf(m_root)].g == m_root.g)
                m_root.kind == Root::Kind::Corner ? turnRound() : lookAllRound();
        }
    }

    [[nodiscard]] View view() const { return {m_root.at}; }
    [[nodiscard]] std::int64_t sideOf(const Point& ray, const Point& other) const
    {
        return view().sideOf(ray, other);
    }

    [[nodiscard]] std::size_t arcCount() const
    {
        if constexpr (mayHaveArcs)
            return m_query.arcCount();
        return 0;
    }

    [[nodiscard]] std::pair<PolygonId, PolygonId> polygonsOfArc([[maybe_unused]] Index arc) const
    {
        if constexpr (mayHaveArcs)
            return m_query.polygonsOfArc(arc);
        return {noPolygon, noPolygon};
    }

    [[nodiscard]] PolygonId polygonOf(const Root& root) const
    {
        switch (root.kind) {
        case Root::Kind::Start: return m_query.startPolygon();
        case Root::Kind::Corner: return m_sides[root.detail].polygon;
        case Root::Kind::Landing: return polygonsOfArc(root.detail).second;
        default: return m_goalPolygon;
        }
    }

    [[nodiscard]] std::size_t slotOf(const Root& root) const
    {
        if (root.kind == Root::Kind::Corner)
            return m_sides[root.detail].corner;
        return m_graph.corners.size() + (root.kind == Root::Kind::Landing ? root.detail : arcCount());
    }

    [[nodiscard]] Interval<Point> intervalOf(const IntervalNode& node) const
    {
        const View from{m_memory.roots[node.root].at};
        return {node.right, node.left, from.toward(m_sides[m_sides[node.edge].next].from),
                from.toward(m_sides[node.edge].from)};
    }

    [[nodiscard]] double boundFrom(const IntervalNode& node) const
    {
        const View from{m_memory.roots[node.root].at};
        if (node.edge == noEdge)
            return m_query.boundBy([&](const Point& target) { return from.lengthOf(from.toward(target)); });
        return m_query.boundBy([&, interval = intervalOf(node)](const Point& target) {
            return from.lengthThrough(interval, from.toward(target));
        });
    }

    /// Of two equal ways one is enough: a path that is taut after either is taut after both.
    bool improves(std::size_t slot, double g)
    {
        constexpr double rounding = 1e-6;
        typename Memory::Best& best = m_memory.best[slot];
        if (best.search == m_memory.search && best.g <= g + rounding)
            return false;
        best = {g, m_memory.search};
        return true;
    }

    void addRoot(const Root& root)
    {
        m_memory.nodes.push_back({.root = static_cast<Index>(m_memory.roots.size())});
        m_memory.roots.push_back(root);
    }

    /// The vertex at the start of `edge` is in sight, at `offset` from the root.
    void see(EdgeId edge, const Point& offset)
    {
        const std::uint32_t id = m_sides[edge].corner;
        if (id == Graph::noCorner)
            return;
        const double g = m_root.g + view().lengthOf(offset);
        if (!improves(id, g) || g == m_root.g)
            return;
        const auto& corner = m_graph.corners[id];
        if (corner.isFullTurn || sideOf(offset, corner.left.direction(m_goalOrder)) > 0 ||
            sideOf(offset, corner.right.direction(m_goalOrder)) < 0)
            addRoot({m_sides[edge].from, g, m_rootIndex, m_passage, edge, Root::Kind::Corner});
    }

    /// The goal and the arcs of a polygon, as far as they lie between two rays. Rays of no length admit all.
    void seeTargets(PolygonId polygon, const Point& right, const Point& left)
    {
        const auto reach = [&](const Point& target, double more, Root root) {
            const Point offset = view().toward(target);
            root.g = m_root.g + view().lengthOf(offset) + more;
            root.parent = m_rootIndex;
            root.passage = m_passage;
            if (sideOf(right, offset) >= 0 && sideOf(left, offset) <= 0 && improves(slotOf(root), root.g))
                addRoot(root);
        };
        if (polygon == m_goalPolygon)
            reach(m_query.goal(), 0, {.at = m_query.goal(), .kind = Root::Kind::Goal});
        if constexpr (mayHaveArcs) {
            m_query.forEachArcFrom(
                polygon, [&](Index arc, const Point& from, const Point& to, double length) {
                    reach(from, length, {.at = to, .detail = arc, .kind = Root::Kind::Landing});
                });
        }
    }

    void addInterval(const Side& side, const Point& right, const Point& left)
    {
        if (side.isWorthCrossing(m_goalOrder))
            m_memory.nodes.push_back({right, left, side.twin, m_rootIndex, m_passage});
    }

    /// While an interval has one successor, that takes its place without going through the queue.
    void expandInterval(IntervalNode node)
    {
        for (;;) {
            m_memory.passages.push_back({node.edge, m_passage});
            m_passage = static_cast<Index>(m_memory.passages.size() - 1);
            if (const PolygonId polygon = m_sides[node.edge].polygon; m_hasArcs || polygon == m_goalPolygon)
                seeTargets(polygon, node.right, node.left);
            if (!crossPolygon(node))
                return;
        }
    }

    /// True if it has put an only successor in `node`.
    bool crossPolygon(IntervalNode& node)
    {
        const EdgeId entry = node.edge;
        const Point left = node.left;
        Point right = node.right;
        EdgeId edge = m_sides[entry].next;
        Point end = view().toward(m_sides[m_sides[edge].next].from);
        for (std::int64_t turn = 0; (turn = sideOf(right, end)) <= 0;) {
            edge = m_sides[edge].next;
            if (turn == 0)
                see(edge, end);
            end = view().toward(m_sides[m_sides[edge].next].from);
        }
        int successors = 0;
        for (;;) {
            const Side& side = m_sides[edge];
            const std::int64_t turn = sideOf(left, end);
            if (side.isWorthCrossing(m_goalOrder)) {
                if (successors++ > 0)
                    m_memory.nodes.push_back(node);
                node = {right, turn < 0 ? end : left, side.twin, m_rootIndex, m_passage};
            }
            edge = side.next;
            if (turn >= 0)
                break;
            see(edge, end);
            right = end;
            end = view().toward(m_sides[m_sides[edge].next].from);
        }
        for (; edge != entry && sideOf(left, end) == 0; end = view().toward(m_sides[edge].from)) {
            see(edge, end);
            edge = m_sides[edge].next;
        }
        if (successors > 1)
            m_memory.nodes.push_back(node);
        return successors == 1;
    }

    /// Looks across a polygon that holds the root, between two rays as in `seeTargets`.
    void lookAcross(EdgeId first, const Point& right, const Point& left)
    {
        if (m_hasArcs || m_sides[first].polygon == m_goalPolygon)
            seeTargets(m_sides[first].polygon, Point(0), Point(0));
        EdgeId edge = first;
        do {
            const Side& side = m_sides[edge];
            const Point start = view().toward(side.from);
            const Point end = view().toward(m_sides[side.next].from);
            const bool isPastRight = sideOf(right, start) >= 0;
            if (isPastRight && sideOf(left, start) <= 0)
                see(edge, start);
            const Point& from = isPastRight ? start : right;
            const Point& to = sideOf(left, end) <= 0 ? end : left;
            if (sideOf(start, end) > 0 && sideOf(from, to) > 0)
                addInterval(side, from, to);
            edge = side.next;
        } while (edge != first);
    }

    /// From a point, which may lie on the edges of several polygons.
    void lookAllRound()
    {
        std::vector<PolygonId>& around = m_memory.around;
        around = {polygonOf(m_root)};
        for (std::size_t i = 0; i < around.size(); ++i) {
            lookAcross(m_graph.firstEdges[around[i]], Point(0), Point(0));
            for (EdgeId edge = m_graph.firstEdges[around[i]]; edge < m_graph.firstEdges[around[i] + 1];
                 ++edge) {
                const Point start = view().toward(m_sides[edge].from);
                const Point end = view().toward(m_sides[m_sides[edge].next].from);
                const PolygonId across =
                    m_sides[edge].twin == noEdge ? noPolygon : m_sides[m_sides[edge].twin].polygon;
                if (across != noPolygon && sideOf(start, end) == 0 && view().dot(start, end) <= 0 &&
                    std::ranges::count(around, across) == 0)
                    around.push_back(across);
            }
        }
    }

    /// Looks into what the corner hid from its parent: all that lies more than a half turn from the way back.
    void turnRound()
    {
        const Point ahead = view().awayFrom(m_memory.roots[m_root.parent].at);
        for (const bool turnsLeft : {true, false}) {
            bool isHidden = false;
            for (EdgeId edge = m_root.detail;;) {
                const EdgeId crossed = turnsLeft ? m_graph.previousOf(edge) : edge;
                const Point border = view().toward(m_sides[turnsLeft ? crossed : m_sides[edge].next].from);
                const std::int64_t past = turnsLeft ? sideOf(ahead, border) : sideOf(border, ahead);
                if (const Point any(0); isHidden)
                    lookAcross(edge, any, any);
                else if (past > 0)
                    lookAcross(edge, turnsLeft ? ahead : any, turnsLeft ? any : ahead);
                isHidden |= past > 0 || (past == 0 && view().dot(ahead, border) > 0);
                if (!m_sides[crossed].isWorthCrossing(m_goalOrder))
                    break;
                edge = turnsLeft ? m_sides[crossed].twin : m_sides[m_sides[crossed].twin].next;
            }
        }
    }

    [[nodiscard]] std::vector<Leg> legsToRoot(std::vector<EdgeId>& entries) const
    {
        std::vector<const Root*> chain;
        for (Index root = m_rootIndex; root != 0; root = m_memory.roots[root].parent)
            chain.push_back(&m_memory.roots[root]);
        std::ranges::reverse(chain);
        std::vector<Leg> legs;
        legs.reserve(chain.size());
        for (const Root* root : chain) {
            const auto arc = root->kind == Root::Kind::Landing ? std::optional(root->detail) : std::nullopt;
            const auto first = std::ssize(entries);
            PolygonId start = arc ? polygonsOfArc(*arc).first : polygonOf(*root);
            for (Index passage = root->passage; passage != nothingYet;
                 passage = m_memory.passages[passage].before) {
                entries.push_back(m_memory.passages[passage].edge);
                start = m_sides[m_sides[entries.back()].twin].polygon;
            }
            std::reverse(entries.begin() + first, entries.end());
            legs.push_back({root->at, start, entries.size(), arc});
        }
        return legs;
    }

    const Query& m_query;
    const Graph& m_graph;
    const Side* m_sides;
    Memory& m_memory;
    PolygonId m_goalPolygon;
    std::uint32_t m_goalOrder;
    bool m_hasArcs;

    // Of the node that is being expanded.
    Root m_root;
    Index m_rootIndex = 0;
    Index m_passage = nothingYet;
};

} // namespace waywright
