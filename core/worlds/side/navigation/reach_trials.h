#pragma once

#include "core/worlds/side/navigation/side_navigator.h"

namespace waywright {

/// Tries abler agents on a goal that one agent cannot reach. Each can do all that the first can, so only
/// moves across the gap between what the start leads to and what leads to the goal are looked for.
class ReachTrials {
public:
    /// The navigator has built its moves, and must outlive this.
    ReachTrials(const SideNavigator& navigator, const glm::dvec2& from, const glm::dvec2& to,
                Progress* progress);

    [[nodiscard]] bool succeeds(std::span<const SideShape> shapes, const Mover& mover) const
    {
        return ReachTrials(*this).succeedsOrLearns(shapes, mover);
    }

    /// If it fails, later movers must be abler still, as they start from what this one could do.
    bool succeedsOrLearns(std::span<const SideShape> shapes, const Mover& mover);

private:
    glm::dvec2 m_from;
    glm::dvec2 m_to;
    Progress* m_progress;
    // A point on each span.
    std::vector<glm::dvec2> m_reached;
    std::vector<glm::dvec2> m_leadingOn;
};

} // namespace waywright
