#pragma once

#include "core/simulation/sense_context.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/side/navigation/side_navigator.h"
#include "core/worlds/side/side_motion.h"

namespace waywright {

inline const SideNavigator& sideNavigatorOf(const Role& role)
{
    return static_cast<const SideNavigator&>(*role.navigator);
}

struct SideWay : Way {
    SideCourse course;
};

/// A way that starts where the actor's jump or fall will end. `Closest` gives one choice, and throws the
/// dice.
SideWay findSideWay(const SenseContext& context, const glm::dvec3& goal, Pursuit::Strategy strategy);

} // namespace waywright
