#pragma once

#include "core/navigation/navigator.h"

#include <functional>
#include <unordered_set>

namespace waywright {

/// A breadth-first look at the few cells round one, for getting past other bodies.
class LocalSearch {
public:
    enum class Step { Barred, Open, Goal };

    /// Judges a move to a cell that has not been reached yet.
    using Judge = std::function<Step(const glm::dvec3& from, const glm::dvec3& to)>;

    /// It stops at a goal, or when it has reached `mostCells`.
    LocalSearch(const Navigator& navigator, const glm::dvec3& start, std::size_t mostCells,
                const Judge& judge);

    /// From the start; empty if there is no goal.
    [[nodiscard]] std::vector<glm::dvec3> wayToGoal() const
    {
        return m_hasGoal ? wayTo(m_reached.size() - 1) : std::vector<glm::dvec3>();
    }

    /// To the cell with the lowest score, and of equals the nearest.
    [[nodiscard]] std::vector<glm::dvec3>
    wayToBest(const std::function<double(const glm::dvec3&)>& scoreOf) const;

private:
    struct Reached {
        glm::dvec3 place;
        std::size_t parent;
    };

    [[nodiscard]] std::vector<glm::dvec3> wayTo(std::size_t last) const;

    std::vector<Reached> m_reached;
    bool m_hasGoal = false;
};

} // namespace waywright
