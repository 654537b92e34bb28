#pragma once

#include "widgets/map/tool.h"

namespace waywright {

class QuerySession;

/// While a query is shown, a press takes hold of its asker or its target, or asks "why not there?".
std::unique_ptr<Drag> pressOnQuery(const ToolInput& input, QuerySession& session);

} // namespace waywright
