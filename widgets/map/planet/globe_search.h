#pragma once

#include "widgets/map/surface.h"

namespace waywright {

class SearchSession;

/// A search over a planet's corners: each open or closed one with the arc that it was reached by, this step's
/// arcs, the best path so far, and a detour.
void drawSearchOnGlobe(Overlay& overlay, const SearchSession& session, const Surface& surface);

} // namespace waywright
