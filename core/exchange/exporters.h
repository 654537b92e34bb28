#pragma once

#include "core/project/game_export.h"

namespace waywright {

enum class MeshFormat { None, Glb, Gltf, Obj };
constexpr std::array<std::string_view, 4> meshFormatNames{"none", "glb", "gltf", "obj"};

struct ExportSettings {
    EngineSpace space;
    MeshFormat mesh = MeshFormat::None;
    bool writesVox = false;
    std::string level; ///< Only this one; empty for all.
    std::string zone;  ///< Only this one, of `level` or else of the start level; empty for everything.
    bool parsesExpressions = false;
};

/// Writes what `exportGame` does, with each level's mesh in `meshes/` and its voxels in `vox/` if they are
/// wanted, all or nothing. Returns the paths, relative to `folder`.
Result<std::vector<std::string>> exportProject(const Project& project, const Path& folder,
                                               const ExportSettings& settings, Progress* progress = nullptr,
                                               std::vector<Error>* warnings = nullptr);

} // namespace waywright
