#pragma once

#include "core/exchange/opening.h"
#include "tests/support/fixtures.h"

namespace waywright {

using FolderFiles = std::map<std::string, std::string>;

/// The frozen project that has every kind of file and every key.
Path frozenProjectFolder();

Path writeFolder(Scratch& scratch, const FolderFiles& files, const std::string& folder = "game");
Opened openForEditing(const Path& folder);

/// What a first save would write. Two projects that give the same are the same, whatever their own files look
/// like.
FolderFiles filesOfModel(const Project& project);

bool mentions(std::string_view text, std::string_view part);

void changeLevel(Project& project, const std::string& name, const std::function<void(Level&)>& change);
void setVoxel(Project& project, const std::string& level, const glm::ivec3& cell, MaterialId material);
void setNote(Project& project, const std::string& behavior, const std::string& state,
             const std::string& note);

struct ProgramOutcome {
    int code = 0;
    std::string output; ///< Both streams.
};

ProgramOutcome runProgram(const QString& program, const QStringList& arguments, const Path& folder);
ProgramOutcome runWaywright(const QStringList& arguments, const Path& folder);

} // namespace waywright
