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

/// The shades of a textured surface are called `brick`, `brick_shade2`, `brick_shade3` and so on.
constexpr std::string_view shadeSuffix = "_shade";

/// The name of the first of its shades.
inline std::string_view familyNameOf(const Material& material)
{
    const std::string_view name = material.name;
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return stem != name && stem.ends_with(shadeSuffix) ? stem.substr(0, stem.size() - shadeSuffix.size())
                                                       : name;
}

inline const Material* findMaterial(const Materials& materials, MaterialId id)
{
    const auto found = std::ranges::find(materials, id, &Material::id);
    return found == materials.end() ? nullptr : &*found;
}

} // namespace waywright
