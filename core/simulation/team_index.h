#pragma once

#include "core/simulation/loaded_level.h"
#include "core/simulation/world_state.h"

namespace waywright {

/// A k-d tree of each team that is asked about. It holds while nobody moves, as when machines decide.
class TeamIndex {
public:
    /// Calls `consider` for each member who may be as near to `point` as the distance that it last gave.
    void search(const LoadedLevel& loaded, const WorldState& state, Symbol team, const glm::dvec3& point,
                const std::function<double(EntityId)>& consider);

    /// Each that has a member, the empty one included.
    std::span<const Symbol> teamsIn(const LoadedLevel& loaded);

private:
    struct Member {
        glm::dvec3 position;
        EntityId id;
        int axis = 0; ///< Along which it parts its range, whose middle it is.
    };

    static void arrange(std::span<Member> members);
    static void searchIn(std::span<const Member> members, const glm::dvec3& point, double& nearest,
                         const std::function<double(EntityId)>& consider);

    std::map<Symbol, std::vector<Member>> m_teams;
    std::vector<Symbol> m_names;
};

} // namespace waywright
