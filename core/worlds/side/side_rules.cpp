#include "core/worlds/side/side_rules.h"

#include "core/base/text.h"
#include "core/geometry/trigonometry.h"
#include "core/level/places.h"
#include "core/simulation/steering.h"
#include "core/simulation/turn.h"
#include "core/worlds/side/side_ground.h"
#include "core/worlds/side/side_motor.h"
#include "core/worlds/side/side_ways.h"

#include <fmt/format.h>

namespace waywright {

namespace {

std::shared_ptr<const SegmentGrid> edgesOfSolids(const Level& level)
{
    std::vector<FlatSegment> edges;
    for (const SideShape& shape : shapesIn(level)) {
        if (shape.kind == SideShape::Kind::Solid)
            std::ranges::copy(segmentsOf(shape.rings), std::back_inserter(edges));
    }
    return std::make_shared<const SegmentGrid>(std::move(edges));
}

/// `walk` and `stand` are keys too.
Buttons buttonsOf(const Input& input, const Level& level)
{
    const double pace = input.sneaks ? by_hand::sneakingPace : 1;
    if (input.kind == Input::Kind::Hold)
        return {std::clamp(input.run, -1, 1) * pace, std::clamp(input.climb, -1, 1) * pace, input.jumps};
    return {.run = input.kind == Input::Kind::Walk ? directionOfHeadingAt(level, {}, input.heading).x * pace
                                                   : 0};
}

/// Standing under the point if `reach` allows, and otherwise in the air.
SideMotion motionAt(const Role& role, const glm::dvec2& point, double reach)
{
    const BodySpace& space = sideNavigatorOf(role).space();
    SideMotion motion{.body = SideBody::inAir(point), .lastStood = point};
    if (const auto spanPoint = space.place(point);
        spanPoint && !role.agent.gait.flies && glm::distance(space.pointOf(*spanPoint), point) <= reach)
        motion.body = SideBody::on(space, *spanPoint);
    else
        motion.isOutOfPlay = space.solids().encloses(point + glm::dvec2(0, BodySpace::skin / 8));
    return motion;
}

class SideRules final : public LevelRules {
public:
    [[nodiscard]] std::shared_ptr<const Scenery> rebuilt(const LoadedLevel& loaded,
                                                         Scenery draft) const override
    {
        if (!draft.solidEdges)
            draft.solidEdges = edgesOfSolids(*loaded.level);
        draft.navigators.clear();
        std::ranges::transform(loaded.passages, std::back_inserter(draft.navigators), &Passage::navigator);
        draft.doorless = draft.navigators;
        return std::make_shared<Scenery>(std::move(draft));
    }

    [[nodiscard]] std::span<const std::string_view> ownEvents() const override { return mishapEvents; }

    void createBody(Actor& actor, const Level& /*level*/, const Role& role, const glm::dvec3& point,
                    const glm::dvec3& facing) const override
    {
        actor.walker = Walker::inPlane(point, facing);
        actor.motor.set(motionAt(role, point, HUGE_VAL));
    }

    void placeBody(const Turn& turn, const glm::dvec3& point) const override
    {
        // A game's body sinks a little into the ground.
        constexpr glm::dvec2 lift{0, 0.05};
        constexpr double reach = 0.3;
        SideMotion& motion = motionOf(turn.actor());
        const BodySpace& space = sideNavigatorOf(turn.role()).space();
        const SideMotion before =
            std::exchange(motion, motionAt(turn.role(), glm::dvec2(point) + lift, reach));
        motion.held = before.held;
        glm::dvec2 footing = motion.body.at;
        if (motion.isFalling(space))
            footing = space.place(footing)
                          .map([&](const SpanPoint& under) { return space.pointOf(under); })
                          .value_or(before.lastStood);
        motion.lastStood = footing;
        turn.actor().walker.moveTo({motion.body.at, 0});
        turn.actor().walker.carry(motion.body.at, footing, footing, false);
    }

