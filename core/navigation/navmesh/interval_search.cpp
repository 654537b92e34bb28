#include "core/navigation/navmesh/interval_search.h"

#include "core/navigation/navmesh/mesh_figures.h"
#include "core/navigation/navmesh/search_aids.h"
#include "core/search/trace_recorder.h"

// An interval is kept as the two rays from its root that bound it. Each runs through a vertex, so every test
// of sides is exact. A corner is a node of its own and is expanded once, so the search ends however storeys
// wind.

namespace waywright {
namespace {

using Side = NavMesh::SearchAids::Side;
using Index = std::uint32_t;
constexpr Index nothingYet = std::numeric_limits<Index>::max();

std::int64_t sideOf(const LatticePoint& ray, const LatticePoint& offset)
{
    return std::int64_t{ray.x} * offset.y - std::int64_t{ray.y} * offset.x;
}

/// A place where a path can start, bend or end.
struct Root {
    enum class Kind : std::uint8_t { Start, Corner, Landing, Goal };

    LatticePoint at{0};
    double g = 0;
    Index parent = nothingYet;
    Index passage = nothingYet; ///< The last on the way from the parent.
    Index detail = 0;           ///< A corner's edge, or a landing's arc.
    Kind kind = Kind::Start;
};

/// An interval, or with no edge the root itself.
struct IntervalNode {
    LatticePoint right{0};
    LatticePoint left{0};
    EdgeId edge = noEdge; ///< Of the polygon that it enters.
    Index root = 0;
    Index passage = nothingYet;
};

struct Passage {
    EdgeId edge;
    Index before;
};

/// The lowest f first. The best newcomer waits outside the heap, since it is most often the next to leave.
class NodeQueue {
public:
    struct Item {
        double f;
        Index node;
    };

    void clear()
    {
        m_heap.clear();
        m_front = vacant;
    }
    [[nodiscard]] bool empty() const { return m_front.node == nothingYet && m_heap.empty(); }

    void push(Item item)
    {
        if (item.f < m_front.f)
            std::swap(item, m_front);
        if (item.node == nothingYet)
            return;
        m_heap.push_back(item);
        rise(m_heap.size() - 1, item);
    }

    Index pop()
    {
        Item item = std::exchange(m_front, vacant);
        if (m_heap.empty() || item.f <= m_heap.front().f)
            return item.node;
        const Index first = m_heap.front().node;
        if (item.node == nothingYet) {
            item = m_heap.back();
            m_heap.pop_back();
            if (m_heap.empty())
                return first;
        }
        std::size_t hole = 0;
        for (std::size_t child = 1; child < m_heap.size(); child = 2 * hole + 1) {
            if (child + 1 < m_heap.size())
                child += m_heap[child + 1].f < m_heap[child].f ? 1 : 0;
            m_heap[hole] = m_heap[child];
            hole = child;
        }
        rise(hole, item);
        return first;
    }

private:
    static constexpr Item vacant{std::numeric_limits<double>::infinity(), nothingYet};

    void rise(std::size_t place, const Item& item)
    {
        for (; place > 0 && item.f < m_heap[(place - 1) / 2].f; place = (place - 1) / 2)
            m_heap[place] = m_heap[(place - 1) / 2];
        m_heap[place] = item;
    }

    std::vector<Item> m_heap;
    Item m_front = vacant;
};

/// Kept between queries, so that a search neither clears nor allocates.
struct IntervalMemory {
    struct Best {
        double g = 0;
        std::uint64_t search = 0;
    };

