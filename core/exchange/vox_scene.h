#pragma once

#include "core/storage/files/files.h"

#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace waywright {

// Shared with the export, so that whatever it writes can be read back.
constexpr int widestVoxModel = 256;
constexpr std::int64_t mostVoxVoxels = 1 << 27;

struct VoxModel {
    glm::ivec3 size{0};
    std::string_view voxels; ///< Four bytes each: x, y, z and a place in the palette.
};

/// A model where the scene graph puts it, with Z up. All the numbers are whole.
struct VoxInstance {
    VoxModel model;
    glm::dmat3 rotation{1};
    glm::dvec3 translation{0};
};

struct VoxScene {
    std::vector<VoxInstance> instances;       ///< Those that are visible in the first frame.
    std::array<std::uint32_t, 256> palette{}; ///< 0xRRGGBB, from place 1.
    std::size_t voxelCount = 0;               ///< Of all the instances.
};

/// Parses a MagicaVoxel file. The scene points into `bytes`; `path` is for errors.
Result<VoxScene> readVoxScene(std::string_view bytes, const Path& path);

} // namespace waywright
