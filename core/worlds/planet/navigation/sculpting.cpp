#include "core/worlds/planet/navigation/sculpting.h"

#include "core/geometry/orientation.h"
#include "core/geometry/trigonometry.h"

namespace waywright {

Planet sculpted(const Planet& planet, const LandDab& dab)
{
    const glm::dvec3 middle = glm::normalize(dab.at);
    const double reach = std::min(dab.radius / planet.seaLevel(), 3.0);
    const double leastCosine = cosineOf(reach);
    return {planet.globe().rescaled([&](const glm::dvec3& vertex) {
                const double height = glm::length(vertex);
                if (glm::dot(vertex, middle) <= leastCosine * height)
                    return 1.0;
                const double weight = glm::smoothstep(0.0, 1.0, 1 - angleBetween(vertex, middle) / reach);
                const double rise = dab.kind == LandDab::Kind::Raise ? dab.amount : dab.amount - height;
                // The limits keep a long stroke from passing the centre, but pull in nothing that was beyond
                // them.
                return std::clamp(height + weight * rise, std::min(height, planet.seaLevel() / 2),
                                  std::max(height, planet.seaLevel() * 2)) /
                       height;
            }),
            planet.seaLevel(), &planet};
}

} // namespace waywright
