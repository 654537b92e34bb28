#pragma once

#include "core/base/result.h"
#include "core/geometry/heading.h"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace waywright {

/// A closed mesh of triangles round the origin, which every ray from there meets once.
/// Face `f` has the half-edges `3f` to `3f + 2`, and lies on their left as seen from outside.
class Globe {
public:
    using Index = std::uint32_t;

    /// Joins corners that coincide, and turns every face outward. Fails, naming the place, if the mesh is
    /// open or not manifold, or has an overhang.
    static Result<Globe> fromTriangles(std::span<const std::array<glm::dvec3, 3>> triangles);

    /// The same, from shared vertices and three of their numbers for each face, which turn left.
    static Result<Globe> fromFaces(std::vector<glm::dvec3> vertices, std::vector<Index> corners);
    /// The same faces, with each vertex multiplied by a positive number.
    [[nodiscard]] Globe rescaled(const std::function<double(const glm::dvec3&)>& factorOf) const;

    [[nodiscard]] std::span<const glm::dvec3> vertices() const { return m_vertices; }
    [[nodiscard]] Index faceCount() const { return static_cast<Index>(m_starts.size() / 3); }
    [[nodiscard]] Index vertexOf(Index edge) const { return m_starts[edge]; }
    [[nodiscard]] const glm::dvec3& startOf(Index edge) const { return m_vertices[m_starts[edge]]; }
    [[nodiscard]] Index twinOf(Index edge) const { return m_twins[edge]; }
    static Index next(Index edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

    /// The next edge from the same vertex, turning right.
    [[nodiscard]] Index turned(Index edge) const { return next(twinOf(edge)); }

    /// Whether the ray meets the face. Its edge counts.
    [[nodiscard]] bool holds(Index face, const glm::dvec3& direction) const;

    /// Three vertices for each face.
    [[nodiscard]] std::span<const Index> corners() const { return m_starts; }
    bool operator==(const Globe&) const = default;

private:
    [[nodiscard]] Result<void> joinEdges();
    [[nodiscard]] Result<void> checkLayers() const;

    std::vector<glm::dvec3> m_vertices;
    std::vector<Index> m_starts;
    std::vector<Index> m_twins;
};

/// Latitude and longitude, in degrees. The north pole is +Y; longitude 0 is +X and 90 is -Z.
glm::dvec3 directionAt(const glm::dvec2& degrees);
glm::dvec2 degreesOf(const glm::dvec3& direction);

/// Such as "latitude 12.5, longitude -30".
std::string describePlace(const glm::dvec3& direction);
/// Such as "12.5°, -30°".
std::string formatDegrees(const glm::dvec3& direction);

/// The unit direction so far along the shorter arc. Between opposite points it takes any one way.
glm::dvec3 alongArc(const glm::dvec3& from, const glm::dvec3& to, double share);

} // namespace waywright
