#pragma once

#include "widgets/map/scene/drawables.h"

namespace waywright {

class PlaytestSession;
class Surface;

/// Where the search has been, where its player was caught, and the routes of its finds.
Overlay drawPlaytest(const PlaytestSession& session, const Surface& surface);
Legend legendOfPlaytest(const PlaytestSession& session);

/// Of an entry's route, on the map and in the list.
QColor colorOfRoute(std::size_t entry);

} // namespace waywright
