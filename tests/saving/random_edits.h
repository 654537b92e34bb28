#pragma once

#include "core/base/random.h"
#include "core/level/project.h"

namespace waywright {

/// Makes one of the editor's edits, of any kind that deletes nothing, and says which. Whatever it renames
/// gets a name that starts with `renamed`.
std::string editWithoutDeleting(Project& project, Random& random);

} // namespace waywright
