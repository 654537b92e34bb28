#include "core/worlds/side/side_kind.h"

#include "core/worlds/side/side_audit.h"
#include "core/worlds/side/side_checks.h"
#include "core/worlds/side/side_format.h"
#include "core/worlds/side/side_motion.h"
#include "core/worlds/side/side_rules.h"
#include "core/worlds/side/side_ways.h"

namespace waywright {

namespace {

/// In the order of `SideMove::Kind`, and then a flight.
constexpr std::array movesByKind{MovePath::Move::Walk,  MovePath::Move::Drop, MovePath::Move::DropThrough,
                                 MovePath::Move::Climb, MovePath::Move::Jump, MovePath::Move::Fly};

class SideViewKind final : public LevelKind {
public:
    [[nodiscard]] AnyGround blankGround() const override { return sideGround(); }

    [[nodiscard]] const LevelRules& rules() const override { return sideRules(); }

    [[nodiscard]] const LevelFormat& format() const override { return sideViewFormat(); }

    [[nodiscard]] std::unique_ptr<GroundChecker> checkerOf(const Level& level) const override
    {
        return std::make_unique<SideChecker>(level);
    }

    std::shared_ptr<const Navigator> doorlessNavigatorFor(const Level& level, const Agent& agent,
                                                          KeptNavigators& kept) const override
    {
        return sideNavigatorFor(level, agent, kept);
    }

    [[nodiscard]] MovePath findMoves(const Navigator& navigator, const Agent& /*agent*/,
                                     const glm::dvec3& from, const glm::dvec3& to) const override
    {

        constexpr double rounding = 0.01;
        const auto& side = static_cast<const SideNavigator&>(navigator);
        const auto lifted = [&](const glm::dvec3& point) {
            return side.standingPoint(point) ? point : point + glm::dvec3(0, rounding, 0);
        };
        const SidePath found = side.findPlan({lifted(from), lifted(to)});
        MovePath path{found.result.found, found.result.reason, found.result.cost};
        if (!path.found)
            return path;
        path.points.push_back({found.result.points.front()});
        for (const SidePlan::Leg& leg : found.plan->legsIn(side.space())) {
            const MovePath::Move move =
                movesByKind[std::ranges::find(SideMove::kindNames, leg.kind) - SideMove::kindNames.begin()];
            for (const glm::dvec2& point : std::span(leg.line).subspan(1))
                path.points.push_back({{point, 0}, move, false});
            path.points.back().endsMove = true;
            path.points.back().seconds += leg.seconds;
        }
        return path;
    }

    [[nodiscard]] MovePath::Move moveUnderWay(const Actor& actor, const Role& role) const override
    {
        using enum MovePath::Move;
        const SideMotion& motion = motionOf(actor);
        const BodySpace& space = sideNavigatorOf(role).space();
        if (space.mover().gait.flies)
            return Fly;
        if (const SideMove* move = motion.pilot.moveUnderWay())
            return movesByKind[static_cast<std::size_t>(move->kind)];
        if (motion.body.isInAir())
            return motion.body.rise > 0 ? Jump : Drop;
        return space.supports()[motion.body.support].kind == Support::Kind::Ladder ? Climb : Walk;
    }

    std::optional<Roaming> roamingOf(const Level& level, const Agent& agent, KeptNavigators& kept,
                                     Progress* progress) const override
    {
        const auto navigator = sideNavigatorFor(level, agent, kept);
        if (!navigator->prepare({}, progress))
            return std::nullopt;
        return Roaming{[navigator](const glm::dvec3& point) {
                           return navigator->standingPoint(point).map([](const glm::dvec3&) {});
                       },
                       [navigator](const glm::dvec3& from, const glm::dvec3& to) {
                           return navigator->findPath({from, to}).found;
                       }};
    }

    std::optional<AuditReport> audit(const Level& level, const Agent& agent, const AuditOptions& options,
                                     KeptNavigators& kept, Progress* progress) const override
    {
        return auditSideView(*sideNavigatorFor(level, agent, kept), options, progress);
    }
};

} // namespace

const LevelKind& sideViewKind()
{
    static const SideViewKind kind;
    return kind;
}

std::shared_ptr<const SideNavigator> sideNavigatorFor(const Level& level, const Agent& agent,
                                                      KeptNavigators& kept)
{
    const SideSource source = SideSource::of(shapesIn(level), agent);
    const SideNavigator* latest = nullptr;
    return kept.renewed<SideNavigator>(
        [&](const SideNavigator& each) {
            latest = each.source().mover == source.mover ? &each : latest;
            return each.source() == source;
        },
        [&](const std::shared_ptr<const SideNavigator>& same) {
            return same ? same : std::make_shared<const SideNavigator>(source, latest);
        });
}

Level starterSideView(std::string name)
{
    const auto box = [](std::string called, SideShape::Kind kind, const glm::dvec2& low,
                        const glm::dvec2& high) {
        return SideShape{std::move(called),
                         kind,
                         {rectangleRing(low, high)},
                         SideShape::usualColors[static_cast<std::size_t>(kind)]};
    };
    return {.name = std::move(name),
            .agent = jumperAgent().name,
            .ground = sideGround({box("floor", SideShape::Kind::Solid, {0, -2}, {40, 0}),
                                  box("ledge", SideShape::Kind::Solid, {30, 0}, {40, 5}),
                                  box("platform", SideShape::Kind::Platform, {22, 2.25}, {27, 2.5})})};
}

Agent jumperAgent()
{
    return {.name = "jumper", .height = 1.8, .speed = 6, .gait = {.climbSpeed = 4}};
}

} // namespace waywright
