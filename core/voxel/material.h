#pragma once

#include "core/base/data.h"
#include "core/base/result.h"

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace waywright {

/// What a voxel stores. Materials are numbered from 1.
using MaterialId = std::uint8_t;
constexpr MaterialId air = 0;
constexpr int mostMaterials = 255;

struct Material {
    static constexpr double lowestCost = 0.01;
    static constexpr double highestCost = 10000;

    std::string name;
    MaterialId id = 1;
    std::uint32_t color = 0x999999; ///< 0xRRGGBB
    bool walkable = true;           ///< Whether an agent can stand on top of it.
    double cost = 1;                ///< Multiplies the length of a move onto it.
    Data properties;
    Origin origin;

    bool operator==(const Material&) const = default;
};

using Materials = std::vector<Material>;

inline const Material* findMaterial(const Materials& materials, MaterialId id)
{
    const auto found = std::ranges::find(materials, id, &Material::id);
    return found == materials.end() ? nullptr : &*found;
}

} // namespace waywright
