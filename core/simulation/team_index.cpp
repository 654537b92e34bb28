#include "core/simulation/team_index.h"

#include <set>

namespace waywright {

namespace {

constexpr std::size_t mostInALeaf = 8;

} // namespace

void TeamIndex::arrange(std::span<Member> members)
{
    if (members.size() <= mostInALeaf)
        return;
    Aabb bounds{members.front().position, members.front().position};
    for (const Member& member : members)
        bounds = bounds.united({member.position, member.position});
    const glm::dvec3 size = bounds.max - bounds.min;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const std::size_t half = members.size() / 2;
    std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Member& member) { return member.position[axis]; });
    members[half].axis = axis;
    arrange(members.first(half));
    arrange(members.subspan(half + 1));
}

void TeamIndex::searchIn(std::span<const Member> members, const glm::dvec3& point, double& nearest,
                         const std::function<double(EntityId)>& consider)
{
    // No kind of ground measures less than the straight line, but for rounding.
    const auto mayBeNearer = [&](const glm::dvec3& offset) {
        return glm::dot(offset, offset) <= nearest * nearest * (1 + 1e-9);
    };
    const auto visit = [&](const Member& member) {
        if (mayBeNearer(member.position - point))
            nearest = consider(member.id);
    };
    if (members.size() <= mostInALeaf) {
        std::ranges::for_each(members, visit);
        return;
    }
    const std::size_t half = members.size() / 2;
    const double beyond = (point - members[half].position)[members[half].axis];
    const std::array sides{members.first(half), members.subspan(half + 1)};
    searchIn(sides[beyond > 0 ? 1 : 0], point, nearest, consider);
    visit(members[half]);
    if (mayBeNearer({beyond, 0, 0}))
        searchIn(sides[beyond > 0 ? 0 : 1], point, nearest, consider);
}

std::span<const Symbol> TeamIndex::teamsIn(const LoadedLevel& loaded)
{
    if (m_names.empty()) {
        std::set<Symbol> names;
        for (const Role& role : loaded.roles)
            names.insert(role.team);
        m_names.assign(names.begin(), names.end());
    }
    return m_names;
}

void TeamIndex::search(const LoadedLevel& loaded, const WorldState& state, Symbol team,
                       const glm::dvec3& point, const std::function<double(EntityId)>& consider)
{
    const auto [known, isNew] = m_teams.try_emplace(team);
    if (isNew) {
        for (EntityId id = 0; id < std::ssize(state.actors); ++id) {
            if (loaded.roles[id].team == team && state.actors[id].isPresent)
                known->second.push_back({state.actors[id].walker.position(), id});
        }
        arrange(known->second);
    }
    double nearest = HUGE_VAL;
    searchIn(known->second, point, nearest, consider);
}

} // namespace waywright
