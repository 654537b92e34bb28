#pragma once

#include "core/base/random.h"
#include "core/debugger/run.h"
#include "core/level/project.h"

namespace waywright {

std::shared_ptr<const LoadedLevel> loadedLevelOf(const Project& project);
Run runOf(const Project& project, std::uint64_t seed = 1, const Inputs& inputs = {});
Project castleProject();

/// A lawn with an NPC (entity 0) at x = 10, and the player (entity 1) at x = 20.
Project lawnWith(const std::string& yaml, const std::function<void(Level&)>& change = {});

/// At x = 15, between the two.
void addWall(Level& level, int height);

std::string stateOf(const Run& run, EntityId id);
bool runUntil(Run& run, EntityId id, const std::string& state);
std::vector<Happening> happeningsOf(const Run& run, Happening::Kind kind);

/// Rough ground with a player and a few NPCs, whose nested behaviors use every kind of trigger.
Project randomProject(Random& random);
Inputs randomInputs(const Project& project, std::int64_t ticks, Random& random);

} // namespace waywright
