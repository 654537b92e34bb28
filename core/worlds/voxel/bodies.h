#pragma once

#include "core/geometry/box_tree.h"
#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// Who takes up which space, during one tick. A body holds the whole of the move that it is in, so two never
/// meet halfway. The fallen take up none.
class Bodies {
public:
    Bodies(const LoadedLevel& loaded, const WorldState& state);

    /// The space that `id` would need to go from one place to the other, or to stand in one.
    [[nodiscard]] Aabb sweepOf(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const;
    [[nodiscard]] Aabb spaceOf(EntityId id, const glm::dvec3& place) const
    {
        return sweepOf(id, place, place);
    }

    /// The sweep, and the middle of the cell in which it ends: a body can always get back onto the grid.
    [[nodiscard]] Aabb heldFor(EntityId id, const glm::dvec3& from, const glm::dvec3& to) const;
    [[nodiscard]] bool isSolid(EntityId id) const;

    /// Call it whenever an actor has begun a move.
    void update(EntityId id);

    /// The lowest id in `space` for which `counts` holds; or nobody.
    template <typename Counts>
    [[nodiscard]] EntityId holderOf(const Aabb& space, Counts counts) const
    {
        EntityId found = nobody;
        const auto consider = [&](EntityId id) {
            if ((found == nobody || id < found) && m_held[id].overlaps(space) && isSolid(id) && counts(id))
                found = id;
        };
        m_tree.forEachOverlapping(space, consider);
        std::ranges::for_each(m_strays, consider);
        return found;
    }

private:
    const LoadedLevel& m_loaded;
    const WorldState& m_state;
    std::vector<Aabb> m_held;
    std::vector<Aabb> m_filed; ///< What the tree has for each: a little more than it holds.
    BoxTree m_tree;
    std::vector<EntityId> m_strays; ///< Those that have since left that.
};

} // namespace waywright
