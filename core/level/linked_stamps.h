#pragma once

#include "core/level/project.h"

namespace waywright {

/// If an edit of `level` changed just one linked copy of a stamp, makes the same change to the stamp and to
/// its other copies, in every level. Only what changed is carried over, so each keeps the ground that it
/// stands in. `start` is the project from before the whole drag, and `latest` that from before this step of
/// it.
void followLinkedStamps(Project& project, const std::string& level, const Project& start,
                        const Project& latest);

/// With no new name, its copies are unlinked.
void renameStampLinks(Project& project, const std::string& stamp, const std::string& name);

} // namespace waywright
