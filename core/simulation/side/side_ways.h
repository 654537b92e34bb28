#pragma once

#include "core/navigation/platform/side_navigator.h"
#include "core/simulation/outlook.h"
#include "core/simulation/wayfinding.h"

namespace waywright {

inline const SideNavigator& sideNavigatorOf(const Role& role)
{
    return static_cast<const SideNavigator&>(*role.navigator);
}

/// A way that starts where the actor's jump or fall will end. `Closest` gives one choice, and throws the
/// dice.
Way findSideWay(const Outlook& outlook, const glm::dvec3& goal, Wits::Strategy strategy);

/// Leaves out the standing points to which no moves lead.
void keepSidePlacesInReach(const Outlook& outlook, std::vector<glm::dvec3>& places);

} // namespace waywright
