#include "core/worlds/voxel/voxel_rules.h"

#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"
#include "core/simulation/wayfinding.h"
#include "core/voxel/ray_cast.h"
#include "core/worlds/voxel/crowd.h"
#include "core/worlds/voxel/door_moves.h"
#include "core/worlds/voxel/voxel_navigation.h"

namespace waywright {

namespace {

/// `navigator` itself if it is of these voxels; or else one that takes over what still holds of it.
std::shared_ptr<const Navigator> over(const VoxelMap& voxels,
                                      const std::shared_ptr<const Navigator>& navigator)
{
    const auto& earlier = static_cast<const VoxelNavigator&>(*navigator);
    if (earlier.source().voxels == voxels)
        return navigator;
    NavSource source = earlier.source();
    source.voxels = voxels;
    return std::make_shared<VoxelNavigator>(std::move(source), &earlier);
}

class VoxelRules final : public LevelRules {
public:
    [[nodiscard]] std::shared_ptr<const Scenery> rebuilt(const LoadedLevel& loaded,
                                                         Scenery draft) const override
    {
        std::vector<Prop> closed;
        for (std::size_t i = 0; i < draft.doors.size(); ++i) {
            if (!draft.isOpen[i])
                closed.push_back(draft.doors[i]);
        }
        const Scenery::Navigators earlier = std::exchange(draft.doorless, {});
        draft.navigators.clear();
        for (std::size_t index = 0; index < loaded.passages.size(); ++index) {
            const Passage& passage = loaded.passages[index];
            const std::size_t alike =
                std::ranges::find(loaded.passages, passage.navigator, &Passage::navigator) -
                loaded.passages.begin();
            draft.doorless.push_back(
                alike < index
                    ? draft.doorless[alike]
                    : over(draft.voxels, index < earlier.size() ? earlier[index] : passage.navigator));
            draft.navigators.push_back(blockedByProps(draft.doorless.back(), closed, [&](const Prop& door) {
                return std::ranges::count(door.door->admits, passage.team) == 0;
            }));
        }
        draft.closed = PropSet(std::move(closed));
        return std::make_shared<Scenery>(std::move(draft));
    }

    void changeLevel(const LoadedLevel& loaded, WorldState& state, const Input& input,
                     Happenings* /*happenings*/) const override
    {
        applyDoorInput(loaded, state, input);
    }

    void updateLevel(const LoadedLevel& loaded, WorldState& state, Happenings* happenings) const override
    {
        moveDoors(loaded, state, happenings);
    }

    void createBody(Actor& actor, const Role& /*role*/, const glm::dvec3& point,
                    const glm::dvec3& facing) const override
    {
        actor.walker = {point, facing};
        actor.motor.set(CrowdState());
    }

    void placeBody(const Turn& turn, const glm::dvec3& point) const override
    {
        // Out of the ground first: a game's body sinks a little, and new voxels may have buried one.
        const VoxelMap& voxels = turn.state().scenery->voxels;
        glm::ivec3 cell = glm::clamp(cellAt(point), VoxelMap::limits.min, VoxelMap::limits.max - 1);
        while (cell.y < voxels.bounds().max.y && voxels.at(cell) != air)
            ++cell.y;
        const auto ground = voxels.solidAtOrBelow(cell);
        turn.actor().walker.moveTo({point.x, ground ? ground->y + 1 : point.y, point.z});
        crowdStateOf(turn.actor()).isSteppingAside = false;
    }

    void extendTrail(Actor& actor) const override
    {
        actor.trail.reach(actor.walker.footing(), actor.walker.gamesPose() ? 1 : 0);
    }

    [[nodiscard]] std::unique_ptr<Motor> motorOf(const LoadedLevel& loaded, WorldState& state,
                                                 Happenings* /*happenings*/) const override
    {
        return std::make_unique<Crowd>(loaded, state);
    }

    [[nodiscard]] Way wayTo(const SenseContext& context, const glm::dvec3& goal) const override
    {
        return findWay(context.navigator(), context.role().agent, context.actor().walker.nextFooting(), goal);
    }

    [[nodiscard]] std::vector<glm::dvec3> pathAlong(const SenseContext& context,
                                                    const glm::dvec3& direction) const override
    {
        std::vector<glm::dvec3> path{context.actor().walker.nextFooting()};
        if (!isMiddleOfCell(path.back())) {
            if (const auto entry = stepOntoGrid(*context.navigator(), path.back()))
                path.push_back(*entry);
        }
        const auto moves =
            static_cast<int>(std::ceil(context.role().agent.speed / context.loaded().tickRate));
        for (int move = 0; move < moves; ++move) {
            if (const auto next = context.navigator()->stepToward(path.back(), direction))
                path.push_back(*next);
        }
        return path;
    }

    [[nodiscard]] std::optional<glm::dvec3> groundNear(const SenseContext& context, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const auto place = context.navigator()->standingPoint(
            origin + offset + glm::dvec3(0, context.role().agent.height - 0.5, 0));
        return place ? std::optional(*place) : std::nullopt;
    }

    [[nodiscard]] Ray gazeOf(const SenseContext& context, double heading, double range) const override
    {
        return {context.eyeOf(context.self()), directionOfHeading(heading) * range};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const LoadedLevel& /*loaded*/, const Scenery& scenery,
                                                  const Ray& ray) const override
    {
        const auto hit = castRay(scenery.voxels, ray, 1);
        return hit ? std::optional(Block{hit->distance, hit->cell}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& /*ray*/,
                                     const SenseContext& /*context*/) const override
    {
        return block.prop != nullptr ? "the prop " + block.prop->name
                                     : "the voxel at " + formatPoint(block.cell);
    }
};

} // namespace

const LevelRules& voxelRules()
{
    static const VoxelRules rules;
    return rules;
}

} // namespace waywright
