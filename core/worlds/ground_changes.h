#pragma once

#include "core/base/problem.h"
#include "core/level/project.h"

namespace waywright {

// What becomes of the things in a level when the ground under them changes.

/// Whether three quarters of it, or more, lie in solid voxels.
bool isBuried(const Prop& prop, const Level& level);
bool isSolidThroughout(const Zone& zone, const Level& level);

/// `level` is `before` with other voxels. Puts each spawn, waypoint, seed, link and prop that stood on the
/// old ground on the new, and gives how many have moved.
int carryWithGround(Level& level, const Level& before);

/// Makes its voxels larger or smaller. What is placed in it moves and grows with them, so it stays where it
/// stood.
void setVoxelSize(Level& level, double size);

/// The things of `level` that have no footing, where `before` is the level with its former ground.
Problems thingsWithoutFooting(const Level& level, const Level& before, const Project& project);

} // namespace waywright
