#pragma once

#include "core/project/navmesh/detour_areas.h"
#include "core/project/navmesh/detour_layout.h"

namespace waywright {

/// What `dtNavMesh::addTile` takes: version 7, little-endian, with 32-bit references.
std::string encodeDetourTile(const DetourMesh& mesh, const DetourLayout& layout, const DetourAreas& areas,
                             std::uint32_t tile);

} // namespace waywright
