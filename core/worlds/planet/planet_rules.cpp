#include "core/worlds/planet/planet_rules.h"

#include "core/base/named.h"
#include "core/geometry/trigonometry.h"
#include "core/simulation/crowd/crowd.h"
#include "core/simulation/level_rules.h"
#include "core/simulation/turn.h"
#include "core/simulation/wayfinding.h"
#include "core/worlds/planet/building.h"
#include "core/worlds/planet/land_steps.h"
#include "core/worlds/planet/planet_checks.h"
#include "core/worlds/planet/planet_ground.h"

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

class PlanetRules final : public LevelRules {
public:
    [[nodiscard]] std::shared_ptr<const Scenery> rebuilt(const LoadedLevel& loaded,
                                                         Scenery draft) const override
    {
        return rebuiltOnPlanet(loaded, std::move(draft));
    }

    void changeLevel(const LoadedLevel& loaded, WorldState& state, const Input& input,
                     Happenings* happenings) const override
    {
        applyStructureInput(loaded, state, input, happenings);
    }

    void updateLevel(const LoadedLevel& loaded, WorldState& state, Happenings* happenings) const override
    {
        raiseBuildings(loaded, state, happenings);
    }

    [[nodiscard]] std::optional<std::string> faultInStructure(const Structure& structure) const override
    {
        return faultInShapeOf(structure);
    }

    void createBody(Actor& actor, const Level& /*level*/, const Role& /*role*/, const glm::dvec3& point,
                    const glm::dvec3& facing) const override
    {
        actor.walker = Walker::onGlobe(point, facing);
    }

    void placeBody(const Turn& turn, const glm::dvec3& point) const override
    {
        turn.actor().walker.moveTo(point);
    }

    [[nodiscard]] bool isSound(const Actor& actor, const Role& /*role*/) const override
    {
        return glm::length(actor.walker.position()) > 0 && glm::length(actor.walker.nextFooting()) > 0;
    }

    [[nodiscard]] std::unique_ptr<Motor> motorOf(const LoadedLevel& loaded, WorldState& state,
                                                 Happenings* happenings) const override
    {
        return std::make_unique<Crowd>(loaded, state, happenings);
    }

    [[nodiscard]] Way wayTo(const SenseContext& context, const glm::dvec3& goal) const override
    {
        const glm::dvec3 from = context.actor().walker.nextFooting();
        const auto& remembered = context.state().scenery->navigatorsForHistory[context.role().passage];
        if (!std::isfinite(glm::length(goal)))
            return {{from, from, false, remembered}, "that is no place on the planet"};
        Way way = findWay(context.navigator(), context.role().agent, from, goal);
        way.request.navigator = remembered;
        return way;
    }

    [[nodiscard]] std::optional<glm::dvec3> groundNear(const SenseContext& context, const glm::dvec3& origin,
                                                       const glm::dvec3& offset) const override
    {
        const LandMesh& land = landOf(*context.navigator());
        const glm::dvec3 direction = directionAfter(origin, axesOnGlobe(origin) * offset);
        const auto there = land.landMassAt(direction);
        // One who brushes a shore can be a hair off the mesh.
        const auto here = land.landMassAt(context.actor().walker.position());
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
            const double halfWidth = arcCosineOf(std::clamp(cosine, -1.0, 1.0));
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

    [[nodiscard]] glm::dvec3 eyeAt(const SenseContext& context, const glm::dvec3& point) const override
    {
        return point + glm::normalize(point) * (context.heightOf(context.self()) * eyeShare);
    }

    [[nodiscard]] Ray gazeOf(const SenseContext& context, double heading, double range) const override
    {
        const Planet& planet = *planetIn(*context.loaded().level);
        const glm::dvec3 here = context.actor().walker.position();
        const glm::dvec3 direction = directionAfter(here, axesOnGlobe(here, heading)[0] * range);
        const Planet::Ground ground = planet.groundAt(direction);
        const glm::dvec3 eye = context.eyeOf(context.self());
        return {eye,
                eyeAt(context, ground.elevation > 0 ? ground.point : direction * planet.seaLevel()) - eye};
    }

    [[nodiscard]] std::optional<Block> firstBlock(const LoadedLevel& loaded, const Scenery& /*scenery*/,
                                                  const Ray& ray) const override
    {
        const Planet& planet = *planetIn(*loaded.level);
        auto distance = planet.distanceToGround(ray, 1);
        // The middle of a large dry face can lie below the sphere of the sea.
        if (const auto sea = dipBelow(planet.seaLevel(), ray);
            sea && *sea < distance.value_or(1) && planet.groundAt(ray.at(*sea)).elevation <= 0)
            distance = sea;
        return distance ? std::optional(Block{*distance, cellAt(ray.at(*distance))}) : std::nullopt;
    }

    [[nodiscard]] std::string nameOf(const Block& block, const Ray& ray,
                                     const SenseContext& context) const override
    {
        if (block.prop != nullptr) {
            const Structure& structure = *findNamed(*context.state().scenery->structures, block.prop->name);
            return fmt::format("the {} {}", Structure::kindNames[static_cast<int>(structure.kind)],
                               structure.name);
        }
        // It is the horizon if level ground, as low as the lower end's, would be in the way too.
        const Planet& planet = *planetIn(*context.loaded().level);
        const double lower = std::min(glm::length(planet.groundAt(ray.origin).point),
                                      glm::length(planet.groundAt(ray.at(1)).point));
        return dipBelow(std::max(lower, planet.seaLevel()), ray)
                   ? "the horizon"
                   : "the ground at " + formatDegrees(ray.at(block.distance));
    }
};

} // namespace

const LevelRules& planetRules()
{
    static const PlanetRules rules;
    return rules;
}

} // namespace waywright
