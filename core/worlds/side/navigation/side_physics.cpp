#include "core/worlds/side/navigation/side_physics.h"

#include "core/geometry/lattice.h"

#include <algorithm>

namespace waywright {

namespace {

/// A body stops this far short of an edge, so that rounding never puts it behind one.
constexpr double contactGap = 1e-6;

/// It starts this far over a floor that it leaves.
constexpr double liftOff = 4e-5;

/// An edge whose normal points farther down than this is a ceiling.
constexpr double flattestWall = -0.7;

class BodyStep {
public:
    BodyStep(const BodySpace& space, SideBody& body, const Buttons& buttons)
        : m_space(space), m_gait(space.mover().gait), m_body(body), m_buttons(buttons),
          m_stride(space.mover().speed * sideStep)
    {
    }

    Mishap take()
    {
        const glm::dvec2 start = m_body.at;
        if (m_gait.flies)
            fly();
        else if (m_body.isInAir())
            holdLadder() || fall();
        else if (support().kind == Support::Kind::Ladder)
            climb();
        else
            walk();
        touchHazards(start, m_body.at);
        return m_body.at.y < m_space.bottom() && !m_gait.flies ? Mishap::FellOut : m_mishap;
    }

private:
    struct Contact {
        double share = 0;
        glm::dvec2 normal{0};
        int support = BodySpace::none;
        std::size_t edge = 0;
    };

    [[nodiscard]] const Support& support() const { return m_space.supports()[m_body.support]; }

    void touchHazards(const glm::dvec2& from, const glm::dvec2& to)
    {
        const SegmentGrid& hazards = m_space.hazards();
        if (!hazards.allAlong({from, to}, [&](std::uint32_t number) {
                const FlatSegment& edge = hazards.segments()[number];
                return crossOf(edge.to - edge.from, to - from) <= 0 ||
                       distanceToSegment(from, to - from, edge).value_or(2) > 1;
            }))
            m_mishap = Mishap::Hazard;
    }

    [[nodiscard]] std::optional<Contact> firstContact(const glm::dvec2& move) const
    {
        std::optional<Contact> first;
        double nearest = 2;
        m_space.edges().allAlong({m_body.at, m_body.at + move}, [&](std::uint32_t number) {
            const auto& [from, to] = m_space.edges().segments()[number];
            const double approach = crossOf(to - from, move);
            if (approach <= 0)
                return true;
            const double length = glm::distance(from, to);
            const double before = crossOf(m_body.at - from, to - from) / length;
            const double depth = approach / length;
            if (before < -contactGap / 10 || before - depth > -1e-10 || before / depth > nearest)
                return true;
            // A tie must not go by the grid's cells, which an edit far away can shift.
            if (before / depth == nearest && (!first || number <= first->edge))
                return true;
            const double along =
                glm::dot(m_body.at + move * (std::max(before, 0.0) / depth) - from, to - from) / length;
            const int floor = m_space.supportOfEdge(number);
            if (along < -1e-9 || along > length + 1e-9 ||
                (m_dropsThrough && floor != BodySpace::none &&
                 m_space.supports()[floor].kind == Support::Kind::Platform))
                return true;
            nearest = before / depth;
            first = {std::max(before - contactGap, 0.0) / depth,
                     glm::dvec2(to.y - from.y, from.x - to.x) / length, floor, number};
            return true;
        });
        return first;
    }

    void settleOn(int number, double along)
    {
        const Support& next = m_space.supports()[number];
        const glm::dvec2 at = next.pointAt(std::clamp(snappedAlong(along), next.first(), next.last()));
        if (m_body.isInAir() && m_body.peak - at.y > m_gait.safeFall + 2 * liftOff)
            m_mishap = Mishap::HardLanding;
        m_body = {at, number};
    }

    void leaveFrom(const glm::dvec2& point, double rise)
    {
        m_body = {point, BodySpace::none, rise, m_buttons.run, point.y};
        // Where a ceiling slopes down to the floor, there is less room even than that.
        m_body.at.y += liftOff * firstContact({0, liftOff}).value_or(Contact{1}).share;
    }

