#pragma once

#include "core/behavior/behavior.h"

namespace waywright {

/// Sibling states as a behavior of their own, with their places, the transitions among them and the
/// variables and named expressions that they use. Transitions to other states make sense only for a copy that
/// stays beside them.
Behavior clipStates(const Behavior& behavior, const std::vector<std::string>& paths, bool keepsOutgoing);

/// Adds a clipping's states inside `parent`, renaming those whose names are taken, and any variables
/// that are missing. Their top left goes to `at`. Returns their paths.
std::vector<std::string> pasteStates(Behavior& behavior, const std::string& parent, Behavior clipping,
                                     const glm::ivec2& at);

} // namespace waywright
