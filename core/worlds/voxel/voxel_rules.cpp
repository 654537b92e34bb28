#include "core/worlds/voxel/voxel_rules.h"

#include "core/base/text.h"
#include "core/geometry/heading.h"
#include "core/navigation/navmesh/voxel_navigator.h"
#include "core/simulation/cover.h"
#include "core/simulation/crowd/crowd.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"
#include "core/simulation/wayfinding.h"
#include "core/voxel/ray_cast.h"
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

/// Whether the ground has risen most of the way to `offset` too, in the open: no wall, and no floor above.
bool isOnSlope(const SenseContext& context, const glm::dvec3& origin, const glm::dvec3& offset, double height)
{
    const glm::dvec3 top = origin + offset + glm::dvec3(0, height, 0);
    const auto before = context.navigator()->standingPoint(top - offset / 4.0);
    return before && before->y > origin.y &&
           !castRay(context.state().scenery->voxels,
                    context.level().scale.toVoxels(
                        Ray{origin + glm::dvec3(0, context.role().agent.height / 2, 0), {0, height, 0}}),
                    1);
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
        std::vector<Aabb> bounds;
        bounds.reserve(draft.doors.size());
        for (const Prop& door : draft.doors)
            bounds.push_back(door.box().bounds());
        draft.boundsOfDoors = BoxTree(bounds);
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

    void createBody(Actor& actor, const Level& level, const Role& role, const glm::dvec3& point,
                    const glm::dvec3& facing) const override
    {
        actor.walker =
            role.agent.gait.flies ? Walker::inAir(point, facing) : Walker(point, facing, level.scale.size);
    }

    void placeBody(const Turn& turn, const glm::dvec3& point) const override
    {
        if (Walker& walker = turn.actor().walker; walker.flies()) {
            walker.moveTo(turn.navigator()->standingPoint(point).value_or(point));
            return;
        }
        // Out of the ground first: a game's body sinks a little, and new voxels may have buried one.
        const VoxelFrame& frame = static_cast<const VoxelNavigator&>(*turn.navigator()).frame();
        const VoxelMap& voxels = frame.voxels();
        const glm::dvec3 inVoxels = frame.toVoxels(point);
        glm::ivec3 cell = glm::clamp(cellAt(inVoxels), VoxelMap::limits.min, VoxelMap::limits.max - 1);
        while (cell.y < voxels.bounds().max.y && voxels.at(cell) != air)
            ++cell.y;
        const auto ground = voxels.solidAtOrBelow(cell);
        const double height = ground ? frame.toUnits({inVoxels.x, ground->y + 1, inVoxels.z}).y : point.y;
        turn.actor().walker.moveTo({point.x, height, point.z});
    }

    [[nodiscard]] std::unique_ptr<Motor> motorOf(const LoadedLevel& loaded, WorldState& state,
                                                 Happenings* happenings) const override
    {
        return std::make_unique<Crowd>(loaded, state, happenings);
    }

    [[nodiscard]] Way wayTo(const SenseContext& context, const glm::dvec3& goal) const override
    {
        return findWay(context.navigator(), context.role().agent, context.actor().walker.nextFooting(), goal);
    }

    [[nodiscard]] std::optional<glm::dvec3> groundNear(const SenseContext& context, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const Navigator& navigator = *context.navigator();
        const double lift =
            context.actor().walker.flies() ? 0 : context.role().agent.height - context.level().scale.size / 2;
        // Many lie in walls, and it takes the navigator long to put that into words.
        const glm::dvec3 point = origin + offset + glm::dvec3(0, lift, 0);
        const bool isInWall =
            lift > 0 && context.state().scenery->voxels.at(context.level().scale.voxelAt(point)) != air;
        Result<glm::dvec3> place = isInWall ? failure({}, "") : navigator.standingPoint(point);
        // Where its own height is inside the ground, that may be a hill.
        if (const double rise = glm::length(offset) / 2;
            !place && lift > 0 && rise > 1 && isOnSlope(context, origin, offset, rise + lift))
            place = navigator.standingPoint(origin + offset + glm::dvec3(0, lift + rise, 0));
        return place ? std::optional(*place) : std::nullopt;
    }

    [[nodiscard]] Toll tollOfSight(const SenseContext& context, const Value& watcher) const override
    {
        const auto eye = eyeAtPlace(context, watcher);
        if (!eye || context.actor().walker.flies())
            return {};
        // It outlives the run, in the search debugger.
        return [eye = *eye, head = glm::dvec3(0, context.heightOf(context.self()) * eyeShare, 0),
                scale = context.level().scale, scenery = context.state().scenery,
                props = context.loaded().fixedProps](const glm::dvec3& point) {
            constexpr double farthestSeen = 40;
            const Ray ray{eye, point + head - eye};
            const double distance = glm::length(ray.direction);
            const bool isSeen = distance <= farthestSeen &&
                                !castRay(scenery->voxels, scale.toVoxels(ray), 1) &&
                                !props->firstHit(ray, &Prop::blocksSight) &&
                                !scenery->closed.firstHit(ray, &Prop::blocksSight);
            return isSeen ? 3 + 30 / (distance + 1) : 1;
        };
    }

    [[nodiscard]] Ray gazeOf(const SenseContext& context, double heading, double range) const override
    {
        return {context.eyeOf(context.self()), directionOfHeading(heading) * range};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const LoadedLevel& loaded, const Scenery& scenery,
                                                  const Ray& ray) const override
    {
        const auto hit = castRay(scenery.voxels, loaded.level->scale.toVoxels(ray), 1);
        return hit ? std::optional(Block{hit->distance, hit->cell}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& /*ray*/,
                                     const SenseContext& context) const override
    {
        return block.prop != nullptr
                   ? "the prop " + block.prop->name
                   : "the voxel at " + formatPoint(context.level().scale.toUnits(glm::dvec3(block.cell)));
    }
};

} // namespace

const LevelRules& voxelRules()
{
    static const VoxelRules rules;
    return rules;
}

} // namespace waywright
