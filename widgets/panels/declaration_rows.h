#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The actions, senses and events that the project declares for its game.
void presentDeclarations(const Page& page);

} // namespace waywright
