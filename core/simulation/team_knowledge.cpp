#include "core/simulation/team_knowledge.h"

#include <glm/geometric.hpp>

namespace waywright {
namespace {

/// The item with the key of `fresh`, which is inserted if there is none.
template <typename Item>
Item& findOrInsert(std::vector<Item>& items, const Item& fresh)
{
    const auto place = std::ranges::lower_bound(items, fresh.key(), {}, &Item::key);
    return place != items.end() && place->key() == fresh.key() ? *place : *items.insert(place, fresh);
}

} // namespace

Value TeamKnowledge::valueOf(Symbol team, const CompiledVariable& variable, const Value& own)
{
    return findOrInsert(m_variables, {team, symbolOf(variable.name), own}).value;
}

void TeamKnowledge::set(Symbol team, const CompiledVariable& variable, const Value& value)
{
    const Variable changed{team, symbolOf(variable.name), value, true};
    findOrInsert(m_variables, changed) = changed;
}

void TeamKnowledge::learn(const Sighting& sighting)
{
    if (Sighting& known = findOrInsert(m_sightings, sighting); sighting.knownAt >= known.knownAt)
        known = sighting;
}

const TeamKnowledge::Sighting* TeamKnowledge::sightingOf(Symbol team, EntityId entity) const
{
    const auto found = std::ranges::equal_range(m_sightings, std::pair(team, entity), {}, &Sighting::key);
    return found.empty() ? nullptr : &found.front();
}

void TeamKnowledge::noteVisit(const Visit& visit)
{
    constexpr std::size_t mostVisits = 256;
    auto known = std::ranges::find_if(
        m_visits, [&](const Visit& each) { return each.team == visit.team && each.point == visit.point; });
    if (known == m_visits.end())
        known = m_visits.size() < mostVisits ? m_visits.emplace(known)
                                             : std::ranges::min_element(m_visits, {}, &Visit::tick);
    *known = visit;
}

std::optional<std::int64_t> TeamKnowledge::lastVisitNear(Symbol team, const glm::dvec3& point,
                                                         double reach) const
{
    std::optional<std::int64_t> last;
    for (const Visit& visit : m_visits) {
        if (visit.team == team && glm::distance(visit.point, point) <= reach)
            last = std::max(last.value_or(visit.tick), visit.tick);
    }
    return last;
}

void TeamKnowledge::mapEntities(const std::function<EntityId(EntityId)>& replacementOf)
{
    for (Variable& variable : m_variables) {
        if (variable.value.type == Type::Entity)
            variable.value = Value::ofEntity(replacementOf(variable.value.entity()));
    }
    for (Sighting& sighting : m_sightings)
        sighting.entity = replacementOf(sighting.entity);
    std::erase_if(m_sightings, [](const Sighting& sighting) { return sighting.entity == nobody; });
}

TeamKnowledge TeamKnowledge::learnt() const
{
    TeamKnowledge kept = *this;
    std::erase_if(kept.m_variables, [](const Variable& variable) { return !variable.wasSet; });
    return kept;
}

bool TeamKnowledge::isInOrder() const
{
    return std::ranges::is_sorted(m_variables, {}, &Variable::key) &&
           std::ranges::is_sorted(m_sightings, {}, &Sighting::key);
}

} // namespace waywright
