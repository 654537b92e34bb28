#pragma once

#include "core/worlds/side/navigation/side_navigator.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

/// All that one agent can reach from one point of a side view.
class Reach {
public:
    /// Nothing if it is cancelled.
    static std::optional<Reach> from(const glm::dvec2& point, std::shared_ptr<const SideNavigator> navigator,
                                     Progress& progress);

    [[nodiscard]] const std::shared_ptr<const SideNavigator>& navigator() const { return m_navigator; }
    /// Whether the agent can be at the point that it starts from.
    [[nodiscard]] bool hasStart() const { return m_hasStart; }
    /// An error if the agent cannot be there at all.
    [[nodiscard]] Result<bool> includes(const glm::dvec2& point) const;
    [[nodiscard]] const Overlay& picture() const { return m_picture; }
    [[nodiscard]] const Legend& legend() const { return m_legend; }

private:
    void walkFrom(const SpanPoint& start, const MoveGraph& graph);
    void flyFrom(const glm::dvec2& start);
    [[nodiscard]] bool sharesAirWith(const glm::dvec2& point) const;

    std::shared_ptr<const SideNavigator> m_navigator;
    bool m_hasStart = false;
    std::vector<bool> m_isReached; ///< By span.
    /// For one who flies: each border of the air, and whether the start is inside it.
    std::vector<std::pair<Ring, bool>> m_borders;
    Overlay m_picture;
    Legend m_legend;
};

} // namespace waywright
