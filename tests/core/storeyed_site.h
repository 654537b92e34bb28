#pragma once

#include "core/base/random.h"
#include "tests/support/fixtures.h"

namespace waywright {

/// Two turns of stairs, two voxels wide, round a core at `middle`.
inline void addSiteSpiral(VoxelEdit& edit, const glm::ivec3& middle)
{
    constexpr std::array<glm::ivec2, 8> ring{
        {{-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}}};
    edit.fill({middle + glm::ivec3(-2, 0, -2), middle + glm::ivec3(4, 24, 4)}, air);
    edit.fill({middle, middle + glm::ivec3(2, 20, 2)}, 4);
    for (int step = 0; step < 16; ++step) {
        const glm::ivec3 corner = middle + glm::ivec3(2 * ring[step % 8].x, step, 2 * ring[step % 8].y);
        edit.fill({corner, corner + glm::ivec3(2, 1, 2)}, 1);
    }
}

/// Three tiles by two, with hills, walls, decks to drop from, and stairs and bridges on the tiles' borders.
/// A far island has only a teleport.
inline Level storeyedSite(Random& random, bool hasLinks)
{
    VoxelEdit edit;
    edit.fill({{-40, -2, -20}, {90, 1, 20}}, 1);
    const auto somewhere = [&](int y) {
        return glm::ivec3(random.between(-38, 70), y, random.between(-18, 6));
    };
    for (int i = 0; i < 14; ++i) {
        const glm::ivec3 corner = somewhere(1);
        const glm::ivec3 size(random.between(1, 14), random.between(1, 4), random.between(1, 10));
        edit.fill({corner, corner + size}, hasLinks ? static_cast<MaterialId>(random.between(1, 4)) : 4);
    }
    const glm::ivec3 rough = somewhere(0);
    for (int i = 0; i < 200; ++i)
        edit.set(rough + glm::ivec3(random.between(0, 19), 0, random.between(0, 11)), air);
    for (int i = 0; i < 4; ++i) {
        const glm::ivec3 foot = somewhere(1);
        const int height = random.between(3, 9);
        for (int step = 0; step < height; ++step)
            edit.fill({foot + glm::ivec3(step, step, 0), foot + glm::ivec3(step + 1, step + 1, 3)}, 1);
        const glm::ivec3 top = foot + glm::ivec3(height, height - 1, 0);
        edit.fill({top, top + glm::ivec3(random.between(5, 60), 1, random.between(1, 14))}, 1);
    }
    for (const int x : {0, 64})
        addSiteSpiral(edit, {x + random.between(-3, 1), 1, random.between(-3, 1)});
    edit.fill({{700, 30, -400}, {710, 31, -390}}, 1);
    edit.fill({{-44, 0, -2}, {-40, 1, 2}}, 1);
    Level level{.materials = testMaterials(), .voxels = std::move(edit).finish()};
    level.navmesh.fill = static_cast<MeshSettings::Fill>(random.between(0, 1));
    level.navmesh.tolerance = random.unit() < 0.3 ? 2 * random.unit() : 0;
    level.props = {
        {.name = "crate", .at = somewhere(2), .size = {3, 2, 5}, .rotation = {0, random.between(0, 90), 0}}};
    if (hasLinks)
        level.links = {
            {"gate", NavLink::Kind::Teleport, {-42.5, 1, 0.5}, {705.5, 31, -395.5}, random.unit() < 0.5}};
    if (random.unit() < 0.5)
        level.seeds = {{"start", {-42.5, 1, 0.5}}};
    return level;
}

} // namespace waywright
