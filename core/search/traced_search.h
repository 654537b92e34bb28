#pragma once

#include "core/search/trace_recorder.h"

namespace waywright {

/// A* from `space.start()` to `space.goal()`, which writes every step to `trace` unless that is null.
template <SearchSpace Space>
SearchOutcome searchWithTrace(BestFirstSearch& search, const Space& space, Trace* trace,
                              const Progress* progress)
{
    if (trace == nullptr) {
        Unobserved unobserved;
        return search.run(space, space.start(), {}, unobserved, progress);
    }
    *trace = {.goal = space.shapeOf(space.goal())};
    TraceRecorder recorder(space, *trace);
    SearchOutcome outcome = search.run(space, space.start(), {}, recorder, progress);
    trace->found = !outcome.path.empty();
    return outcome;
}

} // namespace waywright
