#pragma once

#include "core/navigation/navmesh/nav_mesh.h"

namespace waywright {

/// Lays one straight line on the ground, a polygon at a time. Places on it are shares of its length, from 0
/// to 1.
class Draping {
public:
    Draping(const NavMesh& mesh, const glm::dvec2& from, const glm::dvec2& to);

    /// The line lies in `polygon` from where the last call ended up to `end`.
    void goThrough(PolygonId polygon, double end);

    /// Its ends and a point on each side of every step, leaving out any that is already the last.
    void addPointsTo(std::vector<glm::dvec3>& points) const;

private:
    /// A stretch at one height, which starts where the one before it ends.
    struct Tread {
        double end;
        int y;
    };

    [[nodiscard]] glm::dvec2 pointAt(double share) const
    {
        return share == 1 ? m_to : m_from + (m_to - m_from) * share;
    }

    const NavMesh& m_mesh;
    glm::dvec2 m_from;
    glm::dvec2 m_to;
    double m_length;
    double m_reached = 0;
    std::vector<Tread> m_treads;
};

} // namespace waywright
