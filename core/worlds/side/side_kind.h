#pragma once

#include "core/worlds/kind/level_kind.h"
#include "core/worlds/side/navigation/side_navigator.h"
#include "core/worlds/side/side_ground.h"

namespace waywright {

const LevelKind& sideViewKind();

std::shared_ptr<const SideNavigator> sideNavigatorFor(const Level& level, const Agent& agent,
                                                      KeptNavigators& kept);

/// A floor, a ledge and a platform, for the agent `jumper`.
Level starterSideView(std::string name);

/// The agent that new side views name. Whoever adds one to a project adds this too, unless it has its own.
Agent jumperAgent();

} // namespace waywright
