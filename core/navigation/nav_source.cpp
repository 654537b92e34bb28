#include "core/navigation/nav_source.h"

namespace waywright {

bool NavSource::walksLike(const NavSource& other) const
{
    const auto walkAlike = [](const Material& a, const Material& b) {
        return a.id == b.id && a.walkable == b.walkable && a.cost == b.cost;
    };
    return agent.fitsLike(other.agent) && std::ranges::equal(materials, other.materials, walkAlike);
}

} // namespace waywright
