#pragma once

#include "core/behavior/behavior.h"

#include <QString>

namespace waywright {

/// A few words for what sets a transition off: "can see player" for `can_see(player, sight, view)`.
QString shortNameOf(const Transition& transition);

} // namespace waywright
