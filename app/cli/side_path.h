#pragma once

#include "app/cli/command.h"
#include "core/navigation/platform/side_navigator.h"

namespace waywright {

/// `x,y`. `option` is for the error.
Result<glm::dvec3> parseSidePoint(std::string_view option, std::string_view text);

/// With its legs, or else with why the goal is out of reach.
Report searchSideView(const SideNavigator& navigator, const PathQuery& query);

} // namespace waywright
