#include "core/worlds/side/side_audit.h"

#include "core/base/random.h"
#include "core/geometry/box_tree.h"
#include "core/worlds/kind/audit_query.h"

#include <numeric>

namespace waywright {

namespace {

/// The edges of solids and hazards, which no body may hold.
class DrawnEdges {
public:
    explicit DrawnEdges(const SideSource& source) : m_mover(source.mover)
    {
        std::vector<Aabb> boxes;
        for (const SideShape& shape : source.shapes) {
            if (shape.kind != SideShape::Kind::Solid && shape.kind != SideShape::Kind::Hazard)
                continue;
            for (const FlatSegment& edge : segmentsOf(shape.rings)) {
                m_edges.push_back(edge);
                boxes.push_back({{glm::min(edge.from, edge.to), -1}, {glm::max(edge.from, edge.to), 1}});
            }
        }
        m_tree = BoxTree(boxes);
    }

    [[nodiscard]] bool cutBodyAt(const glm::dvec2& at) const
    {
        const Aabb body = Aabb{
            {at.x - m_mover.width / 2, at.y, -1},
            {at.x + m_mover.width / 2, at.y + m_mover.height,
             1}}.grown(-2 * BodySpace::skin);
        bool isCut = false;
        m_tree.forEachOverlapping(body, [&](std::size_t number) {
            const auto& [from, to] = m_edges[number];
            const auto inside = clipToBox({{from, 0}, {to - from, 0}}, body.min, body.max);
            isCut = isCut || (inside && inside->enter < 1 && from != to && body.min.x < body.max.x);
        });
        return isCut;
    }

private:
    Mover m_mover;
    std::vector<FlatSegment> m_edges;
    BoxTree m_tree;
};

/// Draws the ends of queries from spans that can all reach each other, evenly by their length.
class SpanSampler {
public:
    explicit SpanSampler(const MoveGraph& graph)
        : m_graph(graph), m_space(graph.space()), m_sources(m_space.spans().size()),
          m_regions(m_sources.size()), m_all(m_sources.size())
    {
        std::iota(m_all.begin(), m_all.end(), 0);
        for (const SideMove& move : graph.moves())
            m_sources[move.to.span].push_back(move.from.span);
    }

    PathQuery draw(Random& random)
    {
        const SpanPoint from = drawFrom(m_all, random);
        return {{m_space.pointOf(from), 0}, {m_space.pointOf(drawFrom(regionOf(from.span), random)), 0}};
    }

private:
    SpanPoint drawFrom(std::span<const int> spans, Random& random) const
    {
        const auto lengthOf = [this](int span) {
            return m_space.spans()[span].last - m_space.spans()[span].first;
        };
        double left =
            random.unit() * std::transform_reduce(spans.begin(), spans.end(), 0.0, std::plus(), lengthOf);
        for (; spans.size() > 1 && left > lengthOf(spans.front()); spans = spans.subspan(1))
            left -= lengthOf(spans.front());
        return {spans.front(), snappedAlong(m_space.spans()[spans.front()].first + left)};
    }

    const std::vector<int>& regionOf(int span)
    {
        std::vector<int>& region = m_regions[span];
        if (!region.empty())
            return region;
        std::vector<bool> isWaiting(m_sources.size());
        for (const MoveGraph::Reached& reached : m_graph.reachFrom(span))
            isWaiting[reached.span] = reached.span != span;
        region.push_back(span);
        for (std::size_t i = 0; i < region.size(); ++i) {
            for (const int source : m_sources[region[i]]) {
                if (isWaiting[source])
                    region.push_back(source);
                isWaiting[source] = false;
            }
        }
        return region;
    }

    const MoveGraph& m_graph;
    const BodySpace& m_space;
    std::vector<std::vector<int>> m_sources; ///< By span, those that lead to it.
    std::vector<std::vector<int>> m_regions; ///< By span, once it is drawn.
    std::vector<int> m_all;
};

/// The goal is where some random straight flights end, which proves that there is a way.
std::optional<PathQuery> drawFlight(const AirSpace& air, Random& random)
{
    constexpr int tries = 200;
    const auto anyPoint = [&] {
        const FlatSegment& border =
            air.borders()
                .segments()[random.between(0, static_cast<int>(air.borders().segments().size()) - 1)];
        return glm::mix(border.from, border.to, random.unit()) +
               glm::dvec2{random.unit(), random.unit()} * 4.0 - 2.0;
    };
    std::optional<PathQuery> query;
    for (int done = 0; done < tries && !air.borders().segments().empty(); ++done) {
        const glm::dvec2 point = anyPoint();
        if (query && !air.borders().meets({query->to, point}))
            query->to = {point, 0};
        else if (!query && !air.borders().encloses(point))
            query = {{point, 0}, {point, 0}};
    }
    return query;
}

} // namespace

std::optional<AuditReport> auditSideView(const SideNavigator& navigator, const AuditOptions& options,
                                         Progress* progress)
{
    if (!navigator.prepare(options.settings, progress))
        return std::nullopt;
    const BodySpace& space = navigator.space();
    const DrawnEdges drawn(navigator.source());
    SidePath path;
    const auto faultIn = [&](const PathResult&) -> std::optional<std::string> {
        const Performance performance = perform(space, path.plan);
        if (!performance.hasArrived)
            return "under the physics the path ends at " + formatSidePoint(performance.line.back());
        const auto cut =
            std::ranges::find_if(performance.line, [&](const glm::dvec2& at) { return drawn.cutBodyAt(at); });
        return cut != performance.line.end()
                   ? std::optional("the body is in a solid or a hazard at " + formatSidePoint(*cut))
                   : std::nullopt;
    };
    // The foot of a ladder counts as the floor that it stands on.
    const auto isAt = [](const glm::dvec3& point, const glm::dvec3& end) {
        return glm::distance(point, end) < 0.1;
    };

    AuditReport report;
    Random random(options.seed);
    SpanSampler sampler(*navigator.graph());
    while (report.queries < options.queries) {
        if (!proceed<std::uint64_t>(progress, report.queries, options.queries))
            return std::nullopt;
        const auto query = space.mover().gait.flies ? drawFlight(navigator.air(), random)
                           : space.spans().empty()  ? std::nullopt
                                                    : std::optional(sampler.draw(random));
        if (!query)
            break;
        auditQuery(*query, {[&] { return (path = navigator.findPlan(*query)).result; }, isAt, faultIn},
                   report);
    }
    return report;
}

} // namespace waywright
