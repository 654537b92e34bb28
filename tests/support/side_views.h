#pragma once

#include "core/base/random.h"
#include "core/worlds/side/navigation/side_navigator.h"

namespace waywright {

SideShape sideBox(const glm::dvec2& low, const glm::dvec2& high,
                  SideShape::Kind kind = SideShape::Kind::Solid);

/// Boxes, slopes, stars with holes, platforms, ladders and hazards, for a mover whose every number is random.
SideSource randomSideView(Random& random, int shapeCount);

SpanPoint randomSpanPoint(const BodySpace& space, Random& random);

/// The spans that the moves reach, and those that only pressing every button at every step does.
struct ReachTally {
    std::size_t byMoves = 0;
    std::size_t onlyByButtons = 0;

    /// From a random place on a small random level.
    void addLevel(Random& random);
};

} // namespace waywright
