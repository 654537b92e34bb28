#include "core/geometry/triangulation.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>
#include <utility>

namespace waywright {
namespace {

std::uint64_t withGapsBetweenBits(std::uint32_t value)
{
    std::uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000ffff0000ffffULL;
    bits = (bits | bits << 8) & 0x00ff00ff00ff00ffULL;
    bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0fULL;
    bits = (bits | bits << 2) & 0x3333333333333333ULL;
    return (bits | bits << 1) & 0x5555555555555555ULL;
}

} // namespace

void Triangulation::build(std::span<const Segment> segments)
{
    const auto endAt = [&](int end) { return end % 2 == 0 ? segments[end / 2].from : segments[end / 2].to; };
    const int endCount = 2 * static_cast<int>(segments.size());
    LatticePoint low = segments.empty() ? LatticePoint(0) : endAt(0);
    LatticePoint high = low;
    for (int end = 0; end < endCount; ++end) {
        low = glm::min(low, endAt(end));
        high = glm::max(high, endAt(end));
    }
    addFrame(low - latticeUnit, high + latticeUnit);

    // Along a Z curve, so that each point is found a few triangles from the last.
    m_ends.clear();
    for (int end = 0; end < endCount; ++end) {
        const glm::uvec2 offset = endAt(end) - low;
        m_ends.emplace_back(withGapsBetweenBits(offset.x) | withGapsBetweenBits(offset.y) << 1, end);
    }
    std::ranges::sort(m_ends, {}, &std::pair<std::uint64_t, int>::first);
    m_vertexOfEnd.resize(endCount);
    // A thin sample goes first, or the early points would all be joined to the frame and flipped again.
    for (int end = 0; end < endCount; end += 16)
        addPoint(endAt(m_ends[end].second));
    for (int end = 0, vertex = none; end < endCount; ++end) {
        if (end == 0 || m_ends[end].first != m_ends[end - 1].first)
            vertex = addPoint(endAt(m_ends[end].second));
        m_vertexOfEnd[m_ends[end].second] = vertex;
    }
    for (int segment = 0; segment < std::ssize(segments); ++segment)
        constrain(m_vertexOfEnd[2 * segment], m_vertexOfEnd[2 * segment + 1], segment, 0);
}

void Triangulation::addFrame(const LatticePoint& low, const LatticePoint& high)
{
    m_points = {low, {high.x, low.y}, high, {low.x, high.y}};
    m_edges = {{0, none}, {1, none}, {2, 3}, {0, 2}, {2, none}, {3, none}};
    m_edgeFrom = {0, 1, 2, 5};
    m_lastFound = 0;
}

int Triangulation::addPoint(const LatticePoint& point)
{
    int edge = m_lastFound;
    int onEdge = none;
    // Where a walk enters by turns, it cannot circle for ever, as a fixed order can once edges are
    // constrained.
    for (int checked = 0, moves = 0; checked < 3;) {
        const std::int64_t turn = turnOf(startOf(edge), startOf(next(edge)), point);
        if (turn < 0) {
            edge = std::popcount(static_cast<unsigned>(++moves)) % 2 == 0 ? next(twinOf(edge))
                                                                          : previous(twinOf(edge));
            checked = 0;
            onEdge = none;
            continue;
        }
        if (startOf(edge) == point) {
            m_lastFound = edge;
            return m_edges[edge].start;
        }
        onEdge = turn == 0 ? edge : onEdge;
        edge = next(edge);
        ++checked;
    }
    const int vertex = static_cast<int>(m_points.size());
    m_points.push_back(point);
    m_edgeFrom.push_back(none);
    if (onEdge == none)
        splitTriangle(edge, vertex);
    else
        splitEdge(onEdge, vertex);
    flipSuspects(true);
    m_lastFound = m_edgeFrom[vertex];
    return vertex;
}

void Triangulation::place(int edge, const HalfEdge& content)
{
    m_edges[edge] = content;
    m_edgeFrom[content.start] = edge;
    if (content.twin != none)
        m_edges[content.twin].twin = edge;
}

void Triangulation::splitTriangle(int edge, int vertex)
{
    const HalfEdge ab = m_edges[edge];
    const HalfEdge bc = m_edges[next(edge)];
    const HalfEdge ca = m_edges[previous(edge)];
    const int second = edgeCount();
    const int third = second + 3;
    m_edges.resize(m_edges.size() + 6);
    place(second, bc);
    place(third, ca);
    place(next(edge), {bc.start, second + 2});
    place(second + 1, {ca.start, third + 2});
    place(third + 1, {ab.start, previous(edge)});
    place(previous(edge), {vertex, third + 1});
    place(second + 2, {vertex, next(edge)});
    place(third + 2, {vertex, second + 1});
    m_suspects = {edge, second, third};
}

void Triangulation::splitEdge(int edge, int vertex)
{
    const std::array halves{edge, twinOf(edge)};
    const std::array added{edgeCount(), edgeCount() + 3};
    m_edges.resize(m_edges.size() + 6);
    m_suspects.clear();
    for (int side = 0; side < 2; ++side) {
        const int half = halves[side];
        const int fresh = added[side];
        place(fresh + 1, HalfEdge(m_edges[next(half)]));
        place(fresh + 2, {m_edges[previous(half)].start, next(half)});
        place(next(half), {vertex, fresh + 2});
        place(fresh, {vertex, halves[1 - side], m_edges[half].segment});
        m_suspects.insert(m_suspects.end(), {fresh + 1, previous(half)});
    }
}

/// Afterwards `edge` and its former twin are outer sides, across from the corner that `edge` faced.
void Triangulation::flip(int edge)
{
    const int twin = twinOf(edge);
    const HalfEdge ca = m_edges[previous(edge)];
    const HalfEdge db = m_edges[previous(twin)];
    m_edgeFrom[m_edges[edge].start] = next(twin);
    m_edgeFrom[m_edges[twin].start] = next(edge);
    place(edge, db);
    place(twin, ca);
    place(previous(edge), {ca.start, previous(twin)});
    place(previous(twin), {db.start, previous(edge)});
}

bool Triangulation::isFixed(int edge) const
{
    return twinOf(edge) == none || segmentOf(edge) != none || segmentOf(twinOf(edge)) != none;
}

bool Triangulation::wantsFlip(int edge) const
{
    if (isFixed(edge))
        return false;
    const LatticePoint& beyond = startOf(previous(twinOf(edge)));
    const glm::dvec2 a = startOf(edge) - beyond;
    const glm::dvec2 b = startOf(next(edge)) - beyond;
    const glm::dvec2 c = startOf(previous(edge)) - beyond;
    const glm::dvec3 terms(glm::dot(a, a) * crossOf(b, c), glm::dot(b, b) * crossOf(c, a),
                           glm::dot(c, c) * crossOf(a, b));
    // Only when rounding cannot be the cause, so that four points on one circle do not flip to and fro.
    return terms.x + terms.y + terms.z > 1e-13 * (std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z));
}

