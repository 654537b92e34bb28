#include "core/simulation/query_run.h"

#include "core/level/places.h"
#include "core/simulation/candidates.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/wayfinding.h"

namespace waywright {
namespace {

using Effort = SenseSpec::Effort;

// In nodes of a search, which take about as long.
constexpr std::size_t workOfCandidate = 3;
constexpr std::size_t workOfRays = 4;

using TeamClaims = std::vector<std::pair<EntityId, const Pick*>>;

TeamClaims claimsOfTeammates(const SenseContext& context)
{
    TeamClaims claims;
    for (EntityId id = 0; id < std::ssize(context.state().actors); ++id) {
        if (id == context.self() || context.loaded().roles[id].team != context.role().team)
            continue;
        for (const Pick& pick : context.state().actors[id].tactics.picks) {
            if (pick.isClaimed && pick.point && context.healthOf(id) > 0)
                claims.emplace_back(id, &pick);
        }
    }
    return claims;
}

EntityId claimantAmong(const TeamClaims& claims, const Candidate& candidate, double claim)
{
    const auto found = std::ranges::find_if(claims, [&](const auto& each) {
        const Pick& pick = *each.second;
        return pick.entity == candidate.entity &&
               (pick.entity != nobody || glm::distance(*pick.point, candidate.point) < claim);
    });
    return found != claims.end() ? found->first : nobody;
}

} // namespace

EntityId claimantOf(const SenseContext& context, const Candidate& candidate, double claim)
{
    return claim > 0 ? claimantAmong(claimsOfTeammates(context), candidate, claim) : nobody;
}

QueryRun::QueryRun(SenseContext& context, const CompiledQuery& query, const Question& question)
    : m_context(context), m_query(query),
      m_machine(query.program), m_report{.query = query.source,
                                         .asker = context.self(),
                                         .question = question,
                                         .askerAt = context.actor().walker.position(),
                                         .targetAt = context.placeOf(question.target)},
      m_sightings(context.sightings()), m_asker(context.asker())
{
    const std::vector<CompiledVariable>& variables = query.program->variables;
    const Value& target = question.target;
    m_machine.setVariable(variables[CompiledQuery::Target],
                          target.type == Type::Position
                              ? Value::ofPosition(exactPlaceOf(context.level(), target.position()))
                              : target);
    m_machine.setVariable(variables[CompiledQuery::Range], Value::ofNumber(question.range));
    for (const auto& [own, behaviors] : query.borrowed)
        m_machine.setVariable(
            variables[own], context.actor().machine->variable(context.role().program->variables[behaviors]));
    context.m_query = this;
}

QueryRun::~QueryRun()
{
    // Weighing a place is not seeing who is there.
    m_context.sightings() = std::move(m_sightings);
    m_context.m_asker = m_asker;
    m_context.m_query = nullptr;
}

std::vector<Value> QueryRun::generatorArguments()
{
    std::vector<Value> arguments;
    arguments.reserve(m_query.arguments.size());
    for (const CompiledQuery::Part& part : m_query.arguments) {
        Value& value = arguments.emplace_back(m_machine.evaluate(part.routine, part.type, m_context));
        if (value.type == Type::Position)
            value.data = worldPointOf(m_context.level(), value.data);
    }
    return arguments;
}

Value QueryRun::evaluate(const CompiledQuery::Part& part, std::size_t candidate)
{
    const Candidate& item = m_report.candidates[candidate];
    m_item = candidate;
    m_machine.setVariable(m_query.program->variables[CompiledQuery::Item],
                          m_query.generator == Generator::Actors
                              ? Value::ofEntity(item.entity)
                              : Value::ofPosition(exactPlaceOf(m_context.level(), item.point)));
    charge(part.effort == Effort::Rays ? workOfRays : 1);
    return m_machine.evaluate(part.routine, part.type, m_context);
}

bool QueryRun::passes(const CompiledQuery::Part& filter, std::size_t candidate)
{
    if (evaluate(filter, candidate).boolean())
        return true;
    m_report.candidates[candidate].fate = Candidate::Fate::Filtered;
    m_report.candidates[candidate].cause = filter.listedAt;
    return false;
}

const QueryRun::SharedCosts& QueryRun::costsFor(const Value& watcher, double limit)
{
    for (const SharedCosts& known : m_costs) {
        if (known.watcher == watcher && known.limit == limit)
            return known;
    }
    std::vector<glm::dvec3> goals;
    for (const Candidate& candidate : m_report.candidates) {
        if (candidate.stands())
            goals.push_back(candidate.point);
    }
    const PathCosts found = findCostsFor(m_context, std::move(goals), watcher, limit);
    charge(found.expanded * (watcher == Value::ofEntity(nobody) ? 1 : workOfRays));
    SharedCosts& shared = m_costs.emplace_back(SharedCosts{watcher, limit});
    shared.costs.reserve(m_report.candidates.size());
    for (auto next = found.costs.begin(); const Candidate& candidate : m_report.candidates)
        shared.costs.push_back(candidate.stands() ? *next++ : HUGE_VAL);
    return shared;
}

std::optional<double> QueryRun::sharedCostTo(const glm::dvec3& goal, const Value& watcher, double limit)
{
    // A place in degrees does not turn back into quite the same point. And a watcher or a limit that differs
    // for each candidate would have each start a search for all.
    constexpr double rounding = 1e-4;
    constexpr std::size_t mostSearches = 8;
    if (!m_item || !(glm::distance(goal, m_report.candidates[*m_item].point) < rounding) ||
        m_costs.size() >= mostSearches)
        return std::nullopt;
    return costsFor(watcher, limit).costs[*m_item];
}

void QueryRun::refuseClaimed()
{
    const double claim = m_query.source->claim;
    const TeamClaims claims = claim > 0 ? claimsOfTeammates(m_context) : TeamClaims();
    for (Candidate& candidate : m_report.candidates) {
        candidate.cause = claimantAmong(claims, candidate, claim);
        if (candidate.cause != nobody)
            candidate.fate = Candidate::Fate::Claimed;
    }
}

bool QueryRun::refuseUnreachable()
{
    const auto unlimited = std::ranges::find(m_costs, HUGE_VAL, &SharedCosts::limit);
    if (!m_query.source->needsPath || unlimited == m_costs.end())
        return false;
    for (std::size_t index = 0; index < m_report.candidates.size(); ++index) {
        if (Candidate& candidate = m_report.candidates[index];
            candidate.stands() && std::isinf(unlimited->costs[index]))
            candidate.fate = Candidate::Fate::NoPath;
    }
    return true;
}

void QueryRun::workOutTerms()
{
    std::vector<Candidate>& candidates = m_report.candidates;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        for (std::size_t term = 0; candidates[index].stands() && term < m_query.terms.size(); ++term)
            candidates[index].values.push_back(evaluate(m_query.terms[term], index).number());
    }
    // One that is out of reach would stretch the span of a term, and so change its weight against the others.
    if (!refuseUnreachable() && m_query.source->needsPath && m_query.terms.size() > 1) {
        costsFor(Value::ofEntity(nobody), HUGE_VAL);
        refuseUnreachable();
    }
}

