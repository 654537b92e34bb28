#include "core/base/named.h"
#include "core/geometry/trigonometry.h"
#include "core/simulation/planet/land_steps.h"
#include "core/simulation/planet/planet_crowd.h"
#include "core/simulation/terrain.h"
#include "core/simulation/wayfinding.h"

#include <fmt/core.h>

#include <numbers>

namespace waywright {

namespace {

/// Whether a line dips below a sphere round the centre between its ends, and if so how far along it goes in.
std::optional<double> dipBelow(double radius, const Ray& ray)
{
    const double squaredLength = glm::dot(ray.direction, ray.direction);
    const double nearest = -glm::dot(ray.origin, ray.direction) / squaredLength;
    const double depth = radius * radius - glm::dot(ray.at(nearest), ray.at(nearest));
    if (!(depth > 0))
        return std::nullopt;
    const double half = std::sqrt(depth / squaredLength);
    return nearest - half > 0 && nearest + half < 1 ? std::optional(nearest - half) : std::nullopt;
}

class PlanetTerrain final : public Terrain {
public:
    [[nodiscard]] Walker walkerAt(const glm::dvec3& position, const glm::dvec3& facing) const override
    {
        return Walker::onGlobe(position, facing);
    }

    [[nodiscard]] std::unique_ptr<Traffic> trafficOf(const World& world, SimulationState& state,
                                                     Happenings* /*happenings*/) const override
    {
        return std::make_unique<PlanetCrowd>(world, state);
    }

    [[nodiscard]] Way wayTo(const Outlook& outlook, const glm::dvec3& goal) const override
    {
        const glm::dvec3 from = outlook.actor().walker.position();
        const auto& remembered = outlook.state().scenery->navigatorsForHistory[outlook.role().passage];
        if (!std::isfinite(glm::length(goal)))
            return {{from, from, false, remembered}, "that is no place on the planet"};
        PathResult path = outlook.navigator()->findPath({from, goal});
        return {{from, goal, path.found, remembered}, std::move(path.reason), std::move(path.points)};
    }

    [[nodiscard]] std::vector<glm::dvec3> pathAlong(const Outlook& outlook,
                                                    const glm::dvec3& direction) const override
    {
        // More than a tick's walk, so that it is still walking when others listen.
        const double length = 1.25 * outlook.role().agent.speed / outlook.world().tickRate;
        const glm::dvec3 here = outlook.actor().walker.position();
        const LandMesh& land = landOf(*outlook.navigator());
        const auto end = slideOver(land, here, direction * length);
        return end ? groundBetween(land.planet(), here, end->direction) : std::vector{here};
    }

    [[nodiscard]] std::optional<glm::dvec3> groundNear(const Outlook& outlook, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const LandMesh& land = landOf(*outlook.navigator());
        const glm::dvec3 direction = directionAfter(origin, axesOnGlobe(origin) * offset);
        const auto there = land.landMassAt(direction);
        // One who brushes a shore can be a hair off the mesh.
        const auto here = land.landMassAt(outlook.actor().walker.position());
        return there && (!here || here == there) ? std::optional(land.planet().groundAt(direction).point)
                                                 : std::nullopt;
    }

    /// They lie on rings of latitude.
    [[nodiscard]] std::vector<glm::dvec3> groundAround(const Navigator& navigator, const glm::dvec3& point,
                                                       double range) const override
    {
        const LandMesh& land = landOf(navigator);
        const double radius = land.planet().seaLevel();
        const double reach = std::min(range / std::min(radius, land.planet().lowest()), std::numbers::pi);
        const glm::dvec2 middle = glm::radians(degreesOf(point));
        const auto ringAt = [&](double latitude) {
            return static_cast<std::int64_t>(
                std::clamp(latitude, -std::numbers::pi / 2, std::numbers::pi / 2) * radius);
        };
        std::vector<glm::dvec3> points;
        for (auto ring = ringAt(middle.x - reach); ring <= ringAt(middle.x + reach); ++ring) {
            const double latitude = static_cast<double>(ring) / radius;
            const double count =
                std::max(1.0, std::floor(2 * std::numbers::pi * radius * cosineOf(latitude)));
            const double apart = 2 * std::numbers::pi / count;
            const double cosine = (cosineOf(reach) - sineOf(latitude) * sineOf(middle.x)) /
                                  std::max(cosineOf(latitude) * cosineOf(middle.x), 1e-300);
            const double halfWidth = std::acos(std::clamp(cosine, -1.0, 1.0));
            const double first = std::ceil((middle.y - halfWidth) / apart);
            for (int i = 0; i < count && (first + i) * apart <= middle.y + halfWidth; ++i) {
                const double longitude = std::fmod(first + i + count, count) * apart;
                if (const glm::dvec3 direction = directionAt(glm::degrees(glm::dvec2(latitude, longitude)));
                    land.placeExactly(direction))
                    points.push_back(land.planet().groundAt(direction).point);
            }
        }
        return points;
    }

    [[nodiscard]] glm::dvec3 eyeAt(const Outlook& outlook, const glm::dvec3& point) const override
    {
        return point + glm::normalize(point) * (outlook.heightOf(outlook.self()) * eyeShare);
    }

    [[nodiscard]] Ray gazeOf(const Outlook& outlook, double heading, double range) const override
    {
        const Planet& planet = *outlook.world().level->planet;
        const glm::dvec3 here = outlook.actor().walker.position();
        const glm::dvec3 direction = directionAfter(here, axesOnGlobe(here, heading)[0] * range);
        const Planet::Ground ground = planet.groundAt(direction);
        const glm::dvec3 eye = outlook.eyeOf(outlook.self());
        return {eye,
                eyeAt(outlook, ground.elevation > 0 ? ground.point : direction * planet.seaLevel()) - eye};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const World& world, const Ray& ray) const override
    {
        const Planet& planet = *world.level->planet;
        auto distance = planet.distanceToGround(ray, 1);
        // The middle of a large dry face can lie below the sphere of the sea.
        if (const auto sea = dipBelow(planet.seaLevel(), ray);
            sea && *sea < distance.value_or(1) && planet.groundAt(ray.at(*sea)).elevation <= 0)
            distance = sea;
        return distance ? std::optional(Block{*distance, cellAt(ray.at(*distance))}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& ray,
                                     const Outlook& outlook) const override
    {
        if (block.prop != nullptr) {
            const Structure& structure = *findNamed(*outlook.state().scenery->structures, block.prop->name);
            return fmt::format("the {} {}", Structure::kindNames[static_cast<int>(structure.kind)],
                               structure.name);
        }
        // It is the horizon if level ground, as low as the lower end's, would be in the way too.
        const Planet& planet = *outlook.world().level->planet;
        const double lower = std::min(glm::length(planet.groundAt(ray.origin).point),
                                      glm::length(planet.groundAt(ray.at(1)).point));
        return dipBelow(std::max(lower, planet.seaLevel()), ray)
                   ? "the horizon"
                   : "the ground at " + formatDegrees(ray.at(block.distance));
    }
};

} // namespace

const Terrain& planetTerrain()
{
    static const PlanetTerrain terrain;
    return terrain;
}

} // namespace waywright
