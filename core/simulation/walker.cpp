#include "core/simulation/walker.h"

#include "core/geometry/heading.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

namespace {

/// How much of the way lies in the first cell; never quite none of it.
double shareWithinCell(const glm::dvec3& from, const glm::dvec3& to)
{
    double share = 1;
    for (const int axis : {0, 2}) {
        if (const double along = to[axis] - from[axis]; along != 0)
            share = std::min(share, (std::floor(from[axis]) + (along > 0 ? 1 : 0) - from[axis]) / along);
    }
    return std::max(share, 1e-9);
}

glm::dvec3 pointAlong(NavLink::Kind kind, const glm::dvec3& from, const glm::dvec3& to, double share)
{
    const double rise = to.y - from.y;
    const double reach = glm::length(flattened(to - from));
    if (kind == NavLink::Kind::Jump)
        return glm::mix(from, to, share) +
               glm::dvec3(0, share * (1 - share) * (reach + 2 * std::abs(rise)), 0);
    // A ladder stands on the lower ground: up it and then across, or across and then down.
    const double done = (rise > 0 ? share : 1 - share) * (std::abs(rise) + reach);
    const glm::dvec3& foot = rise > 0 ? from : to;
    const glm::dvec3& head = rise > 0 ? to : from;
    const glm::dvec3 top(foot.x, head.y, foot.z);
    return done <= std::abs(rise) ? foot + glm::dvec3(0, done, 0)
                                  : glm::mix(top, head, (done - std::abs(rise)) / reach);
}

} // namespace

Walker::Walker(const glm::dvec3& position, const glm::dvec3& facing)
    : m_from(position), m_to(position), m_facing(facing), m_wantedFacing(facing)
{
}

Walker Walker::onGlobe(const glm::dvec3& position, const glm::dvec3& facing)
{
    Walker walker(position, facing);
    walker.m_isOnGlobe = true;
    walker.placeOnGlobe(position);
    return walker;
}

Walker Walker::inPlane(const glm::dvec2& position, const glm::dvec3& facing)
{
    Walker walker({position, 0}, facing);
    walker.carry(position, position, position, false);
    return walker;
}

void Walker::carry(const glm::dvec2& position, const glm::dvec2& footing, const glm::dvec2& nextFooting,
                   bool isInMidLeap)
{
    m_inPlane = position;
    m_from = {footing, 0};
    m_to = {nextFooting, 0};
    m_fraction = 0;
    m_leap = isInMidLeap ? std::optional(NavLink::Kind::Jump) : std::nullopt;
}

void Walker::moveTo(const glm::dvec3& position)
{
    halt(m_status);
    m_from = m_to = position;
    m_fraction = 1;
    m_leap.reset();
    if (m_isOnGlobe)
        placeOnGlobe(position);
    if (m_inPlane)
        carry(position, position, position, false);
}

void Walker::follow(std::vector<glm::dvec3> path)
{
    m_path = std::make_shared<std::vector<glm::dvec3>>(std::move(path));
    m_target = 0;
    m_status = Status::Walking;
}

void Walker::expectLeaps(std::vector<Leap> leaps)
{
    m_leaps = leaps.empty() ? nullptr : std::make_shared<std::vector<Leap>>(std::move(leaps));
}

std::optional<NavLink::Kind> Walker::leapBetween(const glm::dvec3& from, const glm::dvec3& to) const
{
    for (const Leap& leap : m_leaps ? std::span(*m_leaps) : std::span<const Leap>()) {
        if (leap.from == from && leap.to == to)
            return leap.kind;
    }
    return std::nullopt;
}

double Walker::lengthOfMove() const
{
    return m_leap ? lengthAlong(*m_leap, m_from, m_to) : glm::length(flattened(m_to - m_from));
}

void Walker::halt(Status status)
{
    m_path.reset();
    m_target = 0;
    m_status = status;
}

void Walker::beginMove(const glm::dvec3& to)
{
    m_leap = leapBetween(m_to, to);
    m_from = std::exchange(m_to, to);
    m_fraction = 0;
}

bool Walker::finishMove(double distance)
{
    const double length = lengthOfMove();
    m_fraction = distance < (1 - m_fraction) * length ? m_fraction + distance / length : 1;
    return m_fraction == 1;
}

void Walker::advance(double distance, const Gate& mayMove)
{
    if (m_status != Status::Walking)
        return;
    for (;;) {
        const double length = lengthOfMove();
        const double left = (1 - m_fraction) * length;
        if (distance < left) {
            m_fraction += distance / length;
            break;
        }
        distance -= left;
        m_fraction = 1;
        if (m_target + 1 >= m_path->size()) {
            halt(Status::Arrived);
            return;
        }
        const glm::dvec3& next = (*m_path)[m_target + 1];
        if (!mayMove(leapBetween(m_to, next) == NavLink::Kind::Teleport ? next : m_to, next))
            break;
        beginMove((*m_path)[++m_target]);
    }
    // Looking a little ahead keeps the gaze steady along a staircase of straight and diagonal moves.
    constexpr std::size_t lookAhead = 2;
    lookAlong((*m_path)[std::min(m_target + lookAhead, m_path->size() - 1)] - position());
}

