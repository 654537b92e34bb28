#pragma once

#include "core/behavior/queries/query_compiler.h"
#include "core/simulation/turn.h"

namespace waywright {

/// Runs a query now, and makes its winner the actor's pick. One that is not there, or has a mistake, finds
/// nothing.
Pick pickAnew(SenseContext& context, const Question& question, int state, bool claims = true);

/// For a sense: the answer that the actor has while that stands, and otherwise a new one.
Pick pickFor(SenseContext& context, const Question& question, bool claims);

/// The pick that the actor has claimed by a query, or null.
const Pick* claimedPickOf(const Actor& actor, Symbol query);

/// Null if there is none, or it has a mistake.
const CompiledQuery* queryFor(const SenseContext& context, const Question& question);

/// Before an actor decides: its team learns which picks it has reached, and it gives up those that it has no
/// more use for.
void tendPicks(const Turn& turn);

/// So near to a point, an actor has been there.
constexpr double visitReach = 1.5;

} // namespace waywright
