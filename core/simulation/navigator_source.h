#pragma once

#include "core/level/level.h"
#include "core/navigation/agent.h"
#include "core/navigation/navigator.h"

namespace waywright {

/// Where a run gets its navigation from.
class NavigatorSource {
public:
    virtual ~NavigatorSource() = default;

    /// With every door open, and nothing left out.
    virtual std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent) = 0;
};

} // namespace waywright