    /// What is left of a move that has met something other than a floor.
    glm::dvec2 deflected(glm::dvec2 move, const glm::dvec2& normal, double widest)
    {

        if (normal.y < flattestWall) {
            m_body.rise = std::min(m_body.rise, 0.0);
            return {move.x, std::min({move.y, 0.0, -move.x * normal.x / normal.y})};
        }
        // The slope decides x, so that no one climbs it by steering into it.
        const double aside = normal.x != 0 ? -move.y * normal.y / normal.x : HUGE_VAL;
        if (std::abs(aside) <= widest)
            return {aside, move.y};
        const double share = widest / std::abs(aside);
        m_body.rise *= share;
        return {std::copysign(widest, aside), move.y * share};
    }

    /// Of a slide along a wall, the part that takes it just past the end.
    [[nodiscard]] double shareBeside(const Contact& wall, const glm::dvec2& slide) const
    {
        if (slide.y == 0 || wall.normal.y < flattestWall)
            return 1;
        const auto& [from, to] = m_space.edges().segments()[wall.edge];
        const double end = slide.y > 0 ? std::max(from.y, to.y) + liftOff : std::min(from.y, to.y) - liftOff;
        return std::max((end - m_body.at.y) / slide.y, 0.0);
    }

    void sweep(glm::dvec2 move)
    {
        constexpr int mostParts = 6;
        double widest = m_stride;
        std::optional<glm::dvec2> pastWall;
        for (int count = 0; count < mostParts; ++count) {
            const auto contact = firstContact(move);
            const glm::dvec2 made = contact ? move * contact->share : move;
            m_body.at += made;
            m_body.peak = std::max(m_body.peak, m_body.at.y);
            widest = std::max(widest - std::abs(made.x), 0.0);
            const auto rest = std::exchange(pastWall, std::nullopt);
            if (!contact && !rest)
                return;
            if (!contact) {
                move = {std::clamp(rest->x, -widest, widest), rest->y};
                continue;
            }
            move -= made;
            if (m_gait.flies) {
                move -= contact->normal * glm::dot(move, contact->normal);
            } else if (contact->support != BodySpace::none) {
                settleOn(contact->support, m_body.at.x + move.x);
                return;
            } else {
                // It steers again at the end of a wall, or it would slide past an opening that just fits it.
                const double steered = move.x;
                move = deflected(move, contact->normal, widest);
                if (const double share = shareBeside(*contact, move); share < 1) {
                    pastWall = {steered, move.y * (1 - share)};
                    move *= share;
                }
            }
        }
    }

    bool fall()
    {
        const double run = m_body.launch + (m_buttons.run - m_body.launch) * m_gait.airControl;
        const double lost = m_gait.gravity * sideStep;
        const glm::dvec2 move(m_dropsThrough ? 0 : run * m_stride, (m_body.rise - lost / 2) * sideStep);
        m_body.rise -= lost;
        sweep(move);
        return true;
    }

    bool jump()
    {
        if (!m_buttons.jump || m_gait.jumpHeight <= 0)
            return false;
        leaveFrom(m_body.at, jumpSpeedOf(m_gait));
        return fall();
    }

    bool holdLadder()
    {
        const int number = m_buttons.climb != 0 ? m_space.ladderAt(m_body.at, m_stride) : BodySpace::none;
        if (number == BodySpace::none)
            return false;
        const Support& ladder = m_space.supports()[number];
        const double ahead = m_buttons.climb > 0 ? ladder.last() - m_body.at.y : m_body.at.y - ladder.first();
        const glm::dvec2 lift(0, liftOff);
        if ((ahead <= 0 && !m_body.isInAir()) ||
            m_space.solids().meets({m_body.at + lift, ladder.pointAt(m_body.at.y) + lift}))
            return false;
        settleOn(number, m_body.at.y);
        return true;
    }

