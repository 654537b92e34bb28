#include "core/simulation/crowd/claim.h"

namespace waywright {

Claim::Claim(const Bodies& bodies, EntityId id, const Walker& walker, const FollowedPath& path, double length)
    : m_bodies(&bodies), m_id(id), m_up(walker.up())
{
    glm::dvec3 here = walker.nextFooting();
    for (std::size_t index = path.target(); index < path.points().size(); ++index) {
        const glm::dvec3& to = path.points()[index];
        if (const auto leap = index > path.target() ? path.leapTo(index) : std::nullopt) {
            add(Leap{here, to, *leap});
        } else if (const double left = length - m_length, leg = walker.lengthOfWalk(here, to); leg > left) {
            if (left > 0)
                add(here, here + (to - here) * (left / leg));
            return;
        } else {
            add(here, to);
        }
        here = to;
    }
    m_end = here;
}

Claim::Claim(const Bodies& bodies, EntityId id, const Walker& walker, const Leap& leap)
    : m_bodies(&bodies), m_id(id), m_up(walker.up())
{
    add(walker.footing(), leap.from);
    add(leap);
}

void Claim::add(const glm::dvec3& from, const glm::dvec3& to)
{
    const glm::dvec3 step = to - from;
    m_stretches.push_back({from, step, m_length});
    m_length += glm::length(step - m_up * glm::dot(step, m_up));
}

void Claim::add(const Leap& leap)
{
    const double before = m_length;
    const std::vector<glm::dvec3> points = leap.pointsFrom(0, (*m_bodies)[m_id].radius / 2);
    for (std::size_t index = 0; index < points.size(); ++index)
        add(points[index], points[std::min(index + 1, points.size() - 1)]);
    m_length = before + leap.length();
}

Claim::Gap Claim::gapTo(const CrowdBody& other, const glm::dvec3& point) const
{
    const CrowdBody& body = (*m_bodies)[m_id];
    const auto flat = [this](const glm::dvec3& vector) { return vector - m_up * glm::dot(vector, m_up); };
    const auto [low, high] = m_bodies->levelRangeOf(body, other);
    double least = HUGE_VAL;
    double along = 0;
    for (const Stretch& stretch : m_stretches) {
        const glm::dvec3 step = flat(stretch.step);
        const glm::dvec3 offset = point - stretch.from;
        const double squared = glm::dot(step, step);
        // Only the part of it that is at the other's height counts.
        const double above = glm::dot(offset, m_up);
        double first = 0;
        double last = 1;
        if (const double rise = glm::dot(stretch.step, m_up); rise != 0) {
            first = std::max(0.0, (above - (rise > 0 ? high : low)) / rise);
            last = std::min(1.0, (above - (rise > 0 ? low : high)) / rise);
        } else if (above <= low || above >= high) {
            continue;
        }
        if (first >= last)
            continue;
        const double share = squared > 0 ? std::clamp(glm::dot(offset, step) / squared, first, last) : first;
        const glm::dvec3 miss = flat(offset) - step * share;
        if (const double gap = glm::dot(miss, miss); gap < least) {
            least = gap;
            along = stretch.along + share * std::sqrt(squared);
        }
    }
    return {std::sqrt(least) / (body.radius + other.radius), along};
}

std::vector<EntityId> Claim::bodiesWithin(double widths, double widthsIfMoving) const
{
    std::vector<std::pair<double, EntityId>> met;
    const double radius = (*m_bodies)[m_id].radius;
    for (const Stretch& stretch : m_stretches) {
        m_bodies->forEachNear(
            stretch.from + stretch.step / 2.0, glm::length(stretch.step) / 2 + 2 * radius * widthsIfMoving,
            [&](EntityId id, const glm::dvec3& position) {
                if (id == m_id || std::ranges::count(met, id, &std::pair<double, EntityId>::second) > 0)
                    return;
                if (const Gap gap = gapTo((*m_bodies)[id], position);
                    gap.widths < ((*m_bodies)[id].moves() ? widthsIfMoving : widths))
                    met.emplace_back(gap.along, id);
            });
    }
    std::ranges::sort(met);
    std::vector<EntityId> ids(met.size());
    std::ranges::transform(met, ids.begin(), &std::pair<double, EntityId>::second);
    return ids;
}

} // namespace waywright