    std::vector<Root> roots;
    std::vector<IntervalNode> nodes;
    std::vector<Passage> passages;
    std::vector<Best> best; ///< For each corner, then each arc, then the goal.
    std::vector<PolygonId> around;
    NodeQueue queue;
    std::uint64_t search = 0;
};

/// The length of the shortest line from a root to a target by way of an interval on the edge from `right` to
/// `left`. All three are measured from the root.
double lengthThrough(const IntervalNode& node, const glm::dvec2& right, const glm::dvec2& left,
                     glm::dvec2 target)
{
    const glm::dvec2 along = left - right;
    if (const double nearer = crossOf(along, target - right); nearer > 0)
        target += glm::dvec2(along.y, -along.x) * (2 * nearer / glm::dot(along, along));
    const bool isToRight = crossOf(node.right, target) < 0;
    if (!isToRight && crossOf(node.left, target) <= 0)
        return glm::length(target);
    const glm::dvec2 ray = isToRight ? node.right : node.left;
    const glm::dvec2 end = ray * (crossOf(right, along) / crossOf(ray, along));
    return glm::length(end) + glm::distance(end, target);
}

class IntervalSearch {
public:
    IntervalSearch(const MeshQuery& query, IntervalMemory& memory)
        : m_query(query), m_aids(query.mesh.aids()), m_sides(m_aids.sides.data()), m_memory(memory),
          m_goalOrder(query.goalOrder), m_goalPolygon(query.to.polygon), m_hasArcs(!query.mesh.arcs().empty())
    {
        memory.roots.clear();
        memory.nodes.clear();
        memory.passages.clear();
        memory.queue.clear();
        memory.best.resize(
            std::max(memory.best.size(), m_aids.corners.size() + query.mesh.arcs().size() + 1));
        ++memory.search;
    }

    template <typename Observer>
    MeshRoute run(Observer& observer, const Progress* progress)
    {
        constexpr std::size_t cancelInterval = 4096;
        MeshRoute route;
        addRoot({.at = onLattice(m_query.from.point)});
        for (Index current = noNode, queued = 0;;) {
            for (; queued < m_memory.nodes.size(); ++queued) {
                const IntervalNode& node = m_memory.nodes[queued];
                const double g = m_memory.roots[node.root].g;
                const double h = boundFrom(node);
                m_memory.queue.push({g + h, queued});
                observer.opened(queued, current, m_query.costOf(g), m_query.costOf(h));
            }
            if (m_memory.queue.empty() || route.cancelled)
                return route;
            current = m_memory.queue.pop();
            observer.closed(current);
            if (++route.expanded % cancelInterval == 0 && progress != nullptr)
                route.cancelled = progress->cancelled();
            const IntervalNode node = m_memory.nodes[current];
            m_rootIndex = node.root;
            m_root = m_memory.roots[node.root];
            m_passage = node.passage;
            if (m_root.kind == Root::Kind::Goal) {
                traceBack(route);
                return route;
            }
            if (node.edge != noEdge)
                expandInterval(node);
            else if (m_root.kind == Root::Kind::Start || m_memory.best[slotOf(m_root)].g == m_root.g)
                m_root.kind == Root::Kind::Corner ? turnRound() : lookAllRound();
        }
    }

    [[nodiscard]] Shape shapeOf(NodeId id) const
    {
        const IntervalNode& node = m_memory.nodes[id];
        const Root& root = m_memory.roots[node.root];
        const glm::dvec3 foot = offLattice(root.at, m_query.mesh.heightAt(polygonOf(root), root.at));
        if (node.edge != noEdge) {
            const Side& side = m_sides[node.edge];
            const glm::dvec2 along = m_sides[side.next].from - side.from;
            const auto endOn = [&](const glm::dvec2& ray) {
                return glm::dvec2(root.at) +
                       ray * (crossOf(side.from - root.at, along) / crossOf(ray, along));
            };
            return intervalFigure(m_query.mesh, side.polygon, endOn(node.right), endOn(node.left), foot);
        }
        if (root.kind == Root::Kind::Landing)
            return landingFigure(m_query.mesh, m_query.mesh.arcs()[root.detail]);
        return pointFigure(root.kind == Root::Kind::Corner ? "corner" : "point", foot);
    }

private:
    [[nodiscard]] PolygonId polygonOf(const Root& root) const
    {
        switch (root.kind) {
        case Root::Kind::Start: return m_query.from.polygon;
        case Root::Kind::Corner: return m_sides[root.detail].polygon;
        case Root::Kind::Landing: return m_query.mesh.arcs()[root.detail].to.polygon;
        default: return m_goalPolygon;
        }
    }

    [[nodiscard]] std::size_t slotOf(const Root& root) const
    {
        if (root.kind == Root::Kind::Corner)
            return m_sides[root.detail].corner;
        return m_aids.corners.size() +
               (root.kind == Root::Kind::Landing ? root.detail : m_query.mesh.arcs().size());
    }

