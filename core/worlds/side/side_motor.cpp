#include "core/worlds/side/side_motor.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/turn.h"
#include "core/worlds/side/side_ways.h"

#include <fmt/format.h>

#include <algorithm>

namespace waywright {

namespace {

/// One actor's steps of the physics.
class SideStepper {
public:
    SideStepper(const Turn& turn, bool isOwnedByGame)
        : m_turn(turn), m_isOwnedByGame(isOwnedByGame), m_space(sideNavigatorOf(turn.role()).space()),
          m_motion(motionOf(turn.actor())), m_walker(turn.actor().walker)
    {
    }

    void step()
    {
        const Buttons buttons = m_motion.held ? m_motion.takeKeys(m_space) : pilotsButtons();
        if (!m_motion.isOutOfPlay && (buttons != Buttons() || m_motion.isCommitted(m_space)))
            move(buttons);
        if (!m_motion.held) {
            endCourseIfDone();
        } else if (m_motion.held == Buttons() && (!m_motion.isFalling(m_space) || m_motion.isOutOfPlay)) {
            m_motion.held.reset();
            m_walker.halt(Walker::Status::Idle);
        }
    }

    void reconsiderIfQuarryHasLanded() const
    {
        const MoveOrder& order = m_turn.actor().order;
        if (!m_motion.course.awaitsLanding || order.quarry == nobody ||
            motionOf(m_turn.state().actors[order.quarry]).body.isInAir())
            return;
        m_motion.course.awaitsLanding = false;
        m_turn.plan(order.goal);
    }

private:
    /// Hands the pilot a new course as soon as it may take one.
    bool isFreeOnCourse()
    {
        if (m_walker.status() != Walker::Status::Walking || m_motion.isCommitted(m_space))
            return false;
        if (!std::exchange(m_motion.course.hasBegun, true))
            m_motion.pilot = SidePilot(m_motion.course.plan);
        return true;
    }

    Buttons pilotsButtons()
    {
        if (m_motion.pilot.moveUnderWay() == nullptr && !isFreeOnCourse())
            return {};
        return m_motion.pilot.next(m_space, m_motion.body, m_turn.actor().order.pace).value_or(Buttons());
    }

    void endCourseIfDone()
    {
        if (!isFreeOnCourse() || SidePilot(m_motion.pilot).next(m_space, m_motion.body))
            return;
        if (m_motion.course.endsAtGoal && m_motion.pilot.hasArrived(m_space, m_motion.body))
            m_walker.halt(Walker::Status::Arrived);
        else if (--m_motion.course.stepsToWait <= 0)
            m_turn.plan(m_turn.actor().order.goal);
    }

    void move(const Buttons& buttons)
    {
        const SideBody before = m_motion.body;
        const Mishap mishap = stepBody(m_space, m_motion.body, buttons);
        m_walker.lookAlong({buttons.run, 0, 0});
        passPointsSince(before);
        if (m_space.mover().gait.flies || m_motion.body.spanPointIn(m_space)) {
            m_motion.lastStood = m_motion.body.at;
            m_motion.hasFallenOut = false;
        }
        carryWalker();
        if (!m_turn.loaded().zones.empty())
            m_turn.actor().sweep.goTo({m_motion.body.at, 0});
        // Where it really goes is for the game's physics to say.
        if (m_isOwnedByGame)
            return;
        if (mishap == Mishap::FellOut)
            fallOut();
        else if (mishap == Mishap::Hazard)
            suffer(mishap, "touched a hazard");
        else if (mishap == Mishap::HardLanding)
            suffer(mishap, fmt::format("landed hard, after a fall of {},",
                                       formatRounded(before.peak - m_motion.body.at.y, 1)));
    }

    void passPointsSince(const SideBody& before)
    {
        const SideBody& body = m_motion.body;
        const double reach = glm::distance(before.at, body.at) + BodySpace::skin;
        const bool hasWalked = !body.isInAir() && body.support == before.support && body.at.x != before.at.x;
        const auto isPassed = [&](const glm::dvec2& point) {
            return std::max(glm::distance(point, before.at), glm::distance(point, body.at)) <= reach ||
                   (hasWalked && (point.x - before.at.x) * (point.x - body.at.x) <= 0);
        };
        const std::span<const glm::dvec3> ahead = m_walker.pathAhead();
        if (FollowedPath& path = m_walker.path(); path.exists())
            path.aimAt(path.target() + (std::ranges::find_if_not(ahead, isPassed) - ahead.begin()), true);
    }