void Walker::advanceOnGlobe(double distance, const std::function<void(const glm::dvec3&)>& passes)
{
    if (m_status != Status::Walking)
        return;
    for (; m_target < m_path->size(); ++m_target) {
        const glm::dvec3& next = (*m_path)[m_target];
        const double length = glm::distance(m_to, next);
        if (distance < length) {
            placeOnGlobe(m_to + (next - m_to) * (distance / length));
            lookAlong(next - m_to);
            return;
        }
        distance -= length;
        placeOnGlobe(next);
        passes(next);
    }
    halt(Status::Arrived);
}

void Walker::placeOnGlobe(const glm::dvec3& position)
{
    m_from = m_to = position;
    m_facing = carried(m_facing);
    m_wantedFacing = carried(m_wantedFacing);
}

glm::dvec3 Walker::up() const
{
    return m_isOnGlobe ? glm::normalize(m_to) : glm::dvec3(0, 1, 0);
}

glm::dvec3 Walker::left() const
{
    if (m_inPlane)
        return -m_facing;
    return m_isOnGlobe ? glm::cross(up(), m_facing) : glm::dvec3(m_facing.z, 0, -m_facing.x);
}

glm::dvec3 Walker::alongGround(const glm::dvec3& vector) const
{
    if (m_inPlane)
        return vector;
    return m_isOnGlobe ? vector - m_to * (glm::dot(vector, m_to) / glm::dot(m_to, m_to)) : flattened(vector);
}

glm::dvec3 Walker::carried(const glm::dvec3& direction) const
{
    if (!m_isOnGlobe)
        return direction;
    const glm::dvec3 along = alongGround(direction);
    return glm::length(along) > 1e-9 ? glm::normalize(along) : axesOnGlobe(m_to)[0];
}

void Walker::lookAlong(const glm::dvec3& direction)
{
    if (m_inPlane) {
        if (std::abs(direction.x) > 1e-9)
            m_facing = m_wantedFacing = {direction.x < 0 ? -1 : 1, 0, 0};
        return;
    }
    const double length = glm::length(alongGround(direction));
    if (length > 1e-9 && std::isfinite(length))
        m_wantedFacing = alongGround(direction) / length;
}

void Walker::turn(double leastCosine)
{
    if (glm::dot(m_facing, m_wantedFacing) >= leastCosine) {
        m_facing = m_wantedFacing;
        return;
    }
    const double sine =
        std::sqrt(1 - leastCosine * leastCosine) * (glm::dot(left(), m_wantedFacing) < 0 ? -1 : 1);
    m_facing = glm::normalize(m_facing * leastCosine + left() * sine);
}

glm::dvec3 Walker::steeredPosition() const
{
    if (m_inPlane)
        return {*m_inPlane, 0};
    if (m_fraction == 1)
        return m_to;
    if (m_leap)
        return pointAlong(*m_leap, m_from, m_to, m_fraction);
    glm::dvec3 point = m_from + (m_to - m_from) * m_fraction;
    // It climbs before the edge of a step and falls after it, so its feet are never inside a voxel.
    if (m_to.y != m_from.y) {
        const double edge =
            m_to.y > m_from.y ? shareWithinCell(m_from, m_to) : 1 - shareWithinCell(m_to, m_from);
        const double share = m_to.y > m_from.y ? m_fraction / edge : (m_fraction - edge) / (1 - edge);
        point.y = m_from.y + (m_to.y - m_from.y) * std::clamp(share, 0.0, 1.0);
    }
    return point;
}

std::span<const glm::dvec3> Walker::pathAhead() const
{
    return m_path ? std::span(*m_path).subspan(m_target) : std::span<const glm::dvec3>();
}

bool Walker::isSound() const
{
    const auto isFinite = [](const glm::dvec3& point) { return std::isfinite(glm::length(point)); };
    const bool hasPath =
        m_path && m_target + (m_inPlane ? 0 : 1) <= m_path->size() && std::ranges::all_of(*m_path, isFinite);
    return isFinite(m_from) && isFinite(m_to) && isFinite(m_facing) && isFinite(m_wantedFacing) &&
           isFinite(position()) && m_fraction >= 0 && m_fraction <= 1 && m_status <= Status::Failed &&
           m_leap <= NavLink::Kind::Ledge && (hasPath || (!m_path && m_status != Status::Walking));
}

} // namespace waywright
