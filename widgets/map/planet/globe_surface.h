#pragma once

#include "widgets/map/surface.h"

namespace waywright {

/// The level must be a planet.
std::shared_ptr<const Surface> surfaceOfGlobe(std::shared_ptr<const Level> level);

/// How near the mouse must be to a point or a line to pick it, in pixels.
constexpr double pickingReach = 8;

/// The wall or road of `kind`, or of either, that has a point under the mouse, with that point as its index.
/// It passes over the points that lie at `except`.
Subject pickLinePoint(const Level& level, const ToolInput& input, std::optional<Structure::Kind> kind = {},
                      const std::optional<glm::dvec2>& except = {});

constexpr QRgb dotBorderColor = 0xff12141c;

/// A dot that keeps its size on screen.
void drawDot(Overlay& overlay, const glm::dvec3& point, const QColor& color, float size);

} // namespace waywright
