#pragma once

#include "core/geometry/ray.h"
#include "core/worlds/planet/navigation/great_circle.h"
#include "core/worlds/planet/navigation/shared_planet.h"

#include <optional>

namespace waywright {

/// A globe with a sea. A vertex is dry if it is farther from the centre than sea level, and across a face the
/// elevation changes evenly, so each face has at most one straight piece of shore.
class Planet {
public:
    /// A place on the faces.
    struct Ground {
        glm::dvec3 point{0};
        double elevation = 0; ///< Over sea level.
        Globe::Index face = 0;
    };

    /// `earlier` is null or has the same faces, and changes only how long it takes.
    Planet(Globe globe, double seaLevel, const Planet* earlier = nullptr);

    [[nodiscard]] const Globe& globe() const { return m_globe; }
    [[nodiscard]] double seaLevel() const { return m_seaLevel; }
    [[nodiscard]] std::size_t landMassCount() const { return m_landMassCount; }

    [[nodiscard]] Ground groundAt(const glm::dvec3& direction) const;

    [[nodiscard]] bool isDry(Globe::Index vertex) const { return m_elevations[vertex] > 0; }

    /// The least and the greatest distance of a vertex from the centre.
    [[nodiscard]] double lowest() const { return m_lowest; }
    [[nodiscard]] double highest() const { return m_highest; }
    /// How far along a ray, up to `farthest`, it first meets the faces. The sea does not stop it.
    [[nodiscard]] std::optional<double> distanceToGround(const Ray& ray, double farthest) const;
    /// Nothing in the water.
    [[nodiscard]] std::optional<std::uint32_t> landMassAt(const Ground& ground) const;

    /// Adds the ground at each edge that the arc from the last of `line` crosses, and then at its end.
    /// `from` is the exact direction of that last one.
    void drapeArc(const glm::dvec3& from, const glm::dvec3& to, std::vector<Ground>& line) const;

    /// The part of a face that is under water, turning left. If it has a shore, that is from the last to the
    /// first.
    struct Flooded {
        std::vector<glm::dvec3> corners;
        bool hasShore = false;
    };
    [[nodiscard]] Flooded waterIn(Globe::Index face) const;

private:
    void findEdgesByCell();
    void numberLandMasses();
    [[nodiscard]] Ground groundIn(Globe::Index face, const glm::dvec3& direction) const;
    [[nodiscard]] double elevationOf(Globe::Index edge) const { return m_elevations[m_globe.vertexOf(edge)]; }

    Globe m_globe;
    double m_seaLevel;
    double m_lowest = HUGE_VAL;
    double m_highest = 0;
    std::vector<double> m_elevations;        ///< By vertex.
    std::vector<std::uint32_t> m_landMasses; ///< By vertex, for those that are dry.
    std::size_t m_landMassCount = 0;
    std::vector<Globe::Index> m_edgesByCell; ///< One that starts in each cell of a coarse grid in space.
};

} // namespace waywright