    [[nodiscard]] double boundFrom(const IntervalNode& node) const
    {
        const LatticePoint& root = m_memory.roots[node.root].at;
        if (node.edge == noEdge)
            return m_query.boundFrom(root);
        const glm::dvec2 left = m_sides[node.edge].from - root;
        const glm::dvec2 right = m_sides[m_sides[node.edge].next].from - root;
        double bound = lengthThrough(node, right, left, m_query.goal - root);
        for (const MeshQuery::Shortcut& shortcut : m_query.shortcuts)
            bound = std::min(bound, lengthThrough(node, right, left, shortcut.from - glm::dvec2(root)) +
                                        shortcut.rest);
        return bound;
    }

    /// Of two equal ways one is enough: a path that is taut after either is taut after both.
    bool improves(std::size_t slot, double g)
    {
        constexpr double rounding = 1e-6;
        IntervalMemory::Best& best = m_memory.best[slot];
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
    void see(EdgeId edge, const LatticePoint& offset)
    {
        const std::uint32_t id = m_sides[edge].corner;
        if (id == NavMesh::SearchAids::noCorner)
            return;
        const double g = m_root.g + glm::length(glm::dvec2(offset));
        if (!improves(id, g) || g == m_root.g)
            return;
        const NavMesh::SearchAids::Corner& corner = m_aids.corners[id];
        if (corner.isFullTurn || sideOf(offset, corner.left.direction(m_goalOrder)) > 0 ||
            sideOf(offset, corner.right.direction(m_goalOrder)) < 0)
            addRoot({m_sides[edge].from, g, m_rootIndex, m_passage, edge, Root::Kind::Corner});
    }

    /// The goal and the arcs of a polygon, as far as they lie between two rays. Rays of no length admit all.
    void seeTargets(PolygonId polygon, const LatticePoint& right, const LatticePoint& left)
    {
        const auto reach = [&](const LatticePoint& target, double more, Root root) {
            const LatticePoint offset = target - m_root.at;
            root.g = m_root.g + glm::length(glm::dvec2(offset)) + more;
            root.parent = m_rootIndex;
            root.passage = m_passage;
            if (sideOf(right, offset) >= 0 && sideOf(left, offset) <= 0 && improves(slotOf(root), root.g))
                addRoot(root);
        };
        if (polygon == m_goalPolygon)
            reach(m_query.goal, 0, {.at = m_query.goal, .kind = Root::Kind::Goal});
        for (const NavMesh::Arc& arc : m_query.mesh.arcsFrom(polygon)) {
            if (m_query.mayUse(arc))
                reach(onLattice(arc.from.point), m_query.lengthOf(arc),
                      {.at = onLattice(arc.to.point),
                       .detail = static_cast<Index>(&arc - m_query.mesh.arcs().data()),
                       .kind = Root::Kind::Landing});
        }
    }

    void addInterval(const Side& side, const LatticePoint& right, const LatticePoint& left)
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
        const LatticePoint left = node.left;
        LatticePoint right = node.right;
        EdgeId edge = m_sides[entry].next;
        LatticePoint end = m_sides[m_sides[edge].next].from - m_root.at;
        for (std::int64_t turn = 0; (turn = sideOf(right, end)) <= 0;) {
            edge = m_sides[edge].next;
            if (turn == 0)
                see(edge, end);
            end = m_sides[m_sides[edge].next].from - m_root.at;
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
            end = m_sides[m_sides[edge].next].from - m_root.at;
        }
        for (; edge != entry && sideOf(left, end) == 0; end = m_sides[edge].from - m_root.at) {
            see(edge, end);
            edge = m_sides[edge].next;
        }
        if (successors > 1)
            m_memory.nodes.push_back(node);
        return successors == 1;
    }

