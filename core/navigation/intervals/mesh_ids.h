#pragma once

#include <cstdint>
#include <limits>

namespace waywright {

using PolygonId = std::uint32_t;
using EdgeId = std::uint32_t;
constexpr PolygonId noPolygon = std::numeric_limits<PolygonId>::max();
constexpr EdgeId noEdge = std::numeric_limits<EdgeId>::max();

} // namespace waywright
