#include "core/navigation/navmesh/draping.h"

namespace waywright {

Draping::Draping(const NavMesh& mesh, const glm::dvec2& from, const glm::dvec2& to)
    : m_mesh(mesh), m_from(from), m_to(to), m_length(glm::distance(from, to))
{
}

void Draping::goThrough(PolygonId polygon, double end)
{
    if (m_length == 0) {
        m_treads = {{1, m_mesh.heightAt(polygon, m_from)}};
        return;
    }
    // Less than this is rounding, or a given point's distance from the lattice.
    const double hair = std::min(0.8 / m_length, 0.5);
    const bool isFlat = m_mesh.isFlat(polygon);
    while (m_reached + hair < end) {
        double next = end;
        for (int axis = 0; axis < 2 && !isFlat; ++axis) {
            const double along = m_to[axis] - m_from[axis];
            const double cell = std::floor(pointAt(m_reached + hair)[axis] / latticeUnit);
            if (along != 0)
                next = std::min(next, ((along > 0 ? cell + 1 : cell) * latticeUnit - m_from[axis]) / along);
        }
        next = std::max(next, m_reached + hair);
        const int y = m_mesh.heightAt(polygon, pointAt((m_reached + hair + next) / 2));
        if (m_treads.empty() || m_treads.back().y != y)
            m_treads.push_back({next, y});
        m_treads.back().end = m_reached = next;
    }
    if (end == 1 && m_treads.empty())
        m_treads.push_back({1, m_mesh.heightAt(polygon, m_to)});
}

void Draping::addPointsTo(std::vector<glm::dvec3>& points) const
{
    const auto add = [&](double share, int y) {
        if (const glm::dvec3 point = offLattice(pointAt(share), y); points.empty() || points.back() != point)
            points.push_back(point);
    };
    add(0, m_treads.front().y);
    double start = 0;
    for (const Tread& tread : m_treads) {
        // One point serves a tread of one cell.
        const bool isShort = (tread.end - start) * m_length < 1.5 * latticeUnit;
        const double inset = isShort ? (tread.end - start) / 2 : 0.5 * latticeUnit / m_length;
        const bool isFirst = &tread == &m_treads.front();
        const bool isLast = &tread == &m_treads.back();
        if (!isFirst && !(isLast && isShort))
            add(start + inset, tread.y);
        if (!isLast && !isShort)
            add(tread.end - inset, tread.y);
        start = tread.end;
    }
    add(1, m_treads.back().y);
}

} // namespace waywright