    /// Looks across a polygon that holds the root, between two rays as in `seeTargets`.
    void lookAcross(EdgeId first, const LatticePoint& right, const LatticePoint& left)
    {
        if (m_hasArcs || m_sides[first].polygon == m_goalPolygon)
            seeTargets(m_sides[first].polygon, {0, 0}, {0, 0});
        EdgeId edge = first;
        do {
            const Side& side = m_sides[edge];
            const LatticePoint start = side.from - m_root.at;
            const LatticePoint end = m_sides[side.next].from - m_root.at;
            const bool isPastRight = sideOf(right, start) >= 0;
            if (isPastRight && sideOf(left, start) <= 0)
                see(edge, start);
            const LatticePoint& from = isPastRight ? start : right;
            const LatticePoint& to = sideOf(left, end) <= 0 ? end : left;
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
            const NavMesh::Polygon& polygon = m_query.mesh.polygons()[around[i]];
            lookAcross(polygon.firstEdge, {0, 0}, {0, 0});
            for (EdgeId edge = polygon.firstEdge; edge < polygon.endEdge; ++edge) {
                const glm::dvec2 start = m_sides[edge].from - m_root.at;
                const glm::dvec2 end = m_sides[m_sides[edge].next].from - m_root.at;
                const PolygonId across = m_query.mesh.edges()[edge].across;
                if (across != noPolygon && crossOf(start, end) == 0 && glm::dot(start, end) <= 0 &&
                    std::ranges::count(around, across) == 0)
                    around.push_back(across);
            }
        }
    }

    /// Looks into what the corner hid from its parent: all that lies more than a half turn from the way back.
    void turnRound()
    {
        const LatticePoint ahead = m_root.at - m_memory.roots[m_root.parent].at;
        for (const bool turnsLeft : {true, false}) {
            bool isHidden = false;
            for (EdgeId edge = m_root.detail;;) {
                const EdgeId crossed = turnsLeft ? m_aids.previousOf(edge) : edge;
                const LatticePoint border =
                    m_sides[turnsLeft ? crossed : m_sides[edge].next].from - m_root.at;
                const std::int64_t past = turnsLeft ? sideOf(ahead, border) : sideOf(border, ahead);
                if (const LatticePoint any(0); isHidden)
                    lookAcross(edge, any, any);
                else if (past > 0)
                    lookAcross(edge, turnsLeft ? ahead : any, turnsLeft ? any : ahead);
                isHidden |= past > 0 || (past == 0 && glm::dot(glm::dvec2(ahead), glm::dvec2(border)) > 0);
                if (!m_sides[crossed].isWorthCrossing(m_goalOrder))
                    break;
                edge = turnsLeft ? m_sides[crossed].twin : m_sides[m_sides[crossed].twin].next;
            }
        }
    }

    void traceBack(MeshRoute& route) const
    {
        std::vector<const Root*> chain;
        for (Index root = m_rootIndex; root != 0; root = m_memory.roots[root].parent)
            chain.push_back(&m_memory.roots[root]);
        route.legs.reserve(chain.size());
        std::ranges::reverse(chain);
        for (const Root* reached : chain) {
            const Root& root = *reached;
            const NavMesh::Arc* arc =
                root.kind == Root::Kind::Landing ? &m_query.mesh.arcs()[root.detail] : nullptr;
            const auto first = std::ssize(route.entries);
            PolygonId start = arc != nullptr ? arc->from.polygon : polygonOf(root);
            for (Index passage = root.passage; passage != nothingYet;
                 passage = m_memory.passages[passage].before) {
                route.entries.push_back(m_memory.passages[passage].edge);
                start = m_sides[m_sides[route.entries.back()].twin].polygon;
            }
            std::reverse(route.entries.begin() + first, route.entries.end());
            route.legs.push_back(
                {arc != nullptr ? onLattice(arc->from.point) : root.at, start, route.entries.size()});
            if (arc != nullptr)
                route.legs.push_back({.arc = arc});
        }
    }

    const MeshQuery& m_query;
    const NavMesh::SearchAids& m_aids;
    const Side* m_sides;
    IntervalMemory& m_memory;
    std::uint32_t m_goalOrder;
    PolygonId m_goalPolygon;
    bool m_hasArcs;

    // Of the node that is being expanded.
    Root m_root;
    Index m_rootIndex = 0;
    Index m_passage = nothingYet;
};

} // namespace

MeshRoute searchIntervals(const MeshQuery& query, Trace* trace, const Progress* progress)
{
    thread_local IntervalMemory memory;
    IntervalSearch search(query, memory);
    if (trace == nullptr) {
        Unobserved nobody;
        return search.run(nobody, progress);
    }
    TraceRecorder recorder(search, *trace);
    return search.run(recorder, progress);
}

} // namespace waywright
