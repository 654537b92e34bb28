#include "core/exchange/planet_import.h"

#include "core/base/text.h"
#include "core/exchange/importers.h"
#include "core/exchange/mesh/mesh_import.h"
#include "core/worlds/planet/navigation/planet.h"
#include "core/worlds/planet/planet_ground.h"
#include "core/worlds/planet/terrain_format.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace waywright {

namespace {

static_assert(ImportSettings::largestPlanet == largestSeaLevel);

/// Halves the vertices along their widest axis, again and again, until each part is one patch.
void sortIntoPatches(std::span<Globe::Index> numbers, const std::vector<glm::dvec3>& directions)
{
    if (numbers.size() <= verticesInPatch) {
        std::ranges::sort(numbers);
        return;
    }
    glm::dvec3 low(1);
    glm::dvec3 high(-1);
    for (const Globe::Index number : numbers) {
        low = glm::min(low, directions[number]);
        high = glm::max(high, directions[number]);
    }
    const glm::dvec3 size = high - low;
    const int axis = size.x >= std::max(size.y, size.z) ? 0 : 1 + static_cast<int>(size.z > size.y);
    const std::size_t half = (numbers.size() + verticesInPatch - 1) / verticesInPatch / 2 * verticesInPatch;
    std::ranges::nth_element(
        numbers, numbers.begin() + static_cast<std::ptrdiff_t>(half), {},
        [&](Globe::Index number) { return std::pair(directions[number][axis], number); });
    sortIntoPatches(numbers.first(half), directions);
    sortIntoPatches(numbers.subspan(half), directions);
}

/// A file may list its vertices in any order, and then each stroke of a brush would change every patch.
Result<Globe> withCompactPatches(const Globe& globe)
{
    std::vector<glm::dvec3> directions(globe.vertices().size(), glm::dvec3(0));
    std::vector<Globe::Index> used;
    for (const Globe::Index corner : globe.corners()) {
        if (directions[corner] == glm::dvec3(0)) {
            directions[corner] = glm::normalize(globe.vertices()[corner]);
            used.push_back(corner);
        }
    }
    sortIntoPatches(used, directions);
    std::vector<glm::dvec3> vertices;
    std::vector<Globe::Index> renumbered(directions.size());
    for (const Globe::Index number : used) {
        renumbered[number] = static_cast<Globe::Index>(vertices.size());
        vertices.push_back(globe.vertices()[number]);
    }
    std::vector<Globe::Index> corners(globe.corners().size());
    std::ranges::transform(globe.corners(), corners.begin(),
                           [&](Globe::Index corner) { return renumbered[corner]; });
    return Globe::fromFaces(std::move(vertices), std::move(corners));
}

} // namespace

Result<Level> importPlanet(const Path& path, const ImportSettings& settings, Progress* progress)
{
    if (const Importer* importer = importerFor(path);
        importer == nullptr || importer->kind != Importer::Kind::Mesh)
        return failureIn(path, "--kind planet needs a mesh: an .obj, .gltf, .glb or .fbx file");
    auto globe = importGlobe(path).and_then(withCompactPatches);
    if (!globe)
        return failure(globe.error());
    if (!proceed(progress, 1, 1))
        return failure({}, "cancelled");
    Planet planet(globe->rescaled([&](const glm::dvec3&) { return settings.meshScale; }),
                  settings.seaLevel * settings.meshScale);
    if (settings.seaLevel <= 0)
        return failure({},
                       fmt::format("--kind planet needs --sea-level, the sea's distance from the centre; "
                                   "this ground lies from {} to {}",
                                   formatRounded(planet.lowest(), 4), formatRounded(planet.highest(), 4)));
    Level level;
    level.agent = "point";
    level.ground = planetGround(SharedPlanet(std::move(planet)));
    return level;
}

} // namespace waywright
