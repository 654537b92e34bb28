#include "core/simulation/crowd/bodies.h"

#include "core/base/parallel.h"
#include "core/simulation/sense_context.h"

#include <bit>
#include <numeric>

namespace waywright {

namespace {

CrowdBody::Kind kindOf(const Actor& actor, const Role& role, bool isPlayer, double stride)
{
    using enum CrowdBody::Kind;
    const Walker& walker = actor.walker;
    if (walker.flies())
        return Fixed;
    if (walker.isInMidLeap())
        return Leaping;
    if (actor.control.steering)
        return Driven;
    const bool hasErrand = walker.status() == Walker::Status::Walking;
    if (const FollowedPath& path = actor.activePath(); path.exists()) {
        const bool isThere = path.points().size() == 1 && !actor.order.awaitsSearch;
        if (stride > 0 || isThere)
            return Walking;
    }
    // The player stands where the designer has put it.
    const bool isPlaced = isPlayer || (!actor.machine && walker.gamesPose());
    return role.agent.speed <= 0 || (isPlaced && !hasErrand) ? Fixed : Resting;
}

} // namespace

Bodies::Bodies(const LoadedLevel& loaded, const WorldState& state, std::span<const double> strides)
    : m_loaded(loaded), m_state(state), m_strides(strides), m_bodies(strides.size()),
      m_isOnGlobe(loaded.level->traits().placeStyle == PlaceStyle::Degrees),
      m_headroom(m_isOnGlobe ? HUGE_VAL : loaded.level->scale.size / 2)
{
    forEachIndex(count(), loaded.threads, [this](EntityId id) {
        m_state.prefetchBodyOf(id + 2);
        update(id);
    });
    fillGrid();
}

void Bodies::update(EntityId id)
{
    constexpr double radiiClaimed = 3;
    // Two who stand at different heights on a globe do not quite agree on how far apart they are.
    const double margin = m_isOnGlobe ? 1.01 : 1;
    const Actor& actor = m_state.actors[id];
    if (!actor.isPresent)
        return;
    const Role& role = m_loaded.roles[id];
    const Walker& walker = actor.walker;
    const CrowdState& crowd = actor.crowd;
    CrowdBody& body = m_bodies[id];
    body.position = walker.steeredPose().position;
    body.lastStep = body.direction = body.claim = glm::dvec3(0);
    body.radius = bodyRadiusOf(role.agent) * margin;
    body.height = role.agent.height;
    body.stride = m_strides[id];
    if (crowd.yield || crowd.wayBack.exists() || (walker.isInMidLeap() && body.stride == 0))
        body.stride = std::max(body.stride, role.agent.speed / m_loaded.tickRate);
    body.quarry = actor.order.quarry;
    body.veer = crowd.veer;
    body.kind = kindOf(actor, role, id == m_state.player, body.stride);
    body.isSolid = healthOf(m_loaded, m_state, id) > 0;
    body.isHeldUp = body.kind == CrowdBody::Kind::Walking && crowd.headway < leastHeadway;

    body.needsRoom = body.isHeldUp || crowd.yield || crowd.wantsRoom;
    body.flies = walker.flies();
    body.mayLeap = body.kind == CrowdBody::Kind::Driven || actor.activePath().hasCrossings();

    body.precedence = {};
    if (body.kind == CrowdBody::Kind::Walking)
        body.precedence = {std::max(actor.order.givenAt, crowd.since), static_cast<std::uint32_t>(role.lot)};
    if (crowd.yield || (crowd.borrowed && body.kind == CrowdBody::Kind::Walking &&
                        crowd.borrowed->goesBefore(body.precedence)))
        body.precedence = *crowd.borrowed;
    if (crowd.yield && !crowd.isMakingWay())
        body.precedence.depth = -1;
    if (body.moves())
        body.lastStep = walker.velocity() / m_loaded.tickRate;
    if (body.kind != CrowdBody::Kind::Walking)
        return;

    const auto offsetAfter = [&](double distance) {
        return walker.alongGround(walker.strideAlong(actor.activePath(), distance).point - walker.footing());
    };
    if (const glm::dvec3 step = offsetAfter(body.stride); glm::length(step) > 1e-9)
        body.direction = glm::normalize(step);

    body.claim = offsetAfter(radiiClaimed * body.radius);
}

std::vector<EntityId> Bodies::inOrderOfPlace() const
{
    std::vector<EntityId> order;
    order.reserve(m_bodies.size());
    std::vector<bool> isListed(m_bodies.size());
    const auto list = [&](EntityId id) {
        if (!isListed[id])
            order.push_back(id);
        isListed[id] = true;
    };
    for (const Entry& entry : m_entries)
        list(entry.id);
    for (EntityId id = 0; id < count(); ++id) {
        if (!isListed[id] && m_bodies[id].kind != CrowdBody::Kind::Absent)
            list(id);
    }
    return order;
}

void Bodies::updateAfterTakeOff(EntityId id, double runUp)
{
    update(id);
    if (m_bodies[id].kind != CrowdBody::Kind::Leaping)
        m_bodies[id].stride = std::max(0.0, m_bodies[id].stride - runUp);
    addEntriesOf(id, m_lateEntries);
}

void Bodies::addEntriesOf(EntityId id, std::vector<Entry>& entries) const
{
    const CrowdBody& body = m_bodies[id];
    if (!body.isSolid)
        return;
    if (body.kind != CrowdBody::Kind::Leaping) {
        entries.push_back({body.position, cellOf(body.position), id});
        return;
    }
    const Walker& walker = m_state.actors[id].walker;
    for (const glm::dvec3& point :
         walker.leapUnderWay()->pointsFrom(std::max(walker.shareOfLeap(), 0.0), body.radius / 2))
        entries.push_back({point, cellOf(point), id});
}

void Bodies::fillGrid()
{
    constexpr double radiiACell = 6;
    double radii = 0;
    bool hasMover = false;
    for (const CrowdBody& body : m_bodies) {
        hasMover |= body.moves() || body.flies;
        m_hasFlyers |= body.flies;
        if (!body.isSolid)
            continue;
        m_largestRadius = std::max(m_largestRadius, body.radius);
        radii += body.radius;
        ++m_solidCount;
    }
    if (m_solidCount == 0 || !hasMover)
        return;
    // A power of two, so that bodies are found in the same order whatever the sum has rounded to.
    m_cellsAUnit = std::ldexp(1, -std::ilogb(radiiACell * radii / m_solidCount));

    std::vector<Entry> entries;
    entries.reserve(m_solidCount);
    for (EntityId id = 0; id < count(); ++id)
        addEntriesOf(id, entries);
    m_bucketMask = std::bit_ceil(static_cast<std::uint32_t>(2 * entries.size())) - 1;
    m_bucketsARow = static_cast<std::uint32_t>(std::sqrt(m_bucketMask)) | 1;
    m_firstEntries.assign(m_bucketMask + 3, 0);
    for (const Entry& entry : entries)
        ++m_firstEntries[bucketOf(entry.cell) + 2];
    std::partial_sum(m_firstEntries.begin(), m_firstEntries.end(), m_firstEntries.begin());
    m_entries.resize(entries.size());
    for (const Entry& entry : entries)
        m_entries[m_firstEntries[bucketOf(entry.cell) + 1]++] = entry;
}

} // namespace waywright
