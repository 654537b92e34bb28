#pragma once

#include "core/base/problem.h"
#include "core/navigation/agent.h"
#include "widgets/map/scene/camera.h"
#include "widgets/map/scene/drawables.h"
#include "widgets/map/tool.h"

#include <QRectF>

namespace waywright {

class Document;
class Run;
class World;
struct Level;
struct Spawn;

/// Spawns, routes, places, props, zones, links and seeds. During a run, the NPCs are where the run has them.
Overlay drawEntities(const Document& document, const Run* run);

/// The same without routes and places, which a game would not show. One who is out of sight on another floor
/// is only named. What a roof covers is left out. `cut` is the height above which the map is cut away.
Overlay drawEntitiesInPlay(const Document& document, const Run& run, std::optional<double> cut);

/// Where the run has it, or else its spawn.
std::optional<glm::dvec3> placeOfPlayer(const Document& document, const Run* run);

/// 1 if a point is a floor or more above the player, -1 if below, or else 0. Only voxels have floors.
int floorFromPlayer(const World& world, const glm::dvec3& point);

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

constexpr QRgb playerColor = 0xffffd84a;
constexpr QRgb npcColor = 0xffe8573f;

/// The player has a colour, and so has each team.
class FigureColors {
public:
    explicit FigureColors(const Level& level);
    [[nodiscard]] QColor of(const Spawn& spawn) const;

private:
    std::vector<std::string> m_teams; ///< But for the player's, in the order of their first spawns.
    std::string m_playersTeam;
};

class Machine;

/// Short enough to hang under a figure: a state's path, or with regions the last name of each.
std::string captionOf(const Machine& machine);

} // namespace waywright
