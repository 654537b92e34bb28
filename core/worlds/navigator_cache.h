#pragma once

#include "core/simulation/navigator_source.h"
#include "core/worlds/kind/kept_navigators.h"

namespace waywright {

/// Makes the right navigator for a level and an agent. Any thread may call it.
class NavigatorCache final : public NavigatorSource, public KeptNavigators {
public:
    /// With the level's props, zones and links, and its doors as they start, for one of no team. It builds
    /// each part when that is first needed. Its mesh searches keep to what the seeds reach.
    std::shared_ptr<const Navigator> navigatorFor(const Level& level, const Agent& agent);

    std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent) override;

    /// For another agent, with the doors and structures that `other`, a navigator of the same level, has.
    std::shared_ptr<const Navigator> navigatorLike(const Navigator& other, const Level& level,
                                                   const Agent& agent);
};

} // namespace waywright
