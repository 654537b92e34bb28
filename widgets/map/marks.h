#pragma once

#include "widgets/map/scene/drawables.h"

#include <span>

namespace waywright {

/// How near the mouse must be to a point or a line to pick it, in pixels.
constexpr double pickingReach = 8;

constexpr QRgb dotBorderColor = 0xff12141c;

/// From the first of some colours at 0 to the last at 1.
QColor colorAlong(std::span<const glm::vec3> stops, double share);

/// Pale yellow while an NPC is calm, through orange to red.
QColor colorOfAlertness(double share);

/// A dot that keeps its size on screen.
void drawDot(Overlay& overlay, const glm::dvec3& point, const QColor& color, float size);
void drawPolyline(Overlay& overlay, std::span<const glm::dvec3> points, const glm::vec4& color, float width);

// These lie in the plane of x and y.
void drawPolyline(Overlay& overlay, std::span<const glm::dvec2> points, const glm::vec4& color, float width);
void drawLoop(Overlay& overlay, std::span<const glm::dvec2> points, const glm::vec4& color, float width);
void fillRectangle(Overlay& overlay, const glm::dvec2& low, const glm::dvec2& high, const glm::vec4& color);

} // namespace waywright