    void carryWalker()
    {
        glm::dvec2 footing = m_motion.lastStood;
        if (m_motion.isFalling(m_space)) {
            if (const auto under = m_space.place(m_motion.body.at))
                footing = m_space.pointOf(*under);
        }
        const SideMove* underWay = m_motion.pilot.moveUnderWay();
        m_walker.carry(m_motion.body.at, footing,
                       underWay != nullptr ? m_space.pointOf(underWay->to) : footing,
                       m_motion.isCommitted(m_space));
    }

    /// It never takes the last of an actor's health, so that a designer can go on trying the level.
    void suffer(Mishap mishap, std::string_view what) const
    {
        constexpr double damage = 10;
        const double health = m_turn.healthOf(m_turn.self());
        const double left = m_motion.isOutOfPlay ? 0 : std::max(health - damage, std::min(health, 1.0));
        m_turn.setHealth(m_turn.self(), left);
        m_turn.note(Happening::Kind::Message,
                    fmt::format("{} at {}, leaving it {} health", what,
                                describePoint(m_turn.level(), m_walker.position()), formatRounded(left)));
        m_turn.announce(m_turn.eventNamed(symbolOf(mishapEvents[static_cast<std::size_t>(mishap) - 1])),
                        true);
    }

    void fallOut()
    {
        const Actor& actor = m_turn.actor();
        const bool isRescued =
            (!actor.machine || actor.control.wasSent) && m_turn.healthOf(m_turn.self()) > 0;
        m_motion.isOutOfPlay = !isRescued;
        if (!std::exchange(m_motion.hasFallenOut, true) || !isRescued)
            suffer(Mishap::FellOut,
                   isRescued ? "fell out of the level and was thrown back up" : "fell out of the level");
        if (isRescued && m_motion.body.rise <= 0)
            throwBackUp();
    }

    /// To a jump above where it last stood, and toward that as far as it cannot steer for itself.
    void throwBackUp()
    {
        const Mover& mover = m_space.mover();
        SideBody& body = m_motion.body;
        const glm::dvec2 back = m_motion.lastStood - body.at;
        body.rise = std::sqrt(2 * mover.gait.gravity *
                              (std::max(back.y, 0.0) + std::max(mover.gait.jumpHeight, 1.0)));
        body.launch = mover.speed > 0
                          ? std::clamp(back.x * mover.gait.gravity / (mover.speed * body.rise), -1.0, 1.0)
                          : 0;
        body.peak = body.at.y;
    }

    const Turn& m_turn;
    bool m_isOwnedByGame;
    const BodySpace& m_space;
    SideMotion& m_motion;
    Walker& m_walker;
};

} // namespace

void SideMotor::move(std::span<const double> strides)
{
    for (EntityId id = 0; id < std::ssize(strides); ++id) {
        Actor& actor = m_state.actors[id];
        if (!actor.isPresent)
            continue;
        const std::optional<Walker::Pose> pose = actor.walker.gamesPose();
        actor.walker.setGamesPose({});
        const glm::dvec3 before = actor.walker.position();
        moveOne(Turn(m_loaded, m_state, id, m_happenings), pose.has_value());
        actor.walker.setVelocity(actor.wantedVelocity =
                                     (actor.walker.position() - before) * m_loaded.tickRate);
        actor.walker.setGamesPose(pose);
    }
}

void SideMotor::moveOne(const Turn& turn, bool isOwnedByGame) const
{
    const auto stepsBy = [this](std::int64_t tick) {
        return static_cast<std::int64_t>(static_cast<double>(tick * sideStepsASecond) / m_loaded.tickRate);
    };

    if (isOwnedByGame && !turn.actor().machine && turn.actor().walker.status() != Walker::Status::Walking)
        return;
    SideStepper stepper(turn, isOwnedByGame);
    stepper.reconsiderIfQuarryHasLanded();
    for (std::int64_t step = stepsBy(m_state.tick - 1); step < stepsBy(m_state.tick); ++step)
        stepper.step();
}

} // namespace waywright
