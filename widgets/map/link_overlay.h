#pragma once

#include "core/base/problem.h"
#include "core/level/level.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

constexpr QRgb seedColor = 0xff7dffb0;

QColor colorOf(NavLink::Kind kind);

/// The line that one who takes a link follows, just above the ground at its ends.
std::vector<glm::dvec3> courseOf(NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to);

/// A jump is an arc, a ladder has rungs and a teleport dashes. An arrow's head marks each end that it leads
/// to.
void drawLink(Overlay& overlay, const NavLink& link, bool isStressed);

/// The part of a path that takes a link.
void drawCrossing(Overlay& overlay, NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to,
                  const glm::vec4& color, float width);

void drawLinksAndSeeds(Overlay& overlay, const Level& level, const Subject& selection);

} // namespace waywright