void Triangulation::flipSuspects(bool isAfterNewPoint)
{
    while (!m_suspects.empty()) {
        const int edge = m_suspects.back();
        m_suspects.pop_back();
        if (!wantsFlip(edge))
            continue;
        const int twin = twinOf(edge);
        flip(edge);
        m_suspects.push_back(edge);
        m_suspects.push_back(next(twin));
        if (!isAfterNewPoint)
            m_suspects.insert(m_suspects.end(), {twin, next(edge)});
    }
}

/// The edge from `from` that points at the target, or else the one whose triangle the way there enters.
int Triangulation::edgeToward(int from, const LatticePoint& target) const
{
    const LatticePoint& start = m_points[from];
    int edge = m_edgeFrom[from];
    while (turnOf(start, startOf(next(edge)), target) < 0 ||
           turnOf(start, startOf(previous(edge)), target) >= 0)
        edge = twinOf(previous(edge));
    return edge;
}

int Triangulation::edgeBetween(int from, int to) const
{
    if (from >= frameCorners)
        return edgeToward(from, m_points[to]);
    // A corner of the frame has no triangles all round it.
    int edge = 0;
    while (m_edges[edge].start != from || m_edges[next(edge)].start != to)
        ++edge;
    return edge;
}

void Triangulation::constrain(int from, int to, int segment, int depth)
{
    while (from != to) {
        const LatticePoint start = m_points[from];
        const LatticePoint target = m_points[to];
        int edge = edgeToward(from, target);
        int reached = m_edges[next(edge)].start;
        m_inTheWay.clear();
        for (int crossed = next(edge); turnOf(start, target, m_points[reached]) != 0;) {
            if (isFixed(crossed)) {
                bendAtCrossing(crossed, from, to, segment, depth);
                return;
            }
            m_inTheWay.emplace_back(m_edges[crossed].start, m_edges[next(crossed)].start);
            const int entered = twinOf(crossed);
            reached = m_edges[previous(entered)].start;
            crossed = turnOf(start, target, m_points[reached]) > 0 ? next(entered) : previous(entered);
        }
        if (!m_inTheWay.empty()) {
            clearWay(from, reached);
            edge = edgeBetween(from, reached);
        }
        if (segmentOf(edge) == none || segment < segmentOf(edge))
            m_edges[edge].segment = segment;
        flipSuspects(false);
        from = reached;
    }
}

