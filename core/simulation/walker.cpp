#include "core/simulation/walker.h"

#include "core/geometry/heading.h"
#include "core/simulation/sweep.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

namespace {

/// Less than this of a walk is only rounding.
constexpr double negligibleLength = 1e-9;

/// Larger voxels are each climbed within half of one, which is already about a stride.
constexpr double finestSingleStep = 0.5;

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

} // namespace

Walker::Walker(const glm::dvec3& position, const glm::dvec3& facing, double voxelSize)
    : m_position(position), m_footing{position}, m_nextFooting(position), m_facing(facing),
      m_wantedFacing(facing), m_voxelSize(voxelSize)
{
}

Walker Walker::onGlobe(const glm::dvec3& position, const glm::dvec3& facing)
{
    Walker walker(position, facing);
    walker.m_space = Space::Globe;
    walker.standAt(position, position.y);
    return walker;
}

Walker Walker::inAir(const glm::dvec3& position, const glm::dvec3& facing)
{
    Walker walker(position, facing);
    walker.m_space = Space::Air;
    return walker;
}

Walker Walker::inPlane(const glm::dvec2& position, const glm::dvec3& facing)
{
    Walker walker({position, 0}, facing);
    walker.m_space = Space::Plane;
    return walker;
}

void Walker::carry(const glm::dvec2& position, const glm::dvec2& footing, const glm::dvec2& nextFooting,
                   bool isInMidLeap)
{
    m_position = {position, 0};
    m_footing.point = {footing, 0};
    m_nextFooting = {nextFooting, 0};
    m_leap = isInMidLeap ? std::optional(Leap{m_footing.point, m_nextFooting}) : std::nullopt;
}

void Walker::standAt(const glm::dvec3& footing, double height)
{
    m_position = m_footing.point = m_nextFooting = footing;
    if (!isOnGlobe()) {
        m_position.y = height;
        return;
    }
    m_facing = carried(m_facing);
    m_wantedFacing = carried(m_wantedFacing);
}

void Walker::moveTo(const glm::dvec3& position)
{
    halt(m_status);
    m_leap.reset();
    m_footing.polygon = noPolygon;
    standAt(position, position.y);
}

void Walker::follow(std::vector<glm::dvec3> points, std::vector<Crossing> crossings)
{
    m_path = FollowedPath(std::move(points), std::move(crossings));
    m_status = Status::Walking;
}

void Walker::halt(Status status)
{
    m_path = {};
    m_status = status;
}

double Walker::lengthLeftOn(const FollowedPath& path, double enough) const
{
    double length = 0;
    const glm::dvec3* from = &m_nextFooting;
    for (std::size_t index = path.target(); index < path.points().size() && length < enough; ++index) {
        const glm::dvec3& to = path.points()[index];
        const auto leap = index > path.target() && path.hasCrossings() ? path.leapTo(index) : std::nullopt;
        length += leap ? lengthAlong(*leap, *from, to) : lengthOfWalk(*from, to);
        from = &to;
    }
    return length;
}

Walker::Stride Walker::strideAlong(const FollowedPath& path, double distance) const
{
    glm::dvec3 here = m_nextFooting;
    for (std::size_t target = path.target();; ++target) {
        const glm::dvec3& to = path.points()[target];
        const double length = lengthOfWalk(here, to);
        if (distance + negligibleLength < length)
            return {here + (to - here) * (distance / length), target};
        distance = std::max(0.0, distance - length);
        here = to;
        if (path.stopsAt(target))
            return {here, target, distance, true};
    }
}

void Walker::addToSweep(const glm::dvec3& point, Sweep* sweep) const
{
    if (sweep != nullptr)
        isOnGlobe() ? sweep->goTo(point) : sweep->stepTo(point);
}