void QueryRun::score()
{
    std::vector<Candidate>& candidates = m_report.candidates;
    for (Candidate& candidate : candidates)
        candidate.score = 0;
    m_report.spans.assign(m_query.terms.size(), {});
    double weights = 0;
    for (std::size_t term = 0; term < m_query.terms.size(); ++term) {
        QueryReport::Span& span = m_report.spans[term];
        for (const Candidate& candidate : candidates) {
            if (!candidate.stands())
                continue;
            const double value = candidate.values[term];
            span.low = std::isfinite(value) ? std::min(span.low, value) : span.low;
            span.high = std::isfinite(value) ? std::max(span.high, value) : span.high;
            span.hasLower |= value == -HUGE_VAL;
            span.hasHigher |= value == HUGE_VAL;
        }
        const double weight = m_query.source->terms[term].weight;
        weights += weight;
        for (Candidate& candidate : candidates)
            candidate.score +=
                candidate.stands() ? weight * m_report.meritOf(term, candidate.values[term]) : 0;
    }
    for (Candidate& candidate : candidates)
        candidate.score = weights > 0 ? candidate.score / weights : 1;
}

void QueryRun::chooseWinner()
{
    constexpr int mostTries = 8;
    std::vector<Candidate>& candidates = m_report.candidates;
    std::vector<std::size_t> ranking;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (candidates[index].stands())
            ranking.push_back(index);
    }
    std::ranges::stable_sort(ranking, std::greater(),
                             [&](std::size_t index) { return candidates[index].score; });
    bool isReachKnown = !m_query.source->needsPath || refuseUnreachable();
    int tries = 0;
    for (const std::size_t index : ranking) {
        Candidate& candidate = candidates[index];
        if (candidate.stands() && tries == mostTries)
            candidate.fate = Candidate::Fate::Untried;
        if (candidate.stands() && !isReachKnown) {
            // The best is mostly in reach. If it is not, one search finds all that are.
            const Way way = m_context.rules().wayTo(m_context, candidate.point);
            charge(way.work);
            if (!way.request.found) {
                candidate.fate = Candidate::Fate::NoPath;
                costsFor(Value::ofEntity(nobody), HUGE_VAL);
                isReachKnown = refuseUnreachable();
                score();
            }
        }
        if (!candidate.stands())
            continue;
        ++tries;
        if (std::ranges::all_of(m_query.filters, [&](const CompiledQuery::Part& filter) {
                return filter.effort < Effort::OwnSearch || passes(filter, index);
            })) {
            m_report.winner = static_cast<int>(index);
            return;
        }
    }
}

QueryReport QueryRun::run() &&
{
    const CandidateSource source(m_context, m_query.generator, generatorArguments());
    m_report.spread = source.spread();
    m_report.candidates = source.generate();
    charge(workOfCandidate * m_report.candidates.size());
    refuseClaimed();
    for (const CompiledQuery::Part& filter : m_query.filters) {
        for (std::size_t index = 0; filter.effort < Effort::OwnSearch && index < m_report.candidates.size();
             ++index) {
            if (m_report.candidates[index].stands())
                passes(filter, index);
        }
    }
    workOutTerms();
    score();
    chooseWinner();
    return std::move(m_report);
}

bool QueryRun::upholds(const Pick& pick) &&
{
    const CandidateSource source(m_context, m_query.generator, generatorArguments());
    m_report.candidates = {
        {pick.entity != nobody ? m_context.state().actors[pick.entity].walker.footing() : *pick.point,
         pick.entity}};
    return source.couldMake(m_report.candidates.front()) &&
           std::ranges::all_of(m_query.filters, [&](const CompiledQuery::Part& filter) {
               return filter.effort >= Effort::SharedSearch || passes(filter, 0);
           });
}

} // namespace waywright
