#include "core/simulation/side/side_traffic.h"

#include "core/base/text.h"
#include "core/level/places.h"
#include "core/simulation/side/side_ways.h"
#include "core/simulation/turn.h"

#include <fmt/format.h>

#include <algorithm>

namespace waywright {

namespace {

/// One actor's steps of the physics.
class SideStepper {
public:
    explicit SideStepper(const Turn& turn)
        : m_turn(turn), m_space(sideNavigatorOf(turn.role()).space()), m_motion(*turn.actor().side),
          m_walker(turn.actor().walker)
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
            m_turn.state().actors[order.quarry].side->body.isInAir())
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
        if (m_space.mover().gait.flies || m_motion.body.perchIn(m_space)) {
            m_motion.lastStood = m_motion.body.at;
            m_motion.hasFallenOut = false;
        }
        carryWalker();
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
        m_walker.passPoints(std::ranges::find_if_not(ahead, isPassed) - ahead.begin());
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
        const bool isRescued = (!actor.machine || actor.wasSent) && m_turn.healthOf(m_turn.self()) > 0;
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
    const BodySpace& m_space;
    SideMotion& m_motion;
    Walker& m_walker;
};

SideMotion motionAtSpawn(const Role& role, const Walker& walker)
{
    const BodySpace& space = sideNavigatorOf(role).space();
    const glm::dvec2 point = walker.position();
    SideMotion motion{.body = SideBody::inAir(point), .lastStood = point};
    if (const auto perch = space.place(role.spawn->at); perch && !role.agent.gait.flies)
        motion.body = SideBody::on(space, *perch);
    else
        motion.isOutOfPlay = space.solids().encloses(point + glm::dvec2(0, BodySpace::skin / 8));
    return motion;
}

} // namespace

void SideTraffic::partSpawns()
{
    for (std::size_t id = 0; id < m_state.actors.size(); ++id)
        m_state.actors[id].side = motionAtSpawn(m_world.roles[id], m_state.actors[id].walker);
}

void SideTraffic::walk(EntityId id, double /*distance*/)
{
    const auto stepsBy = [this](std::int64_t tick) {
        return static_cast<std::int64_t>(static_cast<double>(tick * sideStepsASecond) / m_world.tickRate);
    };
    const Turn turn(m_world, m_state, id, m_happenings);
    SideStepper stepper(turn);
    stepper.reconsiderIfQuarryHasLanded();
    for (std::int64_t step = stepsBy(m_state.tick - 1); step < stepsBy(m_state.tick); ++step)
        stepper.step();
}

} // namespace waywright
