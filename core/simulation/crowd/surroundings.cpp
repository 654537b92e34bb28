#include "core/simulation/crowd/surroundings.h"

#include "core/geometry/lattice.h"

namespace waywright {

namespace {

/// Bodies like to keep this many widths apart. That leaves a crowd some play, in which to let somebody
/// through.
constexpr double widthsOfComfort = 1.15;

/// In short steps, so that a fast body does not get round a wall's end.
SurfacePoint slideBy(const WalkSurface& surface, SurfacePoint from, const glm::dvec3& step, double radius,
                     std::vector<SurfacePoint>& passed)
{
    constexpr double mostParts = 1000;
    const auto parts = static_cast<int>(std::fmin(std::ceil(glm::length(step) / radius), mostParts));
    passed.clear();
    for (int part = 0; part < parts; ++part)
        passed.push_back(from = surface.slide(from, step / static_cast<double>(parts)));
    return from;
}

} // namespace

void Surroundings::look(const Bodies& bodies, EntityId id, const Walker& walker, const glm::dvec3& wanted,
                        double horizon)
{
    constexpr double leastRadiiSeen = 3.5;
    constexpr double mostRadiiSeen = 6;
    const CrowdBody& body = bodies[id];
    m_body = &body;
    m_ahead = walker.steeredPose().facing;
    m_left = walker.left();
    m_wanted = onChart(wanted);
    m_contacts.clear();
    m_claims.clear();
    m_encounters.clear();
    m_walls.clear();
    m_oncoming = 0;
    m_veerAhead = 0;
    m_claimant = nobody;
    m_expectsContact = m_hasMetWall = m_hasNoWayRound = false;
    if (!body.isSolid)
        return;

    const glm::dvec3 here = walker.steeredPose().position;
    const glm::dvec3 up = walker.up();
    const double sight =
        std::max(2 * body.stride, std::clamp(body.stride * horizon, leastRadiiSeen * body.radius,
                                             mostRadiiSeen * body.radius));
    bodies.forEachNear(here, body.radius + sight, [&](EntityId otherId, const glm::dvec3& position) {
        const CrowdBody& other = bodies[otherId];
        if (otherId == id || !bodies.areLevel(body, other, glm::dot(position - here, up)))
            return;
        const glm::dvec2 offset = onChart(position - here);
        // A leap is known only at some points, between which it passes a little nearer.
        const double width = body.radius + other.radius * (other.kind == CrowdBody::Kind::Leaping ? 1.02 : 1);
        const double squared = glm::dot(offset, offset);
        if (squared == 0 || squared > (width + sight) * (width + sight))
            return;
        if (const double touching = width + 2 * body.stride; squared < touching * touching) {
            const double distance = std::sqrt(squared);
            const double room = std::max(0.0, distance - width) / (other.moves() ? 2 : 1);
            m_contacts.push_back(
                {offset, std::min(width, distance), {offset / distance, room}, other.moves(), otherId});
        }
        if (body.kind == CrowdBody::Kind::Driven || otherId == body.quarry)
            return;
        if (other.claim != glm::dvec3(0) && other.precedence.goesBefore(body.precedence))
            keepOutOfClaim(otherId, other, offset, width);
        if (const double ahead = glm::dot(position - here, body.direction);
            ahead > 0 && 3 * ahead * ahead > squared) {
            const double alike = glm::dot(other.direction, body.direction);
            m_oncoming += alike < -0.3 ? 1 : 0;
            m_veerAhead = std::max(m_veerAhead, alike > 0.3 ? other.veer : 0);
        }
        if (horizon > 0)
            expect(other, offset, width, horizon);
    });
}

void Surroundings::keepOutOfClaim(EntityId id, const CrowdBody& other, const glm::dvec2& offset, double width)
{
    const glm::dvec2 nearest = nearestOnSegment(offset, offset + onChart(other.claim), {0, 0});
    const double distance = glm::length(nearest);
    // One who is in it already will be asked to make way.
    if (distance < 0.95 * width || distance > widthsOfComfort * width + m_body->stride)
        return;
    m_claims.push_back({nearest / distance, std::max(0.0, distance - widthsOfComfort * width)});
    if (glm::dot(m_claims.back().normal, m_wanted) > m_claims.back().limit)
        m_claimant = id;
}

void Surroundings::expect(const CrowdBody& other, const glm::dvec2& offset, double width, double horizon)
{
    const auto isBehind = [](const glm::dvec2& place, const glm::dvec2& way) {
        const double along = glm::dot(place, way);
        return along < 0 && 4 * along * along > glm::dot(place, place) * glm::dot(way, way);
    };
    // Whoever comes from behind does all of the avoiding.
    if (isBehind(offset, m_wanted))
        return;
    const bool walksFreely = other.kind == CrowdBody::Kind::Walking && !other.isHeldUp;
    const bool keepsMoving = walksFreely || other.kind == CrowdBody::Kind::Driven;
    const Encounter& encounter = m_encounters.emplace_back(
        Encounter{.offset = offset,
                  .width = widthsOfComfort * width,
                  .ownStep = m_body->lastStep != glm::dvec3(0) ? onChart(m_body->lastStep) : m_wanted,
                  .otherStep = keepsMoving ? onChart(other.lastStep) : glm::dvec2(0),
                  .horizon = horizon,
                  .share = walksFreely && !isBehind(-offset, onChart(other.direction)) ? 0.5 : 1,
                  .rightBias = walksFreely ? 0.3 : 0.02});
    m_expectsContact = m_expectsContact || encounter.endsInContact(m_wanted);
}

bool Surroundings::touchesNobody(const glm::dvec2& step) const
{
    constexpr double rounding = 1e-12;
    return std::ranges::all_of(m_contacts, [&](const Contact& contact) {
        return glm::dot(contact.plane.normal, step) <= contact.plane.limit + rounding ||
               (!contact.moves && glm::distance(nearestOnSegment({0, 0}, step, contact.offset),
                                                contact.offset) >= contact.width - rounding);
    });
}

double Surroundings::counterflow() const
{
    // One alone is simply stepped round. A veer fades as it is handed back along a stream.
    constexpr double mostCounted = 3;
    constexpr double shareHandedBack = 0.9;
    return std::clamp(std::max((m_oncoming - 1) / mostCounted, shareHandedBack * m_veerAhead), 0.0, 1.0);
}

void Surroundings::tether(const glm::dvec3& offset, double length)
{
    if (const double distance = glm::length(onChart(offset));
        distance > std::max(0.0, length - m_body->stride))
        m_walls.push_back({-onChart(offset) / distance, std::max(0.0, length - distance)});
}

EntityId Surroundings::hinderer() const
{
    const auto met = std::ranges::find_if(m_contacts, [this](const Contact& contact) {
        return glm::dot(contact.plane.normal, m_wanted) > contact.plane.limit;
    });
    return m_claimant == nobody && met != m_contacts.end() ? met->id : m_claimant;
}

bool Surroundings::allowsWanted() const
{
    return !m_expectsContact && m_claimant == nobody && touchesNobody(m_wanted);
}

SurfacePoint Surroundings::stepWithinPlanes(const WalkSurface& surface, const SurfacePoint& from,
                                            double longest, bool looksAhead,
                                            std::vector<SurfacePoint>& passed)
{
    constexpr std::size_t mostEncounters = 6;
    constexpr int mostTries = 3;
    const double slack = surface.tolerance() / 8;
    const bool isFree = !looksAhead && m_claimant == nobody && touchesNobody(m_wanted);
    const std::span nearest(m_encounters.data(),
                            looksAhead ? std::min(mostEncounters, m_encounters.size()) : 0);
    std::ranges::partial_sort(
        m_encounters, m_encounters.begin() + std::ssize(nearest), {}, [](const Encounter& each) {
            return std::tuple(glm::dot(each.offset, each.offset), each.offset.x, each.offset.y);
        });
    // Walls are only found by meeting them.
    for (int tries = 1; tries <= mostTries; ++tries) {
        m_planes = m_walls;
        for (const Contact& contact : m_contacts)
            m_planes.push_back({contact.plane.normal, std::max(0.0, contact.plane.limit - slack)});
        m_planes.insert(m_planes.end(), m_claims.begin(), m_claims.end());
        for (const Encounter& encounter : nearest)
            m_planes.push_back(encounter.safeSteps());
        const glm::dvec2 step =
            isFree && tries == 1 ? m_wanted : nearestStepWithin(m_planes, m_wanted, longest);
        const SurfacePoint end =
            slideBy(surface, from, m_ahead * step.x + m_left * step.y, m_body->radius, passed);
        const glm::dvec2 made = onChart(end.point - from.point);
        const double miss = glm::distance(step, made);
        const bool isStopped = miss > std::max(slack, 0.01 * glm::length(step));
        m_hasMetWall |= isStopped;
        const bool keepsToPlanes = std::ranges::all_of(m_planes, [&](const HalfPlane& plane) {
            return glm::dot(plane.normal, made) <= plane.limit + slack;
        });
        if ((!isStopped || keepsToPlanes || tries == mostTries) && touchesNobody(made))
            return end;
        if (miss == 0)
            break;
        m_walls.push_back({(step - made) / miss, std::max(0.0, glm::dot(step - made, made) / miss)});
    }
    passed.clear();
    return from;
}

SurfacePoint Surroundings::bestStep(const WalkSurface& surface, const SurfacePoint& from, double longest,
                                    std::vector<SurfacePoint>& passed)
{
    constexpr double leastProgress = 0.3;
    if (m_expectsContact) {
        const SurfacePoint end = stepWithinPlanes(surface, from, longest, true, passed);
        const glm::dvec2 made = onChart(end.point - from.point);
        const bool isSlow = glm::dot(made, m_wanted) < leastProgress * glm::dot(m_wanted, m_wanted);
        m_hasNoWayRound = isSlow || (m_hasMetWall && m_encounters.front().endsInContact(made / 2.0));
        if (!isSlow)
            return end;
    }
    // With no way round, it walks up to them, and right of way decides.
    for (;; longest /= 2, m_wanted /= 2.0) {
        const SurfacePoint end = stepWithinPlanes(surface, from, longest, false, passed);
        // Walls are only straight close up, so a long step may fail where a short one gets by.
        if (longest < m_body->radius / 2 || glm::dot(onChart(end.point - from.point), m_wanted) >
                                                0.1 * m_body->radius * glm::length(m_wanted))
            return end;
        m_walls.clear();
    }
}

} // namespace waywright
