#pragma once

#include "core/level/level.h"

namespace waywright {

/// `level` with the ground of `imported` and the points that it brings, and all that the designer has placed
/// or set. Fails if `imported` is of another kind, where those things would have no place.
Result<Level> withGroundOf(const Level& level, Level imported);

/// The same, where `imported` is a later state of the level's source. What the designer has built, erased or
/// drawn in the ground stays too.
Result<Level> withLaterSource(const Level& level, Level imported, std::vector<Error>& warnings);

} // namespace waywright
