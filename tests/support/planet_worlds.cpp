#include "tests/support/planet_worlds.h"

#include "core/base/named.h"
#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_generator.h"
#include "core/worlds/planet/planet_ground.h"
#include "tests/support/fixtures.h"
#include "tests/support/property.h"
#include "tests/support/worlds.h"

#include <fmt/core.h>

namespace waywright {

namespace {

double heightOfPlain(const glm::dvec2& place)
{
    const double fromLake = glm::degrees(angleBetween(directionAt(place), directionAt({0, 60})));
    if (std::abs(place.y + 30) < 2.5 && std::abs(place.x) < 20)
        return 6;
    return std::min(1.0, std::max(fromLake - 12, 4 - fromLake) / 2);
}

/// At sea level, from a unit direction. Below 0 inside it.
double gapToStructure(const Structure& structure, const glm::dvec3& point, double seaLevel)
{
    if (structure.kind == Structure::Kind::Building) {
        const glm::dvec3 local = point * axesOnGlobe(directionAt(structure.points[0]), structure.facing);
        const glm::dvec2 outside = glm::abs(glm::dvec2(local.x, local.z)) * seaLevel / local.y -
                                   glm::dvec2(structure.length, structure.width) / 2.0;
        return local.y < 0.5                        ? HUGE_VAL
               : std::max(outside.x, outside.y) < 0 ? -1
                                                    : glm::length(glm::max(outside, 0.0));
    }
    double least = angleBetween(point, directionAt(structure.points[0]));
    for (std::size_t i = 1; i < structure.points.size(); ++i) {
        const glm::dvec3 from = directionAt(structure.points[i - 1]);
        const glm::dvec3 to = directionAt(structure.points[i]);
        const glm::dvec3 pole = glm::normalize(glm::cross(from, to));
        const bool isBeside =
            glm::dot(glm::cross(from, point), pole) > 0 && glm::dot(glm::cross(point, to), pole) > 0;
        least =
            std::min(least, isBeside ? std::asin(std::abs(glm::dot(pole, point))) : angleBetween(point, to));
    }
    return least * seaLevel - structure.width / 2;
}

/// Picks places round one that is near a shore.
class VillageSite {
public:
    VillageSite(const Planet& planet, Random& random) : m_planet(planet), m_random(random)
    {
        while (std::abs(m_middle.x) > 80 || !isDry(m_middle) || isDry(m_middle + glm::dvec2(3, 0)))
            m_middle = degreesOf(randomDirection(random));
    }

    glm::dvec3 anyPlace()
    {
        constexpr double reach = 7;
        const glm::dvec2 offset{m_random.unit() * 2 - 1, m_random.unit() * 2 - 1};
        return {m_middle + offset * reach, 0};
    }

    /// With room for the default agent.
    glm::dvec3 freePlace(const std::vector<Structure>& structures)
    {
        for (;;) {
            const glm::dvec2 place = anyPlace();
            const auto isInTheWay = [&](const Structure& structure) {
                return gapToStructure(structure, directionAt(place), m_planet.seaLevel()) < 0.5;
            };
            if (isDry(place) && std::ranges::none_of(structures, isInTheWay))
                return {place, 0};
        }
    }

private:
    [[nodiscard]] bool isDry(const glm::dvec2& place) const
    {
        return m_planet.groundAt(directionAt(place)).elevation > 0;
    }

    const Planet& m_planet;
    Random& m_random;
    glm::dvec2 m_middle{90, 0};
};

} // namespace

SharedPlanet planetWithHeights(const std::function<double(const glm::dvec2&)>& heightAt)
{
    return SharedPlanet(Planet(
        icosphere(5, [&](const glm::dvec3& direction) { return 100 + heightAt(degreesOf(direction)); }),
        100));
}

Project plainWith(const std::string& yaml, const std::function<void(Level&)>& change)
{
    static const SharedPlanet plain = planetWithHeights(heightOfPlain);
    Project project;
    project.put(behaviorFrom(yaml).value());
    Level level{.name = "plain",
                .spawns = {{.name = "npc", .behavior = "test"}, {.name = "player", .at = {0, 6, 0}}},
                .ground = planetGround(plain)};
    if (change)
        change(level);
    project.put(level);
    return project;
}

Structure structureAt(Structure::Kind kind, const std::string& name, std::vector<glm::dvec2> points)
{
    Structure structure = Structure::ofKind(kind);
    structure.name = name;
    structure.points = std::move(points);
    return structure;
}

std::pair<Project, Inputs> randomVillage(Random& random, std::int64_t ticks)
{
    Project project = randomProject(random);
    Inputs inputs = randomInputs(project, ticks, random);
    const Level& voxels = *project.levels.begin()->second;
    Level level{.name = voxels.name,
                .spawns = voxels.spawns,
                .routes = voxels.routes,
                .ground = planetGround(SharedPlanet(generatePlanet({.seed = random.next(), .splits = 4})))};
    if (random.between(0, 2) == 0)
        project.settings.agents = {{.radius = 0}};
    VillageSite site(*planetIn(level), random);
    for (int i = 0; i < 8; ++i) {
        Structure& structure = level.structures.emplace_back(
            structureAt(static_cast<Structure::Kind>(i % 4), fmt::format("old{}", i), {site.anyPlace()}));
        structure.facing = 360 * random.unit();
        if (structure.isLine())
            structure.points.emplace_back(site.anyPlace());
    }
    level.zones = {{.name = "yard", .centre = site.anyPlace(), .radius = 6}};
    for (Spawn& spawn : level.spawns)
        spawn.at = site.freePlace(level.structures);
    for (Waypoint& waypoint : level.routes[0].waypoints)
        waypoint.at = site.anyPlace();
    for (Input& input : inputs)
        input.to = site.anyPlace();

    std::vector<std::string> names = namesOf(level.structures);
    for (std::int64_t tick = random.between(1, 60); tick <= ticks; tick += random.between(0, 120)) {
        if (random.between(0, 2) == 0)
            inputs.push_back({tick, Input::Kind::Remove, pickFrom(names, random)});
        else
            inputs.push_back({tick, Input::Kind::Build,
                              names.emplace_back(fmt::format("new{}", names.size())), site.anyPlace(),
                              360 * random.unit()});
    }
    std::ranges::stable_sort(inputs, {}, &Input::tick);
    project.put(std::move(level));
    return {std::move(project), std::move(inputs)};
}

std::string faultInFootings(const World& world)
{
    const Planet& planet = *planetIn(*world.loaded().level);
    for (EntityId id = 0; id < std::ssize(world.state().actors); ++id) {
        const glm::dvec3 here = world.state().actors[id].walker.position();
        const Planet::Ground ground = planet.groundAt(here);
        std::string fault = ground.elevation <= 0                      ? "in the water"
                            : glm::distance(ground.point, here) > 1e-3 ? "off the ground"
                                                                       : "";
        // A building can go up over the fallen.
        const bool isAlive = healthOf(world.loaded(), world.state(), id) > 0;
        for (const Structure& structure : *world.state().scenery->structures) {
            if (isAlive && structure.kind != Structure::Kind::Road &&
                gapToStructure(structure, glm::normalize(here), planet.seaLevel()) <
                    0.95 * world.loaded().roles[id].agent.radius)
                fault = "up against " + structure.name;
        }
        if (!fault.empty())
            return fmt::format("on tick {}, {} is {} at {}", world.tick(), world.loaded().nameOf(id), fault,
                               formatDegrees(here));
    }
    return {};
}

} // namespace waywright
