#pragma once

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <optional>
#include <tuple>

namespace waywright {

/// Keeps the nearest to a goal of the places that it is shown. Of two as near it keeps the one nearer the
/// start, and the order in which it is shown them plays no part.
class NearestPlace {
public:
    NearestPlace(const glm::dvec3& start, const glm::dvec3& goal) : m_start(start), m_goal(goal) {}

    void consider(const glm::dvec3& place)
    {
        if (const Rank rank(glm::distance(place, m_goal), glm::distance(place, m_start), place.x, place.y,
                            place.z);
            rank < m_best) {
            m_best = rank;
            m_place = place;
        }
    }

    /// Nothing if it was shown none, or the goal is no point at all.
    [[nodiscard]] const std::optional<glm::dvec3>& place() const { return m_place; }
    [[nodiscard]] double distance() const { return std::get<0>(m_best); }

private:
    using Rank = std::tuple<double, double, double, double, double>;

    glm::dvec3 m_start;
    glm::dvec3 m_goal;
    Rank m_best{HUGE_VAL, 0, 0, 0, 0};
    std::optional<glm::dvec3> m_place;
};

} // namespace waywright
