#include "core/simulation/crowd/surface_flood.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

SurfaceFlood::SurfaceFlood(const WalkSurface& surface, const SurfacePoint& start, const glm::dmat3& axes,
                           double spacing, double storey)
    : m_surface(surface), m_axes(axes), m_spacing(spacing), m_storey(storey)
{
    m_buckets.fill(none);
    add({start});
}

int& SurfaceFlood::bucketOf(const glm::ivec2& cell)
{
    return m_buckets[(cell.y & (bucketsASide - 1)) * bucketsASide + (cell.x & (bucketsASide - 1))];
}

bool SurfaceFlood::isReached(const glm::ivec2& cell, const glm::dvec3& point)
{
    for (int node = bucketOf(cell); node != none; node = m_nodes[node].sameBucket) {
        if (m_nodes[node].cell == cell &&
            std::abs(glm::dot(m_nodes[node].at.point - point, m_axes[1])) < m_storey)
            return true;
    }
    return false;
}

void SurfaceFlood::add(Node node)
{
    if (node.leadsOn)
        node.sameBucket = std::exchange(bucketOf(node.cell), size());
    m_open.emplace_back(node.cost, size());
    std::ranges::push_heap(m_open, std::greater());
    m_nodes.push_back(node);
}

void SurfaceFlood::expand(int parent, const Toll& tollOf)
{
    constexpr std::array<glm::ivec2, 8> ways{
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    const Node from = m_nodes[parent];
    const auto placeOf = [this](const glm::dvec3& point) {
        const glm::dvec3 offset = point - m_nodes.front().at.point;
        return glm::dvec2(glm::dot(offset, m_axes[0]), glm::dot(offset, m_axes[2])) / m_spacing;
    };
    for (const glm::ivec2& way : ways) {
        const glm::ivec2 cell = from.cell + way;
        if (isReached(cell, from.at.point))
            continue;
        const glm::dvec2 step = (glm::dvec2(cell) - placeOf(from.at.point)) * m_spacing;
        const SurfacePoint end = m_surface.slide(from.at, m_axes[0] * step.x + m_axes[2] * step.y);
        const glm::dvec2 miss = glm::abs(placeOf(end.point) - glm::dvec2(cell));
        const bool leadsOn = std::max(miss.x, miss.y) <= 0.55;
        const double length = glm::distance(from.at.point, end.point);
        if (leadsOn ? isReached(cell, end.point) : length < 0.15 * m_spacing || (way.x != 0 && way.y != 0))
            continue;
        if (const auto toll = tollOf(from.at.point, end.point))
            add({end, parent, from.cost + length + *toll, cell, none, leadsOn});
    }
}

int SurfaceFlood::next(const Toll& tollOf)
{
    if (m_latest != none && m_nodes[m_latest].leadsOn)
        expand(m_latest, tollOf);
    if (m_open.empty())
        return m_latest = none;
    std::ranges::pop_heap(m_open, std::greater());
    m_latest = m_open.back().second;
    m_open.pop_back();
    return m_latest;
}

std::vector<SurfacePoint> SurfaceFlood::wayTo(int node) const
{
    std::vector<SurfacePoint> way;
    for (; node != none; node = m_nodes[node].parent)
        way.push_back(m_nodes[node].at);
    std::ranges::reverse(way);
    return way;
}

} // namespace waywright
