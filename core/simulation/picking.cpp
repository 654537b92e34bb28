#include "core/simulation/picking.h"

#include "core/simulation/asked_queries.h"
#include "core/simulation/query_run.h"
#include "core/simulation/standard_vocabulary.h"

namespace waywright {
namespace {

/// A position that has moved only a little is still the same target.
bool isSameQuestion(const Question& one, const Question& other)
{
    return one.query == other.query && one.range == other.range && one.target.type == other.target.type &&
           glm::distance(one.target.data, other.target.data) < 1;
}

bool asksOfVisits(const CompiledQuery& query)
{
    return std::ranges::any_of(query.program->nodes, [](const ExpressionNode& node) {
        return standardNameOf(node) == "time_since_visit";
    });
}

bool isStale(const SenseContext& context, const Pick& pick)
{
    const CompiledQuery* query = queryFor(context, pick.question);
    return query == nullptr ||
           context.state().tick - pick.askedAt >= std::max(1, context.loaded().ticksIn(query->source->every));
}

} // namespace

const CompiledQuery* queryFor(const SenseContext& context, const Question& question)
{
    const Result<CompiledQuery>* query = context.role().queries->find(question.query, question.target.type);
    return query != nullptr && *query ? &**query : nullptr;
}

void Turn::keep(const Pick& pick, QueryReport* report)
{
    constexpr std::size_t mostPicks = 16;
    std::vector<Pick>& picks = actor().tactics.picks;
    std::erase_if(picks, [&](const Pick& known) { return isSameQuestion(known.question, pick.question); });
    for (Pick& known : picks)
        known.isClaimed &= !pick.isClaimed || known.question.query != pick.question.query;
    if (picks.size() >= mostPicks)
        picks.erase(picks.begin());
    picks.push_back(pick);
    if (report != nullptr && m_happenings != nullptr)
        note(Happening::Kind::QueryAsked,
             QueryAnswer{pick.question.query, pick.point, static_cast<int>(report->candidates.size()),
                         std::make_shared<const QueryReport>(std::move(*report))});
}

Pick pickAnew(SenseContext& context, const Question& question, int state, bool claims)
{
    Pick pick{.question = question, .state = state, .askedAt = context.state().tick};
    // A game's sense that a query asks could ask another.
    const CompiledQuery* query = context.query() == nullptr ? queryFor(context, question) : nullptr;
    if (query == nullptr)
        return pick;
    QueryReport report = QueryRun(context, *query, question).run();
    context.charge(report.work);
    if (report.winner >= 0) {
        pick.point = report.candidates[report.winner].point;
        pick.entity = report.candidates[report.winner].entity;
        pick.isClaimed = claims;
    }
    context.keep(pick, &report);
    return pick;
}

Pick pickFor(SenseContext& context, const Question& question, bool claims)
{
    const std::vector<Pick>& picks = context.actor().tactics.picks;
    const auto known = std::ranges::find_if(
        picks, [&](const Pick& each) { return isSameQuestion(each.question, question); });
    const CompiledQuery* query = queryFor(context, question);
    if (known == picks.end() || query == nullptr)
        return pickAnew(context, question, context.asker(), claims);
    Pick pick = *known;
    const bool isTaken = claims && pick.point && !pick.isClaimed &&
                         claimantOf(context, {*pick.point, pick.entity}, query->source->claim) != nobody;
    if (isTaken || (isStale(context, pick) && context.maySearch()))
        return pickAnew(context, question, claims || !pick.isClaimed ? context.asker() : pick.state,
                        claims || pick.isClaimed);
    if (claims && pick.point) {
        pick.state = context.asker();
        pick.isClaimed = true;
        context.keep(pick, nullptr);
    }
    return pick;
}

const Pick* claimedPickOf(const Actor& actor, Symbol query)
{
    const auto found = std::ranges::find_if(actor.tactics.picks, [&](const Pick& pick) {
        return pick.isClaimed && pick.question.query == query;
    });
    return found != actor.tactics.picks.end() ? &*found : nullptr;
}

void tendPicks(const Turn& turn)
{
    Actor& actor = turn.actor();
    std::erase_if(actor.tactics.picks, [&](Pick& pick) {
        const bool isActive = actor.machine->isActive(pick.state);
        const CompiledQuery* query = pick.isClaimed && pick.point ? queryFor(turn, pick.question) : nullptr;
        const bool isShared = query != nullptr && (query->source->claim > 0 || asksOfVisits(*query));
        const bool isThere = isShared && glm::distance(*pick.point, actor.walker.footing()) <= visitReach;
        if (isThere)
            turn.state().teams.noteVisit({turn.role().team, *pick.point, turn.state().tick});
        pick.isClaimed =
            query != nullptr && (isActive || isThere || (isShared && actor.order.plannedGoal == pick.point));
        return !pick.isClaimed && !isActive && isStale(turn, pick);
    });
}

} // namespace waywright
