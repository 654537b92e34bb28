#include "core/level/structure_index.h"

#include <glm/geometric.hpp>

namespace waywright {

namespace {

/// Holds the part of the unit sphere that lies between the directions.
Aabb boundsOnSphere(std::span<const glm::dvec3> directions)
{
    const glm::dvec3 first = glm::normalize(directions.front());
    Aabb bounds{first, first};
    double bulge = 0;
    for (const glm::dvec3& direction : directions) {
        const glm::dvec3 unit = glm::normalize(direction);
        bounds = bounds.united({unit, unit});
        bulge = std::max(bulge, 1 - glm::dot(first, unit));
    }
    return bounds.grown(bulge + 1e-9);
}

} // namespace

bool meetsArc(const Patch& patch, const glm::dvec3& from, const glm::dvec3& to)
{
    // Each edge is a plane through the centre, so the chord can be clipped in place of the arc.
    double enter = 0;
    double leave = 1;
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const glm::dvec3 inward = glm::cross(patch[i], patch[(i + 1) % patch.size()] - patch[i]);
        const double atStart = glm::dot(inward, from);
        const double atEnd = glm::dot(inward, to);
        if (atStart <= 0 && atEnd <= 0)
            return false;
        if (atStart <= 0)
            enter = std::max(enter, atStart / (atStart - atEnd));
        else if (atEnd <= 0)
            leave = std::min(leave, atStart / (atStart - atEnd));
    }
    return enter < leave;
}

StructureIndex::StructureIndex(std::span<const Structure* const> structures, double seaLevel)
{
    std::vector<Aabb> bounds;
    for (const Structure* structure : structures) {
        for (Patch& patch : footprintOf(*structure, seaLevel, 0)) {
            bounds.push_back(boundsOnSphere(patch));
            m_patches.emplace_back(std::move(patch), structure);
        }
    }
    m_tree = BoxTree(bounds);
}

const Structure* StructureIndex::firstAcross(const glm::dvec3& from, const glm::dvec3& to) const
{
    std::size_t first = m_patches.size();
    m_tree.forEachOverlapping(boundsOnSphere(std::array{from, to}), [&](std::size_t index) {
        if (index < first && meetsArc(m_patches[index].first, from, to))
            first = index;
    });
    return first < m_patches.size() ? m_patches[first].second : nullptr;
}

} // namespace waywright
