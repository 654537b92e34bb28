#pragma once

#include "core/storage/files/files.h"

#include <glm/vec3.hpp>

namespace waywright {

constexpr std::size_t mostMeshTriangles = 1 << 24;
std::string tooManyTriangles();

/// A mesh file's content, made ready for Assimp.
struct MeshSource {
    std::string bytes;
    bool isGltf = false;
    glm::dvec3 origin{0}; ///< What has been taken from every vertex.
};

/// Reads an OBJ, glTF or GLB file. It names the faults that Assimp would pass over or report vaguely, and
/// moves a distant OBJ to the origin, because Assimp reads vertices as floats.
Result<MeshSource> readMeshSource(const Path& path);

/// An OBJ, MTL or glTF file as Assimp needs it: not UTF-16, with no byte-order mark, and no line that ends in
/// CR alone. These formats name no encoding, so any other bytes stay.
Result<std::string> readMeshText(const Path& path);

} // namespace waywright