    [[nodiscard]] bool isSound(const Actor& actor, const Role& role) const override
    {
        return motionOf(actor).fits(sideNavigatorOf(role).space());
    }

    /// Neither of the two is near for having flown past the other.
    [[nodiscard]] bool isNearEnough(const SenseContext& context) const override
    {
        const MoveOrder& order = context.actor().order;
        const Value goal = Value::ofPosition(order.goal);
        return !context.actor().walker.isInMidLeap() && context.distanceTo(goal) <= order.within &&
               context.hasLineTo(goal, &Prop::blocksMovement);
    }

    void drive(Turn& turn, const Input& input) const override
    {
        motionOf(turn.actor()).hold(buttonsOf(input, turn.level()));
        keepDriving(turn);
    }

    /// It counts as walking, and so is heard, until its keys are up and it stands.
    bool keepDriving(Turn& turn) const override
    {
        Actor& actor = turn.actor();
        if (!motionOf(actor).held)
            return false;
        actor.order = {.goal = actor.walker.footing()};
        actor.walker.follow({});
        return true;
    }

    void stopDriving(Actor& actor) const override { motionOf(actor).held.reset(); }

    [[nodiscard]] std::unique_ptr<Motor> motorOf(const LoadedLevel& loaded, WorldState& state,
                                                 Happenings* happenings) const override
    {
        return std::make_unique<SideMotor>(loaded, state, happenings);
    }

    [[nodiscard]] Way wayTo(const SenseContext& context, const glm::dvec3& goal) const override
    {
        return findSideWay(context, goal, Pursuit::Strategy::Quickest);
    }

    [[nodiscard]] Way chooseWayTo(const Turn& turn, const glm::dvec3& goal) const override
    {
        SideWay way = findSideWay(turn, goal, turn.role().agent.pursuit.strategy);
        if (way.request.found)
            motionOf(turn.actor()).course = way.course;
        return std::move(static_cast<Way&>(way));
    }

    /// The offset's z counts upward. Where that finds nothing, it tries the origin's own height.
    [[nodiscard]] std::optional<glm::dvec3> groundNear(const SenseContext& context, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const Agent& agent = context.role().agent;
        const double lift = agent.gait.flies ? 0 : 0.75 * agent.height;
        if (!(glm::length(offset) <= SideShape::farthest))
            return std::nullopt;
        for (const double rise : {offset.z, 0.0}) {
            if (const auto place =
                    context.navigator()->standingPoint(origin + glm::dvec3(offset.x, rise + lift, 0));
                place && glm::distance(*place, origin) <= glm::length(offset) + 1)
                return *place;
        }
        return std::nullopt;
    }

    [[nodiscard]] Ray gazeOf(const SenseContext& context, double heading, double range) const override
    {
        const double angle = glm::radians(heading);
        return {context.eyeOf(context.self()), glm::dvec3(cosineOf(angle), sineOf(angle), 0) * range};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const LoadedLevel& /*loaded*/, const Scenery& scenery,
                                                  const Ray& ray) const override
    {
        const auto hit = scenery.solidEdges->firstHit({ray.origin, ray.at(1)});
        return hit ? std::optional(Block{hit->distance, cellAt(ray.at(hit->distance))}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& ray,
                                     const SenseContext& context) const override
    {
        std::string name = "a solid";
        double nearest = HUGE_VAL;
        for (const SideShape& shape : shapesIn(context.level())) {
            const auto hit = shape.kind == SideShape::Kind::Solid
                                 ? nearestHit(ray.origin, ray.direction, segmentsOf(shape.rings))
                                 : std::nullopt;
            if (hit && hit->distance < nearest) {
                nearest = hit->distance;
                name = "the solid " + shape.name;
            }
        }
        return fmt::format("{} at {}", name, describePoint(context.level(), ray.at(block.distance)));
    }
};

} // namespace

const LevelRules& sideRules()
{
    static const SideRules rules;
    return rules;
}

} // namespace waywright
