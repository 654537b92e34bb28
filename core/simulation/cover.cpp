#include "core/simulation/cover.h"

#include "core/geometry/heading.h"
#include "core/level/places.h"
#include "core/simulation/level_rules.h"

namespace waywright {
namespace {

class CoverFinder {
public:
    CoverFinder(const SenseContext& context, const glm::dvec3& point, const Value& threat)
        : m_context(context), m_point(point), m_threat(eyeAtPlace(context, threat)),
          m_reach(context.role().agent.radius + 1)
    {
    }

    [[nodiscard]] std::optional<Cover> find() const
    {
        const Level& level = m_context.level();
        const glm::dvec3 low = eyeOver(m_point, true);
        const glm::dvec3 toThreat = m_threat ? *m_threat - low : glm::dvec3(0);
        // A slanting line meets the same wall later.
        if (m_threat && !isBlockedWithin(low, toThreat, 1.5 * m_reach))
            return std::nullopt;
        std::optional<double> facing;
        double best = m_threat ? 0 : -1;
        for (int heading = 0; heading < 360; heading += level.traits().hasGaits ? 180 : 90) {
            const glm::dvec3 direction = directionOfHeadingAt(level, m_point, heading);
            if (const double along = glm::dot(direction, toThreat);
                along > best && isBlockedWithin(low, direction * m_reach, m_reach)) {
                best = along;
                facing = heading;
            }
        }
        if (!facing && !m_threat)
            return std::nullopt;
        const double heading = facing.value_or(headingAt(level, m_point, toThreat));
        Cover cover{directionOfHeadingAt(level, m_point, heading)};
        const glm::dvec3 high = eyeOver(m_point, false);
        cover.isHigh = isBlockedWithin(high, outlookFrom(high, cover), 1.5 * m_reach);
        cover.peek = peekPast(cover, heading);
        return cover;
    }

private:
    [[nodiscard]] glm::dvec3 eyeOver(const glm::dvec3& point, bool crouches) const
    {
        return *eyeAtPlace(m_context, Value::ofPosition(point), crouches);
    }

    [[nodiscard]] bool isBlockedWithin(const glm::dvec3& eye, const glm::dvec3& line, double reach) const
    {
        return !m_context.isClear(eye, eye + line * std::min(1.0, reach / glm::length(line)));
    }

    [[nodiscard]] glm::dvec3 outlookFrom(const glm::dvec3& eye, const Cover& cover) const
    {
        return m_threat ? *m_threat - eye : cover.direction * (2 * m_reach);
    }

    /// Over it, or else a step or two to one side.
    [[nodiscard]] std::optional<glm::dvec3> peekPast(const Cover& cover, double heading) const
    {
        const auto seesPast = [&](const glm::dvec3& point) {
            const glm::dvec3 eye = eyeOver(point, false);
            return m_context.isClear(eye, eye + outlookFrom(eye, cover));
        };
        if (seesPast(m_point))
            return m_point;
        if (m_context.level().traits().hasGaits)
            return std::nullopt;
        for (const double steps : {1.0, -1.0, 2.0, -2.0}) {
            const auto aside =
                m_context.rules().groundNear(m_context, m_point, directionOfHeading(heading - 90) * steps);
            if (aside && glm::distance(*aside, m_point) < std::abs(steps) + 0.25 &&
                m_context.isClear(eyeOver(m_point, true), eyeOver(*aside, true), &Prop::blocksMovement) &&
                seesPast(*aside))
                return aside;
        }
        return std::nullopt;
    }

    const SenseContext& m_context;
    glm::dvec3 m_point;
    std::optional<glm::dvec3> m_threat; ///< Its eye.
    double m_reach;
};

} // namespace

std::optional<glm::dvec3> eyeAtPlace(const SenseContext& context, const Value& place, bool crouches)
{
    if (const auto lookout = context.lookoutOf(place); !lookout || place.type == Type::Entity)
        return lookout;
    return place.position() + upAt(context.level(), place.position()) *
                                  (context.role().agent.height * (crouches ? crouchShare : 1) * eyeShare);
}

std::optional<Cover> coverAt(const SenseContext& context, const glm::dvec3& point, const Value& threat)
{
    return std::isfinite(glm::length(point)) ? CoverFinder(context, point, threat).find() : std::nullopt;
}

} // namespace waywright
