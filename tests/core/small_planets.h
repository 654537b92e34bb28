#pragma once

#include "core/geometry/orientation.h"
#include "core/worlds/planet/navigation/footprints.h"
#include "core/worlds/planet/planet_audit.h"
#include "core/worlds/planet/planet_generator.h"

#include <numeric>

namespace waywright {

/// Sea level is at 100. `heightAt` is given unit directions.
inline SharedPlanet planetOf(int splits, const std::function<double(const glm::dvec3&)>& heightAt)
{
    return SharedPlanet(
        {icosphere(splits, [&](const glm::dvec3& direction) { return 100 + heightAt(direction); }), 100});
}

/// Every vertex is wet or dry by chance.
inline SharedPlanet randomSwamp(Random& random, int splits)
{
    const std::uint64_t seed = random.next();
    const double wetShare = 0.1 + 0.4 * random.unit();
    return planetOf(splits, [&](const glm::dvec3& direction) {
        return Random(seed ^ keyOf(glm::round(direction * 1000.0))).unit() - wetShare;
    });
}

inline glm::dvec3 randomLand(const Planet& planet, Random& random)
{
    for (;;) {
        if (const Planet::Ground ground = planet.groundAt(randomDirection(random)); ground.elevation > 0)
            return ground.point;
    }
}

/// Every corner of the shore and of the structures, a hair to the free side.
inline std::vector<glm::dvec3> turningPointsOf(const LandSource& source)
{
    std::vector<glm::dvec3> points;
    const Globe& globe = source.planet->globe();
    for (Globe::Index edge = 0; edge < 3 * globe.faceCount(); ++edge) {
        const double dry = glm::length(globe.startOf(edge)) - source.planet->seaLevel();
        const double wet = glm::length(globe.startOf(Globe::next(edge))) - source.planet->seaLevel();
        if (dry > 0 && wet <= 0)
            points.push_back(glm::mix(globe.startOf(edge), globe.startOf(Globe::next(edge)),
                                      dry / (dry - wet) * (1 - 1e-9)));
    }
    for (const Structure& structure : source.structures) {
        for (const Patch& patch : footprintOf(structure, source.planet->seaLevel(), 0)) {
            const glm::dvec3 inside =
                glm::normalize(std::accumulate(patch.begin(), patch.end(), glm::dvec3(0)));
            for (const glm::dvec3& corner : patch)
                points.push_back(glm::mix(inside, corner, 1 + 1e-8));
        }
    }
    return points;
}

/// Dijkstra's algorithm from the first point, over them all, every corner and every vertex of a road. The
/// agent has no radius.
inline std::vector<double> anglesByVisibility(const LandSource& source, std::vector<glm::dvec3> points)
{
    std::map<std::pair<std::size_t, std::size_t>, double> roadRates;
    for (const Structure& road : source.structures) {
        for (std::size_t i = 0; i < road.points.size() && road.kind == Structure::Kind::Road; ++i) {
            if (i > 0)
                roadRates[{points.size() - 1, points.size()}] = road.cost;
            points.push_back(directionAt(road.points[i]));
        }
    }
    std::ranges::copy(turningPointsOf(source), std::back_inserter(points));
    const Footprints structures = Footprints::ofStructures(source, 0);
    std::vector<double> angles(points.size(), HUGE_VAL);
    std::vector<std::size_t> open(points.size());
    std::iota(open.begin(), open.end(), 0);
    for (angles[0] = 0; !open.empty();) {
        const std::size_t from =
            *std::ranges::min_element(open, {}, [&](std::size_t i) { return angles[i]; });
        std::erase(open, from);
        for (const std::size_t to : open) {
            const auto road = roadRates.find(std::minmax(from, to));
            const double angle = angles[from] + angleBetween(points[from], points[to]) *
                                                    (road != roadRates.end() ? road->second : 1);
            if (angle < angles[to] && !firstWetPoint(*source.planet, std::array{points[from], points[to]}) &&
                !structures.crossedBy(points[from], points[to]))
                angles[to] = angle;
        }
    }
    return angles;
}

} // namespace waywright