double Walker::evenHeightAt(const glm::dvec3& footing, const FollowedPath& path) const
{
    constexpr double farthest = 1;
    constexpr double longestRunUp = 0.5;
    constexpr double slopeOfLanding = -0.6;
    const double walked = lengthOfWalk(m_position, footing);
    // The gentlest line from where it was that clears the edge of each step in sight.
    std::optional<double> slope;
    const bool isOnGround = m_position.y == m_footing.point.y;
    double distance = walked;
    const glm::dvec3* from = &footing;
    for (std::size_t index = path.target(); index < path.points().size() && distance < farthest; ++index) {
        const glm::dvec3& to = path.points()[index];
        const double before = index > 0 ? path.points()[index - 1].y : to.y;
        distance += lengthOfWalk(*from, to);
        from = &to;
        const double toEdge = distance - m_voxelSize / 2;
        const double rise = std::max(before, to.y) - m_position.y;
        if (before != to.y && toEdge > walked && toEdge < (isOnGround && !slope ? longestRunUp : farthest))
            slope = std::max(slope.value_or(-HUGE_VAL), rise / toEdge);
        if (path.stopsAt(index))
            break;
    }
    return m_position.y + slope.value_or(slopeOfLanding) * walked;
}

void Walker::take(const Stride& stride, FollowedPath& path, Sweep* sweep)
{
    for (std::size_t passed = path.target(); sweep != nullptr && passed < stride.target; ++passed)
        addToSweep(path.points()[passed], sweep);
    path.aimAt(stride.target, true);
    glm::dvec3 footing = stride.point;
    double height = footing.y;
    if (!isOnGlobe() && !stride.hasStopped) {
        // So that 65 steps of 0.1 reach a zone that is 6.5 away.
        footing = glm::floor(footing * 1e9 + 0.5) / 1e9;
        const glm::dvec3& from = path.points()[std::max<std::size_t>(stride.target, 1) - 1];
        const glm::dvec3& to = path.points()[stride.target];
        height = footing.y = to.y;
        if (from.y != to.y) {
            // It climbs before the edge of a step and falls after it, so its feet are never inside a voxel.
            const bool rises = to.y > from.y;
            const double share = lengthOfWalk(from, footing) / lengthOfWalk(from, to);
            const double edge = rises ? shareWithinCell(from / m_voxelSize, to / m_voxelSize)
                                      : 1 - shareWithinCell(to / m_voxelSize, from / m_voxelSize);
            const auto columnOf = [this](const glm::dvec3& point) {
                return glm::floor(flattened(point) / m_voxelSize);
            };
            footing.y = columnOf(footing) == columnOf(rises ? from : to) ? std::min(from.y, to.y)
                                                                         : std::max(from.y, to.y);
            height = from.y + (to.y - from.y) *
                                  std::clamp(rises ? share / edge : (share - edge) / (1 - edge), 0.0, 1.0);
        }
        if (m_space == Space::Voxels && m_voxelSize < finestSingleStep)
            height = std::max(height, evenHeightAt(footing, path));
    }
    standAt(footing, height);
    addToSweep(m_position, sweep);
}

void Walker::glideTo(const SurfacePoint& footing, double lift, double mostSink, Sweep* sweep)
{
    const double height =
        std::clamp(footing.point.y + lift, m_position.y - mostSink, m_position.y + mostSink);
    m_footing.polygon = footing.polygon;
    standAt(footing.point, std::max(height, footing.point.y));
    addToSweep(m_position, sweep);
}

void Walker::flyTo(const glm::dvec3& point, Sweep* sweep)
{
    standAt(point, point.y);
    if (sweep != nullptr)
        sweep->goTo(point);
}

void Walker::beginLeap(const Leap& leap, double runUp, Sweep* sweep)
{
    addToSweep(leap.from, sweep);
    m_footing = {leap.from};
    if (leap.length() > 0) {
        m_leap = leap;
        m_shareOfLeap = -runUp / leap.length();
        m_nextFooting = leap.to;
        lookAlong(leap.to - leap.from);
        return;
    }
    standAt(leap.to, leap.to.y);
    if (sweep != nullptr)
        sweep->teleportTo(leap.to);
}

