#pragma once

#include "widgets/map/scene/drawables.h"

namespace waywright {

class SearchSession;
class Surface;

/// A search over a side view's moves, with their arcs as its edges, and the trial of the cheap strategy.
void drawSearchInSideView(Overlay& overlay, const SearchSession& session, const Surface& surface);

} // namespace waywright
