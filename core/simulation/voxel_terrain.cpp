#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/simulation/crowd.h"
#include "core/simulation/terrain.h"
#include "core/simulation/wayfinding.h"
#include "core/voxel/ray_cast.h"

namespace waywright {

namespace {

class VoxelTerrain final : public Terrain {
public:
    [[nodiscard]] Walker walkerAt(const glm::dvec3& position, const glm::dvec3& facing) const override
    {
        return {position, facing};
    }

    [[nodiscard]] std::unique_ptr<Traffic> trafficOf(const World& world, SimulationState& state,
                                                     Happenings* /*happenings*/) const override
    {
        return std::make_unique<Crowd>(world, state);
    }

    [[nodiscard]] Way wayTo(const Outlook& outlook, const glm::dvec3& goal) const override
    {
        const glm::dvec3& from = outlook.actor().walker.nextFooting();
        return outlook.world().usesNavmesh ? findWay(outlook.navigator(), outlook.role().agent, from, goal)
                                           : findWayOnGrid(outlook.navigator(), from, goal);
    }

    [[nodiscard]] std::vector<glm::dvec3> pathAlong(const Outlook& outlook,
                                                    const glm::dvec3& direction) const override
    {
        std::vector<glm::dvec3> path{outlook.actor().walker.nextFooting()};
        if (outlook.world().usesNavmesh && !isMiddleOfCell(path.back())) {
            if (const auto entry = stepOntoGrid(*outlook.navigator(), path.back()))
                path.push_back(*entry);
        }
        const auto moves = static_cast<int>(std::ceil(outlook.role().agent.speed / outlook.world().tickRate));
        for (int move = 0; move < moves; ++move) {
            if (const auto next = outlook.navigator()->stepToward(path.back(), direction))
                path.push_back(*next);
        }
        return path;
    }

    [[nodiscard]] std::optional<glm::dvec3> groundNear(const Outlook& outlook, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const auto place = outlook.navigator()->standingPoint(
            origin + offset + glm::dvec3(0, outlook.role().agent.height - 0.5, 0));
        return place ? std::optional(*place) : std::nullopt;
    }

    [[nodiscard]] Ray gazeOf(const Outlook& outlook, double heading, double range) const override
    {
        return {outlook.eyeOf(outlook.self()), directionOfHeading(heading) * range};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const World& world, const Ray& ray) const override
    {
        const auto hit = castRay(world.level->voxels, ray, 1);
        return hit ? std::optional(Block{hit->distance, hit->cell}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& /*ray*/,
                                     const Outlook& /*outlook*/) const override
    {
        return block.prop != nullptr ? "the prop " + block.prop->name
                                     : "the voxel at " + formatPoint(block.cell);
    }
};

} // namespace

const Terrain& voxelTerrain()
{
    static const VoxelTerrain terrain;
    return terrain;
}

} // namespace waywright
