#pragma once

#include "core/level/project.h"

#include <functional>

namespace waywright {

// Edits that reach across files. Each leaves every reference pointing where it did.
// New names must be valid and unused.

/// Its problems are left for the checks to report.
Behavior resolvedIn(const Project& project, const std::string& behavior);

/// `name`, then what it extends, and so on.
std::vector<std::string> ancestryOf(const Project& project, std::string name);

/// Applies `edit` to the behavior as it resolves, and stores the outcome as its own overrides.
void editResolved(Project& project, const std::string& behavior, const std::function<void(Behavior&)>& edit);

void renameLevel(Project& project, const std::string& from, const std::string& to);
void renameBehavior(Project& project, const std::string& from, const std::string& to);
void renameAgent(Project& project, const std::string& from, const std::string& to);

/// These two rename it in the behavior that introduced it, and in every heir of that one.
void renameState(Project& project, const std::string& behavior, const std::string& path,
                 const std::string& name);
void renameVariable(Project& project, const std::string& behavior, const std::string& from,
                    const std::string& to);

/// After a state of `behavior`, as it was in `before`, has been given another parent: its heirs and its
/// scenarios follow.
void followMovedState(Project& project, const Project& before, const std::string& behavior,
                      const std::string& from, const std::string& to);

/// Spawns that override the variable stop doing so.
void removeVariable(Project& project, const std::string& behavior, const std::string& name);

/// Updates the uses of each declared action, action parameter and sense that has another name than in
/// `before`.
void followRenamedDeclarations(Project& project, const ProjectSettings& before);

/// This, `renameProp` and `renameZone` also reach the behaviors that name it; see place_renaming.h.
void renameRoute(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to);
void removeRoute(Level& level, const std::string& name);
/// These four also rename it in the level's scenarios.
void renameStructure(Project& project, const std::string& levelName, const std::string& from,
                     const std::string& to);
void renameProp(Project& project, const std::string& levelName, const std::string& from,
                const std::string& to);
void renameSpawn(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to, const Vocabulary& vocabulary);
void renameZone(Project& project, const std::string& levelName, const std::string& from,
                const std::string& to);

/// `from` is as the level knows it, and `to` is without the name of any prop that carries it.
void renamePlace(Project& project, const std::string& levelName, const std::string& from,
                 const std::string& to);
void renameQuery(Project& project, const std::string& from, const std::string& to);

/// Also erases its voxels.
void removeMaterial(Level& level, MaterialId id);

/// Adds a copy of `like` under an unused name and id, and returns it; null if all ids are taken.
const Material* addMaterial(Level& level, Material like);

} // namespace waywright
