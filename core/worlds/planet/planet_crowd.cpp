#include "core/worlds/planet/planet_crowd.h"

#include "core/worlds/planet/land_steps.h"
#include "core/worlds/planet/planet_ground.h"

namespace waywright {

namespace {

// These count in widths: the distance at which two bodies touch.
constexpr double widthsLookedAhead = 3;
constexpr double widthsToPass = 1.1;
constexpr double widthsToRejoin = 5;
constexpr double widthsOfAThrong = 32;

/// A place on a spiral. It goes by the name, since ids change as a game's NPCs come and go.
int turnOfName(std::string_view name)
{
    return 1 + static_cast<int>(static_cast<std::uint64_t>(symbolOf(name)) % 1021);
}

/// The way along the ground that a walker is going; 0 if it has not far to go.
glm::dvec3 courseOf(const Walker& walker)
{
    for (const glm::dvec3& point : walker.pathAhead()) {
        if (const glm::dvec3 step = walker.alongGround(point - walker.position()); glm::length(step) > 1e-3)
            return glm::normalize(step);
    }
    return glm::dvec3(0);
}

} // namespace

PlanetCrowd::PlanetCrowd(const LoadedLevel& loaded, WorldState& state) : m_loaded(loaded), m_state(state)
{
    std::vector<Aabb> boxes;
    boxes.reserve(state.actors.size());
    for (EntityId id = 0; id < std::ssize(state.actors); ++id)
        boxes.push_back(boxAt(actorOf(id).walker.position(),
                              widthsLookedAhead * radiusOf(id) + 2 * speedOf(id) / loaded.tickRate));
    m_tree = BoxTree(boxes);
}

const LandMesh& PlanetCrowd::landFor(EntityId id) const
{
    return landOf(*m_state.scenery->navigators[m_loaded.roles[id].passage]);
}

/// Even a point gets some width, though less on a planet so small that it would not fit.
double PlanetCrowd::radiusOf(EntityId id) const
{
    return std::max(m_loaded.roles[id].agent.radius,
                    std::min(0.25, planetIn(*m_loaded.level)->seaLevel() / 100));
}

double PlanetCrowd::speedOf(EntityId id) const
{
    const Actor& actor = actorOf(id);
    return actor.walker.status() == Walker::Status::Walking
               ? m_loaded.roles[id].agent.speed * actor.order.pace
               : 0;
}

bool PlanetCrowd::isSolid(EntityId id) const
{
    return healthOf(m_loaded, m_state, id) > 0;
}

/// The player stands where the designer has put it.
bool PlanetCrowd::isMovable(EntityId id) const
{
    return m_loaded.roles[id].agent.speed > 0 && (id != m_state.player || speedOf(id) > 0);
}

glm::dvec3 PlanetCrowd::stepBetween(EntityId id, EntityId other) const
{
    const Walker& walker = actorOf(id).walker;
    return walker.alongGround(actorOf(other).walker.position() - walker.position());
}

Aabb PlanetCrowd::boxAt(const glm::dvec3& point, double reach) const
{
    const glm::dvec3 middle = glm::normalize(point) * planetIn(*m_loaded.level)->seaLevel();
    return Aabb{middle, middle}.grown(reach);
}

std::vector<EntityId> PlanetCrowd::othersNear(EntityId id, const glm::dvec3& point, double reach) const
{
    std::vector<EntityId> others;
    m_tree.forEachOverlapping(boxAt(point, reach), [&](EntityId other) {
        if (other != id && isSolid(other))
            others.push_back(other);
    });
    std::ranges::sort(others);
    return others;
}

void PlanetCrowd::partSpawns()
{
    constexpr int mostTries = 20000;
    std::map<std::array<double, 3>, int> triesBySpawn;
    for (EntityId id = 0; id < std::ssize(m_state.actors); ++id) {
        Walker& walker = actorOf(id).walker;
        const glm::dvec3 spawn = walker.position();
        const auto isTaken = [&](const glm::dvec3& point) {
            for (EntityId other = 0; other < id; ++other) {
                if (glm::distance(point, actorOf(other).walker.position()) < radiusOf(id) + radiusOf(other) &&
                    isSolid(other))
                    return true;
            }
            return false;
        };
        if (!isSolid(id) || !isTaken(spawn))
            continue;
        const LandMesh& land = landFor(id);
        const auto from = land.place(spawn);
        for (int& tries = triesBySpawn[{spawn.x, spawn.y, spawn.z}]; from && tries < mostTries;) {
            const auto to =
                land.placeExactly(directionAfter(spawn, stepOfSpiral(spawn, ++tries, radiusOf(id))));
            if (!to || !land.isClear(*from, *to))
                continue;
            if (const glm::dvec3 point = land.planet().groundAt(to->direction).point; !isTaken(point)) {
                walker.placeOnGlobe(point);
                break;
            }
        }
    }
}

void PlanetCrowd::walk(EntityId id, double distance, bool /*isOwnedByGame*/)
{
    constexpr double mostHeldBack = 0.75;
    Walker& walker = actorOf(id).walker;
    const std::vector<EntityId> others =
        isSolid(id) ? othersNear(id, walker.position(), widthsLookedAhead * radiusOf(id))
                    : std::vector<EntityId>();
    const bool findsOwnWay = !others.empty() && speedOf(id) > 0 && !actorOf(id).control.steering;
    if (findsOwnWay && isAsNearAsItCanGet(id, others))
        walker.halt(Walker::Status::Arrived);
    const glm::dvec3 sidestep =
        findsOwnWay && speedOf(id) > 0 ? sidestepOf(id, others, distance) : glm::dvec3(0);
    const double onward = std::sqrt(distance * distance - glm::dot(sidestep, sidestep));
    walker.advanceOnGlobe(onward, [&](const glm::dvec3& point) { actorOf(id).sweep.goTo(point); });
    if (others.empty() || !isMovable(id))
        return;

    glm::dvec3 push = pushOn(id, others);
    const glm::dvec3 course = courseOf(walker);
    if (const double excess = -glm::dot(push, course) - mostHeldBack * onward; excess > 0 && onward > 0)
        push += course * excess;
    if (const glm::dvec3 step = walker.alongGround(sidestep + push); glm::length(step) > 1e-9)
        shift(id, step);
}

bool PlanetCrowd::isAsNearAsItCanGet(EntityId id, std::span<const EntityId> others) const
{
    const Actor& actor = actorOf(id);
    const bool isAlmostThere =
        glm::distance(actor.walker.position(), actor.walker.pathAhead().back()) < radiusOf(id);
    bool touchesOneWhoStands = false;
    for (const EntityId other : others) {
        if (glm::length(stepBetween(id, other)) > radiusOf(id) + radiusOf(other))
            continue;
        if (other == actor.order.quarry || isAlmostThere)
            return true;
        touchesOneWhoStands |= speedOf(other) == 0;
    }
    return touchesOneWhoStands && isGoalThronged(id);
}

/// Whether the goal, and most of what is left of the way, is taken by those who have come to stay.
bool PlanetCrowd::isGoalThronged(EntityId id) const
{
    constexpr double widthsOfAGap = 1.25;
    const double radius = radiusOf(id);
    const auto isTaken = [&](const glm::dvec3& point) {
        return std::ranges::any_of(othersNear(id, point, radius), [&](EntityId other) {
            return (speedOf(other) == 0 || other == actorOf(id).order.quarry) &&
                   glm::distance(point, actorOf(other).walker.position()) <
                       widthsOfAGap * (radius + radiusOf(other));
        });
    };
    Walker scout = actorOf(id).walker;
    if (!isTaken(scout.pathAhead().back()))
        return false;
    int steps = 0;
    int taken = 0;
    for (; scout.status() == Walker::Status::Walking; ++steps) {
        if (steps > widthsOfAThrong)
            return false;
        scout.advanceOnGlobe(2 * radius, [](const glm::dvec3&) {});
        taken += isTaken(scout.position()) ? 1 : 0;
    }
    return 3 * taken >= 2 * steps;
}

/// Away from the nearest that it would run into. Two who meet head on both keep to their right.
glm::dvec3 PlanetCrowd::sidestepOf(EntityId id, std::span<const EntityId> others, double distance) const
{
    constexpr double mostOfAStride = 0.7;
    constexpr double widthsOfDeadAhead = 0.05;
    const Walker& walker = actorOf(id).walker;
    const glm::dvec3 course = courseOf(walker);
    const glm::dvec3 right = glm::cross(course, walker.up());
    const double toGoal = glm::distance(walker.position(), walker.pathAhead().back());
    const auto speedAlongCourse = [&](EntityId other) {
        return glm::dot(actorOf(other).walker.facing(), course) * speedOf(other);
    };
    EntityId nearest = nobody;
    double least = HUGE_VAL;
    for (const EntityId other : others) {
        const double width = radiusOf(id) + radiusOf(other);
        const glm::dvec3 step = stepBetween(id, other);
        const double ahead = glm::dot(step, course);
        if (ahead > 0 && ahead < std::min({least, widthsLookedAhead * width, toGoal - width}) &&
            std::abs(glm::dot(step, right)) < widthsToPass * width && other != actorOf(id).order.quarry &&
            speedAlongCourse(other) < 0.9 * speedOf(id)) {
            nearest = other;
            least = ahead;
        }
    }
    if (nearest == nobody)
        return glm::dvec3(0);

    const double width = radiusOf(id) + radiusOf(nearest);
    const glm::dvec3 step = stepBetween(id, nearest);
    glm::dvec3 side = glm::dot(step, right) > widthsOfDeadAhead * width ? -right : right;
    const auto hasRoom = [&](const glm::dvec3& toward) {
        return landFor(id).placeExactly(actorOf(nearest).walker.position() + toward * width).has_value();
    };
    // One who comes the other way takes the open side itself.
    if (speedAlongCourse(nearest) >= 0 && !hasRoom(side) && hasRoom(-side))
        side = -side;
    return side * std::min(mostOfAStride * distance, widthsToPass * width + glm::dot(step, side));
}

glm::dvec3 PlanetCrowd::pushOn(EntityId id, std::span<const EntityId> others) const
{
    // A little overlap is let be, so that a throng comes to rest.
    constexpr double widthsLetBe = 0.02;
    glm::dvec3 push(0);
    for (const EntityId other : others) {
        const double width = radiusOf(id) + radiusOf(other);
        const glm::dvec3 step = stepBetween(id, other);
        const double gap = glm::length(step);
        if (gap >= (1 - widthsLetBe) * width)
            continue;
        const glm::dvec3 away = gap > 1e-9
                                    ? -step / gap
                                    : glm::normalize(stepOfSpiral(actorOf(id).walker.position(),
                                                                  turnOfName(m_loaded.roles[id].name), 1));
        push += away * (width - gap) * (isMovable(other) && speedOf(id) == 0 ? 0.5 : 1);
    }
    const double most = std::max(speedOf(id), m_loaded.roles[id].agent.speed) / m_loaded.tickRate;
    return glm::length(push) > most ? glm::normalize(push) * most : push;
}

/// A walker takes up its path again a little farther on, and stays where it is if it could not.
void PlanetCrowd::shift(EntityId id, const glm::dvec3& step)
{
    Walker& walker = actorOf(id).walker;
    const LandMesh& land = landFor(id);
    const auto end = slideOver(land, walker.position(), step);
    if (!end)
        return;
    const std::span<const glm::dvec3> ahead = walker.pathAhead();
    if (ahead.empty()) {
        walker.placeOnGlobe(land.planet().groundAt(end->direction).point);
        return;
    }
    std::size_t count = 1;
    while (count < ahead.size() &&
           glm::distance(ahead[count - 1], walker.position()) < widthsToRejoin * 2 * radiusOf(id))
        ++count;
    for (; count > 0; --count) {
        if (const auto place = land.placeExactly(ahead[count - 1]); !place || !land.isClear(*end, *place))
            continue;
        std::vector<glm::dvec3> path = groundBetween(land.planet(), end->direction, ahead[count - 1]);
        path.pop_back();
        path.insert(path.end(), ahead.begin() + static_cast<std::ptrdiff_t>(count - 1), ahead.end());
        walker.placeOnGlobe(path.front());
        walker.follow(std::move(path));
        return;
    }
}

} // namespace waywright
