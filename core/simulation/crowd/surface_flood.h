#pragma once

#include "core/navigation/walk_surface.h"

#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <functional>
#include <vector>

namespace waywright {

/// Spreads from a point over a surface, cheapest way first. Its places are those of a square lattice, each
/// moved to the nearest ground, so it gets through any gap that the agent does.
class SurfaceFlood {
public:
    static constexpr int none = -1;

    struct Node {
        SurfacePoint at;
        int parent = none;
        double cost = 0;
        glm::ivec2 cell{0};
        int sameBucket = none;
        bool leadsOn = true; ///< False for one against a wall, short of its cell.
    };

    /// What a move costs beyond its length, or nothing if it is barred.
    using Toll = std::function<std::optional<double>(const glm::dvec3& from, const glm::dvec3& to)>;

    /// `axes` are ahead, up and right. Two floors are at least `storey` apart.
    SurfaceFlood(const WalkSurface& surface, const SurfacePoint& start, const glm::dmat3& axes,
                 double spacing, double storey);

    /// The next node, starting with the start; or `none`.
    int next(const Toll& tollOf);

    [[nodiscard]] const Node& operator[](int node) const { return m_nodes[node]; }
    [[nodiscard]] int size() const { return static_cast<int>(m_nodes.size()); }

    /// From the start.
    [[nodiscard]] std::vector<SurfacePoint> wayTo(int node) const;

private:
    static constexpr int bucketsASide = 32;

    [[nodiscard]] int& bucketOf(const glm::ivec2& cell);
    [[nodiscard]] bool isReached(const glm::ivec2& cell, const glm::dvec3& point);
    void expand(int parent, const Toll& tollOf);
    void add(Node node);

    const WalkSurface& m_surface;
    glm::dmat3 m_axes;
    double m_spacing;
    double m_storey;
    int m_latest = none;
    std::vector<Node> m_nodes;
    std::vector<std::pair<double, int>> m_open;
    std::array<int, std::size_t{bucketsASide} * bucketsASide> m_buckets{};
};

} // namespace waywright