double Walker::leapOn(double distance, Sweep* sweep)
{
    // Short enough to follow the arc of a jump.
    constexpr double longestChord = 0.25;
    const Leap leap = *m_leap;
    const double began = std::max(m_shareOfLeap, 0.0);
    const double spare = distance - (1 - m_shareOfLeap) * leap.length();
    m_shareOfLeap = spare > -negligibleLength ? 1 : std::max(m_shareOfLeap + distance / leap.length(), 0.0);
    if (sweep != nullptr) {
        const auto chords =
            static_cast<int>(std::ceil((m_shareOfLeap - began) * leap.length() / longestChord));
        for (int chord = 1; chord <= chords; ++chord)
            sweep->stepTo(leap.pointAt(began + (m_shareOfLeap - began) * chord / chords));
    }
    m_position = leap.pointAt(m_shareOfLeap);
    m_footing.point = m_shareOfLeap < 0.5 ? leap.from : leap.to;
    if (m_shareOfLeap == 1)
        m_leap.reset();
    return std::max(spare, 0.0);
}

glm::dvec3 Walker::left() const
{
    if (m_space == Space::Plane)
        return -m_facing;
    return isOnGlobe() ? glm::cross(up(), m_facing) : glm::dvec3(m_facing.z, 0, -m_facing.x);
}

glm::dvec3 Walker::carried(const glm::dvec3& direction) const
{
    if (!isOnGlobe())
        return direction;
    const glm::dvec3 along = alongGround(direction);
    return glm::length(along) > 1e-9 ? glm::normalize(along) : axesOnGlobe(m_position)[0];
}

void Walker::lookAlong(const glm::dvec3& direction)
{
    if (m_holdsGaze)
        return;
    if (m_space == Space::Plane) {
        if (std::abs(direction.x) > 1e-9)
            m_facing = m_wantedFacing = {direction.x < 0 ? -1 : 1, 0, 0};
        return;
    }
    const double length = glm::length(alongGround(direction));
    if (length > 1e-9 && std::isfinite(length))
        m_wantedFacing = alongGround(direction) / length;
}

void Walker::turn(double leastCosine, const std::optional<glm::dvec3>& direction)
{
    const glm::dvec3 wanted = direction && !m_holdsGaze ? *direction : m_wantedFacing;
    if (wanted == m_facing || glm::dot(m_facing, wanted) >= leastCosine) {
        m_facing = wanted;
        return;
    }
    const double sine = std::sqrt(1 - leastCosine * leastCosine) * (glm::dot(left(), wanted) < 0 ? -1 : 1);
    m_facing = glm::normalize(m_facing * leastCosine + left() * sine);
}

bool Walker::isSound() const
{
    const auto isFinite = [](const glm::dvec3& point) { return std::isfinite(glm::length(point)); };
    const auto isDirection = [](const glm::dvec3& vector) {
        return std::abs(glm::length(vector) - 1) < 1e-3;
    };
    const bool isLeapSound =
        !m_leap || (isFinite(m_leap->from) && isFinite(m_leap->to) && m_leap->kind <= NavLink::Kind::Ledge &&
                    (m_space == Space::Plane || m_leap->length() > 0));
    const bool hasPath = m_space == Space::Plane ? m_path.exists() : !m_path.ahead().empty();
    return std::ranges::all_of(std::array{m_position, footing(), m_nextFooting, m_velocity, position()},
                               isFinite) &&
           isDirection(m_facing) && isDirection(m_wantedFacing) && isLeapSound && m_shareOfLeap >= 0 &&
           m_shareOfLeap <= 1 && m_status <= Status::Failed &&
           (hasPath || (!m_path.exists() && m_status != Status::Walking));
}

} // namespace waywright
