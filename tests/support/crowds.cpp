#include "tests/support/crowds.h"

#include "core/base/text.h"
#include "core/exchange/moving_ai.h"
#include "core/simulation/sense_context.h"
#include "core/worlds/navigator_cache.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

#include <numeric>

namespace waywright {

namespace {

constexpr int crowdLevelWidth = 40;
constexpr int crowdLevelDepth = 24;
constexpr int terraceStart = 30;

void addRoomsAndTerrace(Level& level, Random& random)
{
    VoxelEdit edit;
    edit.fill({{0, 0, 0}, {crowdLevelWidth, 1, crowdLevelDepth}}, 1);
    edit.fill({{terraceStart, 1, 0}, {crowdLevelWidth, random.between(3, 6), crowdLevelDepth}}, 1);
    for (const int x : {9, 19}) {
        const int thickness = random.between(1, 3);
        edit.fill({{x, 1, 0}, {x + thickness, 7, crowdLevelDepth}}, 1);
        for (int door = 0, count = random.between(1, 2); door < count; ++door) {
            const int width = random.between(1, 4);
            const int z = door * crowdLevelDepth / 2 + random.between(1, 7);
            edit.fill({{x, 1, z}, {x + thickness, 7, z + width}}, air);
            if (random.between(0, 1) == 0)
                level.props.push_back({.name = fmt::format("door {} {}", x, z),
                                       .at = {x + 0.5, 2.5, z + width / 2.0},
                                       .size = {0.2, 3, width},
                                       .door = Door{.admits = {"crowd"}}});
        }
    }
    level.voxels = std::move(edit).finish();
    for (int link = 0, count = random.between(1, 2); link < count; ++link) {
        const double z = link * 12 + random.between(2, 9) + 0.5;
        level.links.push_back({"link " + std::to_string(link),
                               static_cast<NavLink::Kind>(random.between(0, 2)),
                               {terraceStart - 1.5, 1, z},
                               {terraceStart + 1.5, 9, z}});
    }
    for (int prop = 0, count = random.between(2, 8); prop < count; ++prop)
        level.props.push_back({.name = "crate " + std::to_string(prop),
                               .at = {26 * random.unit(), 2, crowdLevelDepth * random.unit()},
                               .size = {1 + 2 * random.unit(), 2, 0.3 + random.unit()},
                               .rotation = {0, 180 * random.unit(), 0}});
}

} // namespace

Spawn goerFrom(const glm::dvec3& from, const glm::dvec3& to, const std::string& agent)
{
    return {.name = fmt::format("npc {} {}", from.x, from.z),
            .behavior = "test",
            .agent = agent,
            .team = "crowd",
            .at = from,
            .variables = {{"goal", to}}};
}

glm::dvec3 goalOf(const Spawn& goer)
{
    return std::get<glm::dvec3>(goer.variables.front().value);
}

std::optional<Level> mapOf(const CrowdBenchmark& row)
{
    auto map = importMovingAiMap(referenceData() / "crowd" / (std::string(row.map) + ".map"));
    return map ? std::optional(std::move(*map)) : std::nullopt;
}

Project crowdOn(const Level& map, int count, std::uint64_t seed, const std::string& behavior)
{
    Random random(seed);
    std::array<std::vector<glm::dvec3>, 2> ends;
    for (std::vector<glm::dvec3>& cells : ends) {
        cells = NavigatorCache().navigatorFor(map, {})->standingPointsIn(map.voxels.bounds().grown(1));
        for (int picked = 0; picked < count; ++picked)
            std::swap(cells[picked], cells[random.between(picked, static_cast<int>(cells.size()) - 1)]);
    }
    return lawnWith(behavior, [&](Level& level) {
        level.voxels = map.voxels;
        level.materials = map.materials;
        level.spawns.clear();
        for (int i = 0; i < count; ++i)
            level.spawns.push_back(goerFrom(ends[0][i], ends[1][i]));
    });
}

Project randomCrowd(Random& random)
{
    constexpr std::array radii{0.3, 0.4, 0.5, 0.7, 1.0, 1.2, 1.5};
    std::vector<Agent> agents;
    agents.reserve(3);
    for (int kind = 0; kind < 3; ++kind)
        agents.push_back({.name = "agent " + std::to_string(kind),
                          .radius = pickFrom(radii, random),
                          .speed = 2 + 2 * random.unit()});
    Project project = lawnWith(goerBehavior, [&](Level& level) {
        addRoomsAndTerrace(level, random);
        level.spawns.clear();
        NavigatorCache navigators;
        struct Trip {
            const Agent* agent;
            std::array<glm::dvec3, 2> ends;
        };
        std::vector<Trip> trips;
        for (int tries = 0, count = random.between(6, 24); tries < 200 && std::ssize(trips) < count;
             ++tries) {
            Trip trip{&pickFrom(agents, random)};
            const auto navigator = navigators.doorlessNavigatorFor(level, *trip.agent);
            bool isFree = true;
            for (std::size_t end = 0; end < 2; ++end) {
                const auto place = navigator->standingPoint(
                    {random.between(0, crowdLevelWidth - 1), 6.5, random.between(0, crowdLevelDepth - 1)});
                trip.ends[end] = place.value_or(glm::dvec3(0));
                isFree = isFree && place && navigator->surface()->locate({*place}) &&
                         std::ranges::all_of(trips, [&](const Trip& other) {
                             return glm::length(flattened(other.ends[end] - *place)) >
                                    1.05 * (other.agent->radius + trip.agent->radius);
                         });
            }
            if (isFree && navigator->findPath({trip.ends[0], trip.ends[1], {Algorithm::AnyAngle}}).found)
                trips.push_back(trip);
        }
        // Leaving one out only makes room for the rest.
        for (std::size_t i = 0; i < trips.size();) {
            std::vector<Obstacle> others;
            for (std::size_t other = 0; other < trips.size(); ++other) {
                const double radius = trips[other].agent->radius;
                if (other != i)
                    others.push_back(
                        {{trips[other].ends[other < i ? 1 : 0] + glm::dvec3(0, 1, 0), {radius, 1, radius}},
                         "",
                         true});
            }
            const auto navigator = navigators.doorlessNavigatorFor(level, *trips[i].agent)->blockedBy(others);
            if (navigator->findPath({trips[i].ends[0], trips[i].ends[1], {Algorithm::AnyAngle}}).found)
                ++i;
            else
                trips.erase(trips.begin() + static_cast<std::ptrdiff_t>(i));
        }
        for (const Trip& trip : trips)
            level.spawns.push_back(goerFrom(trip.ends[0], trip.ends[1], trip.agent->name));
    });
    project.settings.agents = agents;
    return project;
}

std::optional<std::string> overlapIn(const World& world)
{
    const std::vector<Actor>& actors = world.state().actors;
    const std::vector<Role>& roles = world.loaded().roles;
    std::vector<std::pair<double, EntityId>> byX;
    double widest = 0;
    for (EntityId id = 0; id < std::ssize(actors); ++id) {
        if (healthOf(world.loaded(), world.state(), id) > 0)
            byX.emplace_back(actors[id].walker.position().x, id);
        widest = std::max(widest, 2 * roles[id].agent.radius);
    }
    std::ranges::sort(byX);
    const auto isOnLinkTo = [&](EntityId id, const Walker& other, double width) {
        const auto& leap = actors[id].walker.leapUnderWay();
        return leap && leap->kind != NavLink::Kind::Ledge &&
               glm::distance(leap->from, other.nextFooting()) < 2 * width;
    };
    for (auto one = byX.begin(); one != byX.end(); ++one) {
        for (auto other = one + 1; other != byX.end() && other->first - one->first < widest; ++other) {
            const Walker& first = actors[one->second].walker;
            const Walker& second = actors[other->second].walker;
            const double width = roles[one->second].agent.radius + roles[other->second].agent.radius;
            const glm::dvec3 offset = second.position() - first.position();
            const double above = glm::dot(offset, first.up());
            if (glm::length(first.alongGround(offset)) < width - 1e-6 &&
                above < roles[one->second].agent.height && -above < roles[other->second].agent.height &&
                !isOnLinkTo(one->second, second, width) && !isOnLinkTo(other->second, first, width))
                return fmt::format("tick {}: {} at {} overlaps {} at {}", world.tick(),
                                   roles[one->second].name, formatPoint(first.position()),
                                   roles[other->second].name, formatPoint(second.position()));
        }
    }
    return std::nullopt;
}

std::optional<std::string> trespassIn(const World& world)
{
    const Scenery& scenery = *world.state().scenery;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        const Role& role = world.loaded().roles[id];
        const glm::dvec3 feet = world.state().actors[id].walker.position();
        const auto isIn = [&](const Prop& prop) {
            const Obb box = prop.box();
            // One who is jostled into a door that admits it opens it on the next tick.
            const double graze =
                prop.door && role.isAdmittedBy(prop) ? role.agent.speed / world.loaded().tickRate : 0;
            if (graze >= role.agent.radius - 0.03 ||
                box.gapInPlan(feet, role.agent.height) > 2 * role.agent.radius)
                return false;
            bool isInside = false;
            for (int spoke = 0; spoke < 48 && prop.blocksMovement; ++spoke) {
                const glm::dvec3 out = glm::dvec3(std::cos(spoke * 0.1309), 0, std::sin(spoke * 0.1309)) *
                                       (role.agent.radius - 0.03 - graze);
                for (const double height : {0.05, role.agent.height / 2, role.agent.height - 0.05}) {
                    const auto span = box.clip({feet + glm::dvec3(0, height, 0), out});
                    isInside = isInside || (span && span->enter < 1 && span->leave > 0);
                }
            }
            return isInside && healthOf(world.loaded(), world.state(), id) > 0;
        };
        const auto fault = [&](const Prop& prop) {
            return fmt::format("tick {}: {} at {} is in {}", world.tick(), role.name, formatPoint(feet),
                               prop.name);
        };
        for (const Prop& prop : world.loaded().level->props) {
            if (!prop.door && !prop.isWalkable && isIn(prop))
                return fault(prop);
        }
        for (std::size_t i = 0; i < scenery.doors.size(); ++i) {
            if (!scenery.isOpen[i] && isIn(scenery.doors[i]))
                return fault(scenery.doors[i]);
        }
    }
    return std::nullopt;
}

int countAway(const World& world, double reach)
{
    int count = 0;
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        const Actor& actor = world.state().actors[id];
        const Role& role = world.loaded().roles[id];
        count += role.program &&
                         (!actor.hasArrived() ||
                          glm::distance(actor.walker.position(),
                                        world.loaded().level->ground->pointOf(goalOf(*role.spawn))) > reach)
                     ? 1
                     : 0;
    }
    return count;
}

std::string faultOnTheWay(World& world, double seconds, double reach)
{
    for (; countAway(world, reach) > 0; world.step()) {
        if (const auto overlap = overlapIn(world))
            return *overlap;
        if (const auto trespass = world.tick() % 3 == 1 ? trespassIn(world) : std::nullopt)
            return *trespass;
        if (world.tick() >= world.loaded().ticksIn(seconds))
            return fmt::format("{} have not arrived", countAway(world, reach));
    }
    return overlapIn(world).value_or("");
}

} // namespace waywright
