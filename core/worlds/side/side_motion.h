#pragma once

#include "core/simulation/actor.h"
#include "core/worlds/side/navigation/side_plan.h"

namespace waywright {

/// What an actor in a side view has chosen to do about its order.
struct SideCourse {
    std::shared_ptr<const SidePlan> plan;
    int goalSpan = BodySpace::none;
    bool endsAtGoal = true;     ///< Or else it chooses again at the end of the plan,
    int stepsToWait = 0;        ///< after so many steps.
    bool awaitsLanding = false; ///< It leads to where the quarry last stood, and holds until that has landed.
    bool hasBegun = false;      ///< Until then the pilot finishes a move of the course before.
};

/// An actor's body in a side view, and what presses its buttons. Its `Walker` only follows this.
struct SideMotion {
    SideBody body;
    SidePilot pilot;
    SideCourse course;
    glm::dvec2 lastStood{0}; ///< Never in a hazard.

    std::optional<Buttons> held; ///< While the designer drives it.
    Buttons tapped; ///< Pressed since the last step, so they count once even if they are up again.

    bool hasFallenOut = false; ///< Since it last stood.
    bool isOutOfPlay = false;  ///< Spawned inside a solid, or lost under the level.

    [[nodiscard]] bool isFalling(const BodySpace& space) const
    {
        return body.isInAir() && !space.mover().gait.flies;
    }

    /// Whether a new plan would have to wait.
    [[nodiscard]] bool isCommitted(const BodySpace& space) const
    {
        return pilot.moveUnderWay() != nullptr || isFalling(space);
    }

    /// Drops the plan, even in mid-air.
    void hold(const Buttons& keys);

    /// The designer's keys for the next step.
    Buttons takeKeys(const BodySpace& space);

    /// Whether all that it refers to is in this space.
    [[nodiscard]] bool fits(const BodySpace& space) const;
};

inline SideMotion& motionOf(Actor& actor)
{
    return actor.motor.as<SideMotion>();
}
inline const SideMotion& motionOf(const Actor& actor)
{
    return actor.motor.as<SideMotion>();
}

template <typename Archive>
void fields(Archive& archive, Buttons& buttons)
{
    archive(buttons.run, buttons.climb, buttons.jump);
}

template <typename Archive>
void fields(Archive& archive, SpanPoint& spanPoint)
{
    archive(spanPoint.span, spanPoint.along);
}

template <typename Archive>
void fields(Archive& archive, SideMove::Press& press)
{
    archive(press.buttons, press.untilStep);
}

template <typename Archive>
void fields(Archive& archive, SideMove& move)
{
    archive(move.kind, move.from, move.to, move.presses);
}

template <typename Archive>
void fields(Archive& archive, SidePlan& plan)
{
    archive(plan.start, plan.moves, plan.goal, plan.flight);
}

template <typename Archive>
void fields(Archive& archive, SideMotion& motion)
{
    SideBody& body = motion.body;
    SideCourse& course = motion.course;
    archive(body.at, body.support, body.rise, body.launch, body.peak, motion.pilot);
    archive(course.plan, course.goalSpan, course.endsAtGoal, course.stepsToWait, course.awaitsLanding,
            course.hasBegun);
    archive(motion.lastStood, motion.held, motion.tapped, motion.hasFallenOut, motion.isOutOfPlay);
}

/// By `Mishap`, without `None`.
constexpr std::array<std::string_view, 3> mishapEvents{"hazard", "hard_landing", "fell_out"};

} // namespace waywright