/// Flips the edges in the way until none is, and leaves their triangles' edges as suspects.
void Triangulation::clearWay(int from, int to)
{
    const auto liesBetween = [](const LatticePoint& a, const LatticePoint& b, const LatticePoint& p,
                                const LatticePoint& q) {
        return glm::sign(static_cast<double>(turnOf(a, b, p))) *
                   glm::sign(static_cast<double>(turnOf(a, b, q))) <
               0;
    };
    for (std::size_t i = 0; i < m_inTheWay.size(); ++i) {
        const auto [u, v] = m_inTheWay[i];
        const int edge = edgeBetween(u, v);
        const int twin = twinOf(edge);
        const int c = m_edges[previous(edge)].start;
        const int d = m_edges[previous(twin)].start;
        if (!liesBetween(m_points[c], m_points[d], m_points[u], m_points[v])) {
            m_inTheWay.emplace_back(u, v);
            continue;
        }
        flip(edge);
        m_suspects.insert(m_suspects.end(), {edge, next(edge), previous(edge), twin, next(twin)});
        if (liesBetween(m_points[from], m_points[to], m_points[c], m_points[d]))
            m_inTheWay.emplace_back(c, d);
    }
}

void Triangulation::bendAtCrossing(int fixed, int from, int to, int segment, int depth)
{
    // A bend can make a new crossing, but only where several lie within a lattice step.
    constexpr int deepestBend = 1000;
    if (depth == deepestBend)
        return;
    const int u = m_edges[fixed].start;
    const int v = m_edges[next(fixed)].start;
    const auto before = static_cast<double>(turnOf(m_points[u], m_points[v], m_points[from]));
    const auto after = static_cast<double>(turnOf(m_points[u], m_points[v], m_points[to]));
    const LatticePoint crossing =
        m_points[from] +
        LatticePoint(glm::round(glm::dvec2(m_points[to] - m_points[from]) * (before / (before - after))));
    const int forward = std::exchange(m_edges[fixed].segment, none);
    const int backward = std::exchange(m_edges[twinOf(fixed)].segment, none);
    const int bend = addPoint(crossing);
    for (const auto& [start, end, owner] :
         {std::tuple(u, v, forward), {v, u, backward}, {from, to, segment}}) {
        if (owner == none)
            continue;
        constrain(start, bend, owner, depth + 1);
        constrain(bend, end, owner, depth + 1);
    }
}

} // namespace waywright
