#pragma once

#include "core/behavior/value.h"
#include "widgets/map/scene/drawables.h"

namespace waywright {

class Document;
class Run;
class Surface;
class World;
struct SightCone;

// What the play view draws in the level. The player must be present.

/// As `drawEntities`, without routes and places, which a game would not show. One who is out of sight on
/// another floor is only named. What a roof covers is left out. `cut` is the height above which the map is
/// cut away.
Overlay drawEntitiesInPlay(const Document& document, const Run& run, std::optional<double> cut);

/// Where an NPC would see the player as the player now stands, bold enough to steer by.
void drawWatchedGround(Overlay& overlay, const Surface& surface, const World& world, EntityId npc,
                       const std::vector<SightCone>& cones);

/// A ring round each NPC who is about to hear the player's steps.
void drawEarshots(Overlay& overlay, const Surface& surface, const World& world);

/// How far a throw would carry, and a line to each NPC who would hear it; or nothing, if nobody would.
void drawHearersOfThrow(Overlay& overlay, const Surface& surface, const World& world,
                        const glm::dvec3& point);

/// 1 if a point is a floor or more above the player, -1 if below, or else 0. Only voxels have floors.
int floorFromPlayer(const World& world, const glm::dvec3& point);

/// A name, or a state's path, as a player would read it: "check noise" for `calm/check_noise`.
QString inPlayersWords(const std::string& name);

} // namespace waywright
