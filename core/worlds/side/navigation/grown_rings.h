#pragma once

#include "core/worlds/side/navigation/side_shape.h"

namespace waywright {

/// The rings of all that the shapes of some kinds cover. They cross nowhere, and have the inside on their
/// left.
std::vector<Ring> unitedRings(std::span<const SideShape> shapes,
                              std::initializer_list<SideShape::Kind> kinds);

/// The same for the points at which a box overlaps united rings. The box's corners are relative to the point.
std::vector<Ring> grownRings(std::span<const Ring> united, const glm::dvec2& low, const glm::dvec2& high);

} // namespace waywright
