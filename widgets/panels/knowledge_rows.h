#pragma once

#include "widgets/panels/page.h"

namespace waywright {

/// The variables, named expressions and perception of the page's behavior.
void presentKnowledge(const Page& page);

} // namespace waywright
