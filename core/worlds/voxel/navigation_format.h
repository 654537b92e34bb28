#pragma once

#include "core/level/level.h"
#include "core/storage/yaml/field.h"

namespace waywright {

std::vector<NavLink> readLinks(const Field& map);
Data writeLinks(const std::vector<NavLink>& links);

std::vector<Seed> readSeeds(const Field& map);
Data writeSeeds(const std::vector<Seed>& seeds);

MeshSettings readMeshSettings(const Field& map);

/// Empty for the usual settings.
Data writeMeshSettings(const MeshSettings& settings);

} // namespace waywright
