#pragma once

#include "core/formats/levels/level_format.h"
#include "core/level/project.h"
#include "core/storage/yaml/yaml_file.h"

namespace waywright {

constexpr std::string_view gameFileName = "game.yaml";
constexpr std::string_view expressionsFileName = "expressions.yaml";
constexpr std::string_view navmeshFolder = "navmeshes/";
constexpr std::string_view navExtension = ".nav";
constexpr std::string_view detourExtension = ".detour";

/// Bytes, by their path in an export's folder.
using ExportFiles = std::map<std::string, std::string>;

/// The start of `game.yaml`.
Data exportedSettings(const Project& project);

/// Its entry in `levels`. The files of its ground are added to `files`.
Data exportedLevel(Level level, ExportFiles& files);

/// One level and the behaviors, with their layouts: all that a recording needs to open by itself.
Result<ExportFiles> exportForRecording(Project project, const std::string& level);

/// A hash of all that decides where a body can be.
std::uint64_t groundPrintOf(Level level, const ProjectSettings& settings);

/// What `game.yaml` holds, and the files that it lists.
struct GameFile {
    Project project; ///< Without its levels.
    std::vector<LevelFile> levels;
    std::vector<std::string> otherFiles;
};

Result<GameFile> readGameFile(const YamlFile& file);

/// Whether a parsed file is an export, whatever its name.
bool isGameExport(const YamlFile& file);

Result<Project> loadGame(const YamlFile& file, Progress* progress = nullptr,
                         const SourceFolder::Reader& reader = {});

} // namespace waywright
