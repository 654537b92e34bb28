#pragma once

#include "widgets/map/scene/drawables.h"

namespace waywright {

class QuerySession;
class Surface;

/// Every candidate in the colour of its score or its fate, with the asker, the target and the winner.
Overlay drawQuery(const QuerySession& session, const Surface& surface);

Legend legendOfQueries();

} // namespace waywright
