#pragma once

#include "core/base/problem.h"
#include "core/navigation/agent.h"
#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"

#include <QRectF>

namespace waywright {

class Document;
class Run;

/// Spawns, routes, props, zones, links and seeds. During a run, the NPCs are where the run has them.
Overlay drawEntities(const Document& document, const Run* run);

/// The spawn, waypoint, link or seed under a pixel, if any.
Subject pickEntity(const Document& document, const Run* run, const Camera& camera, const glm::dvec2& pixel);

/// The cells round something that has a place in the level; empty for anything else.
CellBox boundsOf(const Subject& subject, const Document& document, const Run* run);

/// The spawns whose figures are within a rectangle of the view.
std::vector<std::string> spawnsWithin(const Document& document, const Run* run, const Camera& camera,
                                      const QRectF& pixels);

/// Whether the selected spawn flies, or one who walks the selected route, or else the level's agent.
bool isSelectionAirborne(const Document& document);

/// Flat, just above the ground.
void drawRing(Overlay& overlay, const glm::dvec3& centre, double radius,
              const glm::vec4& color = glm::vec4(1));
void drawDashed(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                float width, double period = 1.4);

/// The twelve edges of a box.
void outlineBox(Overlay& overlay, const glm::vec3& min, const glm::vec3& max, const glm::vec4& color);

constexpr QRgb playerColor = 0xffffd84a;
constexpr QRgb npcColor = 0xffe8573f;

class Machine;

/// Short enough to hang under a figure: a state's path, or with regions the last name of each.
std::string captionOf(const Machine& machine);

} // namespace waywright
