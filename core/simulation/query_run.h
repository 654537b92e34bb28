#pragma once

#include "core/behavior/queries/query_compiler.h"
#include "core/simulation/query_report.h"
#include "core/simulation/sense_context.h"

namespace waywright {

/// One actor's run of a query, by the rules in docs/behaviors/queries.md. It changes nothing but the dice.
class QueryRun {
public:
    QueryRun(SenseContext& context, const CompiledQuery& query, const Question& question);
    QueryRun(const QueryRun&) = delete;
    QueryRun& operator=(const QueryRun&) = delete;
    ~QueryRun();

    [[nodiscard]] QueryReport run() &&;

    /// Whether an earlier pick would still be a candidate, and pass the filters that need no search.
    [[nodiscard]] bool upholds(const Pick& pick) &&;

    // For the senses that it asks.

    /// If `goal` is the candidate at hand: its cost, by one search for all who are left.
    [[nodiscard]] std::optional<double> sharedCostTo(const glm::dvec3& goal, const Value& watcher,
                                                     double limit);
    void charge(std::size_t work) { m_report.work += work; }

private:
    struct SharedCosts {
        Value watcher;
        double limit = 0;
        std::vector<double> costs; ///< For each candidate.
    };

    [[nodiscard]] std::vector<Value> generatorArguments();
    Value evaluate(const CompiledQuery::Part& part, std::size_t candidate);
    bool passes(const CompiledQuery::Part& filter, std::size_t candidate);
    const SharedCosts& costsFor(const Value& watcher, double limit);
    void refuseClaimed();
    /// Those that a search has found no way to. False if there has been none that could tell.
    bool refuseUnreachable();
    void workOutTerms();
    /// Among those who are left.
    void score();
    void chooseWinner();

    SenseContext& m_context;
    const CompiledQuery& m_query;
    Machine m_machine;
    QueryReport m_report;
    std::vector<SharedCosts> m_costs;
    std::optional<std::size_t> m_item;

    // The context gets these back.
    std::vector<Sighting> m_sightings;
    int m_asker;
};

/// The teammate whose pick keeps this actor from a candidate; or nobody.
EntityId claimantOf(const SenseContext& context, const Candidate& candidate, double claim);

} // namespace waywright
