#pragma once

#include <glm/geometric.hpp>

#include <algorithm>
#include <array>

namespace waywright {

/// The last places where an actor has stood. It is part of the state, so it is right after any seek.
class Trail {
public:
    /// A place is kept only if it is more than `spacing` from the last.
    void reach(const glm::vec3& place, float spacing = 0)
    {
        if (m_count == 0 || glm::distance(place, m_latest) > spacing)
            m_places[m_count++ % m_places.size()] = m_latest = place;
    }

    [[nodiscard]] std::size_t size() const { return std::min(m_count, m_places.size()); }

    /// The latest is 0.
    [[nodiscard]] const glm::vec3& operator[](std::size_t age) const
    {
        return m_places[(m_count - 1 - age) % m_places.size()];
    }

private:
    std::size_t m_count = 0;
    glm::vec3 m_latest{0}; ///< Beside the count, so that most ticks load nothing more.
    std::array<glm::vec3, 32> m_places{};
};

} // namespace waywright
