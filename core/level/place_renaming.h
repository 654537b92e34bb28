#pragma once

#include "core/level/project.h"

namespace waywright {

/// What a behavior can name: in the level that it runs in, or a query.
enum class PlaceKind { Route, Zone, Door, Spawn, Place, Query };

/// Follows a new name into behaviors, library states, and the level's spawns and scenarios. Where another
/// level has a place of the old name too, what runs there keeps that name. A query has no level.
void followRenamedPlace(Project& project, const std::string& levelName, PlaceKind kind,
                        const std::string& from, const std::string& to);

/// The same for the entity variables of behaviors and spawns, and the values of declared senses. Where a
/// behavior keeps the old name for another level, this level's spawns override it.
void followRenamedSpawn(Project& project, const std::string& levelName, const std::string& from,
                        const std::string& to);

} // namespace waywright
