#pragma once

#include "core/exchange/mesh/gltf_file.h"
#include "core/exchange/mesh/source_mesh.h"

namespace waywright {

/// By the file's own word, before any are read.
std::size_t trianglesInPrimitive(const GltfFile& file, const GltfFile::Json& primitive);

/// Without its paint. `texture` is its material's reference to one, or null.
SourceMesh::Part readPrimitive(GltfFile& file, const GltfFile::Json& primitive,
                               const GltfFile::Json& texture);

/// A list of numbers, or `fallback` if it is left out.
template <int Size>
glm::vec<Size, double> vectorInGltf(const GltfFile::Json& object, const char* key,
                                    glm::vec<Size, double> fallback)
{
    for (int i = 0; i < Size && object.contains(key); ++i)
        fallback[i] = object[key].at(i).template get<double>();
    return fallback;
}

} // namespace waywright
