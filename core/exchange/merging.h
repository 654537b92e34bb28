#pragma once

#include "core/level/level.h"

// Merges what a file now has with what the designer has made of its earlier state. That state is known only
// by hashes, in `LevelSource::things`.

namespace waywright {

using ThingHashes = std::set<std::string>;

ThingHashes hashesOfThingsIn(const Level& imported);

/// A point's position and each of its properties follow the file until the designer changes them.
void mergePoints(Level& own, const Level& imported, const ThingHashes& before);

/// `warnings` receives the shapes whose outlines both have changed.
std::vector<SideShape> mergedShapes(const std::vector<SideShape>& own, const std::vector<SideShape>& imported,
                                    const ThingHashes& before, std::vector<Error>& warnings);

/// Gives them the names, colours, costs and properties that the designer has.
void keepTuning(Materials& imported, const Materials& own, const ThingHashes& before);

} // namespace waywright
