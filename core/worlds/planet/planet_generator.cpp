#include "core/worlds/planet/planet_generator.h"

#include "core/geometry/box.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace waywright {
namespace {

using SphereTriangle = std::array<glm::dvec3, 3>;

std::vector<SphereTriangle> icosahedron()
{
    std::vector<glm::dvec3> corners;
    for (int i = 0; i < 12; ++i) {
        glm::dvec3& corner = corners.emplace_back(0);
        corner[i % 3] = i / 3 % 2 == 0 ? 1 : -1;
        corner[(i + 1) % 3] = i / 6 == 0 ? std::numbers::phi : -std::numbers::phi;
        corner = glm::normalize(corner);
    }
    const auto areNeighbours = [&](int a, int b) { return glm::dot(corners[a], corners[b]) > 0; };
    std::vector<SphereTriangle> faces;
    for (int a = 0; a < 12; ++a) {
        for (int b = 0; b < a; ++b) {
            for (int c = 0; c < b; ++c) {
                if (areNeighbours(a, b) && areNeighbours(b, c) && areNeighbours(c, a))
                    faces.push_back({corners[a], corners[b], corners[c]});
            }
        }
    }
    return faces;
}

/// Gradient noise in space, from about -0.6 to 0.6.
double spaceNoise(std::uint64_t seed, const glm::dvec3& point)
{
    const glm::ivec3 cell = cellAt(point);
    const glm::dvec3 within = point - glm::dvec3(cell);
    const glm::dvec3 ease = within * within * (3.0 - 2.0 * within);
    double sum = 0;
    CellBox{{0, 0, 0}, {2, 2, 2}}.forEachCell([&](const glm::ivec3& corner) {
        const std::uint64_t bits = Random(seed ^ keyOf(cell + corner)).next();
        const glm::dvec3 slope =
            glm::dvec3(bits & 0xffff, bits >> 16 & 0xffff, bits >> 32 & 0xffff) * 0x1p-15 - 1.0;
        const glm::dvec3 weights = glm::mix(1.0 - ease, ease, glm::dvec3(corner));
        sum += weights.x * weights.y * weights.z * glm::dot(slope, within - glm::dvec3(corner));
    });
    return sum;
}

double layeredNoise(std::uint64_t seed, glm::dvec3 point, int layers)
{
    Random random(seed);
    double sum = 0;
    double weight = 1;
    for (int layer = 0; layer < layers; ++layer) {
        const glm::dvec3 offset{random.unit(), random.unit(), random.unit()};
        sum += weight * spaceNoise(random.next(), point + offset);
        point *= 2.0;
        weight /= 2;
    }
    return sum;
}

} // namespace

Globe icosphere(int splits, const std::function<double(const glm::dvec3&)>& radiusAt)
{
    std::vector<SphereTriangle> faces = icosahedron();
    for (int split = 0; split < splits; ++split) {
        std::vector<SphereTriangle> finer;
        finer.reserve(4 * faces.size());
        for (const auto& [a, b, c] : faces) {
            const SphereTriangle middles{glm::normalize(a + b), glm::normalize(b + c), glm::normalize(c + a)};
            finer.insert(finer.end(), {{a, middles[0], middles[2]},
                                       {b, middles[1], middles[0]},
                                       {c, middles[2], middles[1]},
                                       middles});
        }
        faces = std::move(finer);
    }
    for (SphereTriangle& face : faces) {
        for (glm::dvec3& corner : face)
            corner *= radiusAt(corner);
    }
    return Globe::fromTriangles(faces).value();
}

glm::dvec3 randomDirection(Random& random)
{
    for (;;) {
        const glm::dvec3 point = glm::dvec3{random.unit(), random.unit(), random.unit()} * 2.0 - 1.0;
        if (const double length = glm::length(point); length > 0.1 && length <= 1)
            return point / length;
    }
}

Planet generatePlanet(const PlanetSettings& settings)
{
    constexpr double relief = 0.1;
    Random random(settings.seed);
    const std::array seeds{random.next(), random.next(), random.next()};
    const auto radiusAt = [&](const glm::dvec3& direction) {
        const double continent = layeredNoise(seeds[0], direction * 1.5, 6) + 0.06;
        // A river follows a line on which a second noise is 0. A third stops it here and there, so that it
        // has a source.
        const double fromRiver = std::abs(layeredNoise(seeds[1], direction * 4.0, 3));
        const double width = std::min(0.035, 0.04 + 0.4 * layeredNoise(seeds[2], direction * 5.0, 2));
        return settings.seaLevel * (1 + relief * std::min(continent, 2 * (fromRiver - width)));
    };
    return {icosphere(settings.splits, radiusAt), settings.seaLevel};
}

std::vector<Structure> scatterBuildings(const Planet& planet, int count, std::uint64_t seed)
{
    constexpr std::int64_t triesForEach = 1000;
    Random random(seed);
    std::vector<Structure> buildings;
    for (std::int64_t tries = triesForEach * count; tries > 0 && std::ssize(buildings) < count; --tries) {
        const glm::dvec2 place = glm::round(degreesOf(randomDirection(random)) * 100.0) / 100.0;
        if (planet.groundAt(directionAt(place)).elevation <= 0)
            continue;
        Structure& building = buildings.emplace_back(Structure::ofKind(Structure::Kind::Building));
        building.name = "house" + std::to_string(buildings.size());
        building.points = {place};
        building.length = random.between(4, 8) / 2.0;
        building.width = random.between(3, 6) / 2.0;
        building.facing = random.between(0, 179);
    }
    return buildings;
}

} // namespace waywright
