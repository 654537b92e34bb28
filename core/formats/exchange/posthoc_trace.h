#pragma once

#include "core/search/trace.h"

namespace waywright {

/// A search as a trace for the Posthoc viewer, seen from above.
std::string writePosthocTrace(const Trace& trace);

} // namespace waywright
