#pragma once

#include "core/worlds/side/navigation/side_navigator.h"

namespace waywright {

/// For a goal that cannot be reached, the one change that would bring it in reach, such as "needs a jump of
/// 3.4; this agent jumps 3". Gives nothing if it is cancelled.
std::optional<std::string> whyOutOfReach(const SideNavigator& navigator, const glm::dvec2& from,
                                         const glm::dvec2& to, Progress* progress = nullptr);

} // namespace waywright
