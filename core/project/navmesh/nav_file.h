#pragma once

#include "core/project/navmesh/game_mesh.h"

namespace waywright {

/// The bytes of a `.nav` file. Its layout is in docs/formats/import-and-export.md.
std::string encodeNavFile(const GameMesh& mesh);

} // namespace waywright
