#include "core/simulation/level_rules.h"

#include "core/level/places.h"
#include "core/simulation/steering.h"
#include "core/simulation/turn.h"
#include "core/simulation/wayfinding.h"

namespace waywright {

std::optional<std::string> LevelRules::faultInStructure(const Structure& /*structure*/) const
{
    return "this kind of level has no buildings or roads";
}

bool LevelRules::isNearEnough(const SenseContext& context) const
{
    const MoveOrder& order = context.actor().order;
    const Value target =
        order.quarry == nobody ? Value::ofPosition(order.goal) : Value::ofEntity(order.quarry);
    return context.distanceTo(target) <= order.within && context.hasLineTo(target, &Prop::blocksMovement);
}

void LevelRules::drive(Turn& turn, const Input& input) const
{
    if (input.kind == Input::Kind::Walk)
        turn.actor().control.steering =
            directionOfHeadingAt(turn.level(), turn.actor().walker.position(), input.heading);
    by_hand::walkOn(turn);
}

bool LevelRules::keepDriving(Turn& turn) const
{
    if (turn.actor().control.steering)
        by_hand::walkOn(turn);
    return turn.actor().control.steering.has_value();
}

Way LevelRules::chooseWayTo(const Turn& turn, const glm::dvec3& goal) const
{
    if (Toll toll = tollOfSight(turn, turn.actor().order.watcher)) {
        Way unseen =
            findWayOnGrid(turn.navigator(), turn.actor().walker.nextFooting(), goal, std::move(toll));
        if (unseen.request.found)
            return unseen;
    }
    return wayTo(turn, goal);
}

std::vector<glm::dvec3> LevelRules::groundAround(const Navigator& navigator, const glm::dvec3& point,
                                                 double range) const
{
    return navigator.standingPointsIn(CellBox::spanning(cellAt(point - range), cellAt(point + range)));
}

glm::dvec3 LevelRules::eyeAt(const SenseContext& context, const glm::dvec3& point) const
{
    return point + context.eyeOf(context.self()) - context.actor().walker.position();
}

} // namespace waywright
