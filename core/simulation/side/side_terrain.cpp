#include "core/base/text.h"
#include "core/geometry/trigonometry.h"
#include "core/level/places.h"
#include "core/simulation/side/side_traffic.h"
#include "core/simulation/side/side_ways.h"

#include <fmt/format.h>

namespace waywright {

namespace {

class SideTerrain final : public Terrain {
public:
    [[nodiscard]] Walker walkerAt(const glm::dvec3& position, const glm::dvec3& facing) const override
    {
        return Walker::inSideView(position, facing);
    }

    [[nodiscard]] std::unique_ptr<Traffic> trafficOf(const World& world, SimulationState& state,
                                                     Happenings* happenings) const override
    {
        return std::make_unique<SideTraffic>(world, state, happenings);
    }

    [[nodiscard]] Way wayTo(const Outlook& outlook, const glm::dvec3& goal) const override
    {
        return findSideWay(outlook, goal, Wits::Strategy::Quickest);
    }

    [[nodiscard]] Way wayChosenTo(const Outlook& outlook, const glm::dvec3& goal) const override
    {
        return findSideWay(outlook, goal, outlook.role().agent.wits.strategy);
    }

    /// Keys drive a body here, so no path lies ahead of it.
    [[nodiscard]] std::vector<glm::dvec3> pathAlong(const Outlook& outlook,
                                                    const glm::dvec3& /*direction*/) const override
    {
        return {outlook.actor().walker.position()};
    }

    /// The offset's z counts upward. Where that finds nothing, it tries the origin's own height.
    [[nodiscard]] std::optional<glm::dvec3> groundNear(const Outlook& outlook, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const Agent& agent = outlook.role().agent;
        const double lift = agent.gait.flies ? 0 : 0.75 * agent.height;
        if (!(glm::length(offset) <= SideShape::farthest))
            return std::nullopt;
        for (const double rise : {offset.z, 0.0}) {
            if (const auto place =
                    outlook.navigator()->standingPoint(origin + glm::dvec3(offset.x, rise + lift, 0));
                place && glm::distance(*place, origin) <= glm::length(offset) + 1)
                return *place;
        }
        return std::nullopt;
    }

    void keepInReach(const Outlook& outlook, std::vector<glm::dvec3>& places) const override
    {
        keepSidePlacesInReach(outlook, places);
    }

    [[nodiscard]] Ray gazeOf(const Outlook& outlook, double heading, double range) const override
    {
        const double angle = glm::radians(heading);
        return {outlook.eyeOf(outlook.self()), glm::dvec3(cosineOf(angle), sineOf(angle), 0) * range};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const World& world, const Ray& ray) const override
    {
        const auto hit = world.solidEdges->firstHit({ray.origin, ray.at(1)});
        return hit ? std::optional(Block{hit->distance, cellAt(ray.at(hit->distance))}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& ray,
                                     const Outlook& outlook) const override
    {
        std::string name = "a solid";
        double nearest = HUGE_VAL;
        for (const SideShape& shape : outlook.level().shapes) {
            const auto hit = shape.kind == SideShape::Kind::Solid
                                 ? nearestHit(ray.origin, ray.direction, segmentsOf(shape.rings))
                                 : std::nullopt;
            if (hit && hit->distance < nearest) {
                nearest = hit->distance;
                name = "the solid " + shape.name;
            }
        }
        return fmt::format("{} at {}", name, describePoint(outlook.level(), ray.at(block.distance)));
    }
};

} // namespace

const Terrain& sideTerrain()
{
    static const SideTerrain terrain;
    return terrain;
}

} // namespace waywright
