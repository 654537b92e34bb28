#pragma once

#include "core/behavior/behavior.h"
#include "core/behavior/vocabulary.h"

namespace waywright {

/// In the order of `generatorSpecs`.
enum class Generator : std::uint8_t { Rings, Grid, Scatter, Places, Cover, Actors };

/// The name and the parameters of each. All start with `around`, and then the least and the greatest distance
/// from that or only the greatest.
const std::vector<ActionSpec>& generatorSpecs();

/// One part of a candidate's score.
struct ScoreTerm {
    static constexpr std::array<std::string_view, 2> preferenceNames{"high", "low"};
    static constexpr double highestWeight = 1e6;

    Phrase value;
    bool prefersLow = false;
    double weight = 1;

    bool operator==(const ScoreTerm&) const = default;
};

/// Makes candidates, filters them and scores the rest. See docs/behaviors/queries.md.
struct Query {
    static constexpr double widestClaim = 1000;

    std::string name;
    std::string note;
    Action generator;
    std::vector<Phrase> filters;
    std::vector<ScoreTerm> terms;
    double claim = 1.5;    ///< It picks nothing this near to a pick of another of its team.
    double every = 1;      ///< Seconds for which an answer stands.
    bool needsPath = true; ///< Or else the winner may be out of the asker's reach.
    Origin origin;

    bool operator==(const Query&) const = default;
};

// The names that a query has beside those of the behavior that asks it.
constexpr std::string_view itemName = "item";
constexpr std::string_view targetName = "target";
constexpr std::string_view rangeName = "range";

constexpr double usualQueryRange = 12;

/// Those behind `hide_from`, `flee_from` and `wander`. A project's own of the same name takes the place of
/// one.
const SharedByName<Query>& standardQueries();

/// Visits the arguments of its generator, its filters and its terms.
template <typename AnyQuery, typename Visit>
void forEachExpressionOfQuery(AnyQuery& query, Visit visit)
{
    for (auto& argument : query.generator.arguments)
        visit(argument.value);
    for (auto& filter : query.filters)
        visit(filter);
    for (auto& term : query.terms)
        visit(term.value);
}

} // namespace waywright
