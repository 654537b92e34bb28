#pragma once

#include "core/navigation/flight/free_space.h"

namespace waywright {

/// Searches between the middles of a flyer's cells. A move goes to one of 26 neighbours, and needs every cell
/// of the block that it spans to be free. It takes placed points of the space's body, and gives the same
/// kind.
PathResult searchCells(const FreeSpace& space, const PathQuery& query);

} // namespace waywright