    /// Up, along and down again. It stays as it is unless that ends on another floor.
    bool stepUpTo(double x)
    {
        const SideBody before = m_body;
        m_body = SideBody::inAir(before.at);
        for (const glm::dvec2& move :
             {glm::dvec2(0, highestLip + liftOff), {x - before.at.x, 0}, {0, -highestLip}}) {
            const auto contact = firstContact(move);
            m_body.at += move * (contact ? contact->share : 1);
            if (contact && contact->support != BodySpace::none && contact->support != before.support) {
                settleOn(contact->support, m_body.at.x);
                return true;
            }
        }
        m_body = before;
        return false;
    }

    void walk()
    {
        if (jump() || holdLadder())
            return;
        const Support& floor = support();
        if (m_buttons.climb < 0 && floor.kind == Support::Kind::Platform) {
            m_dropsThrough = true;
            leaveFrom(m_body.at, 0);
            fall();
            return;
        }
        const double x = snappedAlong(m_body.at.x + m_buttons.run * m_stride);
        const bool isRightward = m_buttons.run > 0;
        const glm::dvec2 end = isRightward ? floor.line.back() : floor.line.front();
        const double beyond = x - end.x;
        const bool isWalled = floor.isWalled[isRightward ? 1 : 0];
        const bool passesEnd = (isRightward ? beyond : -beyond) >= BodySpace::skin / 4;
        if ((passesEnd ? isWalled : m_buttons.climb > 0) && stepUpTo(x))
            return;
        if (isWalled || !passesEnd) {
            settleOn(m_body.support, x);
            return;
        }
        leaveFrom(end, 0);
        sweep({beyond, 0});
    }

    void climb()
    {
        if (jump())
            return;
        const Support& ladder = support();
        const double y = snappedAlong(m_body.at.y + m_buttons.climb * m_gait.climbSpeed * sideStep);
        if (m_buttons.climb == 0 && m_buttons.run != 0) {
            leaveFrom(m_body.at, 0);
            fall();
        } else if (y < ladder.first() || (y > ladder.last() && !ladder.isWalled[1])) {
            leaveFrom(y < ladder.first() ? ladder.line.front() : ladder.line.back(), 0);
            sweep({0, -m_gait.gravity * sideStep * sideStep / 2});
        } else {
            settleOn(m_body.support, y);
        }
    }

    void fly()
    {
        const glm::dvec2 wanted(m_buttons.run, m_buttons.jump ? 1 : m_buttons.climb);
        m_body.support = BodySpace::none;
        sweep(wanted * (m_stride / std::max(1.0, glm::length(wanted))));
    }

    const BodySpace& m_space;
    const Gait& m_gait;
    SideBody& m_body;
    const Buttons& m_buttons;
    double m_stride; ///< At full speed.
    bool m_dropsThrough = false;
    Mishap m_mishap = Mishap::None;
};

} // namespace

Mishap stepBody(const BodySpace& space, SideBody& body, const Buttons& buttons)
{
    return BodyStep(space, body, buttons).take();
}

double jumpSpeedOf(const Gait& gait)
{
    // It stays over its jump height for four steps, in which it can get onto a ledge of just that height.
    return std::sqrt(2 * gait.gravity * (gait.jumpHeight + 2 * gait.gravity * sideStep * sideStep));
}

Buttons steeredToLadder(const BodySpace& space, const SideBody& body, Buttons buttons)
{
    constexpr double reach = 0.5;
    const int ladder = space.ladderAt(body.at, reach + space.mover().width / 2);
    if (buttons.climb == 0 || buttons.run != 0 || ladder == BodySpace::none)
        return buttons;
    const double aside = space.supports()[ladder].line.front().x - body.at.x;
    if (std::abs(aside) <= space.mover().speed * sideStep)
        return buttons;
    return {.run = aside > 0 ? 1.0 : -1.0, .jump = buttons.jump};
}

} // namespace waywright
