#pragma once

#include "core/worlds/side/navigation/body_space.h"

namespace waywright {

/// All that the moves from a span depend on. Two spans with the same hash have the same moves.
struct SpanSurroundings {
    std::uint64_t hash = 0;
    std::vector<int> spans; ///< Those that it can land on, in an order that the hash fixes.
};

/// Tells a span from the others, and stays the same through an edit elsewhere.
std::uint64_t hashOfSpan(const BodySpace& space, int span);

/// `reach` is a box, by its lowest and its highest corner, that no flight from the span leaves.
SpanSurroundings surroundingsOf(const BodySpace& space, int span, const FlatSegment& reach);

} // namespace waywright
