#include "core/simulation/team_senses.h"

#include "core/simulation/perception.h"
#include "core/simulation/team_index.h"

namespace waywright {
namespace {

/// Those of a team, or else the enemies: all of another team, and to one with none, everybody.
struct Company {
    std::optional<Symbol> team;
    double range = HUGE_VAL;
    std::optional<double> fieldOfView; ///< If they must be seen.
};

struct Census {
    int count = 0;
    std::pair<double, EntityId> nearest{HUGE_VAL, nobody};
};

/// Without this actor and the fallen. The count is whole only if `countsAll`.
Census censusOf(const SenseContext& context, const Company& company, bool countsAll)
{
    const auto belongs = [&](Symbol team) {
        return company.team ? team == *company.team : team != context.role().team || team == Symbol::Empty;
    };
    Census census;
    std::vector<std::pair<double, EntityId>> candidates;
    const auto consider = [&](EntityId other) {
        if (other != context.self() && context.healthOf(other) > 0) {
            const std::pair found(context.distanceTo(Value::ofEntity(other)), other);
            if (found.first <= company.range && company.fieldOfView)
                candidates.push_back(found);
            else if (found.first <= company.range)
                census = {census.count + 1, std::min(census.nearest, found)};
        }
        return countsAll ? company.range : std::min(company.range, census.nearest.first);
    };
    if (TeamIndex* index = context.teams()) {
        for (const Symbol team :
             company.team ? std::span(&*company.team, 1) : index->teamsIn(context.loaded())) {
            if (belongs(team))
                index->search(context.loaded(), context.state(), team, context.actor().walker.position(),
                              std::ref(consider));
        }
    } else {
        for (EntityId other = 0; other < std::ssize(context.loaded().roles); ++other) {
            if (belongs(context.loaded().roles[other].team))
                consider(other);
        }
    }
    // The nearest first, so that no more rays are cast than need be, and in one order however they were
    // found.
    std::ranges::sort(candidates);
    for (const auto& found : candidates) {
        if ((countsAll || census.count == 0) &&
            sees(context, Value::ofEntity(found.second), company.range, *company.fieldOfView))
            census = {census.count + 1, std::min(census.nearest, found)};
    }
    return census;
}

Value nearestOf(const SenseContext& context, const Company& company)
{
    return Value::ofEntity(censusOf(context, company, false).nearest.second);
}

Value numberIn(const SenseContext& context, const Company& company)
{
    return Value::ofNumber(censusOf(context, company, true).count);
}

Company thoseSeen(std::span<const Value> arguments)
{
    const Symbol team = arguments[0].symbol();
    return {team != Symbol::Empty ? std::optional(team) : std::nullopt, arguments[1].number(),
            arguments[2].number()};
}

/// Its own counts at once, though the team learns of it only after its turn.
std::optional<TeamKnowledge::Sighting> teamsSightingOf(const SenseContext& context, EntityId entity)
{
    const TeamKnowledge::Sighting* shared = context.state().teams.sightingOf(context.role().team, entity);
    const auto own = std::ranges::find(context.sightings(), entity, &Sighting::entity);
    if (own != context.sightings().end() && own->position &&
        (shared == nullptr || own->knownAt >= shared->knownAt))
        return TeamKnowledge::Sighting{.position = *own->position, .knownAt = own->knownAt};
    return shared != nullptr ? std::optional(*shared) : std::nullopt;
}

Value countOfTeam(SenseContext& context, std::span<const Value> arguments)
{
    return numberIn(context, {arguments[0].symbol(), arguments[1].number()});
}

Value nearestEnemy(SenseContext& context, std::span<const Value> arguments)
{
    return nearestOf(context, {.range = arguments[0].number()});
}

Value countOfEnemies(SenseContext& context, std::span<const Value> arguments)
{
    return numberIn(context, {.range = arguments[0].number()});
}

Value nearestSeen(SenseContext& context, std::span<const Value> arguments)
{
    return nearestOf(context, thoseSeen(arguments));
}

Value countOfSeen(SenseContext& context, std::span<const Value> arguments)
{
    return numberIn(context, thoseSeen(arguments));
}

Value teamsLastKnownPosition(SenseContext& context, std::span<const Value> arguments)
{
    const auto known = teamsSightingOf(context, arguments[0].entity());
    return Value::ofPosition(known ? known->position : context.actor().walker.footing());
}

Value ageOfTeamsSighting(SenseContext& context, std::span<const Value> arguments)
{
    const auto known = teamsSightingOf(context, arguments[0].entity());
    return Value::ofNumber(known ? static_cast<double>(context.state().tick - known->knownAt) /
                                       context.loaded().tickRate
                                 : HUGE_VAL);
}

Value nearestOfTeam(SenseContext& context, std::span<const Value> arguments)
{
    return nearestOf(context, {arguments[0].symbol()});
}

} // namespace

std::vector<StandardSense> teamSenses(const ParameterSpec& range, const ParameterSpec& view)
{
    using enum ParameterSpec::Kind;
    const ParameterSpec anyRange{"range", Number, "", "1000000", "units"};
    const ParameterSpec seenTeam{"team", Text, "", ""};
    return {
        {{"nearest",
          "The nearest other member of a team that has not fallen, or none.",
          Type::Entity,
          {{"team", Text}}},
         nearestOfTeam},
        {{"count",
          "How many other members of a team are within range, and have not fallen.",
          Type::Number,
          {{"team", Text}, anyRange},
          SenseSpec::Steady,
          0},
         countOfTeam},
        {{"nearest_enemy",
          "The nearest of another team that has not fallen, or none. With no team, all others are enemies.",
          Type::Entity,
          {anyRange}},
         nearestEnemy},
        {{"count_enemies",
          "How many enemies are within range.",
          Type::Number,
          {anyRange},
          SenseSpec::Steady,
          0},
         countOfEnemies},
        {{"nearest_seen",
          "The nearest enemy that it can see, or the nearest of a team; or none.",
          Type::Entity,
          {seenTeam, range, view}},
         nearestSeen},
        {{"count_seen",
          "How many enemies it can see, or how many of a team.",
          Type::Number,
          {seenTeam, range, view},
          SenseSpec::Steady,
          0},
         countOfSeen},
        {{"team_last_known_position",
          "Where any of its team last saw or heard an entity; before that, where this NPC is.",
          Type::Position,
          {{"target", Entity}}},
         teamsLastKnownPosition},
        {{"team_last_known_age",
          "Seconds since then; before that, it is infinite.",
          Type::Number,
          {{"target", Entity}},
          SenseSpec::Fleeting,
          0},
         ageOfTeamsSighting},
    };
}

} // namespace waywright
