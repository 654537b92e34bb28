#pragma once

#include "core/base/problem.h"
#include "core/navigation/agent.h"
#include "widgets/map/figures.h"
#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"
#include "widgets/map/tool.h"

#include <QRectF>

namespace waywright {

class Document;
class Run;
struct Level;
struct Spawn;

/// Spawns, routes, places, props, zones, links and seeds. During a run, the NPCs are where the run has them.
Overlay drawEntities(const Document& document, const Run* run);

/// Where the run has it, or else its spawn.
std::optional<glm::dvec3> placeOfPlayer(const Document& document, const Run* run);

/// The spawn, waypoint, place, link or seed under the mouse, if any.
Subject pickEntity(const Document& document, const Run* run, const ToolInput& input);

/// The cells round something that has a place in the level; empty for anything else.
CellBox boundsOf(const Subject& subject, const Document& document, const Run* run);

/// The spawns whose figures are within a rectangle of the view.
std::vector<std::string> spawnsWithin(const Document& document, const Run* run, const ToolInput& input,
                                      const QRectF& pixels);

/// The selected spawn's, or that of one who walks the selected route, or else the level's.
Agent agentOfSelection(const Document& document);

/// Flat, just above the ground.
void drawRing(Overlay& overlay, const glm::dvec3& centre, double radius,
              const glm::vec4& color = glm::vec4(1));
void drawDashed(Overlay& overlay, const glm::dvec3& from, const glm::dvec3& to, const glm::vec4& color,
                float width, double period = 1.4);

/// The twelve edges of a box.
void outlineBox(Overlay& overlay, const glm::vec3& min, const glm::vec3& max, const glm::vec4& color);

} // namespace waywright
