#pragma once

#include "widgets/map/marks.h"
#include "widgets/map/surface.h"

namespace waywright {

/// The level must be a planet.
std::shared_ptr<const Surface> surfaceOfGlobe(std::shared_ptr<const Level> level);

/// The wall or road of `kind`, or of either, that has a point under the mouse, with that point as its index.
/// It passes over the points that lie at `except`.
Subject pickLinePoint(const Level& level, const ToolInput& input, std::optional<Structure::Kind> kind = {},
                      const std::optional<glm::dvec2>& except = {});

} // namespace waywright
