#pragma once

#include "core/base/random.h"
#include "core/navigation/platform/side_navigator.h"

#include <set>

namespace waywright {

SideShape sideBox(const glm::dvec2& low, const glm::dvec2& high,
                  SideShape::Kind kind = SideShape::Kind::Solid);

/// Boxes, slopes, stars with holes, platforms, ladders and hazards, for a mover whose every number is random.
SideSource randomSideView(Random& random, int shapeCount);

Perch randomPerch(const BodySpace& space, Random& random);

/// The spans that a body comes to by pressing every button at every step.
std::set<int> spansByButtons(const BodySpace& space, const Perch& start);

} // namespace waywright
