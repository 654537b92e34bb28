#pragma once

#include "core/exchange/surface_mesh.h"

namespace waywright {

// Assimp's own writers go straight to the disk and stamp their version, so an export could be neither all or
// nothing nor the same on every machine.

std::string writeGlb(const SurfaceMesh& mesh);

/// One file, with its buffer inside.
std::string writeGltf(const SurfaceMesh& mesh);

std::string writeObj(const SurfaceMesh& mesh, const std::string& mtlFileName);
std::string writeMtl(const SurfaceMesh& mesh);

/// Whether one of these four could have written `bytes`. Another tool that saves the file leaves it
/// otherwise.
bool isOwnMeshFile(std::string_view bytes);

} // namespace waywright
